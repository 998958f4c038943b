// All that a guest program asks of a machine. Each folder of ports/ implements it.
#pragma once

#include "topple/common.hpp"

namespace topple::port {

// ---- Every machine

void start();
/// Ends the program, where the machine can.
[[noreturn]] void stop();
/// Sends one line, which ends in a newline and a zero, to whoever runs the program.
void print(const char* line);
/// What the host put behind the program.
const uint8_t* payload();
/// The end of the memory that is free behind the payload.
uint8_t* memory_end();
/// Memory that is quicker than the rest; empty on most machines.
Span<uint8_t> fast_memory();
/// A counter that wraps at 2^32.
uint32_t clock();

// ---- Machines with a screen and a pad

extern const char* const machine_name;
/// Of `clock()` in a sixtieth of a second.
extern const uint32_t ticks_per_frame;
/// False in an emulator that only counts instructions, or whose timer follows the host's.
bool clock_is_true();

struct Television {
  int hertz = 60;
  /// How many pixels across are as long as 1,024 pixels down.
  int stretch = 1024;
};
Television television();

enum Button : uint32_t {
  up = 1,
  down = 2,
  left = 4,
  right = 8,
  button_a = 16,
  button_b = 32,
  button_x = 64,
  button_y = 128,
  button_start = 256
};
/// -1, 0 or 1.
constexpr int axis_of(uint32_t buttons, Button less, Button more) {
  return ((buttons & more) != 0 ? 1 : 0) - ((buttons & less) != 0 ? 1 : 0);
}
/// What the pad calls a, b, x, y and start.
extern const char* const button_names[5];
/// Whether a key gives one short tap however long it is held, as in GXemul.
bool pad_only_taps();
/// The buttons that are held.
uint32_t read_pad();
/// Told of the buttons in each step of a game. The desktop can record them.
#ifdef TOPPLE_DESKTOP_PORT
void note_step(uint32_t buttons);
#else
inline void note_step(uint32_t /*buttons*/) {}
#endif

inline constexpr int screen_width = 320;
inline constexpr int screen_height = 240;

/// In pixels from the top left. At most `margin` pixels outside the screen.
struct Point {
  int32_t x, y;
};
inline constexpr int margin = 128;

/// 0xRRGGBB
using Color = uint32_t;

/// Drawing goes to the hidden one of two buffers, and must cover it.
void begin_frame();
/// A convex polygon of at least three points.
void fill(Span<const Point> points, Color color);
void line(Point from, Point to, Color color);
void rectangle(Point corner, int width, int height, Color color);
/// One character of the font, wholly on the screen.
void glyph(Point corner, int index, Color color);
/// Waits for the vertical blank and shows what was drawn.
void end_frame();
/// A row of the picture on show, five bits a channel with red highest.
void read_row(int y, uint16_t (&pixels)[screen_width]);

}  // namespace topple::port

/// Called by the port's start-up code.
extern "C" [[noreturn]] void guest_main();
/// Called by the port's exception handler. Reports the address and stops.
extern "C" [[noreturn]] void guest_crashed(uint32_t cause, uint32_t address);
