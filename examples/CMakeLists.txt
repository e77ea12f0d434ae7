# Each is run as a test, with its input, the picture to write and any further arguments.
function(sconce_add_example example input)
  string(REPLACE _ - target sconce-example-${example})
  file(GLOB source ${example}.cpp ${example}.c)
  add_executable(${target} ${source})
  sconce_configure_target(${target})
  target_link_libraries(${target} PRIVATE sconce::sconce)
  add_test(NAME example-${example} COMMAND ${target} ${CMAKE_CURRENT_SOURCE_DIR}/${input} ${example}.png ${ARGN})
endfunction()

sconce_add_example(lit_model robot.gltf)
sconce_add_example(animation robot.gltf)
sconce_add_example(plain_c robot.gltf)
sconce_add_example(glass_and_effects effects 36)
sconce_add_example(security_camera robot.gltf)
if(SCONCE_INSTALL AND NOT SCONCE_SANITIZE)
  add_test(NAME example-python COMMAND ${SCONCE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/from_python.py
                                       $<TARGET_FILE:sconce-shared> ${CMAKE_CURRENT_SOURCE_DIR}/robot.gltf python.png)
endif()

find_package(glfw3 REQUIRED)
find_package(Vulkan REQUIRED)
add_executable(sconce-example-window window.cpp)
sconce_configure_target(sconce-example-window)
target_link_libraries(sconce-example-window PRIVATE sconce::sconce glfw Vulkan::Headers)
add_test(NAME example-window COMMAND xvfb-run -a $<TARGET_FILE:sconce-example-window>
                                     ${CMAKE_CURRENT_SOURCE_DIR}/robot.gltf 3)

find_package(SDL2 REQUIRED)
add_executable(sconce-example-sdl-window sdl_window.cpp)
sconce_configure_target(sconce-example-sdl-window)
target_link_libraries(sconce-example-sdl-window PRIVATE sconce::sconce SDL2::SDL2 Vulkan::Headers)
add_test(NAME example-sdl_window COMMAND xvfb-run -a $<TARGET_FILE:sconce-example-sdl-window>
                                         ${CMAKE_CURRENT_SOURCE_DIR}/robot.gltf 3)
# Two that look for a free display at once may take the same one.
set_tests_properties(example-window example-sdl_window PROPERTIES RESOURCE_LOCK display)

add_executable(sconce-example-streaming streaming.cpp)
sconce_configure_target(sconce-example-streaming)
find_package(Threads REQUIRED)
target_link_libraries(sconce-example-streaming PRIVATE sconce::sconce Threads::Threads)
add_test(NAME example-streaming-blocks COMMAND ${SCONCE_PYTHON} -B ${PROJECT_SOURCE_DIR}/bench/scenes/make_town.py blocks
                                               --split --blocks 2 --coarse --texture-size 128)
# A software driver compiles shaders many times more slowly under a sanitizer.
set(walk 24 4 96 gi=off)
if(SCONCE_SANITIZE)
  set(walk 12 3 32 gi=off shadows=off ao=off aa=none)
endif()
add_test(NAME example-streaming COMMAND sconce-example-streaming blocks streaming.png ${walk})
set_tests_properties(example-streaming-blocks PROPERTIES FIXTURES_SETUP blocks)
set_tests_properties(example-streaming PROPERTIES FIXTURES_REQUIRED blocks)

add_executable(sconce-example-door-lights door_lights.cpp)
sconce_configure_target(sconce-example-door-lights)
target_link_libraries(sconce-example-door-lights PRIVATE sconce::sconce)
add_test(NAME example-door_lights COMMAND sconce-example-door-lights red.png green.png)

add_executable(sconce-example-foot-ik foot_ik.cpp)
sconce_configure_target(sconce-example-foot-ik)
target_link_libraries(sconce-example-foot-ik PRIVATE sconce::sconce)
add_test(NAME example-foot_ik COMMAND sconce-example-foot-ik foot_ik.png)

add_executable(sconce-example-visible-light visible_light.cpp)
sconce_configure_target(sconce-example-visible-light)
target_link_libraries(sconce-example-visible-light PRIVATE sconce::sconce)
foreach(look fog glass pattern area)
  add_test(NAME example-visible_light-${look} COMMAND sconce-example-visible-light ${look} ${look}.png 96 2)
endforeach()

sconce_add_example(first_person robot.gltf minimap.png 96 2)

# The viewer's tests run it, on a level that has a look.
add_executable(sconce-example-look look.cpp)
sconce_configure_target(sconce-example-look)
target_link_libraries(sconce-example-look PRIVATE sconce::sconce)

sconce_add_example(upscaling robot.gltf 96 9)

foreach(example cloth camp_fire decals)
  string(REPLACE _ - target sconce-example-${example})
  add_executable(${target} ${example}.cpp)
  sconce_configure_target(${target})
  target_link_libraries(${target} PRIVATE sconce::sconce)
  add_test(NAME example-${example} COMMAND ${target} ${example}.png 96 3)
endforeach()

sconce_add_example(host_pass robot.gltf)
add_custom_command(
  OUTPUT host_pass.inc
  COMMAND ${SCONCE_GLSLC} -mfmt=c -o host_pass.inc ${CMAKE_CURRENT_SOURCE_DIR}/host_pass.comp
  DEPENDS host_pass.comp
  VERBATIM)
target_sources(sconce-example-host-pass PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/host_pass.inc)
target_include_directories(sconce-example-host-pass PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sconce-example-host-pass PRIVATE Vulkan::Vulkan)

sconce_add_example(host_device robot.gltf)
target_link_libraries(sconce-example-host-device PRIVATE Vulkan::Vulkan)
set(layers VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation
           VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
set_tests_properties(example-host_device example-host_pass
                     PROPERTIES ENVIRONMENT "${layers}" FAIL_REGULAR_EXPRESSION "Validation ")
