# Cross-compiles for 64-bit Windows with Debian's MinGW, against what scripts/mingw-dependencies has built.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
# Only the POSIX flavour has std::thread.
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
# So each program, and the DLL, needs only what Windows has.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)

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
