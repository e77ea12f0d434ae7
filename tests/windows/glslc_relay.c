/* glslc.exe, for Wine. Debian has none, so this hands its arguments and streams to the system's own glslc, through
 * files in the folder SCONCE_RELAY. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

typedef LONG(WINAPI* SpawnUnixProgram)(char* const arguments[], int wait);

static FILE* openStream(const char* stem, const char* stream, const char* mode) {
  char name[1100];
  snprintf(name, sizeof name, "Z:%s.%s", stem, stream);
  FILE* file = fopen(name, mode);
  if (file == NULL) abort();
  return file;
}

static void pass(FILE* from, FILE* to) {
  _setmode(_fileno(from), _O_BINARY);
  _setmode(_fileno(to), _O_BINARY);
  for (int byte = getc(from); byte != EOF; byte = getc(from)) putc(byte, to);
  fclose(from);
  fclose(to);
}

int main(int count, char** arguments) {
  char stem[1024];
  snprintf(stem, sizeof stem, "%s/glslc-%lu", getenv("SCONCE_RELAY"), GetCurrentProcessId());
  char* command[32] = {"/bin/sh", "-c", "PATH=/usr/bin glslc \"$@\" <\"$0.in\" >\"$0.out\" 2>\"$0.err\"", stem};
  for (int i = 1; i < count && i < 28; ++i) command[3 + i] = arguments[i];

  pass(stdin, openStream(stem, "in", "wb"));
  const FARPROC spawn = GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
  const LONG status = ((SpawnUnixProgram)(void (*)(void))spawn)(command, 1);
  pass(openStream(stem, "out", "rb"), stdout);
  pass(openStream(stem, "err", "rb"), stderr);
  return status;
}
