find_package(glm REQUIRED)
find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(draco REQUIRED)
find_package(simdjson REQUIRED)
find_package(tinyexr REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SCONCE_CODECS REQUIRED IMPORTED_TARGET GLOBAL spng libjpeg libwebp libzstd zlib libutf8proc)

add_library(sconce STATIC)
sconce_configure_target(sconce)
sconce_add_sources(sconce)
set_target_properties(sconce PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                        VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(sconce PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(sconce PRIVATE SCONCE_VERSION="${PROJECT_VERSION}")

# Once installed, the static library names what it needs plainly, so that finding it needs no other package.
set(dependencies glm::glm Threads::Threads Vulkan::Headers ${CMAKE_DL_LIBS} meshoptimizer::meshoptimizer draco::draco simdjson::simdjson
                 tinyexr::tinyexr PkgConfig::SCONCE_CODECS)
set(library_names ${CMAKE_DL_LIBS} meshoptimizer draco simdjson tinyexr ${SCONCE_CODECS_LIBRARIES} pthread)
target_link_libraries(sconce PRIVATE "$<BUILD_INTERFACE:${dependencies}>" "$<INSTALL_INTERFACE:${library_names}>")
set_target_properties(sconce PROPERTIES SCONCE_LIBRARY_NAMES "${library_names}")

include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
sconce_embed_shaders(sconce)
sconce_embed_shader_sources(sconce)

# The same objects, as a shared library.
add_library(sconce-shared SHARED $<TARGET_OBJECTS:sconce>)
sconce_configure_target(sconce-shared)
set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(sconce-shared PROPERTIES OUTPUT_NAME sconce VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
target_link_options(sconce-shared PRIVATE LINKER:--version-script=${exports})
target_link_libraries(sconce-shared PRIVATE ${dependencies})

foreach(library sconce sconce-shared)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endforeach()
add_library(sconce::static ALIAS sconce)
if(BUILD_SHARED_LIBS)
  add_library(sconce::sconce ALIAS sconce-shared)
else()
  add_library(sconce::sconce ALIAS sconce)
  if(NOT SCONCE_INSTALL)
    set_target_properties(sconce-shared PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endif()
