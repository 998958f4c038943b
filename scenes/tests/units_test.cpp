// A scene in pixels runs as the same scene in metres.
#include <gtest/gtest.h>

#include <regex>

#include "scenes/format/scene_json.hpp"
#include "scenes/game/recorder.hpp"
#include "scenes/model/units.hpp"

#include "scenes/recording/speed_cap.hpp"

namespace topple::scenes {
namespace {

/// Each `L` after a number multiplies it by the unit once. Densities stay as they are, so a mass goes as its square.
Scene yard_in(double unit) {
  std::string text = R"({"topple": 1, "world": {"units_per_metre": 1L},
    "bodies": [
      {"name": "ground", "type": "static", "position": [0, -1L], "shapes": [{"type": "box", "size": [60L, 2L]},
        {"type": "chain", "points": [[20L, 1L], [24L, 2L], [28L, 5L]], "surface_speed": 1L}]},
      {"name": "crate", "position": [0, 3L], "velocity": [1L, 0], "max_speed": 6L, "shapes": [{"type": "box", "size": [1L, 1L]}]},
      {"name": "ball", "position": [23L, 4L], "shapes": [{"type": "circle", "radius": 0.5L, "restitution": 0.5}]},
      {"name": "rack", "position": [-6L, 4L], "mass": {"mass": 2LL, "inertia": 1LLLL}},
      {"name": "cog", "position": [-10L, 4L], "shapes": [{"type": "circle", "radius": 1L}]},
      {"name": "hero", "type": "kinematic", "position": [-3L, 1L],
       "shapes": [{"type": "capsule", "points": [[0, -0.5L], [0, 0.5L]], "radius": 0.25L}]}],
    "joints": [
      {"name": "slider", "type": "prismatic", "bodies": ["ground", "rack"], "anchor": [-6L, 4L], "axis": [1, 0],
       "limit": [-2L, 2L], "motor": {"speed": 1L, "max_force": 20LLL}},
      {"name": "hinge", "type": "revolute", "bodies": ["ground", "cog"], "anchor": [-10L, 4L],
       "motor": {"speed": 0, "max_force": 1LLLL}},
      {"type": "gear", "joints": ["slider", "hinge"], "ratio": 0.5L}],
    "fluids": [{"region": {"lower": [2L, 0], "upper": [6L, 0.5L]}, "density": 0.5, "flow": [1L, 0]}],
    "characters": [{"body": "hero"}],
    "script": [{"step": 20, "action": "set_keys", "value": ["right"]},
      {"step": 60, "action": "impulse", "body": "crate", "value": [2LLL, 1LLL], "point": [0, 1L]},
      {"step": 70, "action": "torque", "body": "crate", "value": 4LLLL},
      {"step": 80, "action": "explode", "center": [22L, 1L], "radius": 3L, "impulse_per_length": 2LL},
      {"step": 90, "action": "set_world", "key": "gravity", "value": [0, -5L]}]})";
  const std::regex figure("(-?[0-9.]+)(L+)");
  for (std::smatch found; std::regex_search(text, found, figure);) {
    const double value = std::stod(found[1]) * std::pow(unit, static_cast<double>(found[2].length()));
    text.replace(found[0].first, found[0].second, to_text(value));
  }
  return scene_from_json(text, "yard");
}

TEST(SceneUnits, PixelsGiveTheBitsOfMetresInEveryNumberType) {
  for (const Number number : {Number::floating, Number::fixed, Number::checked}) {
    for (const double unit : {32.0, 100.0}) {
      const auto metres = Simulation::create(yard_in(1), {number});
      const auto pixels = Simulation::create(yard_in(unit), {number});
      for (int step = 0; step < 120; ++step) {
        metres->step();
        pixels->step();
      }
      EXPECT_EQ(pixels->hash(), metres->hash()) << unit;
      EXPECT_GT(metres->body(5).position.x, 2);
      EXPECT_DOUBLE_EQ(pixels->body(1).position.x, metres->body(1).position.x * unit);
      EXPECT_DOUBLE_EQ(pixels->mass(1).mass, metres->mass(1).mass * unit * unit);
      EXPECT_NEAR(pixels->health().energy() / std::pow(unit, 4), metres->health().energy(), 1e-9);
      EXPECT_EQ(pixels->pick({-10 * unit, 4.9 * unit}).value_or(Pick{}).body, 4U);
      EXPECT_EQ(pixels->body_definition(1).position.y, 3 * unit);
    }
  }
}

TEST(SceneUnits, LightBodiesKeepKilograms) {
  Scene scene = scene_from_json(R"({"topple": 1, "world": {"units_per_metre": 100, "gravity": [0, 0]},
    "bodies": [{"name": "ball", "mass": {"mass": 0.25, "inertia": 50}}, {"name": "bare"}],
    "script": [{"step": 0, "action": "impulse", "body": "ball", "value": [25, 0]}]})",
                                "light");
  const auto simulation = Simulation::create(scene, {Number::fixed});
  simulation->step();
  EXPECT_NEAR(simulation->body(0).velocity.x, 100, 0.01);
  EXPECT_EQ(simulation->mass(1).mass, 1);
}

TEST(SceneUnits, DefaultsFollowButWhatIsStatedStays) {
  const char* text = R"({"topple": 1, "world": {"max_speed": 500, "units_per_metre": 32}, "bodies": [{}]})";
  const Scene scene = scene_from_json(text, "stated");
  EXPECT_EQ(scene.world.max_speed, 500);
  EXPECT_EQ(scene.world.gravity.y, -320);
  EXPECT_EQ(scene.world.sleep_threshold, 1.6);
  EXPECT_EQ(scene_from_json(to_json(scene), "again"), scene);
  EXPECT_EQ(to_json(scene).find("threshold"), std::string::npos);
  const auto simulation = Simulation::create(scene);
  for (int step = 0; step < 120; ++step) simulation->step();
  EXPECT_TRUE(is_at_speed_cap(simulation->body(0), speed_cap(*simulation)));
  EXPECT_THROW(simulation->apply(SetWorld{"units_per_metre", 16.0}), InputError);

  Scene overridden = yard_in(1);
  apply_settings(overridden, std::vector<std::string>{"hit_threshold=1", "units_per_metre=10"});
  EXPECT_EQ(overridden.world.hit_threshold, 1);
  EXPECT_EQ(overridden.world.restitution_threshold, 10);
  EXPECT_EQ(overridden.characters.at(0).speed, 60);
}

TEST(SceneUnits, AGamesWorldCountsInTheScenesUnit) {
  World world;
  Stage stage(world, yard_in(32));
  const auto reference = Simulation::create(yard_in(32));
  for (int step = 0; step < 100; ++step) {
    stage.prepare_step();
    world.step();
    reference->step();
  }
  EXPECT_EQ(world.settings().units_per_metre, 32);
  EXPECT_NEAR(world.state(stage.body("ball"))->position.x, reference->body(2).position.x, 0.1);
  EXPECT_NEAR(world.mass(stage.body("crate"))->mass, 1024, 0.01);
}

TEST(SceneUnits, AGameInPixelsIsRecordedExactly) {
  World world(Settings{.gravity = {0, -980}, .units_per_metre = 50});
  Recorder recorder(world);
  const BodyId ground = *recorder.create_body({.type = BodyType::static_body});
  const Vec2 valley[] = {{-300, 90}, {0, 0}, {300, 70}};
  recorder.create_shape(ground, chain(valley));
  const BodyId crate = *recorder.create_body({.position = {-70, 130}});
  recorder.create_shape(crate, box({33, 33}), {.density = 0.001F});
  for (int step = 0; step < 60; ++step) {
    recorder.apply_force(crate, {70, 0}, {0, 10});
    recorder.step();
  }
  EXPECT_GT(world.state(crate)->position.y, 10);
  const Recording recording = recorder.recording();
  const auto replay = Simulation::create(recording.scene);
  while (replay->steps() < recording.steps) step_with(*replay, recording.commands);
  EXPECT_EQ(replay->hash(), world.hash());
}

TEST(SceneValues, ChainsSoftWeldsAndDropsSurviveARecordingsFile) {
  World world(Settings{.units_per_metre = 10});
  Recorder game(world);
  const BodyId ground = *game.create_body({.type = BodyType::static_body});
  const Vec2 points[] = {{90, 0}, {0, 0}, {-90, 0}};
  const EdgeSurface surfaces[] = {{.friction = 1, .surface_speed = 7}, {.restitution = 0.5F}};
  Geometry floor = chain(points);
  floor.one_sided = true;
  floor.surfaces = surfaces;
  game.create_shape(ground, floor);
  game.create_shape(ground, segment({0, 30}, {50, 30}), {.one_way = {0, 1}});
  const BodyId crate = *game.create_body({.position = {20, 35}});
  const BodyId lamp = *game.create_body({.position = {-50, 50}, .angle = 0.3F});
  for (const BodyId body : {crate, lamp}) game.create_shape(body, box({10, 10}), {.density = 0.01F});
  JointDef def = joint_between(ground, {-50, 60}, lamp, {0, 5});
  def.options.linear_spring = {true, 2, 0.5F};
  const JointId weld = *game.create_joint(JointType::weld, def);
  for (int step = 0; step < 120; ++step) {
    game.drop_through(crate);
    if (step == 20) game.set_local_anchors(weld, {{-40, 60}, {0, 5}});
    game.step();
  }
  EXPECT_NEAR(world.state(crate)->velocity.x, 7, 0.1);
  EXPECT_NEAR(world.state(lamp)->position.x, -40, 0.1);

  Scene scene = game.recording().scene;
  scene.script = game.recording().commands;
  const auto replay = Simulation::create(scene_from_json(to_json(scene), "recorded"));
  while (replay->steps() < 120) replay->step();
  EXPECT_EQ(replay->hash(), world.hash());
}

TEST(SceneViews, DebugShapesAreInTheScenesUnitAndBySlot) {
  std::vector<DebugShapeView> shapes;
  Simulation::create(yard_in(32), {Number::fixed})
      ->debug_shapes(debug_shapes, Region{{-330, 120}, {-310, 140}}, 0, shapes);
  ASSERT_EQ(shapes.size(), 2U);
  EXPECT_EQ(shapes[0].body, 4U);
  EXPECT_EQ(shapes[0].radius, 32);
  EXPECT_EQ(shapes[0].points[0], (Vec{-320, 128}));
}

TEST(SceneValues, AStatedLengthOfZeroIsZero) {
  const auto simulation = Simulation::create(scene_from_json(R"({"topple": 1,
    "bodies": [{"name": "hook", "type": "static"}, {"name": "bob", "position": [2, 0], "shapes": [{"type": "circle", "radius": 0.2}]}],
    "joints": [{"type": "distance", "bodies": ["hook", "bob"], "anchors": [[0, 0], [2, 0]], "length": 0}]})",
                                                             "zero"));
  for (int step = 0; step < 180; ++step) simulation->step();
  EXPECT_LT(std::hypot(simulation->body(1).position.x, simulation->body(1).position.y), 0.02);
}

}  // namespace
}  // namespace topple::scenes
