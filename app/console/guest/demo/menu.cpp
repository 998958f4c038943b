#include "demo/menu.hpp"

#include "demo/bars.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

int within(int value, int lowest, int highest) {
  if (value < lowest) return lowest;
  return value > highest ? highest : value;
}

/// The world's damping in tenths.
int damping_of(const Settings& settings) { return (settings.linear_damping * 10 + Real(0.5)).raw >> 16; }

}  // namespace

void Menu::adjust(int change, World& world) {
  Settings settings = world.settings();
  switch (row_) {
    case substeps: settings.substeps = within(settings.substeps + change, 1, 16); break;
    case velocity_iterations:
      settings.velocity_iterations = within(settings.velocity_iterations + change, 1, 16);
      break;
    case position_iterations:
      settings.position_iterations = within(settings.position_iterations + change, 0, 16);
      break;
    case damping:
      settings.linear_damping = Real(within(damping_of(settings) + change, 0, 99)) / 10;
      settings.angular_damping = settings.linear_damping;
      break;
    default: drives = !drives;
  }
  world.set_settings(settings);
}

bool Menu::handle(uint32_t pressed, Stage& stage) {
  const int turn = axis_of(pressed, port::up, port::down);
  do {
    row_ = static_cast<Row>((row_ + row_count + turn) % row_count);
  } while (row_ == pad && turn != 0 && !stage.player.has_controls());

  const int change = axis_of(pressed, port::left, port::right);
  const bool picked = (pressed & port::button_a) != 0;
  if (row_ == scenes || row_ == title) {
    if (row_ == scenes) turn_to_scene(change);
    if (!picked) return row_ == scenes && change != 0;
    attracts = row_ == title;
    open = false;
    row_ = scenes;
    return true;
  }
  if (change != 0 || picked) adjust(change != 0 ? change : 1, stage.world);
  return false;
}

void Menu::draw(const Stage& stage) const {
  static constexpr const char* names[row_count] = {
      "Scene ",   "Sub-steps ",         "Velocity iterations ", "Position iterations ",
      "Damping ", "The pad moves the ", "Back to the title"};
  const Settings settings = stage.world.settings();
  Text row(row_ == title ? "" : "< ");
  row.add(names[row_]);
  switch (row_) {
    case scenes: row.decimal(scene + 1).add(" of ").decimal(scene_count_); break;
    case substeps: row.decimal(settings.substeps); break;
    case velocity_iterations: row.decimal(settings.velocity_iterations); break;
    case position_iterations: row.decimal(settings.position_iterations); break;
    case damping: row.decimal(damping_of(settings), 1); break;
    case pad: row.add(drives ? "scene" : "cursor"); break;
    default: break;
  }
  if (row_ != title) row.add(" >");

  port::rectangle({0, lower_rows[0] - 2}, port::screen_width, 11, palette::gold);
  draw_centered(lower_rows[0], row.c_str(), palette::shadow);
  Point at{text_margin, lower_rows[1]};
  at.x = draw_pair(at, "Up/down", palette::gold, "More");
  at.x = draw_pair(at, port::button_names[0], palette::gold, row_ == scenes ? "Play" : row_ == title ? "Go" : "Change");
  draw_pair(at, port::button_names[4], palette::gold, "Close");
}

}  // namespace topple::guest
