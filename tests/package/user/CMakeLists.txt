# A project that links the installed static library.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

# It asks for the first release, which every later one must satisfy.
find_package(sconce 0.1 REQUIRED)

add_executable(with-static ${EXAMPLES}/plain_c.c)
target_link_libraries(with-static PRIVATE sconce::static)
