// Buggy: drive to the finish with the arrows, shoot through bricks with the space bar, and hold R to rewind.
//
//   buggy LEVEL [--script FILE] [--screenshot FILE.bmp]
//
// A script plays in place of the keyboard, as fast as it can. Each line is a number of frames and the keys to hold.
#include <SDL.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <sstream>
#include <stdexcept>

#include "game.hpp"

namespace {

using namespace topple;
using buggy::Game;
using buggy::Input;

std::vector<Input> read_script(const std::string& path) {
  std::vector<Input> frames;
  int number = 0;
  for (const std::string& line : buggy::read_lines(path)) {
    const std::string place = path + ", line " + std::to_string(++number);
    if (line.empty()) continue;
    std::istringstream words(line);
    int count = 0;
    if (!(words >> count) || count < 0 || count > 100000)
      throw std::runtime_error(place + ": expected up to 100000 frames");
    Input input;
    for (std::string key; words >> key;) {
      bool* held = key == "left"     ? &input.left
                   : key == "right"  ? &input.right
                   : key == "fire"   ? &input.fire
                   : key == "rewind" ? &input.rewind
                                     : nullptr;
      if (held == nullptr) throw std::runtime_error(place + ": the keys are left, right, fire and rewind");
      *held = true;
    }
    frames.insert(frames.end(), static_cast<size_t>(count), input);
  }
  return frames;
}

class Screen {
public:
  Screen() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_RESIZABLE, &window_, &renderer_) != 0)
      throw std::runtime_error(std::string("no window: ") + SDL_GetError());
    SDL_RenderSetLogicalSize(renderer_, width, height);
  }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    SDL_DestroyRenderer(renderer_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
  }

  void draw(const Game& game, uint32_t layers) {
    set_color(0x14181f);
    SDL_RenderClear(renderer_);
    center_ = game.world().state(game.buggy())->position + Vec2{4, 2};
    const Vec2 half_view = Vec2{width, height} / (2 * zoom);
    const DebugView view{.layers = layers, .region = {center_ - half_view, center_ + half_view}, .lines_only = true};
    game.world().debug_draw(view, [&](const DebugShape& line) {
      const bool is_brick = line.layer == debug_shapes && game.world().options(line.shape)->user_data == buggy::brick;
      set_color(is_brick ? 0xd55e00 : line.color);
      const SDL_FPoint from = on_screen(line.points[0]), to = on_screen(line.points[1]);
      SDL_RenderDrawLineF(renderer_, from.x, from.y, to.x, to.y);
    });
    draw_score(game);
  }

  void show() { SDL_RenderPresent(renderer_); }

  void save(const std::string& path) {
    int across = 0, down = 0;
    SDL_GetRendererOutputSize(renderer_, &across, &down);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)> picture(
        SDL_CreateRGBSurfaceWithFormat(0, across, down, 24, SDL_PIXELFORMAT_BGR24), SDL_FreeSurface);
    if (picture == nullptr ||
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) != 0 ||
        SDL_SaveBMP(picture.get(), path.c_str()) != 0)
      throw std::runtime_error(path + ": " + SDL_GetError());
  }

private:
  static constexpr int width = 960, height = 540;
  static constexpr int zoom = 30;  ///< Pixels to a metre.

  SDL_FPoint on_screen(Vec2 point) const {
    return {static_cast<float>(width / 2.0 + zoom * to_double(point.x - center_.x)),
            static_cast<float>(height / 2.0 - zoom * to_double(point.y - center_.y))};
  }
  void set_color(uint32_t color) {
    SDL_SetRenderDrawColor(renderer_, color >> 16 & 255, color >> 8 & 255, color & 255, 255);
  }

  void draw_score(const Game& game) {
    set_color(0x009e73);
    for (int i = 0; i < game.gems_in_level(); ++i) {
      const SDL_Rect slot{16 + 22 * i, 16, 16, 16};
      (i < game.score().gems ? SDL_RenderFillRect : SDL_RenderDrawRect)(renderer_, &slot);
    }
    set_color(0x56b4e9);
    const SDL_Rect gauge{width - 216, 16, 200, 16},
        filled{gauge.x, gauge.y, static_cast<int>(gauge.w * game.rewind_share()), gauge.h};
    SDL_RenderDrawRect(renderer_, &gauge);
    SDL_RenderFillRect(renderer_, &filled);
    const std::string title = game.score().finished ? "Buggy: finished! Hold R to rewind"
                                                    : "Buggy: arrows drive, space fires, R rewinds, Tab shows contacts";
    if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
  }

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  Vec2 center_;
};

constexpr uint32_t usual_layers = debug_shapes | debug_joints;

void play_by_keyboard(Game& game, Screen& screen) {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  double owed_ticks = 0;
  for (Uint32 last = SDL_GetTicks(); SDL_QuitRequested() == SDL_FALSE && keys[SDL_SCANCODE_ESCAPE] == 0; SDL_Delay(4)) {
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    const Uint32 now = SDL_GetTicks();
    owed_ticks = std::min(owed_ticks + (now - last) * 0.06, 5.0);
    last = now;
    if (owed_ticks < 1) continue;
    for (; owed_ticks >= 1; --owed_ticks) {
      game.tick({keys[SDL_SCANCODE_LEFT] != 0, keys[SDL_SCANCODE_RIGHT] != 0, keys[SDL_SCANCODE_SPACE] != 0,
                 keys[SDL_SCANCODE_R] != 0});
    }
    screen.draw(game, keys[SDL_SCANCODE_TAB] != 0 ? debug_islands | debug_contacts | usual_layers : usual_layers);
    screen.show();
  }
}

void play(const std::vector<std::string>& arguments) {
  const char* usage = "usage: buggy LEVEL [--script FILE] [--screenshot FILE.bmp]";
  if (arguments.size() % 2 == 0 || arguments[0].starts_with("--")) throw std::runtime_error(usage);
  std::string script, screenshot;
  for (size_t i = 1; i < arguments.size(); i += 2) {
    if (arguments[i] != "--script" && arguments[i] != "--screenshot") throw std::runtime_error(usage);
    (arguments[i] == "--script" ? script : screenshot) = arguments[i + 1];
  }
  Game game(buggy::read_level(arguments[0]));
  const std::vector<Input> frames = script.empty() ? std::vector<Input>{} : read_script(script);
  Screen screen;
  if (script.empty()) play_by_keyboard(game, screen);
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    game.tick(frames[frame]);
    if (frame % 30 != 0) continue;
    screen.draw(game, usual_layers);
    screen.show();
  }
  screen.draw(game, usual_layers);
  if (!screenshot.empty()) screen.save(screenshot);
  std::printf("%s with %d of %d gems and %d bricks broken. Checksum %016llx\n",
              game.score().finished ? "Finished" : "Stopped", game.score().gems, game.gems_in_level(),
              game.score().bricks, static_cast<unsigned long long>(game.world().checksum()));
}

}  // namespace

int main(int count, char** words) {
  try {
    play({words + 1, words + count});
    return 0;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}
