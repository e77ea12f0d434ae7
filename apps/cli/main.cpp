#include <cstdio>
#include <new>

#include "options.hpp"
#include "platform/program/console.hpp"
#include "text.hpp"

int main(int argumentCount, char** arguments) {
  using namespace sconce::cli;
  sconce::platform::prepareConsole();
  try {
    if (const std::optional<Options> options = parseOptions(argumentCount, arguments)) options->command(*options);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return 0;
    tell("error: standard output cannot be written");
  } catch (const UsageError& error) {
    tell(std::string("error: ") + error.what() + " (see sconce --help)");
    return 2;
  } catch (const std::bad_alloc&) {
    tell("error: there is not enough memory");
  } catch (const std::exception& error) {
    tell(std::string("error: ") + error.what());
  }
  return 1;
}
