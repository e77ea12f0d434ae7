find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_library(SCONCE_EMBREE NAMES embree4 embree3 REQUIRED)
find_library(SCONCE_TINYGLTF tinygltf REQUIRED)

add_executable(sconce-trace)
sconce_configure_target(sconce-trace)
sconce_add_sources(sconce-trace)
target_link_libraries(sconce-trace PRIVATE glm::glm Threads::Threads ${SCONCE_EMBREE} ${SCONCE_TINYGLTF})
