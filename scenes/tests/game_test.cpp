#include "scenes/game/loader.hpp"
#include "scenes/game/recorder.hpp"
#include "scenes/recording/check.hpp"
#include "scenes/tests/yard.hpp"

namespace topple::scenes::yard {
namespace {

bool replays_from_its_file(const Recorder& recorder) {
  return check(recording_from_text(to_text(recorder.recording()), "game")).passed();
}

TEST(Games, LoadASceneIntoTheirOwnWorld) {
  World world;
  Stage stage = load_scene(world, "pyramid", {.open = {.parameters = {{"rows", 4}}}});
  Notes notes;
  const Scene scene = open_scene("pyramid", {.parameters = {{"rows", 4}}}, notes);
  const auto simulation = Simulation::create(scene);
  for (int step = 0; step < 30; ++step) {
    stage.prepare_step();
    world.step();
    simulation->step();
  }
  EXPECT_EQ(world.hash(), simulation->hash());
  EXPECT_EQ(to_model(world.state(stage.body(scene.bodies.back().name))->position),
            simulation->body(simulation->body_slots() - 1).position);
  EXPECT_FALSE(stage.body("nobody"));
  EXPECT_THROW(load_scene(world, "no such level.json"), InputError);
}

TEST(Games, RecordEachOfTheirCalls) {
  World world(Settings{.gravity = {0, -7}, .substeps = 3});
  Recorder game(world);
  const BodyId ground = *game.create_body({.type = BodyType::static_body}, "ground");
  const Vec2 hill[] = {{-20, 1}, {-5, 0}, {5, 0}, {20, 2}};
  game.create_shape(ground, chain(hill));
  const BodyId crate = *game.create_body({.position = {0, 2}, .angle = -0.0F, .options = {.user_data = 77}}, "crate");
  const ShapeId lid = *game.create_shape(crate, box({1, 0.2F}, {0, 0.6F}), {.contact_events = true});
  game.create_shape(crate, box({1, 1}));
  const BodyId bob = *game.create_body({.position = {3, 4}}, "crate");
  const ShapeId ball = *game.create_shape(bob, circle(0.3F));
  const JointId rod = *game.create_joint(JointType::distance, {ground, bob, {1, 4}, {3, 4}});
  const uint8_t tiles[] = {1, 1, 0, 1};
  const ShapeId grid = *game.create_shape(ground, tile_grid(tiles, 2, {1, 1}, {-3, 0}));
  JointOptions springy = *world.options(rod);
  springy.spring = {true, 2, 0.5F};

  const std::vector<std::function<Error()>> calls{
      [&] {
        return game.apply_impulse(crate, {1, 0});
      },
      [&] {
        return game.apply_impulse(crate, {1, 0}, {0, 3});
      },
      [&] {
        return game.apply_force(bob, {0, 9});
      },
      [&] {
        return game.apply_force(crate, {0, 9}, {1, 1});
      },
      [&] { return game.apply_torque(crate, 2); },
      [&] { return game.apply_angular_impulse(crate, 0.1F); },
      [&] { return game.set_options(rod, springy); },
      [&] { return game.set_options(crate, {.angular_damping = 1, .max_speed = 3}); },
      [&] { return game.set_options(ball, {.density = 3, .restitution = 0.5F}); },
      [&] {
        return game.set_geometry(ball, capsule({0, 0}, {1, 0}, 0.2F));
      },
      [&] { return game.destroy(lid); },
      [&] { return game.set_tile(grid, 0, 1, true); },
      [&] {
        return game.set_mass(crate, {2, {}, 1});
      },
      [&] { return game.reset_mass(crate); },
      [&] { return game.set_settings({.hertz = 50}); },
      [&] {
        return game.explode({{0, 0}, 4, 1, 1});
      },
      [&] {
        return game.apply_fluid({{{-9, 0}, {9, 9}}});
      },
      [&] { return game.destroy(rod); },
      [&] {
        return game.set_pose(bob, {{-2, 4}, 1});
      },
      [&] {
        return game.set_velocity(bob, {-0.0F, -1});
      },
      [&] { return game.set_angular_velocity(bob, 2); },
      [&] { return game.set_awake(bob, false); },
      [&] { return game.set_type(crate, BodyType::kinematic); },
      [&] {
        return game.drive_to(crate, {{1, 2}, 0});
      },
      [&] { return game.set_enabled(bob, false); },
      [&] { return game.destroy(crate); }};
  for (const auto& call : calls) {
    EXPECT_EQ(call(), Error::none);
    game.step();
  }
  EXPECT_EQ(game.apply_impulse(crate, {1, 0}), Error::stale_handle);
  game.step();

  const Recording recording = game.recording();
  EXPECT_EQ(recording.hashes.back(), world.hash());
  EXPECT_EQ(recording.scene.bodies.size(), 3U);
  EXPECT_TRUE(replays_from_its_file(game));
}

TEST(Games, RecordOnTopOfASceneAndAChangeThatGoesRoundIsFound) {
  World world;
  Scene level = stack(2);
  level.script = {{3, Impulse{"box1", {1, 0}}}};
  Recorder game(world, level);
  const BodyId box = game.stage().body("box0");
  game.create_shape(box, circle(0.2F, {0.5F, 0}));
  for (int step = 0; step < 10; ++step) game.step();
  game.set_options(box, {.gravity_scale = 0, .user_data = 1234});
  game.apply_impulse(box, {0, 2});
  game.step();
  EXPECT_TRUE(replays_from_its_file(game));
  world.apply_impulse(box, {1, 0});
  game.step();
  EXPECT_EQ(check(game.recording()).first_difference, 12U);
  EXPECT_THROW(Recorder{world}, InputError);
}

}  // namespace
}  // namespace topple::scenes::yard
