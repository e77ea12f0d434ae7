find_package(benchmark REQUIRED)
find_package(glm REQUIRED)

add_executable(sconce-micro)
sconce_configure_target(sconce-micro)
sconce_add_sources(sconce-micro)
# Inlined, the replaced operator delete looks to GCC like a mismatch.
set_source_files_properties(allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(sconce-micro PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sconce-micro PRIVATE sconce glm::glm benchmark::benchmark_main)

# Times are not judged here: the benchmark reports an error if a steady frame allocates.
add_test(NAME steady-frames COMMAND sconce-micro --benchmark_filter=crowd.*threads:1 --benchmark_min_time=0.05)
set_tests_properties(steady-frames PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
