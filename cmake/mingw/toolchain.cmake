# Cross-compiles for 64-bit Windows with Debian's MinGW, against what scripts/mingw-dependencies has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# Only the POSIX flavour has std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# Linked statically, each program and the DLL need only what Windows has. GNU ld takes a minute over an unoptimised
# program, and LLD a second. Debian's GCC has its linker built in, and ignores -fuse-ld.
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -fno-use-linker-plugin -specs=\"${CMAKE_CURRENT_LIST_DIR}/lld.specs\"")
endforeach()

if("$ENV{XDG_CACHE_HOME}" STREQUAL "")
  set(SCONCE_MINGW_PREFIX $ENV{HOME}/.cache/sconce/mingw)
else()
  set(SCONCE_MINGW_PREFIX $ENV{XDG_CACHE_HOME}/sconce/mingw)
endif()
set(CMAKE_FIND_ROOT_PATH ${SCONCE_MINGW_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
