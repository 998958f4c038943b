#include "demo/menu.hpp"

#include "demo/canvas.hpp"
#include "font.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

constexpr int panel_left = 8, panel_width = 150, row_height = 10, title_letters = 22;

int within(int value, int lowest, int highest) {
  if (value < lowest) return lowest;
  return value > highest ? highest : value;
}

}  // namespace

uint32_t damping_of(const Settings& settings) { return (settings.linear_damping * 10 + Real(0.5)).raw >> 16; }

Menu::Menu(const Job& job)
    : open(job.has(job_menu)), scene_count_(job.scene_count() < max_menu_scenes ? job.scene_count() : max_menu_scenes) {
  for (uint32_t i = 0; i < scene_count_; ++i) {
    const player::Program program = job.scene(i);
    for (int k = 0; k < title_letters; ++k) titles_[i][k] = program.title[k];
  }
}

uint32_t Menu::row_count(const Stage& stage) const {
  return scene_count_ + pad + (stage.player.has_controls() ? 1 : 0);
}

void Menu::adjust(Setting setting, int change, World& world) {
  Settings settings = world.settings();
  switch (setting) {
    case substeps: settings.substeps = within(settings.substeps + change, 1, 16); break;
    case velocity_iterations:
      settings.velocity_iterations = within(settings.velocity_iterations + change, 1, 16);
      break;
    case position_iterations:
      settings.position_iterations = within(settings.position_iterations + change, 0, 16);
      break;
    case damping:
      settings.linear_damping = Real(within(static_cast<int>(damping_of(settings)) + change, 0, 99)) / 10;
      settings.angular_damping = settings.linear_damping;
      break;
    case pad: drives = !drives; break;
  }
  world.set_settings(settings);
}

bool Menu::handle(uint32_t pressed, Stage& stage) {
  const uint32_t rows = row_count(stage);
  if ((pressed & port::up) != 0) row_ = (row_ + rows - 1) % rows;
  if ((pressed & port::down) != 0) row_ = (row_ + 1) % rows;
  if (row_ >= scene_count_) {
    const auto setting = static_cast<Setting>(row_ - scene_count_);
    if ((pressed & port::left) != 0) adjust(setting, -1, stage.world);
    if ((pressed & (port::right | port::grab)) != 0) adjust(setting, 1, stage.world);
    return false;
  }
  if ((pressed & port::grab) == 0) return false;
  scene = row_;
  open = false;
  return true;
}

void Menu::draw(const Stage& stage) const {
  static constexpr const char* names[] = {"Sub-steps", "Velocity iter.", "Position iter.", "Damping", "Pad moves"};
  const Settings settings = stage.world.settings();
  const int values[] = {settings.substeps, settings.velocity_iterations, settings.position_iterations,
                        static_cast<int>(damping_of(settings))};
  const uint32_t rows = row_count(stage);
  int y = bar_height + 2;
  port::rectangle({panel_left, y}, panel_width, static_cast<int>(rows) * row_height + 11, palette::panel);
  y += 4;
  for (uint32_t row = 0; row < rows; ++row, y += row_height) {
    if (row == scene_count_) {
      port::rectangle({panel_left + 4, y + 1}, panel_width - 8, 1, palette::ground);
      y += 5;
    }
    if (row == row_) port::rectangle({panel_left + 2, y - 2}, panel_width - 4, row_height + 1, palette::accent);
    const Color color = row == row_ ? palette::background : palette::text;
    if (row < scene_count_) {
      if (row == scene) draw_text({panel_left + 4, y}, ">", color);
      draw_text({panel_left + 13, y}, titles_[row], color);
      continue;
    }
    const uint32_t setting = row - scene_count_;
    Text value("< ");
    if (setting == pad) {
      value.add(drives ? "scene" : "cursor");
    } else {
      value.decimal(values[setting], setting == damping ? 1 : 0);
    }
    value.add(" >");
    draw_text({panel_left + 13, y}, names[setting], color);
    draw_text({panel_left + panel_width - 4 - value.size() * font::advance, y}, value.c_str(), color);
  }
}

}  // namespace topple::guest
