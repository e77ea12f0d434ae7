# Other ways to build the library, each tested without building it all again.
find_package(meshoptimizer REQUIRED)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
set(src ${PROJECT_SOURCE_DIR}/src)

# With every optional format left out. This codec.cpp defines all that the library's assets/codecs does, so the linker
# takes none of that; and the formats' libraries are not named, so nothing else can need them.
add_executable(sconce-no-codecs-tests no_codecs_test.cpp ${src}/assets/codecs/codec.cpp)
sconce_configure_target(sconce-no-codecs-tests)
target_compile_options(sconce-no-codecs-tests PRIVATE ${SCONCE_UNOPTIMIZED})
foreach(format DRACO EXR JPEG WEBP ZSTD)
  target_compile_definitions(sconce-no-codecs-tests PRIVATE SCONCE_WITH_${format}=0)
endforeach()
target_include_directories(sconce-no-codecs-tests PRIVATE ${src} ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
get_target_property(required sconce SCONCE_REQUIRED_LIBRARIES)
target_link_libraries(sconce-no-codecs-tests PRIVATE $<TARGET_FILE:sconce-test-support> $<TARGET_FILE:sconce> ${required}
                                                     GTest::gmock GTest::gtest_main)
add_dependencies(sconce-no-codecs-tests sconce-test-support)
add_test(NAME no-codecs COMMAND sconce-no-codecs-tests)

# With the vectors that MSVC gets. The CPU tests compare their arithmetic; here all that uses them must compile.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/animation/*.cpp ${src}/scene/*.cpp)
add_library(sconce-standard-lanes OBJECT ${sources})
sconce_configure_target(sconce-standard-lanes)
set_target_properties(sconce-standard-lanes PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP EXPORT_COMPILE_COMMANDS OFF)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_compile_options(sconce-standard-lanes PRIVATE ${SCONCE_UNOPTIMIZED} -w)
target_compile_definitions(sconce-standard-lanes PRIVATE SCONCE_STANDARD_LANES)
target_include_directories(sconce-standard-lanes PRIVATE ${src} ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(sconce-standard-lanes PRIVATE glm::glm)
