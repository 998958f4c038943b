// Other programs, and the scratch folder that they work in. Both are gone when their objects are.
#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace topple::console {

/// False on Windows, where images can be saved but no emulator is started.
extern const bool can_start_programs;

/// Looks on PATH, and where Debian puts games. Empty if there is none.
std::filesystem::path find_program(const std::string& name);
/// The folder of the running program.
std::filesystem::path own_folder();

/// It is removed even if this program is killed.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
  int sweeper_ = -1;
  int lifeline_ = -1;
};

struct Launch {
  std::vector<std::string> arguments;              ///< The program's path comes first.
  std::map<std::string, std::string> environment;  ///< In addition to this program's.
  std::filesystem::path folder;
};

/// A program and all that it starts. Its output is a terminal, so that it does not hold lines back, and its input
/// never ends.
class Process {
public:
  explicit Process(const Launch& launch);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// What it has written, waiting at most `patience` for something. Absent once it has ended and all is read.
  std::optional<std::string> read(std::chrono::milliseconds patience);
  /// The signal that killed it, or 0. Valid once `read` gave nothing.
  int fatal_signal() const { return fatal_signal_; }

private:
  bool has_ended();

  int id_ = -1;
  int output_ = -1;
  int input_ = -1;
  int fatal_signal_ = 0;
};

}  // namespace topple::console
