// A game in a window, with SDL2. The CPU draws it as on the Nintendo 64, so the picture is the consoles'.
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <thread>

#include "job.hpp"
#include "ports/desktop/recorder.hpp"
#include "ports/framebuffer.hpp"
#include "replay.hpp"

namespace topple::port {
namespace {

struct Control {
  Button button;
  SDL_Scancode key;
  SDL_GameControllerButton on_pad;
};
constexpr Control controls[] = {{up, SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP},
                                {down, SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
                                {left, SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
                                {right, SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
                                {button_a, SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_A},
                                {button_a, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
                                {button_b, SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_B},
                                {button_x, SDL_SCANCODE_S, SDL_CONTROLLER_BUTTON_X},
                                {button_y, SDL_SCANCODE_D, SDL_CONTROLLER_BUTTON_Y},
                                {button_start, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START}};

alignas(4) uint16_t canvas[screen_width * screen_height];
std::string job(sizeof(uint32_t), 0);
bool replaying = false;
SDL_Renderer* renderer = nullptr;
SDL_Texture* texture = nullptr;
SDL_GameController* gamepad = nullptr;

Recorder recorder;

[[noreturn]] void leave(int status) {
  if (const std::string failure = recorder.save(); !failure.empty()) {
    std::fprintf(stderr, "error: %s\n", failure.c_str());
    status = 2;
  }
  SDL_Quit();
  std::exit(status);
}

[[noreturn]] void refuse(const std::string& reason) {
  std::fprintf(stderr, "error: %s\n", reason.c_str());
  leave(2);
}

void load_replay(const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  for (char letter = 0; text.size() <= guest::max_replay_bytes && file.get(letter);) text += letter;
  if (!file.eof()) refuse(std::string("cannot read ") + path + " as a replay");
  job.clear();
  const auto size = static_cast<uint32_t>(sizeof(uint32_t) * guest::job_header_words + text.size());
  for (const uint32_t word : {guest::job_magic, guest::job_version, uint32_t{guest::job_measure}, 0U, size}) {
    for (int shift = 0; shift < 32; shift += 8) job += static_cast<char>(word >> shift);
  }
  job += text;
  replaying = true;
}

}  // namespace

const char* const machine_name = "Desktop";
const uint32_t ticks_per_frame = 1'000'000 / 60;
const char* const button_names[5] = {"X", "C", "S", "D", "Enter"};

void start() {
  if (replaying) return;
  SDL_SetMainReady();
  SDL_Window* window = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
      SDL_CreateWindowAndRenderer(3 * screen_width, 3 * screen_height, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
    refuse(std::string("cannot open a window: ") + SDL_GetError());
  }
  SDL_SetWindowTitle(window, TOPPLE_GAME_NAME);
  SDL_RenderSetLogicalSize(renderer, screen_width, screen_height);
  texture =
      SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STREAMING, screen_width, screen_height);
}

void stop() { leave(0); }

// No host listens here, so the lines that matter to a person are put into words.
void print(const char* line) {
  const std::string_view text(line);
  unsigned high = 0, low = 0;
  if (text.starts_with("@say ")) std::fputs(line + 5, stdout);
  if (text.starts_with("@error ")) refuse(std::string(text.substr(7, text.size() - 8)));
  if (std::sscanf(line, "@hash %x %x", &high, &low) == 2) std::printf("hash     %08x%08x\n", high, low);
}

const uint8_t* payload() { return reinterpret_cast<const uint8_t*>(job.data()); }
Span<uint8_t> fast_memory() { return {}; }

uint32_t clock() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<uint32_t>(std::chrono::duration_cast<std::chrono::microseconds>(now).count());
}

Television television() { return {}; }
bool pad_only_taps() { return false; }

uint32_t read_pad() {
  if (replaying) return 0;
  uint32_t buttons = 0;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    const SDL_Scancode pressed = event.type == SDL_KEYDOWN ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
    if (event.type == SDL_QUIT || pressed == SDL_SCANCODE_ESCAPE) leave(0);
    if (event.type == SDL_CONTROLLERDEVICEADDED) gamepad = SDL_GameControllerOpen(event.cdevice.which);
    // A key that went down and up within one frame still counts.
    for (const Control& control : controls) buttons |= control.key == pressed ? control.button : 0U;
  }
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  for (const Control& control : controls) {
    if (keys[control.key] != 0 || (gamepad != nullptr && SDL_GameControllerGetButton(gamepad, control.on_pad) != 0)) {
      buttons |= control.button;
    }
  }
  return buttons;
}

void note_step(uint32_t buttons) { recorder.add_step(buttons); }

uint16_t* hidden_buffer() { return canvas; }
uint16_t to_pixel(Color color) { return rgb565(color); }

void end_frame() {
  if (replaying) return;
  SDL_UpdateTexture(texture, nullptr, canvas, sizeof(uint16_t) * screen_width);
  SDL_RenderClear(renderer);
  SDL_RenderCopy(renderer, texture, nullptr, nullptr);
  SDL_RenderPresent(renderer);
  static auto due = std::chrono::steady_clock::now();
  due = std::max(due + std::chrono::microseconds(ticks_per_frame), std::chrono::steady_clock::now());
  std::this_thread::sleep_until(due);
}

void read_row(int y, uint16_t (&pixels)[screen_width]) {
  const uint16_t* row = canvas + static_cast<ptrdiff_t>(y) * screen_width;
  for (uint16_t& pixel : pixels) pixel = without_green_bit(*row++);
}

}  // namespace topple::port

int main(int count, char** arguments) {
  namespace port = topple::port;
  const std::string_view option = count == 3 ? arguments[1] : "";
  if (option == "--replay") {
    port::load_replay(arguments[2]);
  } else if (option == "--record") {
    if (const std::string failure = port::recorder.start(arguments[2]); !failure.empty()) port::refuse(failure);
  } else if (count != 1) {
    std::fprintf(stderr, "Usage: %s [--record FILE | --replay FILE]\n", arguments[0]);
    return 2;
  }
  guest_main();
}
