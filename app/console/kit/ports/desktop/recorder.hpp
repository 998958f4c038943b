// Writes a replay of what is pressed. A take that was there before is never lost.
#pragma once

#include <filesystem>
#include <fstream>
#include <string>

#include "replay.hpp"

namespace topple::port {

/// `start` and `save` return what went wrong, or nothing.
class Recorder {
public:
  /// Changes no file, but finds out now whether the take could be saved.
  std::string start(const std::filesystem::path& path) {
    std::error_code ignored;
    const bool is_file = !std::filesystem::exists(path, ignored) || std::filesystem::is_regular_file(path, ignored);
    const std::filesystem::path draft = unused_name(path, ".new");
    if (path.empty() || !is_file || !std::ofstream(draft)) return "cannot write " + path.string();
    std::filesystem::remove(draft, ignored);
    path_ = path;
    return {};
  }

  void add_step(uint32_t buttons) {
    if (path_.empty()) return;
    if (buttons != buttons_) end_line();
    buttons_ = buttons;
    was_played_ = was_played_ || buttons != 0;
    ++steps_;
  }

  /// Saves nothing if no button was pressed. An earlier take is renamed, to FILE.old1 or the next free number.
  std::string save() {
    if (!was_played_) return {};
    end_line();
    const std::filesystem::path draft = unused_name(path_, ".new");
    if (!(std::ofstream(draft, std::ios::binary) << text_ << std::flush)) return "cannot write " + draft.string();
    std::error_code error;
    if (std::filesystem::exists(path_, error)) std::filesystem::rename(path_, unused_name(path_, ".old"), error);
    if (!error) std::filesystem::rename(draft, path_, error);
    return error ? "cannot replace " + path_.string() + "; the take is in " + draft.string() : "";
  }

private:
  static std::filesystem::path unused_name(const std::filesystem::path& path, const std::string& suffix) {
    for (int number = 1;; ++number) {
      std::filesystem::path name = path;
      name += suffix + std::to_string(number);
      if (std::error_code ignored; !std::filesystem::exists(name, ignored)) return name;
    }
  }

  void end_line() {
    if (steps_ == 0) return;
    text_ += std::to_string(steps_);
    for (uint32_t bit = 1; const char* name : guest::replay_buttons) {
      if ((buttons_ & bit) != 0) text_.append(" ").append(name);
      bit <<= 1;
    }
    text_ += '\n';
    steps_ = 0;
  }

  std::filesystem::path path_;
  std::string text_;
  uint32_t buttons_ = 0, steps_ = 0;
  bool was_played_ = false;
};

}  // namespace topple::port
