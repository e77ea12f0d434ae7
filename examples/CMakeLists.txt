# Each is run as a test, with its input, the picture to write and any further arguments.
function(sconce_add_example example input)
  string(REPLACE _ - target sconce-example-${example})
  add_executable(${target} ${example}.cpp)
  sconce_configure_target(${target})
  target_link_libraries(${target} PRIVATE sconce::sconce)
  add_test(NAME example-${example} COMMAND ${target} ${CMAKE_CURRENT_SOURCE_DIR}/${input} ${example}.png ${ARGN})
endfunction()

sconce_add_example(lit_model robot.gltf)
sconce_add_example(animation robot.gltf)
sconce_add_example(glass_and_effects effects 36)

find_package(glfw3 REQUIRED)
find_package(Vulkan REQUIRED)
add_executable(sconce-example-window window.cpp)
sconce_configure_target(sconce-example-window)
target_link_libraries(sconce-example-window PRIVATE sconce::sconce glfw Vulkan::Headers)
add_test(NAME example-window COMMAND xvfb-run -a $<TARGET_FILE:sconce-example-window>
                                     ${CMAKE_CURRENT_SOURCE_DIR}/robot.gltf 3)
