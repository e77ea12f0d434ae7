# A project that fetches Sconce from SCONCE_URL, or else finds it installed. scripts/fresh-debian builds it both ways.
cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(SCONCE_URL)
  include(FetchContent)
  FetchContent_Declare(sconce GIT_REPOSITORY ${SCONCE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(sconce)
else()
  find_package(sconce REQUIRED)
endif()

add_executable(game look.cpp)
target_link_libraries(game PRIVATE sconce::sconce)
