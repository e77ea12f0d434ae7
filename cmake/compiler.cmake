# Compiler settings shared by every target of the project.
if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  if(NOT MSVC)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
    find_program(SCONCE_CCACHE ccache)
    if(SCONCE_CCACHE)
      set(CMAKE_CXX_COMPILER_LAUNCHER ${SCONCE_CCACHE})
    endif()
  endif()
endif()

# The option for code that is slow to optimise and has no need of it.
if(NOT MSVC)
  set(SCONCE_UNOPTIMIZED $<$<CONFIG:Release>:-O0>)
endif()

function(sconce_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(MSVC)
    # Not warned of: narrowing, members of exported classes, and the attributes that are hints for GCC.
    target_compile_options(${target} PRIVATE /W3 /wd4244 /wd4267 /wd4305 /wd4251 /wd4275 /wd5030 /permissive- /utf-8
                                             /bigobj /Zc:preprocessor /Zc:__cplusplus)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  else()
    # Descriptions are filled with designated initialisers that leave most fields at their defaults.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                             $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
  endif()
  if(SCONCE_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=${SCONCE_SANITIZE} -fno-sanitize-recover=all)
    target_link_options(${target} PUBLIC -fsanitize=${SCONCE_SANITIZE})
  endif()
endfunction()

# Adds every .cpp file below the calling folder, or below the folder named, to a target, but for those whose paths
# match a pattern after EXCEPT. With SCONCE_UNITY the files of each folder are compiled as one, so their private names
# must differ.
function(sconce_add_sources target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" EXCEPT)
  cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${arg_UNPARSED_ARGUMENTS} *.cpp OUTPUT_VARIABLE pattern)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${pattern})
  foreach(unwanted IN LISTS arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${unwanted})
  endforeach()
  target_sources(${target} PRIVATE ${sources})
  if(NOT SCONCE_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes each included source for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
