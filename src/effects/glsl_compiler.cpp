#include "effects/glsl_compiler.hpp"

#include <dlfcn.h>
#include <shaderc/shaderc.h>

#include <cstring>
#include <memory>

namespace sconce {
namespace {

/// Null if it is not installed. It stays loaded, as it keeps state for the whole process.
void* shadercLibrary() {
  static void* const kLibrary = []() -> void* {
    for (const char* name : {"libshaderc.so.1", "libshaderc_shared.so.1", "libshaderc_shared.so"}) {
      if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) return library;
    }
    return nullptr;
  }();
  return kLibrary;
}

#define SHADERC(function) reinterpret_cast<decltype(&shaderc_##function)>(dlsym(shadercLibrary(), "shaderc_" #function))

shaderc_include_result* findInclude(void*, const char* path, int, const char*, std::size_t) {
  for (auto [name, text] : embeddedSources()) {
    if (name != path) continue;
    // A whole shader is included after the effect's code, which has the version line already.
    if (text.starts_with("#version")) text.remove_prefix(text.find('\n'));
    return new shaderc_include_result{name.data(), name.size(), text.data(), text.size()};
  }
  return new shaderc_include_result{"", 0, "", 0};
}

}  // namespace

CompiledGlsl compileGlsl(const std::string& text, std::string_view name) {
  if (shadercLibrary() == nullptr) {
    return {{},
            "compiling it needs shaderc (the package libshaderc1), or else precompile it with this version's 'sconce "
            "compile-effect'"};
  }
  const std::shared_ptr<shaderc_compiler> compiler(SHADERC(compiler_initialize)(), SHADERC(compiler_release));
  const std::shared_ptr<shaderc_compile_options> options(SHADERC(compile_options_initialize)(),
                                                         SHADERC(compile_options_release));
  SHADERC(compile_options_set_target_env)(options.get(), shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
  // Optimising also drops the resources that a shader declares and does not use.
  SHADERC(compile_options_set_optimization_level)(options.get(), shaderc_optimization_level_performance);
  SHADERC(compile_options_set_suppress_warnings)(options.get());
  SHADERC(compile_options_set_include_callbacks)
  (
      options.get(), findInclude, [](void*, shaderc_include_result* include) { delete include; }, nullptr);

  const shaderc_shader_kind stage = name.ends_with(".vert")   ? shaderc_vertex_shader
                                    : name.ends_with(".frag") ? shaderc_fragment_shader
                                                              : shaderc_compute_shader;
  const std::shared_ptr<shaderc_compilation_result> result(
      SHADERC(compile_into_spv)(compiler.get(), text.data(), text.size(), stage, "sconce", "main", options.get()),
      SHADERC(result_release));
  if (SHADERC(result_get_compilation_status)(result.get()) != shaderc_compilation_status_success) {
    const std::string messages = SHADERC(result_get_error_message)(result.get());
    return {{}, messages.empty() ? "the compiler failed" : messages.substr(0, messages.find('\n'))};
  }
  std::vector<std::uint32_t> spirv(SHADERC(result_get_length)(result.get()) / 4);
  std::memcpy(spirv.data(), SHADERC(result_get_bytes)(result.get()), 4 * spirv.size());
  return {std::move(spirv)};
}

#undef SHADERC

}  // namespace sconce
