#include "platform/program/console.hpp"

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#else
#include <csignal>
#endif

namespace sconce::platform {

#if defined(_WIN32)

void prepareConsole() {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the program.
  static const UINT kCodePage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(kCodePage);
  });
}

#else

void prepareConsole() { std::signal(SIGXFSZ, SIG_IGN); }

#endif

}  // namespace sconce::platform
