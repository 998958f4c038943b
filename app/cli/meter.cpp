#include "app/cli/meter.hpp"

#include <spdlog/details/os.h>
#include <spdlog/fmt/fmt.h>

#include <array>
#include <csignal>

namespace topple::cli {
namespace {

volatile std::sig_atomic_t stop_asked = 0;
constexpr const char* clear_line = "\r\033[K";

constexpr std::array stop_signals{SIGINT, SIGTERM};
std::array<void (*)(int), stop_signals.size()> earlier_handlers{};

void restore_handlers() {
  for (size_t i = 0; i < stop_signals.size(); ++i) std::signal(stop_signals[i], earlier_handlers[i]);
}

void ask_to_stop(int /*signal*/) {
  stop_asked = 1;
  restore_handlers();
}

}  // namespace

Meter::Meter(std::string label)
    : label_(std::move(label)),
      on_terminal_(spdlog::details::os::in_terminal(stderr)),
      due_(std::chrono::steady_clock::now() + std::chrono::milliseconds(500)) {
  for (size_t i = 0; i < stop_signals.size(); ++i) earlier_handlers[i] = std::signal(stop_signals[i], ask_to_stop);
}

Meter::~Meter() {
  restore_handlers();
  if (shown_) std::fputs(clear_line, stderr);
}

bool Meter::report(uint64_t done, uint64_t total) {
  if (on_terminal_ && total > 0 && std::chrono::steady_clock::now() >= due_) {
    constexpr uint64_t width = 24;
    const std::string bar(std::min(width, done * width / total), '#');
    fmt::print(stderr, "{}[{:<{}}] {:3}% {:.45}", clear_line, bar, width, done * 100 / total, label_);
    shown_ = true;
    due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  }
  return stop_asked == 0;
}

bool Meter::report_or_stop(uint64_t done, uint64_t total) {
  if (!report(done, total)) throw Interrupted{};
  return true;
}

}  // namespace topple::cli
