#include "model/notices.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_color_sinks.h>

#include <array>
#include <utility>

namespace testbed {

void log_message(Notice::Level level, const std::string& text) {
  static spdlog::logger logger = [] {
    spdlog::logger made("topple-testbed", std::make_shared<spdlog::sinks::stderr_color_sink_mt>());
    made.set_pattern("%n: %^%l%$: %v");
    return made;
  }();
  constexpr std::array levels = {spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  logger.log(levels[static_cast<size_t>(level)], spdlog::string_view_t(text));
}

void Notices::post(Notice::Level level, const std::string& text) {
  constexpr size_t most_shown = 3;
  if (std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; }) == 0) log_message(level, text);
  if (shown_.size() == most_shown) dismiss(0);
  shown_.push_back({level, text, Clock::now()});
}

bool Notices::attempt(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const std::exception& error) {
    post(Notice::Level::error, error.what());
    return false;
  }
}

void Notices::send(const std::string& warning) {
  const std::scoped_lock lock(mail_lock_);
  mail_.push_back(warning);
}

void Notices::expire(Clock::time_point now) {
  const std::scoped_lock lock(mail_lock_);
  for (const std::string& warning : std::exchange(mail_, {})) post(Notice::Level::warning, warning);
  std::erase_if(shown_, [now](const Notice& notice) {
    constexpr std::array seconds_shown{5, 12, 20};
    return std::chrono::duration<double>(now - notice.posted).count() >
           seconds_shown[static_cast<size_t>(notice.level)];
  });
}

}  // namespace testbed
