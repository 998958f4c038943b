// Messages for the user. Each is shown in the window and logged.
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace testbed {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point then) {
  return std::chrono::duration<double>(Clock::now() - then).count();
}

struct Notice {
  enum class Level { news, warning, error };
  Level level;
  std::string text;
  Clock::time_point posted;
};

class Notices {
public:
  void post(Notice::Level level, const std::string& text);
  /// A warning from another thread. It is shown from the next `expire` on.
  void send(const std::string& warning);
  /// Runs `action`. If it throws, posts the reason and returns false.
  bool attempt(const std::function<void()>& action);
  /// Drops those that have had their time, which is longer for worse news.
  void expire(Clock::time_point now = Clock::now());
  void dismiss(size_t index) { shown_.erase(shown_.begin() + static_cast<ptrdiff_t>(index)); }
  void clear() { shown_.clear(); }
  const std::vector<Notice>& shown() const { return shown_; }

private:
  std::vector<Notice> shown_;
  std::mutex mail_lock_;
  std::vector<std::string> mail_;
};

/// To standard error.
void log_message(Notice::Level level, const std::string& text);

}  // namespace testbed
