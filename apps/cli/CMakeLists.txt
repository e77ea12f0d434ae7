find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# The viewer.
find_package(Fontconfig REQUIRED)
find_package(glfw3 REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Vulkan REQUIRED)
pkg_check_modules(SCONCE_IMGUI REQUIRED IMPORTED_TARGET imgui)

add_executable(sconce-cli)
set_target_properties(sconce-cli PROPERTIES OUTPUT_NAME sconce)
sconce_configure_target(sconce-cli)
sconce_add_sources(sconce-cli)
target_compile_definitions(sconce-cli PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and both libraries are slow to optimise.
target_compile_options(sconce-cli PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(sconce-cli PRIVATE sconce::sconce CLI11::CLI11 nlohmann_json::nlohmann_json
                                         PkgConfig::SCONCE_IMGUI Fontconfig::Fontconfig glfw glm::glm Vulkan::Headers)
target_include_directories(sconce-cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
