find_package(GTest REQUIRED)
find_package(glm REQUIRED)
find_package(rapidcheck REQUIRED)

# Helpers that several suites share.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)

# One program for each folder. Tests may include the library's private headers.
function(sconce_add_test_suite folder)
  set(target sconce-${folder}-tests)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${target} ${sources} ${support_sources})
  sconce_configure_target(${target})
  # Test code is short-lived at run time and slow to optimise.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${target} PRIVATE sconce glm::glm GTest::gtest_main rapidcheck)
  add_test(NAME ${folder} COMMAND ${target})
endfunction()

sconce_add_test_suite(cpu)
# The loader's tests write their own files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
target_link_libraries(sconce-cpu-tests PRIVATE GTest::gmock draco::draco meshoptimizer::meshoptimizer
                                               nlohmann_json::nlohmann_json tinyexr::tinyexr PkgConfig::SCONCE_CODECS)
add_subdirectory(fuzz)
if(SCONCE_BUILD_APPS)
  add_subdirectory(cli)
endif()
