cmake_minimum_required(VERSION 3.25)
project(sconce VERSION 0.1.0 DESCRIPTION "A Vulkan renderer for games full of lights" LANGUAGES CXX)

option(SCONCE_BUILD_APPS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(SCONCE_BUILD_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
set(SCONCE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/compiler.cmake)
add_subdirectory(src)
if(SCONCE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
