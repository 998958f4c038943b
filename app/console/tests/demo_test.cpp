// Drives the consoles' demo with a pad, over a port made of plain memory.
#include "demo/demo.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "app/console/host/rehearsal.hpp"
#include "ports/framebuffer.hpp"
#include "scenes/gallery/gallery.hpp"

namespace topple::port {
namespace {

alignas(32) uint8_t test_memory[8 << 20];
std::vector<uint16_t> test_screen;
std::string last_line;

}  // namespace

const char* const machine_name = "Test";
const uint32_t ticks_per_frame = 1000;
const char* const button_names[5] = {"A", "B", "X", "Y", "Start"};
void stop() { throw std::runtime_error(last_line); }
void print(const char* line) { last_line = line; }
const uint8_t* payload() { return test_memory; }
uint8_t* memory_end() { return std::end(test_memory); }
Span<uint8_t> fast_memory() { return {}; }
uint32_t clock() { return 0; }
uint16_t* hidden_buffer() { return test_screen.data(); }
uint16_t to_pixel(Color color) { return (color >> 8 & 0xf800) | (color >> 5 & 0x7e0) | (color >> 3 & 0x1f); }
void end_frame() {}

}  // namespace topple::port

namespace topple::guest {
namespace {

/// With no gravity, 0.1 m to a pixel, and a crate under the cursor.
scenes::Scene crate_scene() {
  scenes::Scene scene{.name = "crate", .view = scenes::Region{{-16, -5}, {16, 5}}, .world = {.gravity = {0, 0}}};
  scene.bodies.push_back(
      {.name = "crate", .position = {-8, 0}, .shapes = {{.type = scenes::ShapeKind::box, .size = {2, 2}}}});
  return scene;
}

Job load(const std::vector<scenes::Scene>& scenes) {
  std::vector<console::Packed> packed;
  packed.reserve(scenes.size());
  for (const scenes::Scene& scene : scenes) {
    packed.push_back(console::rehearse({.scene = scene, .steps = 10}, {.free_bytes = 1 << 20, .played = true}));
  }
  const std::string job = console::make_job(packed, 0);
  std::memcpy(port::test_memory, job.data(), job.size());
  port::test_screen.assign(size_t{port::screen_width} * port::screen_height, 0);
  return {};
}

struct Console {
  explicit Console(const std::vector<scenes::Scene>& scenes) : job(load(scenes)) { demo.update(0); }

  void hold(uint32_t buttons, int frames) {
    for (int frame = 0; frame < frames; ++frame) demo.update(buttons);
  }
  bool press(uint32_t button) { return demo.update(button) && demo.update(0); }
  BodyState crate() const { return *stage.world.state(stage.player.body(0)); }
  std::vector<uint16_t> picture() {
    demo.draw();
    return port::test_screen;
  }

  Job job;
  Menu menu{job};
  Stage stage{job, 0};
  Demo demo{stage, menu};
};

TEST(Demo, DrawsABodyFilledAndWhereItIs) {
  Console console({crate_scene()});
  const std::vector<uint16_t> picture = console.picture();
  const uint16_t color = port::to_pixel(palette::body(0));
  EXPECT_EQ(picture[114 * port::screen_width + 74], color);
  EXPECT_NEAR(static_cast<double>(std::count(picture.begin(), picture.end(), color)), 19 * 19, 70);
}

TEST(Demo, ClipsAShapeFarLargerThanTheScreen) {
  scenes::Scene scene = crate_scene();
  scene.bodies[0] = {.name = "slope",
                     .type = BodyType::static_body,
                     .position = {0, -50},
                     .angle = 0.01,
                     .shapes = {{.type = scenes::ShapeKind::box, .size = {900, 100}}}};
  const std::vector<uint16_t> picture = Console({scene}).picture();
  for (const int x : {0, port::screen_width - 1}) {
    EXPECT_EQ(picture[115 * port::screen_width + x], port::to_pixel(palette::background));
    EXPECT_EQ(picture[125 * port::screen_width + x], port::to_pixel(palette::ground));
  }
}

TEST(Demo, DrawsAHingesArmToTheBodyThatSwingsWhicheverComesFirst) {
  const auto picture = [](const std::string& first, const std::string& second) {
    scenes::Scene scene = crate_scene();
    scene.bodies.push_back({.name = "wall", .type = BodyType::static_body, .position = {9, -3}});
    Console console({scene});
    const auto body = [&](const std::string& name) { return console.stage.player.body(name == "wall" ? 1 : 0); };
    EXPECT_TRUE(console.stage.world.create_revolute(joint_at(body(first), body(second), {0, 3})));
    return console.picture();
  };
  EXPECT_TRUE(picture("wall", "crate") == picture("crate", "wall"));
}

TEST(Demo, GrabsDragsAndLetsGo) {
  Console console({crate_scene()});
  console.press(port::grab);
  console.hold(port::right, 20);
  console.hold(0, 60);
  EXPECT_NEAR(to_double(console.crate().position.x), -1.5, 1);
  console.press(port::grab);
  EXPECT_EQ(console.stage.world.stats().joints, 0U);
}

TEST(Demo, ShotsHitAndTheOldestMakesRoom) {
  Console console({crate_scene()});
  console.hold(port::left, 12);
  console.hold(0, 30);
  console.press(port::right);
  for (int shot = 0; shot < 20; ++shot) console.press(port::shoot);
  EXPECT_GT(to_double(console.crate().velocity.x), 1);
  EXPECT_EQ(console.stage.world.stats().bodies, 1 + max_shots);
}

TEST(Demo, PausesAndMakesSingleSteps) {
  Console console({crate_scene()});
  console.press(port::pause);
  const uint32_t steps = console.stage.world.step_count();
  console.hold(0, 5);
  console.press(port::shoot);
  EXPECT_EQ(console.stage.world.step_count(), steps + 1);
  console.press(port::pause);
  EXPECT_EQ(console.stage.world.step_count(), steps + 3);
}

TEST(Demo, MenuChangesSettingsAndPicksScenes) {
  Console console({crate_scene(), crate_scene()});
  console.press(port::menu);
  for (const uint32_t button : {port::up, port::right, port::right, port::up, port::up, port::right})
    console.press(button);
  EXPECT_NEAR(to_double(console.stage.world.settings().linear_damping), 0.2, 1e-4);
  EXPECT_EQ(console.stage.world.settings().velocity_iterations, Settings{}.velocity_iterations + 1);
  console.press(port::up);
  console.press(port::up);
  EXPECT_FALSE(console.press(port::grab));
  EXPECT_EQ(console.menu.scene, 1U);
}

TEST(Demo, EveryMenuSceneHasRoomToPlayAndShowsEachOverlay) {
  int count = 0;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group != "console") continue;
    ++count;
    Console console({scenes::build_scene(entry.name)});
    for (int shot = 0; shot < 10; ++shot) {
      console.press(port::shoot);
      for (int step = 0; step < 10; ++step) ASSERT_TRUE(console.stage.step()) << entry.name;
    }
    console.press(port::pause);
    const auto scenery = [&] {
      const std::vector<uint16_t> picture = console.picture();
      return std::vector(picture.begin() + bar_height * ptrdiff_t{port::screen_width},
                         picture.end() - bar_height * ptrdiff_t{port::screen_width});
    };
    const std::vector<uint16_t> plain = scenery();
    for (int overlay = 1; overlay <= overlay_count; ++overlay) {
      console.press(port::overlay);
      EXPECT_EQ(scenery() == plain, overlay == overlay_count) << entry.name << ", overlay " << overlay;
    }
  }
  EXPECT_GE(count, 8);
}

}  // namespace
}  // namespace topple::guest
