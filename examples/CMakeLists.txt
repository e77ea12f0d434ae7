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
