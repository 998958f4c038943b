// How every reader and tool reports input that it cannot use.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace topple::scenes {

/// Bad input or usage. `what()` reads "file: place: cause", without the parts that are empty.
class InputError : public std::runtime_error {
public:
  explicit InputError(const std::string& cause) : InputError("", "", cause) {}
  InputError(const std::string& file, const std::string& place, const std::string& cause)
      : std::runtime_error(lead(file) + lead(place) + cause), file_(file), place_(place), cause_(cause) {}

  const std::string& file() const { return file_; }
  /// Such as "line 3, column 7", "bodies[2].shapes[0].radius" or "body 'bob'".
  const std::string& place() const { return place_; }
  const std::string& cause() const { return cause_; }
  /// The same error with its file named, unless it has one already.
  InputError in_file(const std::string& file) const { return {file_.empty() ? file : file_, place_, cause_}; }

private:
  static std::string lead(const std::string& part) { return part.empty() ? part : part + ": "; }

  std::string file_, place_, cause_;
};

/// Sentences for the user on what was guessed, skipped or clamped.
using Notes = std::vector<std::string>;

}  // namespace topple::scenes
