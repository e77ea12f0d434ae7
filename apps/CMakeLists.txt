add_subdirectory(${PROJECT_SOURCE_DIR}/src/platform/program platform)
add_subdirectory(cli)
add_subdirectory(demo)
