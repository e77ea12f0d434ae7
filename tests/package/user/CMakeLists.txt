# A project that uses the installed package, in each of the ways that it offers.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

find_package(sconce 0.1 REQUIRED)

add_executable(with-shared ${EXAMPLES}/lit_model.cpp)
target_link_libraries(with-shared PRIVATE sconce::sconce)

add_executable(with-static ${EXAMPLES}/plain_c.c)
target_link_libraries(with-static PRIVATE sconce::static)
