find_package(glm REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(sconce-registers registers.cpp)
sconce_configure_target(sconce-registers)
target_include_directories(sconce-registers PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sconce-registers PRIVATE sconce glm::glm Vulkan::Headers)
