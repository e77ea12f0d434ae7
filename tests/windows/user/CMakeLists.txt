# A project that links the DLL of the zip.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES C CXX)

find_package(sconce 0.1 REQUIRED)

add_executable(plain-c ../../../examples/plain_c.c)
add_executable(lit-model ../../../examples/lit_model.cpp)
foreach(program plain-c lit-model)
  target_link_libraries(${program} PRIVATE sconce::sconce)
endforeach()
