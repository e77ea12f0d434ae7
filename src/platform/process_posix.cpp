#if !defined(_WIN32)

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "platform/process.hpp"

namespace sconce::platform {
namespace {

using Stream = std::shared_ptr<std::FILE>;

Stream streamHolding(std::string_view bytes) {
  std::FILE* file = std::tmpfile();
  if (file == nullptr) throw std::system_error(errno, std::generic_category(), "a temporary file cannot be made");
  Stream stream(file, std::fclose);
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) < bytes.size() || std::fflush(file) != 0)
    throw std::system_error(errno, std::generic_category(), "a temporary file cannot be written");
  std::rewind(file);
  return stream;
}

std::string contentsOf(const Stream& stream) {
  std::rewind(stream.get());
  std::string bytes;
  std::array<char, 4096> chunk{};
  while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), stream.get()))
    bytes.append(chunk.data(), count);
  return bytes;
}

}  // namespace

std::optional<ProgramOutput> runProgram(const std::string& name, std::span<const std::string> arguments,
                                        std::string_view input) {
  const std::array streams{streamHolding(input), streamHolding(""), streamHolding("")};
  std::vector words{const_cast<char*>(name.c_str())};
  for (const std::string& argument : arguments) words.push_back(const_cast<char*>(argument.c_str()));
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < 3; ++i) posix_spawn_file_actions_adddup2(&actions, fileno(streams[i].get()), i);
  pid_t process = 0;
  const int failure = posix_spawnp(&process, name.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure == ENOENT) return std::nullopt;
  if (failure != 0) throw std::system_error(failure, std::generic_category(), name + " cannot be started");
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  return ProgramOutput{contentsOf(streams[1]), contentsOf(streams[2])};
}

}  // namespace sconce::platform

#endif
