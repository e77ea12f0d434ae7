#pragma once

/// Marks what the shared library exports; all else is hidden.
#ifdef __GNUC__
#define SCONCE_API __attribute__((visibility("default")))
#else
#define SCONCE_API
#endif
