// Drives the consoles' demo with a pad, over a port made of plain memory.
#include "demo/demo.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>

#include "app/console/host/rehearsal.hpp"
#include "demo/bars.hpp"
#include "ports/framebuffer.hpp"
#include "scenes/gallery/gallery.hpp"
#include "test_port.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

/// With no gravity, 0.1 m to a pixel, and a crate under the cursor.
scenes::Scene crate_scene() {
  scenes::Scene scene{.name = "crate", .view = scenes::Region{{-16, -5}, {16, 5}}, .world = {.gravity = {0, 0}}};
  scene.bodies.push_back(
      {.name = "crate", .position = {-8, 0}, .shapes = {{.type = scenes::ShapeKind::box, .size = {2, 2}}}});
  return scene;
}

Job load(const std::vector<scenes::Scene>& scenes, uint32_t flags) {
  std::vector<console::Packed> packed;
  packed.reserve(scenes.size());
  for (const scenes::Scene& scene : scenes) {
    packed.push_back(console::rehearse({.scene = scene, .steps = 10}, {.free_bytes = 1 << 20, .played = true}));
  }
  const std::string job = console::make_job(packed, flags);
  std::memcpy(port::test_memory, job.data(), job.size());
  return {};
}

struct Console {
  explicit Console(const std::vector<scenes::Scene>& scenes, uint32_t flags = 0, const port::TestSetup& setup = {})
      : machine(setup), job(load(scenes, flags)) {
    demo.update(0);
  }

  void hold(uint32_t buttons, int frames) {
    for (int frame = 0; frame < frames; ++frame) demo.update(buttons);
  }
  bool press(uint32_t button) { return demo.update(button) && demo.update(0); }
  BodyState crate() const { return *stage.world.state(stage.player.body(0)); }
  std::vector<uint16_t> picture() {
    demo.draw();
    return machine.screen;
  }

  /// What lies between the bars.
  std::vector<uint16_t> scenery() {
    const std::vector<uint16_t> all = picture();
    return {all.begin() + bar_height * ptrdiff_t{port::screen_width},
            all.end() - bar_height * ptrdiff_t{port::screen_width}};
  }

  port::TestMachine machine;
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

TEST(Demo, DrawsABodyInTheColourThatTheSceneGivesIt) {
  scenes::Scene scene = crate_scene();
  scene.bodies[0].color = 0x123456;
  EXPECT_EQ(Console({scene, scene}).picture()[114 * port::screen_width + 74], port::to_pixel(0x123456));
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
    EXPECT_NE(picture[115 * port::screen_width + x], port::to_pixel(theme_of(0).ground));
    EXPECT_EQ(picture[125 * port::screen_width + x], port::to_pixel(theme_of(0).ground));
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

TEST(Kit, DrawsUnderscoresAndLettersWithAccents) {
  const auto picture = [](const char* text) {
    port::TestMachine machine;
    EXPECT_EQ(draw_text({0, 0}, text, 0xffffff), text_width(text));
    return machine.screen;
  };
  EXPECT_FALSE(picture("a_b") == picture("a b"));
  EXPECT_TRUE(picture("H\u00f6hle \u6d1e") == picture("Hohle ?"));
}

TEST(Kit, SendsEveryLetterOfAMessage) {
  port::TestMachine machine;
  say(("one\n" + std::string(160, 'x') + "\n").c_str());
  EXPECT_EQ(machine.printed, "@say one\n@say " + std::string(155, 'x') + "\n@say xxxxx\n");
}

TEST(Demo, GrabsDragsAndLetsGo) {
  Console console({crate_scene()});
  console.press(port::button_a);
  console.hold(port::right, 20);
  console.hold(0, 60);
  EXPECT_NEAR(to_double(console.crate().position.x), -1.5, 1);
  console.press(port::button_a);
  EXPECT_EQ(console.stage.world.stats().joints, 0U);
}

TEST(Demo, ShotsHitAndTheOldestMakesRoom) {
  Console console({crate_scene()});
  console.hold(port::left, 12);
  console.hold(0, 30);
  console.press(port::right);
  for (int shot = 0; shot < 20; ++shot) console.press(port::button_b);
  EXPECT_GT(to_double(console.crate().velocity.x), 1);
  EXPECT_EQ(console.stage.world.stats().bodies, 1 + max_shots);
}

TEST(Demo, PausesAndMakesSingleSteps) {
  Console console({crate_scene()});
  console.press(port::button_y);
  const uint32_t steps = console.stage.world.step_count();
  console.hold(0, 5);
  console.press(port::button_b);
  EXPECT_EQ(console.stage.world.step_count(), steps + 1);
  console.press(port::button_y);
  EXPECT_EQ(console.stage.world.step_count(), steps + 3);
}

TEST(Demo, MenuChangesSettingsAndPicksScenes) {
  Console console({crate_scene(), crate_scene()});
  console.press(port::button_start);
  for (const uint32_t button : {port::up, port::up, port::right, port::right, port::up, port::up, port::right})
    console.press(button);
  EXPECT_NEAR(to_double(console.stage.world.settings().linear_damping), 0.2, 1e-4);
  EXPECT_EQ(console.stage.world.settings().velocity_iterations, Settings{}.velocity_iterations + 1);
  console.press(port::up);
  console.press(port::up);
  EXPECT_FALSE(console.press(port::right));
  EXPECT_EQ(console.menu.scene, 1U);
  EXPECT_TRUE(console.menu.open);
}

TEST(Demo, MenuLeavesTheWholeSceneInView) {
  Console console({crate_scene()});
  console.press(port::button_start);
  const std::vector<uint16_t> scenery = console.scenery();
  EXPECT_EQ(std::count(scenery.begin(), scenery.end(), port::to_pixel(palette::panel)), 0);
  for (int row = 0; row < 5; ++row) {
    const std::vector<uint16_t> before = console.picture();
    console.press(port::down);
    EXPECT_FALSE(console.picture() == before);
    EXPECT_TRUE(console.scenery() == scenery);
  }
}

TEST(Demo, TitlePlaysTheScenesInTurnUntilAButtonIsPressed) {
  Console console({crate_scene(), crate_scene()}, job_title);
  uint32_t frames = 1;
  while (frames < 2 * attract_frames && console.demo.update(0)) ++frames;
  EXPECT_EQ(frames + 1, attract_frames);
  EXPECT_EQ(console.menu.scene, 1U);
  EXPECT_TRUE(console.menu.attracts);
  EXPECT_FALSE(console.demo.update(port::button_start));
  EXPECT_FALSE(console.menu.attracts);
  EXPECT_EQ(console.menu.scene, 1U);
}

TEST(Demo, AttractModeKnocksAPrizeAwayFromAWall) {
  for (const double gap : {0.0, 0.3, 0.8}) {
    scenes::Scene scene = crate_scene();
    scene.bodies[0].name = "prize";
    scene.bodies[0].shapes[0].size = {1, 1};
    scene.bodies.push_back({.name = "wall",
                            .type = BodyType::static_body,
                            .position = {-9 - gap, 0},
                            .shapes = {{.type = scenes::ShapeKind::box, .size = {1, 10}}}});
    scene.bodies.push_back({.name = "goal",
                            .type = BodyType::static_body,
                            .shapes = {{.type = scenes::ShapeKind::box, .size = {4, 10}, .sensor = true}}});
    Console console({scene, scene}, job_title);
    while (console.demo.update(0)) continue;
    EXPECT_TRUE(console.demo.goal().is_won()) << gap;
  }
}

TEST(Demo, APrizeCannotBeGrabbedButWinsWhenItIsKnockedHome) {
  scenes::Scene scene = crate_scene();
  scene.bodies[0].name = "prize";
  scene.bodies.push_back({.name = "goal",
                          .type = BodyType::static_body,
                          .shapes = {{.radius = 0.5, .center = {0, -8}},
                                     {.type = scenes::ShapeKind::box, .size = {4, 10}, .sensor = true}}});
  Console console({scene, scene});
  console.press(port::button_a);
  EXPECT_EQ(console.stage.world.stats().joints, 0U);
  console.hold(port::left, 12);
  console.hold(0, 30);
  console.press(port::right);
  EXPECT_FALSE(console.demo.goal().is_won());
  console.press(port::button_b);
  console.hold(0, 120);
  EXPECT_TRUE(console.demo.goal().is_won());
  EXPECT_FALSE(console.press(port::button_a));
  EXPECT_EQ(console.menu.scene, 1U);
}

TEST(Demo, KeepsItsSpeedAndItsProportionsOnEachTelevision) {
  for (const port::Television television : {port::Television{60, 1120}, port::Television{50, 923}}) {
    Console console({crate_scene()}, 0, {.television = television});
    console.hold(0, television.hertz - 1);
    EXPECT_EQ(console.stage.world.step_count(), 60U);
    Camera camera;
    camera.look_at({}, 10);
    EXPECT_EQ(camera.to_pixels(Real(102.4)).x, television.stretch);
    EXPECT_EQ(camera.to_pixels(Real(102.4)).y, 1024);
  }
}

TEST(Demo, KeepsItsSpeedWhenPicturesAreMissedAndSaysWhenItCannot) {
  for (const int frames_each : {2, 4, 8}) {
    Console console({crate_scene()});
    for (int frame = 0; frame < 240; frame += frames_each) {
      console.machine.spend(frames_each);
      console.demo.update(0);
    }
    const bool is_slow = frames_each > Pacer::most_missed + 1;
    EXPECT_NEAR(console.stage.world.step_count(), is_slow ? 120 : 240, 4) << frames_each;
    // The label is all that is gold at the right of that line.
    const std::vector<uint16_t> picture = console.picture();
    const auto row_end = picture.begin() + (lower_rows[0] + 1) * ptrdiff_t{port::screen_width};
    EXPECT_EQ(std::count(row_end - 100, row_end, port::to_pixel(palette::gold)) > 0, is_slow) << frames_each;
  }
}

TEST(Demo, WritesNothingWhereATelevisionMayHideIt) {
  scenes::Scene scene = crate_scene();
  scene.description = std::string(90, 'W');
  for (const uint32_t flags : {0U, uint32_t{job_title}}) {
    Console console({scene}, flags);
    console.hold(0, 120);
    const std::vector<uint16_t> picture = console.picture();
    constexpr int hidden = 12;
    int marks = 0;
    for (int y = 0; y < port::screen_height; ++y) {
      const int from_top = std::min(y, port::screen_height - 1 - y);
      for (int x = 0; x < port::screen_width && from_top < bar_height; ++x) {
        const bool is_hidden = std::min({from_top, x, port::screen_width - 1 - x}) < hidden;
        if (is_hidden && picture[y * port::screen_width + x] != port::to_pixel(palette::panel)) ++marks;
      }
    }
    EXPECT_EQ(marks, 0);
  }
}

TEST(Demo, ShowsNoMeterWithoutATrueCount) {
  const auto meter_pixels = [](bool clock_is_true) {
    const std::vector<uint16_t> picture = Console({crate_scene()}, 0, {.clock_is_true = clock_is_true}).picture();
    return std::count(picture.begin(), picture.begin() + bar_height * ptrdiff_t{port::screen_width},
                      port::to_pixel(palette::shadow));
  };
  EXPECT_EQ(meter_pixels(false), 0);
  EXPECT_GT(meter_pixels(true), 400);
}

TEST(Demo, EveryMenuSceneHasRoomToPlayAndShowsEachOverlay) {
  int count = 0;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group != "console") continue;
    ++count;
    Console console({scenes::build_scene(entry.name)});
    EXPECT_TRUE(console.demo.goal().exists()) << entry.name;
    EXPECT_EQ(console.demo.goal().scored(), 0U) << entry.name;
    for (int shot = 0; shot < 10; ++shot) {
      console.press(port::button_b);
      for (int step = 0; step < 10; ++step) ASSERT_TRUE(console.stage.step()) << entry.name;
    }
    console.press(port::button_y);
    const std::vector<uint16_t> plain = console.scenery();
    for (int overlay = 1; overlay <= overlay_count; ++overlay) {
      console.press(port::button_x);
      EXPECT_EQ(console.scenery() == plain, overlay == overlay_count) << entry.name << ", overlay " << overlay;
    }
  }
  EXPECT_GE(count, 8);
}

}  // namespace
}  // namespace topple::guest
