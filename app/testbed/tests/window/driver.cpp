#include "driver.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace testbed_test {
namespace {

/// Only a test that is failing anyway waits this long.
bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(120);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(15));
  }
  return true;
}

std::string whole(double value) { return std::to_string(std::lround(value)); }

}  // namespace

Process::Process(const Words& command, const Words& environment, const Path& folder, const Path& log) : pid_(fork()) {
  if (pid_ < 0) throw std::runtime_error("cannot start " + command[0]);
  if (pid_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (const std::string& entry : environment) {
    const size_t equals = entry.find('=');
    equals == std::string::npos ? unsetenv(entry.c_str())
                                : setenv(entry.substr(0, equals).c_str(), &entry[equals + 1], 1);
  }
  const int output = open(log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  dup2(output, STDOUT_FILENO);
  dup2(output, STDERR_FILENO);
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  if (chdir(folder.c_str()) == 0) execvp(words[0], words.data());
  perror(words[0]);
  _exit(127);
}

Process::~Process() {
  signal(SIGKILL);
  if (pid_ > 0) waitpid(pid_, nullptr, 0);
}

void Process::signal(int number) const {
  if (pid_ > 0) kill(pid_, number);
}

bool Process::running() {
  if (pid_ > 0 && waitpid(pid_, &status_, WNOHANG) == pid_) pid_ = 0;
  return pid_ > 0;
}

int Process::wait() {
  if (!eventually([&] { return !running(); })) throw std::runtime_error("a program did not end");
  return WIFEXITED(status_) ? WEXITSTATUS(status_) : -1;
}

void Window::SetUp() {
  std::string pattern = std::filesystem::temp_directory_path() / "topple-window-XXXXXX";
  folder = mkdtemp(pattern.data());
  const Words command{"sh", "-c", "exec Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset -r 3>display"};
  server_ = std::make_unique<Process>(command, Words{}, folder, folder / "server.log");
  eventually([&] { return read("display").ends_with('\n') || !server_->running(); });
  ASSERT_TRUE(server_->running()) << read("server.log");
  display_ = ":" + std::to_string(std::stoi(read("display")));
}

void Window::TearDown() {
  if (HasFailure()) std::cerr << read("testbed.log");
  testbed.reset();
  server_->signal(SIGTERM);
  server_->wait();
  std::filesystem::remove_all(folder);
}

Words Window::environment() const {
  return {"DISPLAY=" + display_,
          "WAYLAND_DISPLAY",
          "SDL_VIDEODRIVER",
          "GDK_SCALE",
          "QT_SCALE_FACTOR",
          "XENVIRONMENT=" + (folder / "resources").string(),
          "XDG_CONFIG_HOME=" + (folder / "settings").string()};
}

Outcome Window::run(const std::string& program, Words arguments, const Words& changes) const {
  arguments.insert(arguments.begin(), Path(TOPPLE_BIN_DIR) / program);
  Words variables = environment();
  variables.insert(variables.end(), changes.begin(), changes.end());
  const int status = Process(arguments, variables, folder, folder / "run.log").wait();
  return {status, read("run.log")};
}

void Window::launch(Words arguments) {
  testbed.reset();
  std::filesystem::remove(folder / "status.json");
  arguments.insert(arguments.begin(), {Path(TOPPLE_BIN_DIR) / "topple-testbed", "--status", "status.json"});
  testbed = std::make_unique<Process>(arguments, environment(), folder, folder / "testbed.log");
  until("the window opens", [](const Json& now) { return now["frames"] > 3; });
  move({640, 15});
}

void Window::quit() {
  Process({"xdotool", "key", "ctrl+q"}, environment(), folder, folder / "xdotool.log").wait();
  EXPECT_EQ(testbed->wait(), 0);
}

void Window::write(const Path& name, const std::string& text) const {
  std::ofstream(folder / "draft") << text;
  std::filesystem::rename(folder / "draft", folder / name);
}

std::string Window::read(const Path& name) const {
  std::ostringstream text;
  text << std::ifstream(folder / name).rdbuf();
  return text.str();
}

Json Window::status() const { return Json::parse(read("status.json"), nullptr, false); }

Json Window::until(const std::string& what, const std::function<bool(const Json&)>& condition) const {
  Json now;
  bool met = false;
  eventually([&] {
    now = status();
    met = now.is_object() && condition(now);
    return met || !testbed->running();
  });
  if (met) return now;
  if (now.is_object()) now.erase("controls");
  throw std::runtime_error("gave up waiting until " + what + ": " + now.dump());
}

void Window::until_equal(const char* key, const Json& value) const {
  until(key + (" is " + value.dump()), [&](const Json& now) { return now[key] == value; });
}

void Window::until_steps_pass(int count) const {
  const int target = status()["step"].get<int>() + count;
  until("step " + std::to_string(target), [&](const Json& now) { return now["step"] >= target; });
}

Spot Window::control(const std::string& name, double share) const {
  const std::array<double, 4> box =
      until(name + " is shown", [&](const Json& now) { return now["controls"].contains(name); })["controls"][name];
  return {box[0] + (box[2] - box[0]) * share, (box[1] + box[3]) / 2};
}

Spot Window::world(double x, double y) const {
  const Json now = status();
  const double zoom = now["zoom"];
  return {now["origin"][0].get<double>() + x * zoom, now["origin"][1].get<double>() - y * zoom};
}

void Window::xdotool(Words arguments) const {
  arguments.insert(arguments.begin(), "xdotool");
  if (Process(arguments, environment(), folder, folder / "xdotool.log").wait() != 0) {
    throw std::runtime_error("xdotool failed: " + read("xdotool.log"));
  }
  // The events are with the testbed by now. The frame under way may have missed them; the one after it cannot.
  const int frames = status()["frames"];
  until("the input is handled",
        [&](const Json& now) { return now["frames"] >= frames + 2 && now["calm_frames"] >= 2; });
}

void Window::move(Spot spot) const { xdotool({"mousemove", whole(spot.x), whole(spot.y)}); }

void Window::click(Spot spot) const { xdotool({"mousemove", whole(spot.x), whole(spot.y), "click", "1"}); }

void Window::drag(Spot from, Spot to, const char* button) const {
  xdotool({"mousemove", whole(from.x), whole(from.y), "mousedown", button, "mousemove", whole(to.x), whole(to.y),
           "mouseup", button});
}

void Window::hold(const std::string& key, const std::string& what,
                  const std::function<bool(const Json&)>& condition) const {
  xdotool({"keydown", key});
  until(what, condition);
  xdotool({"keyup", key});
}

void Window::type(const std::string& field, const std::string& value) const {
  click(field);
  enter(value);
}

void Window::enter(const std::string& text) const {
  until_equal("typing", true);
  xdotool({"type", "--delay", "2", "--", text});
  key("Return");
}

}  // namespace testbed_test
