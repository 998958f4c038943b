#include "demo/demo.hpp"

#include "font.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

constexpr int frames_per_second = 60;
constexpr int max_steps_per_frame = 4;
constexpr int text_margin = 8;

uint32_t keys_of(uint32_t buttons) {
  const auto key = [&](uint32_t button, uint32_t bit) { return (buttons & button) != 0 ? bit : 0; };
  return key(port::left, player::key_left) | key(port::right, player::key_right) | key(port::up, player::key_up) |
         key(port::down, player::key_down) | key(port::grab, player::key_jump);
}

/// A faint label and its value. Returns where the next one starts.
int draw_pair(Point corner, const char* label, Color color, const char* value) {
  corner.x = draw_text(corner, label, color) + 3;
  return draw_text(corner, value, palette::text) + 8;
}

}  // namespace

Demo::Demo(Stage& stage, Menu& menu) : stage_(stage), menu_(menu), camera_(player::view_of(stage.program)) {
  menu.drives = stage.player.has_controls();
}

void Demo::step() { full_ = !stage_.step(); }

void Demo::play(uint32_t buttons, uint32_t pressed) {
  // Only a change is passed on, so that a recording's keys stand until the pad is touched.
  const uint32_t keys = menu_.drives ? keys_of(buttons) : 0;
  if (keys != keys_) stage_.player.set_keys(keys);
  keys_ = keys;
  hand_.move(menu_.drives ? 0 : buttons, stage_, camera_);
  if ((pressed & port::grab) != 0 && !menu_.drives) hand_.toggle_grab(stage_, camera_);
  if ((pressed & port::shoot) == 0) return;
  if (paused_) {
    step();
  } else {
    hand_.shoot(stage_, camera_);
  }
}

bool Demo::update(uint32_t buttons) {
  const uint32_t pressed = buttons & ~last_buttons_;
  last_buttons_ = buttons;
  if ((pressed & port::menu) != 0) menu_.open = !menu_.open;
  if ((pressed & port::pause) != 0) paused_ = !paused_;
  if ((pressed & port::overlay) != 0) overlay = static_cast<Overlay>((static_cast<int>(overlay) + 1) % overlay_count);
  if (!menu_.open) {
    play(buttons, pressed);
  } else if (menu_.handle(pressed, stage_)) {
    return false;
  }
  if (paused_) return true;
  steps_due_ += stage_.world.settings().hertz;
  if (steps_due_ > max_steps_per_frame * frames_per_second) steps_due_ = max_steps_per_frame * frames_per_second;
  for (; steps_due_ >= frames_per_second; steps_due_ -= frames_per_second) step();
  return true;
}

// The whole meter is a frame, and the notch a quarter of it.
void Demo::draw_meter() const {
  constexpr int width = 64, left = port::screen_width - text_margin - width, top = 4;
  const int64_t share = divide(static_cast<int32_t>(smooth_ticks_), static_cast<int32_t>(port::ticks_per_frame), 16);
  const int filled = share < 65536 ? static_cast<int>(share * width >> 16) : width;
  const Color over_budget = filled < width ? palette::accent : palette::bad;
  port::rectangle({left, top}, width, font::height, palette::background);
  port::rectangle({left, top}, filled, font::height, filled <= width / 4 ? palette::good : over_budget);
  port::rectangle({left + width / 4, top - 1}, 1, font::height + 2, palette::text);
  Text time("Step ");
  time.decimal(static_cast<uint32_t>(share * 167 >> 16), 1).add(" ms");
  draw_text({left - 4 - time.size() * font::advance, top}, time.c_str(), palette::text);
}

const char* Demo::status() const {
  if (paused_) return "Paused";
  if (full_) return "Out of room";
  return smooth_ticks_ > port::ticks_per_frame ? "Slow motion" : "";
}

void Demo::draw_bars() const {
  constexpr int bottom = port::screen_height - bar_height;
  port::rectangle({0, 0}, port::screen_width, bar_height, palette::panel);
  port::rectangle({0, bottom}, port::screen_width, bar_height, palette::panel);
  draw_text({text_margin, 4}, stage_.program.title, palette::accent);
  port::rectangle({160, 0}, port::screen_width - 160, bar_height, palette::panel);  // cuts a long title short
  draw_meter();

  const Stats stats = stage_.world.stats();
  Point at{text_margin, 13};
  at.x = draw_pair(at, "Awake", palette::faint, Text().decimal(stats.awake_bodies).c_str());
  at.x = draw_pair(at, "Contacts", palette::faint, Text().decimal(stats.contacts).c_str());
  draw_text(at, status(), palette::accent);
  const Text machine(port::machine_name);
  draw_text({port::screen_width - text_margin + 1 - machine.size() * font::advance, at.y}, machine.c_str(),
            palette::faint);

  const Settings settings = stage_.world.settings();
  Text iterations;
  iterations.decimal(settings.velocity_iterations).add("+").decimal(settings.position_iterations);
  at = {text_margin, bottom + 2};
  at.x = draw_pair(at, "Sub-steps", palette::faint, Text().decimal(settings.substeps).c_str());
  at.x = draw_pair(at, "Iterations", palette::faint, iterations.c_str());
  draw_pair(at, "Damping", palette::faint, Text().decimal(damping_of(settings), 1).c_str());

  const char* first = menu_.drives ? "Jump" : "Grab";
  const char* actions[] = {menu_.open ? "Pick" : first, paused_ ? "Step" : "Shoot", name_of(overlay),
                           paused_ ? "Go on" : "Pause", "Menu"};
  at = {text_margin, bottom + 11};
  for (int i = 0; i < 5; ++i) at.x = draw_pair(at, port::button_names[i], palette::accent, actions[i]);
}

void Demo::draw() {
  if (stage_.program.follow != 0) {
    const Result<BodyState> followed = stage_.world.state(stage_.player.body(stage_.program.follow - 1));
    if (followed) camera_.look_at(followed->center);
  }
  smooth_ticks_ =
      smooth_ticks_ == 0 || paused_ ? stage_.step_ticks : smooth_ticks_ - smooth_ticks_ / 8 + stage_.step_ticks / 8;
  port::begin_frame(palette::background);
  draw_scenery(stage_, camera_, overlay);
  if (menu_.open) {
    menu_.draw(stage_);
  } else {
    hand_.draw(stage_);
  }
  draw_bars();
  port::end_frame();
}

}  // namespace topple::guest
