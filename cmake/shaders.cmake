# Compiles every shader below the calling folder and embeds the results in a target, where render/common/pipelines.hpp
# finds them by path. A line such as "// variants: PERMUTATION=0 PERMUTATION=1" compiles a shader once with each
# definition, and the line "// samples textures" does all that for both ways to keep textures.
#
# Optimising is left to the driver. glslc's optimiser turns each early return into a variable that seems to live
# through every loop around it, which costs a shader that traces a quarter of its registers.
function(sconce_embed_shaders target)
  find_program(SCONCE_GLSLC glslc REQUIRED)
  set(root ${CMAKE_CURRENT_SOURCE_DIR}/render)
  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.comp ${root}/*.vert ${root}/*.frag)
  set(arrays "")
  set(entries "")
  foreach(shader IN LISTS shaders)
    file(STRINGS ${root}/${shader} line REGEX "^// variants: ")
    string(REGEX MATCHALL "[A-Z_]+=[0-9]+" variants "${line}")
    if(NOT variants)
      set(variants NONE)
    endif()
    file(STRINGS ${root}/${shader} line REGEX "^// samples textures$")
    set(samples false)
    set(heaps 0)
    if(line)
      set(samples true)
      set(heaps 0 1)
    endif()
    foreach(variant IN LISTS variants)
      foreach(heap IN LISTS heaps)
        set(name ${shader})
        set(definitions "")
        if(NOT variant STREQUAL NONE)
          set(name "${shader} ${variant}")
          list(APPEND definitions -D${variant})
        endif()
        if(samples)
          list(APPEND definitions -DTEXTURE_HEAP=${heap})
        endif()
        string(MAKE_C_IDENTIFIER "${name} ${heap}" identifier)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/shaders/${identifier}.inc)
        add_custom_command(
          OUTPUT ${output}
          COMMAND ${SCONCE_GLSLC} -O0 $<$<BOOL:${CMAKE_COMPILE_WARNING_AS_ERROR}>:-Werror> --target-env=vulkan1.2 -mfmt=c
                  -I ${CMAKE_CURRENT_SOURCE_DIR} ${definitions} -MD -MF ${output}.d -o ${output} ${root}/${shader}
          DEPENDS ${root}/${shader}
          DEPFILE ${output}.d
          COMMENT "Compiling ${shader} ${definitions}"
          COMMAND_EXPAND_LISTS
          VERBATIM)
        target_sources(${target} PRIVATE ${output})
        string(APPEND arrays "constexpr uint32_t ${identifier}[] =\n#include \"${identifier}.inc\"\n;\n")
        string(APPEND entries "{\"${name}\", ${samples}, ${heap} != 0, ${identifier}},\n")
      endforeach()
    endforeach()
  endforeach()
  set(table ${CMAKE_CURRENT_BINARY_DIR}/shaders/table.cpp)
  file(CONFIGURE OUTPUT ${table} CONTENT [[
#include "render/common/pipelines.hpp"
namespace sconce::render {
namespace {
@arrays@
constexpr EmbeddedShader kShaders[] = {
@entries@};
}
std::span<const EmbeddedShader> embeddedShaders() { return kShaders; }
}
]] @ONLY)
  target_sources(${target} PRIVATE ${table})
endfunction()

# Embeds the text of the shaders that effects are compiled into, where effects/glsl_compiler.hpp finds it.
function(sconce_embed_shader_sources target)
  set(root ${CMAKE_CURRENT_SOURCE_DIR})
  set(patterns h glsl vert frag comp)
  list(TRANSFORM patterns PREPEND ${root}/render/*.)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(table ${CMAKE_CURRENT_BINARY_DIR}/shaders/sources.cpp)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_sources.cmake)
  # On Windows the names would not fit on a command line.
  set(list ${CMAKE_CURRENT_BINARY_DIR}/shaders/sources.txt)
  file(CONFIGURE OUTPUT ${list} CONTENT "@sources@" @ONLY)
  add_custom_command(
    OUTPUT ${table}
    COMMAND ${CMAKE_COMMAND} -DROOT=${root} -DSOURCES=${list} -DOUTPUT=${table} -P ${script}
    DEPENDS ${sources} ${list} ${script}
    COMMENT "Embedding the shaders' sources"
    VERBATIM)
  target_sources(${target} PRIVATE ${table})
endfunction()
