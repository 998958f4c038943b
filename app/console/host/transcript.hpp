// Reads what a guest program prints, as kit/src/job.hpp describes it, from among an emulator's own messages.
#pragma once

#include <sstream>

#include "app/console/host/console.hpp"
#include "app/console/host/process.hpp"

namespace topple::console {

class Transcript {
public:
  /// Takes output in pieces of any size. Throws `EmulatorError` if the guest tells of an error or a crash.
  void feed(std::string_view output);

  /// One for each scene that has begun. The counts are the guest's raw ticks, whatever they mean.
  const std::vector<Report>& reports() const { return reports_; }
  /// What a game has printed.
  const std::vector<std::string>& messages() const { return messages_; }
  bool ended() const { return ended_; }
  /// Of the guest's.
  size_t lines() const { return lines_; }
  /// The emulator's own last lines, to explain a failure.
  std::string last_words() const;

private:
  void take_line(const std::string& line);
  void take_result(const std::string& name, std::istringstream& values);
  void take_step(std::istringstream& values);

  std::string partial_;
  std::vector<std::string> other_lines_;
  std::vector<std::string> messages_;
  std::vector<Report> reports_;
  size_t lines_ = 0;
  bool ended_ = false;
};

/// Runs a program that holds a guest. `watch` is called several times a second, and returns false to cancel.
/// With a `patience`, the guest must end, and never be silent for that long; without, the user closes the program.
Transcript listen_to(const Launch& launch, std::optional<std::chrono::milliseconds> patience,
                     const std::function<bool(const Transcript&)>& watch = {});

}  // namespace topple::console
