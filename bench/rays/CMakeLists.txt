find_package(glm REQUIRED)

# The tests compare with it too.
add_library(sconce-embree-twin STATIC embree_twin.cpp ../reference/ray_caster.cpp)
sconce_configure_target(sconce-embree-twin)
target_include_directories(sconce-embree-twin PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(sconce-embree-twin PUBLIC sconce glm::glm ${SCONCE_EMBREE})

add_executable(sconce-bench-rays rays.cpp)
sconce_configure_target(sconce-bench-rays)
target_link_libraries(sconce-bench-rays PRIVATE sconce-embree-twin)
