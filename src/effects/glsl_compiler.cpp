#include "effects/glsl_compiler.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

namespace sconce {
namespace {

using File = std::shared_ptr<std::FILE>;

/// With each #include replaced by the embedded file's text.
void appendExpanded(std::string& result, std::string_view text) {
  constexpr std::string_view kInclude = "#include \"";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const std::string_view path =
        line.starts_with(kInclude) ? line.substr(kInclude.size(), line.rfind('"') - kInclude.size()) : "";
    const auto source = std::ranges::find(embeddedSources(), path, &EmbeddedSource::path);
    if (source != embeddedSources().end()) {
      result.append("#line 1 \"").append(path).append("\"\n");
      appendExpanded(result, source->text);
    } else if (!line.starts_with("#version") || result.empty()) {
      result.append(line).append("\n");
    }
  }
}

std::string contentsOf(std::FILE* file) {
  std::rewind(file);
  std::string bytes;
  std::array<char, 4096> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file)) bytes.append(chunk.data(), count);
  return bytes;
}

/// `streams` are its standard input, output and error. Returns false if it cannot be started.
bool runCompiler(const char* stageOption, const std::array<File, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, fileno(streams[i].get()), i);
  // Optimising also drops the resources that a shader declares and does not use.
  const std::array<const char*, 9> arguments{"glslc", stageOption, "--target-env=vulkan1.2", "-O", "-w", "-o", "-",
                                             "-",     nullptr};
  pid_t process = 0;
  const int failure =
      posix_spawnp(&process, arguments[0], &actions, nullptr, const_cast<char* const*>(arguments.data()), environ);
  posix_spawn_file_actions_destroy(&actions);
  while (failure == 0 && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  return failure == 0;
}

}  // namespace

CompiledGlsl compileGlsl(const std::string& text, std::string_view name) {
  std::array<File, 3> streams;
  for (File& stream : streams) {
    std::FILE* file = std::tmpfile();
    if (file == nullptr) return {{}, std::string("a temporary file cannot be made: ") + std::strerror(errno)};
    stream = File(file, std::fclose);
  }
  std::string expanded;
  appendExpanded(expanded, text);
  if (std::fwrite(expanded.data(), 1, expanded.size(), streams[0].get()) < expanded.size() ||
      std::fflush(streams[0].get()) != 0) {
    return {{}, std::string("a temporary file cannot be written: ") + std::strerror(errno)};
  }
  std::rewind(streams[0].get());

  const char* stage = name.ends_with(".vert")   ? "-fshader-stage=vert"
                      : name.ends_with(".frag") ? "-fshader-stage=frag"
                                                : "-fshader-stage=comp";
  if (!runCompiler(stage, streams)) {
    return {{},
            "compiling it needs the program glslc (from the package glslc); or precompile it with this version's "
            "'sconce compile-effect'"};
  }
  // The output tells how it went: a host that ignores SIGCHLD takes the exit status away.
  const std::string code = contentsOf(streams[1].get()), messages = contentsOf(streams[2].get());
  if (code.empty() || !messages.empty())
    return {{}, messages.empty() ? "glslc failed" : messages.substr(0, messages.find('\n'))};
  std::vector<std::uint32_t> spirv(code.size() / 4);
  std::memcpy(spirv.data(), code.data(), 4 * spirv.size());
  return {std::move(spirv)};
}

}  // namespace sconce
