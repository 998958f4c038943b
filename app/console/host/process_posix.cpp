#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

#include "app/console/host/console.hpp"
#include "app/console/host/process.hpp"

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#include <util.h>
#define environ (*_NSGetEnviron())
#else
#include <pty.h>
#include <sys/prctl.h>
#endif

namespace topple::console {
namespace {

[[noreturn]] void fail_with_errno(const std::string& what) { throw EmulatorError(what + ": " + std::strerror(errno)); }

std::vector<std::string> environment_with(const std::map<std::string, std::string>& additions) {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!additions.contains(std::string(*entry, std::strcspn(*entry, "=")))) entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : additions) entries.push_back((name + '=').append(value));
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

void reap(int id) {
  while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) continue;
}

}  // namespace

const bool can_start_programs = true;

std::filesystem::path find_program(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(std::string(path != nullptr ? path : "") + ":/usr/games");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path program = std::filesystem::path(folder) / name;
    if (!folder.empty() && access(program.c_str(), X_OK) == 0) return std::filesystem::absolute(program);
  }
  return {};
}

std::filesystem::path own_folder() {
#ifdef __APPLE__
  char program[4096] = {};
  uint32_t size = sizeof program;
  _NSGetExecutablePath(program, &size);
#else
  const char* program = "/proc/self/exe";
#endif
  std::error_code ignored;
  return std::filesystem::canonical(program, ignored).parent_path();
}

ScratchFolder::ScratchFolder() {
  const char* parent = std::getenv("TMPDIR");
  const std::filesystem::path folder = std::filesystem::absolute(parent != nullptr && *parent != 0 ? parent : "/tmp");
  std::string name = folder / "topple-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_with_errno("cannot make a folder in " + folder.string());
  path_ = name;

  // A shell waits for the end of a pipe that only this program holds. Without it, the destructor must do.
  int lifeline[2] = {-1, -1};
  if (pipe(lifeline) != 0) return;
  for (const int descriptor : lifeline) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  sweeper_ = fork();
  if (sweeper_ == 0) {
    setsid();  // out of reach of the terminal's signals
    dup2(lifeline[0], STDIN_FILENO);
    execl("/bin/sh", "sh", "-c", R"(read -r never; command -p rm -rf "$0")", name.c_str(), nullptr);
    _exit(127);
  }
  close(lifeline[0]);
  lifeline_ = lifeline[1];
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (sweeper_ > 0) {
    kill(sweeper_, SIGKILL);
    reap(sweeper_);
  }
  close(lifeline_);
}

Process::Process(const Launch& launch) {
  std::vector<std::string> arguments = launch.arguments;
  std::vector<std::string> environment = environment_with(launch.environment);
  const std::vector<char*> argument_pointers = pointers_to(arguments);
  const std::vector<char*> environment_pointers = pointers_to(environment);

  int terminal = -1;
  int input[2] = {-1, -1};
  if (openpty(&output_, &terminal, nullptr, nullptr, nullptr) == 0 && pipe(input) == 0) {
    for (const int descriptor : {output_, terminal, input[0], input[1]}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    id_ = fork();
  }
  if (id_ == 0) {
    setpgid(0, 0);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    dup2(input[0], STDIN_FILENO);
    dup2(terminal, STDOUT_FILENO);
    dup2(terminal, STDERR_FILENO);
    if (chdir(launch.folder.c_str()) == 0)
      execve(argument_pointers[0], argument_pointers.data(), environment_pointers.data());
    _exit(127);
  }
  if (id_ < 0) {
    const int cause = errno;
    for (const int descriptor : {output_, terminal, input[0], input[1]}) close(descriptor);
    errno = cause;
    fail_with_errno("cannot start " + arguments[0]);
  }
  setpgid(id_, id_);  // on both sides, so that the group exists whichever runs first
  close(terminal);
  close(input[0]);
  input_ = input[1];
}

Process::~Process() {
  kill(-id_, SIGKILL);
  reap(id_);
  close(output_);
  close(input_);
}

// The process is not reaped here, so that its group's number stays its own until the destructor has used it.
bool Process::has_ended() {
  siginfo_t status{};
  if (waitid(P_PID, id_, &status, WEXITED | WNOHANG | WNOWAIT) != 0) return true;
  if (status.si_pid != 0 && status.si_code != CLD_EXITED) fatal_signal_ = status.si_status;
  return status.si_pid != 0;
}

std::optional<std::string> Process::read(std::chrono::milliseconds patience) {
  const bool ended = has_ended();
  pollfd waiting{.fd = output_, .events = POLLIN};
  if (poll(&waiting, 1, static_cast<int>(patience.count())) > 0) {
    char bytes[4096];
    const ssize_t count = ::read(output_, bytes, sizeof bytes);
    if (count > 0) return std::string(bytes, count);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));  // the terminal is closed, and no longer makes poll wait
  }
  if (ended) return std::nullopt;
  return "";
}

}  // namespace topple::console
