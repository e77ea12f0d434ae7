# The Windows build's tests, which run under Wine.
if(NOT SCONCE_NATIVE_BUILD OR NOT SCONCE_BUILD_APPS OR NOT SCONCE_INSTALL)
  return()
endif()

# Only the files that hold the tests which test_wine_suites.py names.
set(sources support/formulas support/gpu_test support/pictures support/random_level support/ray_tracing support/shapes
            decals/decal_test fog/fog_test geometry/deform_test geometry/raster_test
            gi/energy_test glass/effect_test glass/glass_test host/host_frame_test lights/area_test
            overlay/debug_drawer_test overlay/debug_view_test overlay/overlay_test particles/look_test
            particles/motion_test post/ambient_test shadows/no_range_test)
list(TRANSFORM sources REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/tests/gpu/\\1.cpp")
add_executable(sconce-gpu-tests ${sources} pass_log.cpp)
sconce_configure_target(sconce-gpu-tests)
target_compile_options(sconce-gpu-tests PRIVATE ${SCONCE_UNOPTIMIZED} -Wno-subobject-linkage)
set_target_properties(sconce-gpu-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
target_link_libraries(sconce-gpu-tests PRIVATE sconce-test-support Vulkan::Headers)

add_executable(sconce-glslc-relay glslc_relay.c)
sconce_configure_target(sconce-glslc-relay)
set_target_properties(sconce-glslc-relay PROPERTIES OUTPUT_NAME glslc RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/relay)

# They share Wine's prefix, which serves one display at a time.
set(environment SCONCE_WINDOWS_BUILD=${PROJECT_BINARY_DIR} SCONCE_BIN=${SCONCE_NATIVE_BUILD}/bin
                PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/viewer)
foreach(name suites zip viewer)
  add_test(NAME windows-${name} COMMAND ${SCONCE_PYTHON} -B -m unittest test_wine_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(windows-${name} PROPERTIES ENVIRONMENT "${environment}" RESOURCE_LOCK wine)
endforeach()
