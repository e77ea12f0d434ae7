# Makes the target sconce-NAME for a library that has no CMake package on Debian, or has different ones on Debian and in
# vcpkg. The arguments after the header are the names that its file may have.
function(sconce_find_library name header)
  string(TOUPPER SCONCE_${name} variable)
  find_path(${variable}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name} REQUIRED)
  find_library(${variable}_LIBRARY NAMES ${name} ${ARGN} REQUIRED)
  add_library(sconce-${name} UNKNOWN IMPORTED GLOBAL)
  set_target_properties(sconce-${name} PROPERTIES IMPORTED_LOCATION ${${variable}_LIBRARY}
                                                  INTERFACE_INCLUDE_DIRECTORIES ${${variable}_INCLUDE_DIR})
endfunction()
