#if defined(_WIN32)

#include <array>
#include <memory>
#include <vector>

#include "platform/paths.hpp"
#include "platform/process.hpp"
#include "platform/win32.hpp"

namespace sconce::platform {
namespace {

void rewindStream(const OwnedHandle& stream) { SetFilePointer(stream.get(), 0, nullptr, FILE_BEGIN); }

OwnedHandle streamHolding(std::string_view bytes) {
  std::array<wchar_t, MAX_PATH + 1> folder{}, name{};
  OwnedHandle stream;
  if (GetTempPathW(MAX_PATH, folder.data()) != 0 && GetTempFileNameW(folder.data(), L"sco", 0, name.data()) != 0)
    stream = openFile(name.data(), GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE);
  if (!stream) throw std::system_error(lastError(), "a temporary file cannot be made");
  DWORD written = 0;
  if (!WriteFile(stream.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr))
    throw std::system_error(lastError(), "a temporary file cannot be written");
  rewindStream(stream);
  SetHandleInformation(stream.get(), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  return stream;
}

std::string contentsOf(const OwnedHandle& stream) {
  rewindStream(stream);
  std::string bytes;
  std::array<char, 4096> chunk{};
  for (DWORD count = 0;
       ReadFile(stream.get(), chunk.data(), static_cast<DWORD>(chunk.size()), &count, nullptr) && count > 0;) {
    bytes.append(chunk.data(), count);
  }
  return bytes;
}

/// Empty if it is not there. CreateProcess would first try the working directory, which may be a stranger's level.
std::wstring findOnPath(const std::string& name) {
  constexpr DWORD kMaxLength = 32768;
  std::wstring folders(kMaxLength, 0), found(kMaxLength, 0);
  if (GetEnvironmentVariableW(L"PATH", folders.data(), kMaxLength) == 0) return {};
  found.resize(SearchPathW(folders.c_str(), toPath(name).c_str(), L".exe", kMaxLength, found.data(), nullptr));
  return found;
}

/// The program inherits its three streams, and none of the host's other handles.
OwnedHandle startProgram(const std::wstring& program, std::wstring line, std::array<HANDLE, 3> streams) {
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW startup{.StartupInfo = {.cb = sizeof(STARTUPINFOEXW),
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = streams[0],
                                         .hStdOutput = streams[1],
                                         .hStdError = streams[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  const std::string failure = toUtf8(program) + " cannot be started";
  if (!InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size))
    throw std::system_error(lastError(), failure);
  const std::shared_ptr<void> deleteList(startup.lpAttributeList, DeleteProcThreadAttributeList);
  PROCESS_INFORMATION started{};
  if (!UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(),
                                 sizeof(streams), nullptr, nullptr) ||
      !CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                      CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT, nullptr, nullptr, &startup.StartupInfo,
                      &started)) {
    throw std::system_error(lastError(), failure);
  }
  CloseHandle(started.hThread);
  return OwnedHandle(started.hProcess);
}

}  // namespace

std::optional<ProgramOutput> runProgram(const std::string& name, std::span<const std::string> arguments,
                                        std::string_view input) {
  const std::wstring program = findOnPath(name);
  if (program.empty()) return std::nullopt;
  std::string line = name;
  for (const std::string& argument : arguments) line += " " + argument;
  const std::array streams{streamHolding(input), streamHolding(""), streamHolding("")};
  const OwnedHandle process =
      startProgram(program, toPath(line).native(), {streams[0].get(), streams[1].get(), streams[2].get()});
  WaitForSingleObject(process.get(), INFINITE);
  return ProgramOutput{contentsOf(streams[1]), contentsOf(streams[2])};
}

}  // namespace sconce::platform

#endif
