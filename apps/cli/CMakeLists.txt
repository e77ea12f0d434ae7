find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# The viewer.
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(Vulkan REQUIRED)
sconce_find_library(imgui imgui.h)
# Debian's keeps the backends in a folder, and stb in a library of its own.
find_path(SCONCE_IMGUI_BACKENDS imgui_impl_glfw.h HINTS ${SCONCE_IMGUI_INCLUDE_DIR} PATH_SUFFIXES backends REQUIRED)
find_library(SCONCE_STB stb)
target_include_directories(sconce-imgui INTERFACE ${SCONCE_IMGUI_BACKENDS})
target_link_libraries(sconce-imgui INTERFACE $<$<BOOL:${SCONCE_STB}>:${SCONCE_STB}> glfw $<$<BOOL:${WIN32}>:imm32>)

add_executable(sconce-cli)
set_target_properties(sconce-cli PROPERTIES OUTPUT_NAME sconce)
sconce_configure_target(sconce-cli)
sconce_add_sources(sconce-cli)
target_compile_definitions(sconce-cli PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and both libraries are slow to optimise.
target_compile_options(sconce-cli PRIVATE ${SCONCE_UNOPTIMIZED})
target_link_libraries(sconce-cli PRIVATE sconce::sconce CLI11::CLI11 nlohmann_json::nlohmann_json
                                         sconce-platform sconce-imgui glfw glm::glm Vulkan::Headers)
target_include_directories(sconce-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
