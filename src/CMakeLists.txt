find_package(glm REQUIRED)
find_package(Threads REQUIRED)

add_library(sconce)
add_library(sconce::sconce ALIAS sconce)
sconce_configure_target(sconce)
sconce_add_sources(sconce)
target_include_directories(sconce PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(sconce PRIVATE glm::glm Threads::Threads)

# Meshes and files.
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(simdjson REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SCONCE_CODECS REQUIRED IMPORTED_TARGET GLOBAL spng libturbojpeg libwebp)
target_link_libraries(sconce PRIVATE meshoptimizer::meshoptimizer draco::draco simdjson::simdjson tinyexr::tinyexr
                                     PkgConfig::SCONCE_CODECS)

# The GPU path.
find_package(Vulkan REQUIRED)
target_link_libraries(sconce PRIVATE Vulkan::Vulkan)
include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
sconce_embed_shaders(sconce)
sconce_embed_shader_sources(sconce)
