find_package(PkgConfig REQUIRED)
pkg_check_modules(WAYLAND REQUIRED IMPORTED_TARGET wayland-client)
pkg_get_variable(protocols wayland-protocols pkgdatadir)
add_custom_command(
  OUTPUT xdg-shell.h xdg-shell.c
  COMMAND wayland-scanner client-header ${protocols}/stable/xdg-shell/xdg-shell.xml xdg-shell.h
  COMMAND wayland-scanner private-code ${protocols}/stable/xdg-shell/xdg-shell.xml xdg-shell.c
  VERBATIM)

add_executable(sconce-hidden-window hidden_window.cpp xdg-shell.c)
sconce_configure_target(sconce-hidden-window)
target_include_directories(sconce-hidden-window SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sconce-hidden-window PRIVATE sconce::sconce PkgConfig::WAYLAND Vulkan::Vulkan)
add_test(NAME wayland COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/under-weston $<TARGET_FILE:sconce-hidden-window>)
# A driver that waits for the compositor waits for ever.
set_tests_properties(wayland PROPERTIES TIMEOUT 600)
