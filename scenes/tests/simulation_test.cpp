#include <set>

#include "scenes/tests/yard.hpp"

namespace topple::scenes::yard {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Simulations : public testing::TestWithParam<Number> {
protected:
  static std::unique_ptr<Simulation> start(const Scene& scene) { return Simulation::create(scene, {GetParam()}); }
};
INSTANTIATE_TEST_SUITE_P(Each, Simulations, testing::Values(Number::floating, Number::fixed));

TEST(WorldKeys, ReadWhatPeopleTypeAndFollowThePreset) {
  WorldSettings settings;
  for (const char* text : {"gravity=[1, -2.5]", " Sleep = OFF ", "preset=Console", "linear_damping=+5e-1"})
    apply_setting(settings, text);
  EXPECT_EQ(settings,
            (WorldSettings{.gravity = {1, -2.5}, .preset = Preset::console, .linear_damping = 0.5, .sleep = false}));
  EXPECT_EQ(world_key("substeps").get(settings), WorldValue(1));
  apply_setting(settings, "substeps=3");
  EXPECT_EQ(world_key("substeps").get(settings), WorldValue(3));
  for (const WorldKey& key : world_keys()) EXPECT_EQ(key.parse(to_text(key.get(settings))), key.get(settings));
}

TEST(WorldKeys, NameTheCause) {
  const auto cause = [](const char* text) {
    WorldSettings settings;
    return refusal([&] { apply_setting(settings, text); });
  };
  EXPECT_THAT(cause("substep=2"), HasSubstr("did you mean 'substeps'"));
  EXPECT_THAT(cause("substeps=2.5"), HasSubstr("whole number"));
  EXPECT_THAT(cause("hertz=0"), HasSubstr("out of range"));
  EXPECT_THAT(cause("hertz=nan"), HasSubstr("out of range"));
  EXPECT_THAT(cause("linear_damping=0,5"), HasSubstr("not '0,5'"));
  EXPECT_THAT(cause("gravity=-10"), HasSubstr("two numbers"));
  EXPECT_THAT(cause("sleep"), HasSubstr("KEY=VALUE"));
}

TEST_P(Simulations, ApplyTheScriptOnceItsStepsAreDone) {
  Scene scene{.world = {.gravity = {}}, .bodies = {{.name = "it"}}};
  scene.script = {{4, Destroy{"it"}}, {2, Impulse{"it", {3, 0}}}, {5, Impulse{"it", {3, 0}}}};
  const auto simulation = start(scene);
  run_to(*simulation, 2);
  EXPECT_EQ(simulation->body(0).velocity.x, 0);
  run_to(*simulation, 3);
  EXPECT_NEAR(simulation->body(0).velocity.x, 3, 1e-3);
  run_to(*simulation, 7);
  EXPECT_FALSE(simulation->body(0).exists);
}

TEST_P(Simulations, EachCommandThatShouldChangesTheOutcome) {
  const std::vector<TimedCommand> all = every_command();
  const auto history = [&](const std::vector<TimedCommand>& commands) {
    const auto simulation = start(stack(3));
    uint64_t digest = 0;
    for (uint32_t step = 1; step <= 40; ++step) {
      run_to(*simulation, step, commands);
      digest = digest * 31 + simulation->hash() + simulation->geometry_version();
    }
    return digest;
  };
  std::set<size_t> kinds;
  const uint64_t whole = history(all);
  for (size_t i = 0; i < all.size(); ++i) {
    kinds.insert(all[i].command.index());
    const std::string action = action_of(all[i].command);
    if (action.starts_with("create") || action == "add_shape" || action == "set_keys") continue;
    std::vector<TimedCommand> fewer = all;
    fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
    EXPECT_NE(history(fewer), whole) << action;
  }
  EXPECT_EQ(kinds.size(), std::variant_size_v<Command>);
}

TEST_P(Simulations, ARefusedCommandChangesNothing) {
  const auto plain = start(stack(3));
  const auto pestered = start(stack(3));
  const Shape bow_tie{.type = ShapeKind::polygon, .points = {{0, 0}, {2, 1}, {2, 0}, {0, 2}}};
  EXPECT_THAT(refusal([&] {
                pestered->apply(CreateBody{{.name = "x", .shapes = {disc(1), bow_tie}}});
              }),
              HasSubstr("body 'x', shape 1"));
  EXPECT_THAT(refusal([&] { pestered->apply(CreateBody{{.name = "box0"}}); }), HasSubstr("already"));
  EXPECT_THAT(refusal([&] { pestered->apply(Impulse{"nobody"}); }), HasSubstr("no body named 'nobody'"));
  EXPECT_THAT(refusal([&] { pestered->apply(Impulse{"box0", {NAN, 0}}); }), HasSubstr("finite"));
  EXPECT_THAT(refusal([&] { pestered->apply(SetWorld{"substeps", 0}); }), HasSubstr("range"));
  EXPECT_THAT(refusal([&] { pestered->apply(RemoveShape{"box0", 1}); }), HasSubstr("no shape 1"));
  run_to(*plain, 40, every_command());
  run_to(*pestered, 40, every_command());
  EXPECT_EQ(pestered->hash(), plain->hash());
  EXPECT_EQ(pestered->body_slots(), plain->body_slots());
}

TEST_P(Simulations, ASnapshotCarriesNamesEditsAndTheGrabToAnother) {
  const auto commands = every_command();
  const auto first = start(stack(3));
  const auto beginning = first->snapshot();
  run_to(*first, 18, commands);
  const auto second = start(stack(3));
  second->restore(*first->snapshot());
  run_to(*first, 60, commands);
  run_to(*second, 60, commands);
  EXPECT_EQ(second->hash(), first->hash());
  EXPECT_EQ(second->body_definition(1).shapes[0].friction, 0.1);
  first->restore(*beginning);
  EXPECT_EQ(first->find_body("ball"), no_slot);
  EXPECT_EQ(first->body_definition(1).shapes[0].friction, 0.6);
}

TEST_P(Simulations, AGrabbedBodyFollowsAndThenFalls) {
  const auto simulation = start(stack(1));
  const std::optional<Pick> pick = simulation->pick({0, 0.6});
  ASSERT_TRUE(pick);
  EXPECT_EQ(pick->body, 1U);
  EXPECT_FALSE(simulation->pick({0, 1.2}));
  EXPECT_TRUE(simulation->pick({0, 1.2}, 0.3));
  EXPECT_NEAR(simulation->cast_ray({0, 5}, {0, -9}).value_or(RayHit{}).point.y, 1, 1e-3);
  simulation->apply(Grab{"box0", {0, 0.5}});
  simulation->apply(DragTo{{3, 4}});
  run_to(*simulation, 60);
  EXPECT_NEAR(simulation->body(1).position.x, 3, 0.05);
  EXPECT_NEAR(simulation->body(1).position.y, 4, 0.05);
  simulation->apply(Release{});
  run_to(*simulation, 200);
  EXPECT_NEAR(simulation->body(1).position.y, 0.5, 0.03);
}

TEST_P(Simulations, KeysRunAMotorAndGiveBackItsOwn) {
  Scene scene = stack(0);
  scene.bodies.push_back({.name = "wheel", .position = {0, 3}, .shapes = {disc(1)}});
  scene.joints.push_back(
      {.name = "axle", .bodies = {"ground", "wheel"}, .anchors = {Vec{0, 3}, Vec{0, 3}}, .motor = JointMotor{1, 500}});
  scene.controls = {{Key::left, "axle", {5, 500}}, {Key::right, "axle", {-5, 500}}};
  const auto simulation = start(scene);
  const auto spin_with = [&](uint32_t keys) {
    simulation->apply(SetKeys{keys});
    run_to(*simulation, simulation->steps() + 10);
    return simulation->body(1).angular_velocity;
  };
  EXPECT_NEAR(spin_with(key_bit(Key::left)), 5, 0.05);
  EXPECT_NEAR(spin_with(key_bit(Key::left) | key_bit(Key::right)), -5, 0.05);
  EXPECT_NEAR(spin_with(0), 1, 0.05);
}

TEST_P(Simulations, ACharacterWalksJumpsAndPushesOnlyWhatItCan) {
  Scene scene = stack(1);
  Shape boulder = block(2, 2);
  boulder.density = 200;
  scene.bodies.push_back({.name = "boulder", .position = {6, 1}, .shapes = {boulder}});
  const Shape figure{.type = ShapeKind::capsule, .radius = 0.4, .points = {{0, -0.4}, {0, 0.4}}};
  scene.bodies.push_back({.name = "hero", .type = BodyType::kinematic, .position = {-3, 2}, .shapes = {figure}});
  scene.characters.push_back({"hero"});
  scene.bodies.push_back({.name = "coin",
                          .type = BodyType::static_body,
                          .position = {2, 1.4},
                          .shapes = {{.radius = 0.1, .sensor = true}}});
  const auto simulation = start(scene);
  run_to(*simulation, 60);
  EXPECT_NEAR(named(*simulation, "hero").position.y, 0.8, 0.05);
  simulation->apply(SetKeys{key_bit(Key::right)});
  std::vector<Slot> sensed;
  for (std::vector<EventView> events; simulation->steps() < 300; simulation->step()) {
    simulation->events(events);
    for (const EventView& event : events) {
      if (event.type == EventType::sensor_begin) sensed.push_back(event.bodies[1]);
    }
  }
  EXPECT_THAT(sensed, testing::Contains(simulation->find_body("hero")));
  EXPECT_GT(named(*simulation, "box0").position.x, 3);
  EXPECT_NEAR(named(*simulation, "boulder").position.x, 6, 0.1);
  simulation->apply(SetPosition{"hero", {-10, 0.82}});
  simulation->apply(SetKeys{key_bit(Key::jump)});
  run_to(*simulation, 340);
  EXPECT_LT(named(*simulation, "hero").position.x, -7);
  EXPECT_GT(named(*simulation, "hero").position.y, 3);
}

TEST_P(Simulations, ViewsAndEventsNameBodiesBySlot) {
  Scene scene = stack(2);
  scene.bodies.push_back({.name = "weight", .position = {5, 5}, .shapes = {block(1, 1)}});
  scene.joints.push_back(
      {.name = "thread", .bodies = {"ground", "weight"}, .anchors = {Vec{5, 6}, Vec{5, 6}}, .break_force = 2});
  const auto simulation = Simulation::create(scene, {.number = GetParam(), .contact_events = true});
  EXPECT_NEAR(simulation->health().energy(), 10 * (0.5 + 1.5 + 5), 0.01);
  std::set<std::tuple<EventType, Slot, Slot>> seen;
  std::vector<EventView> events;
  while (simulation->steps() < 20) {
    simulation->step();
    simulation->events(events);
    for (const EventView& e : events) seen.emplace(e.type, std::max(e.bodies[0], e.bodies[1]), e.joint);
  }
  EXPECT_TRUE(seen.contains({EventType::contact_begin, 2, no_slot}));
  EXPECT_TRUE(seen.contains({EventType::joint_break, 3, 0}));
  std::vector<ContactView> contacts;
  std::vector<PartView> parts;
  std::vector<uint32_t> islands;
  simulation->contacts(contacts);
  simulation->parts(parts);
  simulation->islands(islands);
  EXPECT_EQ(contacts.size(), 2U);
  EXPECT_EQ(parts.size(), 4U);
  EXPECT_EQ(islands[0], no_slot);
  EXPECT_EQ(islands[1], islands[2]);
  EXPECT_NE(islands[1], islands[3]);
}

TEST(FixedRange, IsEnforcedWithTheBodyAndTheFigure) {
  const auto cause = [](const Scene& scene) { return refusal([&] { Simulation::create(scene, {Number::fixed}); }); };
  Scene scene = stack(1);
  scene.bodies[1].position.x = 40001;
  EXPECT_THAT(cause(scene), AllOf(HasSubstr("box0"), HasSubstr("40001")));
  EXPECT_NO_THROW(Simulation::create(scene));
  scene = stack(1);
  scene.bodies[1].shapes[0].density = 1e-7;
  EXPECT_THAT(cause(scene), AllOf(HasSubstr("box0"), HasSubstr("density is 1e-07")));
  scene = stack(1);
  scene.script = {{500, Impulse{"box0", {123456, 0}}}};
  EXPECT_THAT(cause(scene), AllOf(HasSubstr("step 500"), HasSubstr("box0"), HasSubstr("123456")));
}

TEST(FixedRange, IsTheEngines) {
  for (const double excess : {0.0, 1.0}) {
    const Shape wire{.type = ShapeKind::segment, .points = {{15990, 0}, {16000 + excess, 0}}};
    const Shape belt{.radius = 1, .surface_speed = 1000 + excess};
    for (const Body& body : {Body{.position = {0, -31000 - excess}},
                             Body{.type = BodyType::static_body, .shapes = {wire}}, Body{.shapes = {belt}}}) {
      const std::string cause = refusal([&] { Simulation::create({.bodies = {body}}, {Number::fixed}); });
      EXPECT_THAT(cause, testing::MatchesRegex(excess == 0 ? "" : ".*001, beyond fixed point's range of .*000"));
    }
  }
}

TEST_P(Simulations, NameTheKeyAndTheLimitOfWhatTheEngineWouldRefuse) {
  const auto cause = [&](const Command& command) { return refusal([&] { start(stack(2))->apply(command); }); };
  const auto says = [](const char* key, const char* limit) { return AllOf(HasSubstr(key), HasSubstr(limit)); };
  const auto joint = [](Joint made) {
    made.bodies = {"box0", "box1"};
    return CreateJoint{made};
  };
  const auto grid = [](double tile, uint32_t columns) {
    return AddShape{"ground",
                    {.type = ShapeKind::tile_grid,
                     .size = {tile, tile},
                     .columns = columns,
                     .tiles = std::vector<uint8_t>(columns, 1)}};
  };
  const bool fixed = GetParam() == Number::fixed;
  const double arm = fixed ? 8000 : 5e5, extent = 2 * arm;

  EXPECT_EQ(cause(CreateBody{{.gravity_scale = -1000}}), "");
  EXPECT_THAT(cause(CreateBody{{.gravity_scale = 1001}}), says("gravity_scale is 1001", "-1000 to 1000"));
  EXPECT_THAT(cause(CreateBody{{.shapes = {{.radius = 1, .density = 2e9}}}}), says("density is 2e+09", "range of"));
  EXPECT_EQ(cause(joint({.start_angle = 10000})), "");
  EXPECT_THAT(cause(joint({.start_angle = 10001})), says("start_angle is 10001", "to 10000"));
  EXPECT_EQ(cause(joint({.type = JointType::pulley, .ratio = 0.0001})), "");
  EXPECT_THAT(cause(joint({.type = JointType::pulley, .ratio = 10001})), says("ratio is 10001", "to 10000"));
  EXPECT_THAT(cause(joint({.type = JointType::distance, .limit = JointLimit{-2, -1}})),
              says("upper limit", "negative"));
  EXPECT_THAT(cause(joint({.type = JointType::motor, .target = Vec{extent + 1, 0}})), says("target is", "range of"));
  EXPECT_EQ(cause(joint({.anchors = {Vec{arm, 0}}})), "");
  EXPECT_THAT(cause(joint({.anchors = {Vec{arm + 1, 0}}})), says("an anchor is more than", "from its body"));
  EXPECT_EQ(cause(Explode{.radius = arm, .falloff = arm}), "");
  EXPECT_THAT(cause(Explode{.falloff = arm + 1}), says("falloff is", "range of"));
  EXPECT_THAT(cause(ApplyFluid{{.linear_drag = extent + 1}}), says("linear_drag is", "range of"));
  EXPECT_EQ(cause(grid(1.0 / 128, 32768)), "");
  EXPECT_THAT(cause(grid(0.007, 1)), says("size is 0.007", "from 0.0078125"));
  EXPECT_THAT(cause(grid(0.1, 32769)), says("columns is 32769", "to 32768"));
  EXPECT_THAT(cause(grid(arm, 3)), says("the shape reaches more than", "from its body"));
}

TEST_P(Simulations, RefuseACharacterThatCouldNotMove) {
  const Shape capsule{.type = ShapeKind::capsule, .radius = 0.5, .points = {{0, 0}, {0, 1}}};
  const Scene scene{.bodies = {{.name = "hero", .type = BodyType::kinematic, .shapes = {capsule}}},
                    .characters = {{.body = "hero", .speed = 201}}};
  EXPECT_THAT(refusal([&] { start(scene); }), HasSubstr("body 'hero': speed is 201, but must be from 0 to 200"));
}

TEST(FixedRange, ClampsAHugeMotorLimitWithANote) {
  Scene scene = stack(1);
  scene.joints.push_back({.name = "axle", .bodies = {"ground", "box0"}, .motor = JointMotor{1, 1e9}});
  EXPECT_THAT(Simulation::create(scene, {Number::fixed})->notes(), testing::ElementsAre(HasSubstr("joint 'axle'")));
  EXPECT_THAT(Simulation::create(scene)->notes(), testing::IsEmpty());
}

TEST(FixedRange, TheCheckedBuildHasTheSameBitsAndNamesAnOverflow) {
  const auto fixed = Simulation::create(stack(3), {Number::fixed});
  const auto checked = Simulation::create(stack(3), {Number::checked});
  run_to(*fixed, 60, every_command());
  run_to(*checked, 60, every_command());
  EXPECT_EQ(checked->hash(), fixed->hash());
  checked->apply(CreateBody{{.name = "runaway", .position = {30000, 0}, .velocity = {400, 0}, .gravity_scale = 0}});
  EXPECT_THAT(refusal([&] { run_to(*checked, 600); }), HasSubstr("'runaway' overflowed"));
}

}  // namespace
}  // namespace topple::scenes::yard
