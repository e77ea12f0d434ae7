# Installs a package that can be moved, for find_package and pkg-config, and lets CPack make a .deb of it, or for
# Windows a zip.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sconce)
set_target_properties(sconce PROPERTIES EXPORT_NAME static)
set_target_properties(sconce-shared PROPERTIES EXPORT_NAME sconce)
install(TARGETS sconce-shared EXPORT sconce-targets)
# The static library needs those of the system, and Windows has none of them.
if(NOT WIN32)
  install(TARGETS sconce EXPORT sconce-targets)
endif()
install(EXPORT sconce-targets NAMESPACE sconce:: FILE sconce-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(sconce-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/sconce-config-version.cmake DESTINATION ${package_folder})
install(DIRECTORY include/sconce TYPE INCLUDE)
install(DIRECTORY examples/effects DESTINATION ${CMAKE_INSTALL_DATADIR}/sconce)
install(FILES apps/blender/sconce_blender.py DESTINATION ${CMAKE_INSTALL_DATADIR}/sconce)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(NOT WIN32)
  file(RELATIVE_PATH pc_to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  get_target_property(pc_private sconce SCONCE_LIBRARY_NAMES)
  list(JOIN pc_private " -l" pc_private)
  file(CONFIGURE OUTPUT sconce.pc @ONLY CONTENT [[
libdir=${pcfiledir}/..
includedir=${pcfiledir}/@pc_to_includes@

Name: sconce
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${includedir}
Libs: -L${libdir} -Wl,-rpath,${libdir} -lsconce
Libs.private: -l@pc_private@ -lstdc++ -lm
]])
  install(FILES ${PROJECT_BINARY_DIR}/sconce.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

file(RELATIVE_PATH bin_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(program sconce-cli sconce-demo)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES INSTALL_RPATH "$ORIGIN/${bin_to_libraries}")
    install(TARGETS ${program})
  endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL AND WIN32)
  # The licences of what is linked in. vcpkg and scripts/mingw-dependencies both keep them beside the libraries.
  install(DIRECTORY ${SCONCE_SPNG_INCLUDE_DIR}/../share/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/third-party
          FILES_MATCHING PATTERN copyright REGEX /common-licenses/ REGEX "/(cmake|pkgconfig|googletest)$" EXCLUDE)
  # MSVC's run-time DLLs.
  include(InstallRequiredSystemLibraries)
  set(CPACK_GENERATOR ZIP)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_STRIP_FILES ON)
  include(CPack)
elseif(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
  set(CPACK_PACKAGE_CONTACT "The Sconce authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, mesa-vulkan-drivers | vulkan-icd")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "glslc, fonts-inter")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libvulkan-dev, vulkan-validationlayers")
  include(CPack)
endif()
