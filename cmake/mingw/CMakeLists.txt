# Sconce's dependencies as static libraries for Windows. scripts/mingw-dependencies unpacks Debian's source packages
# into SOURCES and builds this. Most of their own build files would add tools and tests that take longer than they do.
cmake_minimum_required(VERSION 3.25)
project(sconce-dependencies C CXX)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_STANDARD 17)
include_directories(${CMAKE_INSTALL_PREFIX}/include)

# Installs the library NAME, which find_package(NAME) gives as NAME::NAME. Patterns start from the package's folder.
function(add_dependency name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;HEADERS")
  foreach(kind SOURCES HEADERS)
    list(TRANSFORM arg_${kind} PREPEND ${SOURCES}/${package}/)
  endforeach()
  file(GLOB sources ${arg_SOURCES})
  list(FILTER sources EXCLUDE REGEX "_test[a-z_]*\\.cc$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PRIVATE ${SOURCES}/${package} INTERFACE $<INSTALL_INTERFACE:include>)
  install(TARGETS ${name} EXPORT ${name})
  install(EXPORT ${name} NAMESPACE ${name}:: FILE ${name}-config.cmake DESTINATION lib/cmake/${name})
  install(FILES ${arg_HEADERS} TYPE INCLUDE)
endfunction()

add_dependency(draco draco SOURCES src/draco/attributes/*.cc src/draco/compression/*.cc src/draco/compression/*/*.cc
               src/draco/compression/*/*/*.cc src/draco/core/*.cc src/draco/mesh/*.cc src/draco/metadata/*.cc
               src/draco/point_cloud/*.cc)
target_include_directories(draco PRIVATE ${SOURCES}/draco/src)
install(DIRECTORY ${SOURCES}/draco/src/draco TYPE INCLUDE FILES_MATCHING PATTERN *.h)
# Compiled together, its files share the cost of their headers. Only the tests use the encoder, so it is kept apart.
set_target_properties(draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
get_target_property(sources draco SOURCES)
foreach(source IN LISTS sources)
  if(source MATCHES "(encod|builder|cleanup|stripif|equivalent)[a-z_]*\\.cc$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP encoder)
  else()
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP decoder)
  endif()
endforeach()
set_source_files_properties(${PROJECT_BINARY_DIR}/CMakeFiles/draco.dir/Unity/unity_encoder_cxx.cxx
                            PROPERTIES COMPILE_OPTIONS "-O0;-Wa,-mbig-obj")

add_dependency(meshoptimizer meshoptimizer SOURCES src/*.cpp HEADERS src/meshoptimizer.h)

add_dependency(simdjson simdjson SOURCES singleheader/simdjson.cpp HEADERS singleheader/simdjson.h)
# On Windows, GCC does not align the stack for AVX.
target_compile_definitions(simdjson PUBLIC SIMDJSON_IMPLEMENTATION_HASWELL=0 SIMDJSON_IMPLEMENTATION_ICELAKE=0)

add_dependency(spng libspng SOURCES spng/spng.c HEADERS spng/spng.h)
target_compile_definitions(spng PRIVATE SPNG_STATIC)

add_dependency(tinyexr tinyexr SOURCES tinyexr.cc HEADERS tinyexr.h)

add_dependency(utf8proc utf8proc SOURCES utf8proc.c HEADERS utf8proc.h)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)

add_dependency(webp libwebp SOURCES sharpyuv/*.c src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c)
install(DIRECTORY ${SOURCES}/libwebp/src/webp TYPE INCLUDE)

add_dependency(zstd libzstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c HEADERS lib/zstd.h lib/zstd_errors.h)
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)

# Only the tests compress.
file(GLOB encoders ${SOURCES}/libwebp/src/enc/*.c ${SOURCES}/libwebp/src/dsp/*enc*.c ${SOURCES}/libzstd/lib/compress/*.c)
set_source_files_properties(${encoders} PROPERTIES COMPILE_OPTIONS "-O0;-DZSTD_NO_INLINE")

add_dependency(imgui imgui SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp
               backends/imgui_impl_glfw.cpp HEADERS imgui.h imconfig.h)
target_include_directories(imgui PRIVATE ${SOURCES}/glfw3/include)
install(FILES ${SOURCES}/imgui/backends/imgui_impl_glfw.h DESTINATION include/backends)

foreach(part DOCS EXAMPLES TESTS)
  set(GLFW_BUILD_${part} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${SOURCES}/glfw3 glfw3)

add_subdirectory(${SOURCES}/googletest googletest)
foreach(target gtest gtest_main gmock gmock_main)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

# libjpeg-turbo cannot be part of another project.
include(ExternalProject)
set(jpeg ${PROJECT_BINARY_DIR}/jpeg)
ExternalProject_Add(
  jpeg SOURCE_DIR ${SOURCES}/libjpeg-turbo BINARY_DIR ${jpeg}
  CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DREQUIRE_SIMD=ON
             -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} "-DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE}"
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target jpeg-static --parallel 2
  INSTALL_COMMAND "")
file(GLOB_RECURSE headers ${SOURCES}/libjpeg-turbo/jpeglib.h ${SOURCES}/libjpeg-turbo/jerror.h
     ${SOURCES}/libjpeg-turbo/jmorecfg.h)
install(FILES ${headers} ${jpeg}/jconfig.h TYPE INCLUDE)
install(FILES ${jpeg}/libjpeg.a TYPE LIB)
