find_package(CLI11 REQUIRED)
find_package(glfw3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Vulkan REQUIRED)

# The effect is compiled now and embedded, so the demo needs no file and no shader compiler.
set(compiler sconce-cli)
if(SCONCE_NATIVE_BUILD)
  set(compiler ${SCONCE_NATIVE_CLI})
endif()
add_custom_command(
  OUTPUT creature_effect.inc
  COMMAND ${compiler} compile-effect ${CMAKE_CURRENT_SOURCE_DIR}/show/creature.glsl -o creature.effect
  COMMAND ${CMAKE_COMMAND} -DINPUT=creature.effect -DOUTPUT=creature_effect.inc -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${compiler} show/creature.glsl embed.cmake)

# All but the window and the command line, for the tests to play too.
add_library(sconce-demo-world STATIC ${CMAKE_CURRENT_BINARY_DIR}/creature_effect.inc)
sconce_configure_target(sconce-demo-world)
foreach(folder art game show)
  sconce_add_sources(sconce-demo-world ${folder})
endforeach()
target_include_directories(sconce-demo-world PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(sconce-demo-world PUBLIC sconce::sconce sconce-platform)

add_executable(sconce-demo main.cpp options.cpp)
sconce_configure_target(sconce-demo)
sconce_add_sources(sconce-demo host)
# These run once, and their libraries are slow to optimise.
set_source_files_properties(main.cpp options.cpp PROPERTIES COMPILE_OPTIONS "${SCONCE_UNOPTIMIZED}")
target_link_libraries(sconce-demo PRIVATE sconce-demo-world CLI11::CLI11 glfw nlohmann_json::nlohmann_json
                                          Vulkan::Headers)
