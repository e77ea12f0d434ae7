#pragma once

/// Marks what the shared library exports; all else is hidden. A program needs no dllimport, since the library exports
/// no data, and so the same headers serve the DLL and the static library.
#if defined(_WIN32) && defined(SCONCE_EXPORTING)
#define SCONCE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SCONCE_API __attribute__((visibility("default")))
#else
#define SCONCE_API
#endif
