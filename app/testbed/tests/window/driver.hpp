// Runs the real testbed on a private X server and works it with xdotool, as a user would.
// It waits for what the testbed reports of itself, never for a length of time, so a slow machine only makes it slower.
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>

namespace testbed_test {

using Json = nlohmann::json;
using Path = std::filesystem::path;
using Words = std::vector<std::string>;

struct Spot {
  double x = 0, y = 0;
};

/// A child that does not outlive this object, nor the test program.
class Process {
public:
  /// `environment` holds "NAME=value" to set and "NAME" to remove. Both output streams go to `log`.
  Process(const Words& command, const Words& environment, const Path& folder, const Path& log);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  bool running();
  /// The exit status, or -1 if a signal ended it.
  int wait();

private:
  pid_t pid_;
  int status_ = 0;
};

struct Outcome {
  int status = 0;
  std::string output;
};

/// Its helpers throw when something does not come about, which fails the test with the last status in the message.
class Window : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// Runs one of the project's programs to its end, in the test's folder.
  Outcome run(const std::string& program, Words arguments, const Words& environment = {}) const;
  void launch(Words arguments);
  /// With Ctrl+Q, which must ask nothing.
  void quit();
  void write(const Path& name, const std::string& text) const;
  std::string read(const Path& name) const;

  Json status() const;
  Json until(const std::string& what, const std::function<bool(const Json&)>& condition) const;
  void until_equal(const char* key, const Json& value) const;
  void until_steps_pass(int count) const;

  /// `share` is how far across the control.
  Spot control(const std::string& name, double share = 0.5) const;
  Spot world(double x, double y) const;
  void xdotool(Words arguments) const;
  void move(Spot spot) const;
  void click(Spot spot) const;
  void click(const std::string& name) const { click(control(name)); }
  void drag(Spot from, Spot to, const char* button = "1") const;
  /// Holds a key until the status meets the condition.
  void hold(const std::string& key, const std::string& what, const std::function<bool(const Json&)>& condition) const;
  /// Types a value into the number field of this name.
  void type(const std::string& field, const std::string& value) const;
  void key(const std::string& keys) const { xdotool({"key", keys}); }
  /// Into the field that has the focus, followed by Enter.
  void enter(const std::string& text) const;

  Path folder;
  std::unique_ptr<Process> testbed;

private:
  Words environment() const;

  std::unique_ptr<Process> server_;
  std::string display_;
};

}  // namespace testbed_test
