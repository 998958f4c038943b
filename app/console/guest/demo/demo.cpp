#include "demo/demo.hpp"

#include "demo/bars.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

/// A button that is pressed sooner after a win was meant for the scene.
constexpr uint32_t frames_to_see_a_win = 45;

uint32_t keys_of(uint32_t buttons) {
  const auto key = [&](uint32_t button, uint32_t bit) { return (buttons & button) != 0 ? bit : 0; };
  return key(port::left, player::key_left) | key(port::right, player::key_right) | key(port::up, player::key_up) |
         key(port::down, player::key_down) | key(port::button_a, player::key_jump);
}

/// Fits the view between the bars.
Camera camera_for(const Aabb& view) {
  const Vec2 center = view.lower * Real(0.5) + view.upper * Real(0.5);
  const Vec2 half = view.upper - center;
  const Real across = half.x / (port::screen_width / 2) * Real::from_raw(port::television().stretch * 64);
  const Real upright = half.y / (port::screen_height / 2 - bar_height);
  Camera camera;
  camera.look_at(center, Real(1) / ((across > upright ? across : upright) + Real::from_raw(8)));
  return camera;
}

}  // namespace

Demo::Demo(Stage& stage, Menu& menu)
    : stage_(stage), menu_(menu), camera_(camera_for(player::view_of(stage.program))), goal_(stage) {
  menu.drives = stage.player.has_controls();
}

void Demo::step() {
  full_ = !stage_.step();
  goal_.update(stage_);
}

// Only a change is passed on, so that a recording's keys stand until the pad is touched.
void Demo::set_keys(uint32_t keys) {
  if (keys != keys_) stage_.player.set_keys(keys);
  keys_ = keys;
}

bool Demo::attract(uint32_t pressed) {
  if (pressed != 0) {
    menu_.attracts = false;
    return false;
  }
  if (frame_ >= attract_frames) {
    menu_.turn_to_scene(1);
    return false;
  }
  // The scene first shows what it does by itself.
  if (frame_ < attract_frames / 3) return true;
  if (menu_.drives) {
    set_keys(player::key_right);
  } else {
    hand_.play_alone(stage_, camera_, goal_, frame_);
  }
  return true;
}

bool Demo::play(uint32_t buttons, uint32_t pressed) {
  if (frames_won_ > frames_to_see_a_win && (pressed & port::button_a) != 0) {
    menu_.turn_to_scene(1);
    return false;
  }
  set_keys(menu_.drives ? keys_of(buttons) : 0);
  hand_.move(menu_.drives ? 0 : buttons, stage_, camera_);
  if ((pressed & port::button_a) != 0 && !menu_.drives) hand_.toggle_grab(stage_, camera_, goal_);
  if ((pressed & port::button_b) == 0) return true;
  if (paused_) {
    step();
  } else {
    hand_.shoot(stage_, camera_);
  }
  return true;
}

bool Demo::update(uint32_t buttons) {
  const uint32_t pressed = buttons & ~last_buttons_;
  last_buttons_ = buttons;
  if (!paused_) ++frame_;
  if (goal_.is_won()) ++frames_won_;
  if (menu_.attracts) {
    if (!attract(pressed)) return false;
  } else {
    if ((pressed & port::button_start) != 0) menu_.open = !menu_.open;
    if ((pressed & port::button_y) != 0) paused_ = !paused_;
    if ((pressed & port::button_x) != 0)
      overlay = static_cast<Overlay>((static_cast<int>(overlay) + 1) % overlay_count);
    if (menu_.open ? menu_.handle(pressed, stage_) : !play(buttons, pressed)) return false;
  }
  for (pacer_.start_picture(paused_ ? Real(0) : stage_.world.settings().hertz); pacer_.take_step();) step();
  return true;
}

void Demo::draw_upper_bar() const {
  Text title;
  for (const char* letter = stage_.program.title; *letter != 0; ++letter) title.put(*letter == '_' ? ' ' : *letter);
  draw_text({text_margin, upper_rows[0]}, title.c_str(), palette::gold);
  constexpr int title_end = 130;
  port::rectangle({title_end, 0}, port::screen_width - title_end, bar_height, palette::panel);
  if (menu_.attracts) {
    draw_at_right(upper_rows[0], port::machine_name, palette::faint);
  } else {
    draw_meter(upper_rows[0], smooth_ticks_, ticks_are_true_);
  }
  draw_sliding(upper_rows[1], stage_.card.description, palette::text, frame_);
}

void Demo::draw_lower_bar() const {
  if (menu_.open) return menu_.draw(stage_);
  if (menu_.attracts) {
    const Color color = frame_ / 30 % 2 == 0 ? palette::text : palette::gold;
    return draw_centered(lower_rows[0] + 2, Text("Press ").add(port::button_names[4]).c_str(), color, 2);
  }
  Point at{text_margin, lower_rows[0]};
  // A measured run draws without `update`, and so keeps no score.
  if (goal_.exists() && frame_ != 0 && overlay == Overlay::none) {
    at.x = draw_pair(at, "Gold", palette::gold, Text().decimal(goal_.scored()).add("/").decimal(goal_.count()).c_str());
    draw_pair(at, "Time", palette::faint, Text().decimal(goal_.tenths_of_seconds(), 1).c_str());
  } else {
    const Stats stats = stage_.world.stats();
    at.x = draw_pair(at, "Awake", palette::faint, Text().decimal(stats.awake_bodies).c_str());
    draw_pair(at, "Contacts", palette::faint, Text().decimal(stats.contacts).c_str());
  }
  draw_at_right(at.y,
                paused_            ? "Paused"
                : full_            ? "Out of room"
                : pacer_.is_slow() ? "Slow motion"
                                   : "",
                palette::gold);

  const char* first = goal_.is_won() ? "Next" : menu_.drives ? "Jump" : "Grab";
  const char* actions[] = {first, paused_ ? "Step" : "Shoot", name_of(overlay), paused_ ? "Go on" : "Pause", "Menu"};
  at = {text_margin, lower_rows[1]};
  for (int i = 0; i < 5; ++i) at.x = draw_pair(at, port::button_names[i], palette::gold, actions[i]);
}

void Demo::draw() {
  if (stage_.program.follow != 0) {
    const Result<BodyState> followed = stage_.world.state(stage_.player.body(stage_.program.follow - 1));
    if (followed) camera_.look_at(followed->center);
  }
  smooth_ticks_ =
      smooth_ticks_ == 0 || paused_ ? stage_.step_ticks : smooth_ticks_ - smooth_ticks_ / 8 + stage_.step_ticks / 8;
  port::begin_frame();
  draw_scenery({stage_, camera_, goal_, theme_of(menu_.scene), overlay, frame_});
  if (!menu_.open) hand_.draw(stage_);
  if (menu_.attracts) {
    draw_headline(bar_height + 18, "Topple", 5, frame_);
  } else if (goal_.is_won() && !menu_.open) {
    draw_headline(bar_height + 24, "Well done!", 3, frame_);
  }
  clear_bars();
  draw_upper_bar();
  draw_lower_bar();
  port::end_frame();
}

}  // namespace topple::guest
