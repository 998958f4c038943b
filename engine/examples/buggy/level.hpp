// A level as its file draws it.
#pragma once

#include <string>
#include <vector>

namespace buggy {

struct Level {
  int columns = 0;
  std::vector<std::string> rows;  ///< From the bottom, in lower case.

  /// Empty outside the level.
  char at(int column, int row) const;
};

/// The lines of a text file, with an empty one for each comment. Throws `std::runtime_error`.
std::vector<std::string> read_lines(const std::string& path);
/// Throws a `std::runtime_error` that names the file and the place in it.
Level read_level(const std::string& path);

}  // namespace buggy
