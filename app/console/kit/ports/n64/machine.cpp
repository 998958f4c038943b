// Nintendo 64. The last 384 KiB of the base memory hold two framebuffers, the pad's block and the stack.
#include "ports/framebuffer.hpp"
#include "ports/mips.hpp"
#include "ports/registers.hpp"

namespace topple::port {
namespace {

constexpr uint32_t cached = 0x80000000, uncached = 0xa0000000;
constexpr uint32_t interrupts_pending = 0xa4300008, cartridge_status = 0xa4600010;
constexpr uint32_t video = 0xa4400000, video_origin = video + 4, video_line = video + 16;
constexpr uint32_t serial_address = 0xa4800000, serial_read = 0xa4800004, serial_write = 0xa4800010;
constexpr uint32_t serial_status = 0xa4800018, pif_memory = 0x1fc007c0;
constexpr uint32_t viewer_length = 0xb3ff0014, viewer_text = 0xb3ff0020;  // the IS-Viewer debugging cartridge
constexpr uint32_t buffers[2] = {0x3a0000, 0x3c5800}, pad_block = 0x3eb000;

/// The boot block leaves 0 here for PAL, 1 for NTSC and 2 for Brazil's PAL-M.
constexpr uint32_t television_kind = 0xa0000300;

int hidden = 0;

void write_cartridge(uint32_t address, uint32_t value) {
  while ((io(cartridge_status) & 3) != 0) continue;
  io(address) = value;
}

void exchange_with_pif(uint32_t direction) {
  io(serial_address) = pad_block;
  io(direction) = pif_memory;
  while ((io(serial_status) & 3) != 0) continue;
  io(serial_status) = 0;
}

// Sweeping the 8 KiB data cache by index is quicker than sweeping the picture by address.
void write_back_cache() {
  for (uint32_t address = cached; address < cached + 0x2000; address += 16) {
    asm volatile("cache 1, 0(%0)" : : "r"(address) : "memory");
  }
}

}  // namespace

const char* const machine_name = "Nintendo 64";
const uint32_t ticks_per_frame = 46'875'000 / 60;
const char* const button_names[5] = {"A", "B", "Z", "R", "Start"};

void start() {
  // The video interface's registers in order, for 320 x 240 at 16 bits. PAL stretches that over its 288 lines.
  static constexpr uint32_t modes[3][14] = {{0x3202, buffers[1], screen_width, 2, 0, 0x0404233a, 0x271, 0x150c69,
                                             0x0c6f0c6e, 0x00800300, 0x002d026d, 0x0009026b, 0x200, 0x355},
                                            {0x3202, buffers[1], screen_width, 2, 0, 0x03e52239, 0x20d, 0x000c15,
                                             0x0c150c15, 0x006c02ec, 0x002501ff, 0x000e0204, 0x200, 0x400},
                                            {0x3202, buffers[1], screen_width, 2, 0, 0x04651e39, 0x20d, 0x040c11,
                                             0x0c190c1a, 0x006c02ec, 0x002501ff, 0x000e0204, 0x200, 0x400}};
  const uint32_t kind = io(television_kind);
  uint32_t address = video;
  for (const uint32_t setting : modes[kind < 3 ? kind : 1]) {
    io(address) = setting;
    address += 4;
  }
}

Television television() { return {.hertz = io(television_kind) == 0 ? 50 : 60}; }

void stop() {
  for (;;) spin(1);
}

void print(const char* line) {
  uint32_t length = 0;
  for (uint32_t offset = 0; line[length] != 0; offset += 4) {
    uint32_t word = 0;
    for (int shift = 24; shift >= 0 && line[length] != 0; shift -= 8)
      word |= static_cast<uint8_t>(line[length++]) << shift;
    write_cartridge(viewer_text + offset, word);
  }
  write_cartridge(viewer_length, length);
}

const uint8_t* payload() { return payload_start; }
uint8_t* memory_end() { return memory_at<uint8_t>(cached | buffers[0]); }
Span<uint8_t> fast_memory() { return {}; }

uint32_t clock() {
  uint32_t count = 0;
  asm volatile("mfc0 %0, $9" : "=r"(count) : : "memory");
  return count;
}

bool clock_is_true() { return divisions_take_time(); }
bool pad_only_taps() { return false; }

uint32_t read_pad() {
  static constexpr Binding bindings[] = {{31, button_a}, {30, button_b}, {29, button_x}, {28, button_start}, {27, up},
                                         {26, down},     {25, left},     {24, right},    {20, button_y}};
  volatile uint32_t* block = &io(uncached | pad_block);
  for (int i = 0; i < 16; ++i) block[i] = 0;
  block[0] = 0xff010401;  // padding; send one byte, receive four; "read state"
  block[2] = 0xfe000000;  // end of the list
  block[15] = 1;          // run it
  exchange_with_pif(serial_write);
  exchange_with_pif(serial_read);
  const uint32_t state = block[1];
  // The stick reaches about 80 each way, and acts as the cross from half of that.
  const auto tilt = [](int8_t axis, uint32_t less, uint32_t more) {
    return (axis < -40 ? less : 0) | (axis > 40 ? more : 0);
  };
  return translate(state, bindings) | tilt(static_cast<int8_t>(state >> 8), left, right) |
         tilt(static_cast<int8_t>(state), down, up);
}

uint16_t* hidden_buffer() { return memory_at<uint16_t>(cached | buffers[hidden]); }
uint16_t to_pixel(Color color) { return (color >> 8 & 0xf800) | (color >> 5 & 0x7c0) | (color >> 2 & 0x3e) | 1; }

void end_frame() {
  write_back_cache();
  io(video_line) = 0;                                   // acknowledges the last vertical blank
  while ((io(interrupts_pending) & 8) == 0) spin(100);  // reading a register is slow in an emulator
  io(video_origin) = buffers[hidden];
  hidden ^= 1;
}

void read_row(int y, uint16_t (&pixels)[screen_width]) {
  const uint16_t* row = memory_at<uint16_t>(cached | buffers[hidden ^ 1]) + y * screen_width;
  for (uint16_t& pixel : pixels) pixel = *row++ >> 1;
}

}  // namespace topple::port
