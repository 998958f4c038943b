// PlayStation: start-up, text out, clock and pad.
#include "ports/mips.hpp"
#include "ports/registers.hpp"

extern "C" void kernel_putchar(char letter);

namespace topple::port {
namespace {

constexpr uint32_t pad_data = 0x1f801040, pad_status = 0x1f801044, pad_mode = 0x1f801048;
constexpr uint32_t pad_control = 0x1f80104a, pad_baud = 0x1f80104e;
constexpr uint32_t interrupt_mask = 0x1f801074;
constexpr uint32_t line_count = 0x1f801110, line_mode = 0x1f801114, cycle_count = 0x1f801120, cycle_mode = 0x1f801124;

uint32_t cycles_per_line = 0;
uint32_t last_cycles = 0;
uint16_t last_lines = 0;

uint32_t exchange(uint8_t sent) {
  io<uint8_t>(pad_data) = sent;
  for (int tries = 0; tries < 2000 && (io<uint16_t>(pad_status) & 2) == 0; ++tries) continue;
  const uint8_t received = io<uint8_t>(pad_data);
  spin(300);  // outlasts the pad's acknowledge pulse
  io<uint16_t>(pad_control) = 0x1013;
  return received;
}

}  // namespace

const char* const machine_name = "PlayStation";
const uint32_t ticks_per_frame = 33'868'800 / 60;
const char* const button_names[5] = {"X", "O", "`", "^", "Start"};

void start_video();

void start() {
  io(interrupt_mask) = 0;
  start_video();
  cycles_per_line = television().hertz == 50 ? 2168 : 2153;
  io(line_mode) = 0x100;  // counts horizontal blanks
  io(cycle_mode) = 0;
}

void stop() {
  for (;;) spin(1);
}

void print(const char* line) {
  while (*line != 0) kernel_putchar(*line++);
}

const uint8_t* payload() { return payload_start; }
uint8_t* memory_end() { return memory_at<uint8_t>(0x801f0000); }
Span<uint8_t> fast_memory() { return {memory_at<uint8_t>(0x1f800000), 1024}; }

// The cycle counter has only 16 bits. The count of scan lines says how often it wrapped, which gives
// exact cycles without an interrupt for readings up to four seconds apart.
uint32_t clock() {
  const uint16_t cycles = io<uint16_t>(cycle_count);
  const uint16_t lines = io<uint16_t>(line_count);
  const uint32_t estimate = last_cycles + static_cast<uint16_t>(lines - last_lines) * cycles_per_line;
  last_cycles = estimate + static_cast<int16_t>(cycles - estimate);
  last_lines = lines;
  return last_cycles;
}

bool clock_is_true() { return divisions_take_time(); }
bool pad_only_taps() { return false; }

uint32_t read_pad() {
  static constexpr Binding bindings[] = {{3, button_start}, {4, up},        {5, right},     {6, down},     {7, left},
                                         {12, button_y},    {13, button_b}, {14, button_a}, {15, button_x}};
  io<uint16_t>(pad_mode) = 0x0d;  // 8 data bits
  io<uint16_t>(pad_baud) = 0x88;  // 250 kHz
  io<uint16_t>(pad_control) = 0x1003;
  spin(300);
  exchange(0x01);  // the pad, not the memory card
  exchange(0x42);  // "read buttons"
  exchange(0);
  const uint32_t low = exchange(0);
  const uint32_t high = exchange(0);
  io<uint16_t>(pad_control) = 0;
  return translate(~(low | high << 8), bindings);
}

}  // namespace topple::port
