foreach(format DRACO EXR JPEG WEBP ZSTD)
  if(NOT SCONCE_WITH_${format})
    message(FATAL_ERROR "The tests need every format: turn SCONCE_WITH_${format} on, or SCONCE_BUILD_TESTS off")
  endif()
endforeach()

find_package(GTest REQUIRED)
find_package(glm REQUIRED)
find_package(Vulkan REQUIRED)
# The loader's tests write their own files.
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tinyexr REQUIRED)
find_package(ZLIB REQUIRED)

function(sconce_add_test_sources target folder)
  sconce_configure_target(${target})
  sconce_add_sources(${target} ${folder})
  # Test code is short-lived at run time and slow to optimise.
  target_compile_options(${target} PRIVATE ${SCONCE_UNOPTIMIZED})
endfunction()

# Helpers that the suites share. Tests may include the library's private headers.
add_library(sconce-test-support STATIC)
sconce_add_test_sources(sconce-test-support support)
target_include_directories(sconce-test-support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sconce-test-support PUBLIC sconce glm::glm GTest::gmock GTest::gtest_main sconce-spng sconce-jpeg
                                                 sconce-webp sconce-zstd ZLIB::ZLIB nlohmann_json::nlohmann_json)

add_executable(sconce-cpu-tests)
sconce_add_test_sources(sconce-cpu-tests cpu)
target_link_libraries(sconce-cpu-tests PRIVATE sconce-test-support draco::draco meshoptimizer::meshoptimizer
                                               tinyexr::tinyexr)
target_compile_definitions(sconce-cpu-tests PRIVATE SCONCE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
if(WIN32)
  add_subdirectory(windows)
  return()
endif()
add_test(NAME cpu COMMAND sconce-cpu-tests)

add_executable(sconce-gpu-tests)
sconce_add_test_sources(sconce-gpu-tests gpu)
# Most of a test's time goes on lavapipe's compiling of shader permutations. These share a few, and touch most features.
string(JOIN : quick
       AreaLights.GiveTheirFormFactors BareFrames.* Bindings.* BounceLeaks.* CApi.* ClosedRooms.* Darkroom.* Debug* Decals.*
       Deforming.* Depth.* DeviceMemory.* DoorLights.* Effects.* Epochs.* Falloff.* Fixed16.* FogTest.ALamp* Frames.* Glass.*
       GltfPictures.* HiddenModel.* HostDevices.* HostFiles.* HostFrames.* In/* Layers.EachFollowsItsFormula Lifetime.* Lod.*
       Mirrors.ShowWhat* Orientation.* Overlays.* Ownership.* Particles.* Present* Rays.* Reflection.* ShadowCaching.*
       ShadowLeaks.* ShadowShape.* Texturing.* Threads.* UpdatedMeshes.* UploadBudget.* Views.* Visibility.*)
add_test(NAME gpu COMMAND sconce-gpu-tests --gtest_filter=${quick})
add_test(NAME gpu-slow COMMAND sconce-gpu-tests --gtest_filter=-${quick})
target_link_libraries(sconce-gpu-tests PRIVATE sconce-test-support sconce-embree-twin Vulkan::Vulkan)
target_include_directories(sconce-gpu-tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)
# These need the largest permutations, each of whose shaders takes lavapipe many minutes to compile.
string(JOIN : too_slow Mirrors.ShowTextures* Mirrors.GlassAnd* Mirrors.ABlended* Patterns.ShowIn* TintedShadows.FogAnd*
       TintedShadows.GlassAnd* AreaLights.ItsOwn* AreaLights.BounceAnd* AreaLights.Agree* AreaLights.ATiny*
       Translucency.AWallJust*)
# These choose a desktop GPU's permutations themselves, and so gain nothing from a second run.
string(APPEND too_slow :PipelinesBuiltAhead.*:PipelinesInTheBackground.*)
add_test(NAME gpu-desktop COMMAND ${PROJECT_SOURCE_DIR}/scripts/modern-lavapipe $<TARGET_FILE:sconce-gpu-tests>
                                  --gtest_filter=-${too_slow})
set_tests_properties(gpu-desktop PROPERTIES ENVIRONMENT SCONCE_TEST_PROFILE=desktop)
add_test(NAME gpu-low COMMAND sconce-gpu-tests --gtest_filter=ClosedRooms.*:ShadowLeaks.*:BounceLeaks.*)
set_tests_properties(gpu-low PROPERTIES ENVIRONMENT SCONCE_TEST_SETTINGS=quality=low TIMEOUT 7200)
# The longest start first.
set_tests_properties(gpu gpu-slow gpu-desktop PROPERTIES COST 1000 TIMEOUT 7200)

if(SCONCE_SANITIZE)
  add_library(sconce-keep-libraries MODULE sanitize/keep_libraries.c)
endif()

add_subdirectory(fuzz)
add_subdirectory(wayland)
add_subdirectory(variants)
if(SCONCE_BUILD_APPS)
  add_subdirectory(cli)
  add_subdirectory(viewer)
  add_subdirectory(demo)
  # A sanitised library links only into sanitised programs.
  if(SCONCE_INSTALL AND NOT SCONCE_SANITIZE)
    add_subdirectory(package)
  endif()
endif()
