add_executable(sconce-cases cases.cpp)
sconce_configure_target(sconce-cases)
target_link_libraries(sconce-cases PRIVATE sconce::sconce)
