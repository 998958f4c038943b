// Dreamcast: start-up, text out, clock and pad.
#include "port.hpp"
#include "ports/registers.hpp"

namespace topple::port {
namespace {

constexpr uint32_t serial_mode = 0xffe80000, serial_rate = 0xffe80004, serial_control = 0xffe80008;
constexpr uint32_t serial_data = 0xffe8000c, serial_status = 0xffe80010, serial_fifo = 0xffe80018,
                   serial_queued = 0xffe8001c;
constexpr uint32_t timer_start = 0xffd80004, timer_reload = 0xffd80008, timer_count = 0xffd8000c,
                   timer_control = 0xffd80010;
constexpr uint32_t maple_list = 0xa05f6c04, maple_trigger = 0xa05f6c10, maple_enable = 0xa05f6c14;
constexpr uint32_t maple_start = 0xa05f6c18, maple_speed = 0xa05f6c80, maple_range = 0xa05f6c8c;
constexpr uint32_t pad_block = 0x0cfe0000, uncached = 0xa0000000;

uint32_t queued_bytes() {
  spin(300);  // each read of the port costs an emulator a system call
  return io<uint16_t>(serial_queued) >> 8;
}

}  // namespace

const char* const machine_name = "Dreamcast";
const uint32_t ticks_per_frame = 12'500'000 / 60;
const char* const button_names[5] = {"A", "B", "X", "Y", "Start"};

void start_video();

void start() {
  io<uint16_t>(serial_control) = 0;
  io<uint16_t>(serial_mode) = 0;  // 8 data bits, no parity, one stop bit
  io<uint8_t>(serial_rate) = 13;  // 115,200 baud
  io<uint16_t>(serial_fifo) = 0;
  io<uint16_t>(serial_control) = 0x30;

  io<uint8_t>(timer_start) = 0;
  io<uint16_t>(timer_control) = 0;  // 12.5 MHz
  io(timer_reload) = INT32_MAX;
  io(timer_count) = INT32_MAX;
  io<uint8_t>(timer_start) = 1;

  start_video();
}

void stop() {
  while (queued_bytes() != 0) continue;
  for (;;) spin(1);
}

void print(const char* line) {
  while (*line != 0) {
    for (uint32_t room = 16 - queued_bytes(); room != 0 && *line != 0; --room) io<uint8_t>(serial_data) = *line++;
    io<uint16_t>(serial_status) = io<uint16_t>(serial_status) & ~0x60;
  }
}

const uint8_t* payload() { return payload_start; }
uint8_t* memory_end() { return memory_at<uint8_t>(0x80000000 | pad_block); }
Span<uint8_t> fast_memory() { return {}; }

uint32_t clock() {
  static uint32_t last = 0;
  last += (INT32_MAX - io(timer_count) - last) & INT32_MAX;
  return last;
}

// GXemul moves its timer on only 110 times a second, by the host's clock.
bool clock_is_true() {
  for (int tries = 0; tries < 4; ++tries) {
    const uint32_t before = clock();
    spin(500);
    if (clock() == before) return false;
  }
  return true;
}

bool pad_only_taps() { return !clock_is_true(); }

uint32_t read_pad() {
  static constexpr Binding bindings[] = {{1, button_b}, {2, button_a}, {3, button_start}, {4, up},       {5, down},
                                         {6, left},     {7, right},    {9, button_y},     {10, button_x}};
  volatile uint32_t* frame = &io(uncached | pad_block);
  frame[0] = 0x80000001;      // the last frame; port A; one word follows the header
  frame[1] = pad_block + 32;  // where the reply goes
  frame[2] = 0x01002009;      // to the main unit: "get condition"
  frame[3] = 0x01000000;      // of a controller
  io(maple_range) = 0x6155404f;
  io(maple_trigger) = 0;
  io(maple_speed) = 50000U << 16;
  io(maple_enable) = 1;
  io(maple_list) = pad_block;
  io(maple_start) = 1;
  while ((io(maple_start) & 1) != 0) continue;
  return (frame[8] & 0xff) == 8 ? translate(~frame[10], bindings) : 0;
}

}  // namespace topple::port
