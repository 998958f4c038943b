#include "app/console/host/transcript.hpp"

#include <algorithm>
#include <utility>

namespace topple::console {
namespace {

constexpr size_t kept_lines = 3;
constexpr size_t longest_line = 4096;
constexpr size_t picture_bytes = size_t{3} * picture_width * picture_height;

uint32_t next_number(std::istringstream& values) {
  uint32_t number = 0;
  if (!(values >> std::hex >> number)) throw EmulatorError("the guest sent a garbled line: " + values.str());
  return number;
}

uint64_t next_wide_number(std::istringstream& values) {
  const uint64_t high = next_number(values);
  return high << 32 | next_number(values);
}

std::string rest_of(std::istringstream& values) {
  std::string text;
  std::getline(values >> std::ws, text);
  return text;
}

void add_pixels(std::istringstream& runs, std::vector<uint8_t>& picture) {
  for (uint32_t run = 0; runs >> std::hex >> run;) {
    for (uint32_t count = run >> 16; count != 0 && picture.size() < picture_bytes; --count) {
      for (const int shift : {10, 5, 0}) picture.push_back(static_cast<uint8_t>((run >> shift & 31) * 255 / 31));
    }
  }
}

}  // namespace

void Transcript::feed(std::string_view output) {
  for (const char letter : output) {
    if (letter == '\n') take_line(std::exchange(partial_, ""));
    if (static_cast<unsigned char>(letter) >= ' ' && partial_.size() < longest_line) partial_ += letter;
  }
}

void Transcript::take_line(const std::string& line) {
  const size_t mark = line.find('@');
  std::istringstream values(mark == std::string::npos ? "" : line.substr(mark + 1));
  std::string name;
  values >> name;
  if (name == "error") throw EmulatorError("the guest stopped: " + rest_of(values));
  if (name == "crash") {
    std::string cause;
    values >> cause;
    throw EmulatorError("the guest crashed at address " + rest_of(values) + ", with cause " + cause);
  }
  if (name == "end") {
    ended_ = true;
  } else if (name == "say") {
    messages_.push_back(rest_of(values));
  } else if (name == "memory") {
    reports_.push_back({.world_bytes = next_number(values), .available_bytes = next_number(values)});
  } else if (!reports_.empty() &&
             (name == "step" || name == "pool" || name == "part" || name == "pixels" || name == "hash")) {
    take_result(name, values);
  } else {
    if (!line.empty()) other_lines_.push_back(line);
    if (other_lines_.size() > kept_lines) other_lines_.erase(other_lines_.begin());
    return;
  }
  ++lines_;
}

void Transcript::take_result(const std::string& name, std::istringstream& values) {
  Report& report = reports_.back();
  if (name == "step") take_step(values);
  if (name == "pixels") add_pixels(values, report.picture);
  if (name == "pool") {
    const uint32_t used = next_number(values);
    const uint32_t reserved = next_number(values);
    report.pools.push_back({rest_of(values), used, reserved});
  }
  if (name == "part") {
    const uint32_t calls = std::max(next_number(values), 1U);
    const StepCount count{static_cast<double>(next_wide_number(values)) / calls, next_number(values)};
    report.parts.push_back({rest_of(values), calls, count});
  }
  if (name == "hash") report.hash = next_wide_number(values);
}

void Transcript::take_step(std::istringstream& values) {
  Report& report = reports_.back();
  const uint32_t counted = report.steps++;
  const uint32_t ticks = next_number(values);
  if (counted == 0) return;
  StepCount count = report.step.value_or(StepCount{});
  count.mean += (ticks - count.mean) / counted;
  count.max = std::max(count.max, ticks);
  report.step = count;
  for (double& mean : report.phase_means) {
    if (uint32_t phase = 0; values >> phase) mean += (phase - mean) / counted;
  }
}

std::string Transcript::last_words() const {
  std::string words;
  for (const std::string& line : other_lines_) words += (words.empty() ? "; it last said: " : " / ") + line;
  return words;
}

Transcript listen_to(const Launch& launch, std::optional<std::chrono::milliseconds> patience,
                     const std::function<bool(const Transcript&)>& watch) {
  const std::string program = std::filesystem::path(launch.arguments[0]).filename().string();
  Transcript transcript;
  Process process(launch);
  auto last_heard = std::chrono::steady_clock::now();
  while (const std::optional<std::string> output = process.read(std::chrono::milliseconds(100))) {
    const size_t lines = transcript.lines();
    transcript.feed(*output);
    if (watch && !watch(transcript)) throw Cancelled();
    if (transcript.ended()) return transcript;
    const auto now = std::chrono::steady_clock::now();
    if (transcript.lines() != lines) last_heard = now;
    if (patience && now - last_heard > *patience) {
      const uint32_t steps = transcript.reports().empty() ? 0 : transcript.reports().back().steps;
      throw EmulatorError("the guest hung in " + program + " after " + std::to_string(steps) + " steps" +
                          transcript.last_words());
    }
  }
  transcript.feed("\n");
  if (process.fatal_signal() != 0) {
    throw EmulatorError(program + " was killed by signal " + std::to_string(process.fatal_signal()) +
                        transcript.last_words());
  }
  if (!transcript.ended() && (patience || transcript.reports().empty())) {
    throw EmulatorError(program + " ended before the guest did" + transcript.last_words());
  }
  return transcript;
}

}  // namespace topple::console
