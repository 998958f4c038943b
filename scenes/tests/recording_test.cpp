#include <sstream>

#include "scenes/recording/check.hpp"
#include "scenes/recording/paths.hpp"
#include "scenes/recording/timeline.hpp"
#include "scenes/recording/tune.hpp"
#include "scenes/tests/yard.hpp"

namespace topple::scenes::yard {
namespace {

using testing::HasSubstr;
using Expect = Expectation::Kind;

Recording busy_recording(Number number) {
  Recording recording{stack(3), number, 0, 70, every_command()};
  refresh(recording);
  return recording;
}

void play_until(Timeline& timeline, uint32_t step) {
  while (timeline.now() < step) timeline.step();
}

TEST(Recordings, ReadBackWholeAndPass) {
  for (const Number number : {Number::floating, Number::fixed}) {
    const Recording recording = busy_recording(number);
    const Recording read = recording_from_text(to_text(recording), "r");
    EXPECT_TRUE(read == recording);
    EXPECT_TRUE(check(read).passed());
    EXPECT_TRUE(check(read, {.threads = 2, .simd = Simd::off}).passed());
  }
}

TEST(Recordings, AreRefusedWithTheReason) {
  const std::string text = to_text(busy_recording(Number::floating));
  const auto cause = [&](const std::string& from, const std::string& to) {
    std::string changed = text;
    changed.replace(changed.find(from), from.size(), to);
    return refusal([&] { recording_from_text(changed, "r.topple"); });
  };
  EXPECT_THAT(cause("\"topple_recording\": 1", "\"topple_recording\": 2"), HasSubstr("newer"));
  EXPECT_THAT(cause("\"steps\": 70", "\"steps\": 71"), HasSubstr("expected 72 hashes"));
  EXPECT_THAT(cause("\"hashes\"", "\"hashs\""), HasSubstr("did you mean 'hashes'"));
  EXPECT_THAT(cause("\"hashes\": [\n    \"", "\"hashes\": [\"z"), HasSubstr("16 hex digits"));
  EXPECT_THAT(cause("\"step\":3,", "\"step\":1,"), HasSubstr("not in order"));
  EXPECT_THAT(refusal([&] { recording_from_text(text.substr(0, text.size() / 2), "r.topple"); }),
              HasSubstr("r.topple: line"));
  EXPECT_THAT(refusal([] { recording_from_text(R"({"topple": 1})", "r"); }), HasSubstr("a scene, not a recording"));
}

TEST(Checks, NameTheFirstStepAndTheBodyFurthestOff) {
  Scene scene{.world = {.gravity = {}}, .bodies = {{.name = "slow"}, {.name = "quick", .position = {0, 5}}}};
  scene.world.sleep = false;
  Recording recording{
      scene, Number::floating, 0, 100, {{41, SetVelocity{"slow", {1, 0}}}, {41, SetVelocity{"quick", {2, 0}}}}};
  refresh(recording);
  recording.scene.world.linear_damping = 0.01;
  const CheckResult result = check(recording);
  EXPECT_EQ(result.first_difference, 42U);
  ASSERT_EQ(result.offsets.size(), 2U);
  EXPECT_EQ(result.offsets[0].body, "quick");
  EXPECT_TRUE(check(recording, {CheckOptions::Mode::tolerance, 0.05}).passed());
  EXPECT_EQ(check(recording, {CheckOptions::Mode::tolerance, 0.004}).first_difference, 90U);
  EXPECT_TRUE(check(recording, {CheckOptions::Mode::expectations}).passed());
}

TEST(Checks, DoNotPassSamplesThatLeaveBodiesOut) {
  Recording recording = busy_recording(Number::floating);
  for (PoseSample& sample : recording.samples) sample.poses.clear();
  EXPECT_EQ(check(recording, {CheckOptions::Mode::tolerance, 1000}).first_difference, 0U);
}

TEST(Checks, JudgeAnotherRevisionByItsExpectationsOrElseItsPoses) {
  Recording recording{{.world = {.gravity = {}}, .bodies = {{.name = "puck", .velocity = {1, 0}}}}, {}, 0, 60};
  refresh(recording);
  std::string text = to_text(recording);
  const size_t note = text.find("\"physics\"");
  EXPECT_EQ(recording_from_text(text.erase(note, text.find('\n', note) - note), "r").physics, 1);

  recording.physics = physics_revision + 1;
  recording.hashes.assign(recording.hashes.size(), 0);
  EXPECT_TRUE(check(recording).passed());
  recording.samples.back().poses[0].position.x += 2 * revision_tolerance;
  EXPECT_EQ(check(recording).first_difference, 60U);
  recording.scene.expectations = {{Expect::max_drift, "", {}, 1.5}};
  EXPECT_TRUE(check(recording).passed());
  recording.scene.expectations[0].bound = 0.5;
  EXPECT_FALSE(check(recording).passed());
  refresh(recording);
  EXPECT_EQ(recording.physics, physics_revision);
}

TEST(Checks, HoldARunToEachKindOfExpectation) {
  const auto meets = [](const Expectation& expectation, const std::vector<TimedCommand>& commands) {
    Recording recording{stack(2), Number::floating, 0, 120, commands};
    recording.scene.expectations = {expectation};
    return check(recording, {CheckOptions::Mode::expectations}).passed();
  };
  const std::vector<TimedCommand> kick{{100, Impulse{"box1", {8, 8}}}};
  for (const Expectation& each : std::vector<Expectation>{{Expect::ends_in, "box1", {{-1, 1}, {1, 2}}},
                                                          {Expect::asleep},
                                                          {Expect::max_drift, "", {}, 0.1},
                                                          {Expect::max_energy, "", {}, 21}}) {
    EXPECT_TRUE(meets(each, {})) << describe(each);
    EXPECT_FALSE(meets(each, kick)) << describe(each);
  }
  const std::vector<TimedCommand> bury{{10, SetPosition{"box1", {5, 0}}}};
  EXPECT_FALSE(meets({Expect::max_overlap, "", {}, 0.05}, bury));
  EXPECT_TRUE(meets({Expect::max_overlap, "", {}, 0.05, 100}, bury));
  const Joint pin{.bodies = {"ground", "box1"}, .anchors = {Vec{0, 9}, Vec{0, 1.5}}};
  EXPECT_FALSE(meets({Expect::max_joint_error, "", {}, 0.05}, {{10, CreateJoint{pin}}}));
  EXPECT_FALSE(meets({Expect::asleep, "", {}, 0, 121}, {}));
  EXPECT_FALSE(meets({Expect::asleep, "box1"}, {{10, Destroy{"box1"}}}));
}

TEST(Timelines, ReachEveryStepWithinTheirBudget) {
  const size_t budget = 4 * Simulation::create(stack(8))->snapshot()->bytes();
  Timeline timeline(stack(3), {}, budget);
  std::vector<uint64_t> hashes;
  const auto commands = every_command();
  for (uint32_t step = 0; step < 600; ++step) {
    hashes.push_back(timeline.simulation().hash());
    if (step < commands.size()) timeline.apply(commands[step].command);
    if (step % 50 == 49) timeline.apply(Impulse{"box0", {0, 3}});
    timeline.step();
    ASSERT_LE(timeline.memory_bytes(), budget);
  }
  for (const uint32_t step : {599U, 598U, 0U, 17U, 30U, 29U, 300U, 299U, 49U, 599U}) {
    timeline.seek(step);
    EXPECT_EQ(timeline.simulation().hash(), hashes[step]) << step;
    EXPECT_EQ(timeline.end(), 600U);
  }
}

TEST(Timelines, KeepTheOldFutureAsAGhostAndLetGo) {
  Timeline timeline(stack(3), {});
  timeline.apply(Grab{"box2", {0, 2.5}});
  timeline.apply(DragTo{{0, 6}});
  play_until(timeline, 100);
  const uint64_t old_end = timeline.simulation().hash();
  timeline.seek(40);
  EXPECT_THROW(timeline.apply(Impulse{"nobody"}), InputError);
  EXPECT_EQ(timeline.end(), 100U);
  timeline.apply(SetWorld{"linear_damping", 0.1});
  EXPECT_EQ(timeline.end(), 40U);
  play_until(timeline, 100);
  ASSERT_NE(timeline.ghost(), nullptr);
  EXPECT_EQ(timeline.ghost()->hash(), old_end);
  EXPECT_LT(named(timeline.simulation(), "box2").position.y, 4);
  timeline.step();
  EXPECT_EQ(timeline.ghost(), nullptr);

  const Recording stretch = recording_from_text(to_text(timeline.record(35, 90)), "r");
  EXPECT_EQ(stretch.hashes.size(), 56U);
  EXPECT_TRUE(check(stretch).passed());
  Timeline reopened(stretch, {});
  EXPECT_EQ(reopened.now(), 35U);
  reopened.seek(90);
  EXPECT_EQ(reopened.simulation().hash(), stretch.hashes.back());
}

TEST(Comparisons, FindTheStepBodyAndFieldAndForgetOnRewind) {
  Timeline a(stack(2), {});
  Timeline b(stack(2), {});
  Comparison comparison;
  for (uint32_t step = 0; step < 20; ++step) {
    if (step == 12) b.apply(SetAngularVelocity{"box1", 1});
    comparison.observe(a.simulation(), b.simulation());
    a.step();
    b.step();
  }
  const Difference first = comparison.first_difference().value_or(Difference{});
  EXPECT_EQ(std::tie(first.step, first.body, first.field), std::tuple(12U, "box1", "angular_velocity"));
  EXPECT_GT(comparison.samples().back().distance, 0);
  a.seek(5);
  b.seek(5);
  comparison.observe(a.simulation(), b.simulation());
  EXPECT_FALSE(comparison.first_difference());
  EXPECT_EQ(comparison.samples().size(), 6U);
}

TEST(Tuning, PicksTheCheapestThatKeepsAStackStanding) {
  Scene scene = stack(12);
  scene.world.precise = false;
  scene.world.warm_start = false;
  scene.expectations = {{Expect::max_drift, "", {}, 0.1}};
  TuneOptions options{.steps = 90, .max_damping = 0};
  options.cost = [](const Scene& tried, const auto&, uint32_t) {
    const auto count = [&](const char* key) { return std::get<int>(world_key(key).get(tried.world)); };
    const double passes = count("substeps") * (1.0 + count("velocity_iterations")) + count("position_iterations");
    return (*tried.world.precise ? 10 * passes : passes) + tried.world.max_substeps / 1000.0;
  };
  const TuneResult result = tune(scene, options);
  ASSERT_GT(result.best, 0U);
  for (const Trial& trial : result.trials) EXPECT_EQ(trial.cost, options.cost({.world = trial.settings}, {}, 0));
  const auto baseline = std::ranges::find(result.trials, true, &Trial::baseline);
  ASSERT_NE(baseline, result.trials.end());
  EXPECT_EQ(baseline->settings, scene.world);
  EXPECT_TRUE(std::ranges::any_of(result.trials, [](const Trial& trial) { return *trial.settings.precise; }));
  for (size_t i = 0; i <= *result.best; ++i) {
    scene.world = result.trials[i].settings;
    EXPECT_EQ(check({scene, Number::floating, 0, 90}, {CheckOptions::Mode::expectations}).passed(), i == result.best);
  }
}

TEST(Tuning, UsesDampingOnlyWhereItMustAndCanBeCancelled) {
  Scene scene{.world = {.gravity = {}}, .bodies = {{.name = "puck", .velocity = {1, 0}}}};
  scene.expectations = {{Expect::max_drift, "", {}, 1.5}};
  for (const uint32_t steps : {60U, 120U}) {
    const TuneResult result = tune(scene, {.steps = steps});
    ASSERT_TRUE(result.best);
    EXPECT_EQ(result.trials[*result.best].settings.linear_damping, steps == 60 ? 0 : 0.5);
  }
  const TuneResult stopped =
      tune(scene, {.steps = 120, .progress = [](uint64_t done, uint64_t) { return done < 250; }});
  EXPECT_TRUE(stopped.cancelled);
  EXPECT_EQ(stopped.trials.size(), 1U);
}

TEST(Paths, KeepNamesAsText) {
  const Scene scene{.bodies = {{.name = "a,\"b\"", .position = {0.5, 2}}, {.name = "=1+1"}}};
  std::ostringstream csv;
  write_paths_rows(csv, *Simulation::create(scene));
  EXPECT_EQ(csv.str(), "0,\"a,\"\"b\"\"\",0.5,2,0,0,0,0,1\n0,\"'=1+1\",0,0,0,0,0,0,1\n");
}

}  // namespace
}  // namespace topple::scenes::yard
