// On Windows, images can be saved but emulators are not started.
#include <windows.h>

#include "app/console/host/console.hpp"
#include "app/console/host/process.hpp"

namespace topple::console {

const bool can_start_programs = false;

std::filesystem::path find_program(const std::string& /*name*/) { return {}; }

std::filesystem::path own_folder() {
  wchar_t program[32768] = {};
  GetModuleFileNameW(nullptr, program, static_cast<DWORD>(std::size(program)));
  return std::filesystem::path(program).parent_path();
}

ScratchFolder::ScratchFolder() = default;
ScratchFolder::~ScratchFolder() = default;

Process::Process(const Launch& launch) { throw EmulatorError("cannot start " + launch.arguments[0] + " on Windows"); }
Process::~Process() = default;
std::optional<std::string> Process::read(std::chrono::milliseconds /*patience*/) { return std::nullopt; }

}  // namespace topple::console
