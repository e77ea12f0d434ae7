add_executable(sconce-bench-lines lines.cpp)
sconce_configure_target(sconce-bench-lines)
target_link_libraries(sconce-bench-lines PRIVATE sconce::sconce)
