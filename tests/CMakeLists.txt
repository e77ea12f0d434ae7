find_package(GTest REQUIRED)
find_package(glm REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Vulkan REQUIRED)
# The loader's tests write their own files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)

function(sconce_add_test_sources target folder)
  sconce_configure_target(${target})
  sconce_add_sources(${target} ${folder})
  # Test code is short-lived at run time and slow to optimise.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
endfunction()

# Helpers that the suites share. Tests may include the library's private headers.
add_library(sconce-test-support STATIC)
sconce_add_test_sources(sconce-test-support support)
target_include_directories(sconce-test-support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sconce-test-support PUBLIC sconce glm::glm GTest::gmock GTest::gtest_main PkgConfig::SCONCE_CODECS
                                                 nlohmann_json::nlohmann_json)

# One program for each folder.
foreach(suite cpu gpu)
  add_executable(sconce-${suite}-tests)
  sconce_add_test_sources(sconce-${suite}-tests ${suite})
  target_link_libraries(sconce-${suite}-tests PRIVATE sconce-test-support)
  add_test(NAME ${suite} COMMAND sconce-${suite}-tests)
endforeach()
target_link_libraries(sconce-cpu-tests PRIVATE rapidcheck draco::draco meshoptimizer::meshoptimizer tinyexr::tinyexr)
target_compile_definitions(sconce-cpu-tests PRIVATE SCONCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sconce-gpu-tests PRIVATE sconce-embree-twin Vulkan::Vulkan)
target_include_directories(sconce-gpu-tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
# These need the largest permutations, each of whose shaders takes lavapipe many minutes to compile.
string(JOIN : too_slow Mirrors.ShowTextures* Mirrors.GlassAnd* Mirrors.ABlended* Patterns.ShowIn* TintedShadows.FogAnd*
       TintedShadows.GlassAnd* AreaLights.ItsOwn* AreaLights.BounceAnd* AreaLights.Agree* AreaLights.ATiny*
       Translucency.AWallJust*)
add_test(NAME gpu-desktop COMMAND ${PROJECT_SOURCE_DIR}/scripts/modern-lavapipe $<TARGET_FILE:sconce-gpu-tests>
                                  --gtest_filter=-${too_slow})
set_tests_properties(gpu-desktop PROPERTIES ENVIRONMENT SCONCE_TEST_PROFILE=desktop)
add_test(NAME gpu-low COMMAND sconce-gpu-tests --gtest_filter=ClosedRooms.*:ShadowLeaks.*:BounceLeaks.*)
set_tests_properties(gpu-low PROPERTIES ENVIRONMENT SCONCE_TEST_SETTINGS=quality=low TIMEOUT 7200)
# The longest start first.
set_tests_properties(gpu gpu-desktop PROPERTIES COST 1000 TIMEOUT 7200)

if(SCONCE_SANITIZE)
  add_library(sconce-keep-libraries MODULE sanitize/keep_libraries.c)
endif()

add_subdirectory(fuzz)
add_subdirectory(wayland)
if(SCONCE_BUILD_APPS)
  add_subdirectory(cli)
  add_subdirectory(viewer)
  add_subdirectory(demo)
  # A sanitised library links only into sanitised programs.
  if(SCONCE_INSTALL AND NOT SCONCE_SANITIZE)
    add_subdirectory(package)
  endif()
endif()
