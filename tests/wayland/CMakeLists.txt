find_package(SDL2 REQUIRED)

add_executable(sconce-hidden-window hidden_window.cpp)
sconce_configure_target(sconce-hidden-window)
target_link_libraries(sconce-hidden-window PRIVATE sconce::sconce SDL2::SDL2 Vulkan::Headers)
add_test(NAME wayland COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/under-weston $<TARGET_FILE:sconce-hidden-window>)
# A driver that waits for the compositor waits for ever.
set_tests_properties(wayland PROPERTIES TIMEOUT 600)
