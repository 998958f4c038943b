#include "level.hpp"

#include <algorithm>
#include <cctype>
#include <fstream>
#include <stdexcept>

namespace buggy {

char Level::at(int column, int row) const {
  const bool inside = row >= 0 && row < std::ssize(rows) && column >= 0 && column < std::ssize(rows[row]);
  return inside ? rows[row][column] : '.';
}

std::vector<std::string> read_lines(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error(path + ": cannot be opened");
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) {
    if (lines.empty() && line.starts_with("\xef\xbb\xbf")) line.erase(0, 3);
    if (line.find('\0') != std::string::npos) throw std::runtime_error(path + ": is not UTF-8 text");
    line.erase(std::min(line.find(';'), line.size()));
    line.erase(line.find_last_not_of(" \t\r") + 1);
    for (char& letter : line) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    lines.push_back(line);
  }
  return lines;
}

Level read_level(const std::string& path) {
  constexpr size_t most_cells = 1000;
  const std::vector<std::string> lines = read_lines(path);
  Level level;
  std::string all;
  for (size_t i = lines.size(); i-- > 0;) {
    const std::string& line = lines[i];
    if (line.empty()) continue;
    const std::string place = path + ", line " + std::to_string(i + 1);
    if (const size_t bad = line.find_first_not_of("#=/\\-o*sf. "); bad != std::string::npos)
      throw std::runtime_error(place + ", column " + std::to_string(bad + 1) +
                               ": use only # = / \\ - o * S F . and spaces");
    if (line.size() > most_cells || level.rows.size() == most_cells)
      throw std::runtime_error(place + ": a level has at most 1,000 cells a side");
    level.columns = std::max(level.columns, static_cast<int>(line.size()));
    level.rows.push_back(line);
    all += line;
  }
  if (std::ranges::count(all, 's') != 1 || std::ranges::count(all, 'f') == 0)
    throw std::runtime_error(path + ": a level needs one S and an F");
  return level;
}

}  // namespace buggy
