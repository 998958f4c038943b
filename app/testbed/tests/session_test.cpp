// Playing, rewinding, tuning, undoing and comparing, without a window.
#include "bench.hpp"
#include "model/notices.hpp"
#include "model/tuner.hpp"

namespace testbed {
namespace {

TEST_F(Bench, FramesOfAnyLengthMakeFixedStepsAndBlendBetweenThem) {
  add_ball();
  session.set_paused(false);
  const Slot ball = session.simulation().find_body("ball1");
  session.advance(0);
  double last = session.run().figure().placement(ball).position.y;
  for (int frame = 0; frame < 50; ++frame) {
    session.advance(1.0 / 250);
    const double height = session.run().figure().placement(ball).position.y;
    EXPECT_LT(height, last) << "frame " << frame;
    last = height;
  }
  EXPECT_NEAR(session.run().now(), 1 + 12, 1);
  session.speed = 0.25;
  for (int frame = 0; frame < 100; ++frame) session.advance(1.0 / 250);
  EXPECT_NEAR(session.run().now(), 1 + 12 + 6, 1);
}

TEST_F(Bench, RewindingReplaysUntilSomethingIsChanged) {
  steps(10);
  session.command(scenes::Impulse{top, {4, 2}});
  steps(40);
  const uint64_t first = hash();
  session.seek(5);
  steps(45);
  EXPECT_EQ(hash(), first);
  EXPECT_EQ(session.run().ghost(), nullptr);

  const Slot slot = session.simulation().find_body(top);
  const scenes::Vec flown_to = session.simulation().body(slot).position;
  session.seek(5);
  set("substeps=2");
  steps(45);
  EXPECT_NE(hash(), first);
  ASSERT_NE(session.run().ghost(), nullptr);
  EXPECT_EQ(session.run().ghost()->bodies()[slot].position, flown_to);
}

TEST_F(Bench, RestartKeepsTheSettingsThatWereChosenWithoutCallingThemEdits) {
  set("substeps=7");
  steps(3);
  set("gravity=0,-3");
  session.restart();
  EXPECT_EQ(session.simulation().settings().substeps, 7);
  EXPECT_EQ(session.simulation().settings().gravity.y, -3);
  EXPECT_FALSE(session.document().edited());
  session.save(folder / "tuned.json");
  session.open({utf8(folder / "tuned.json")});
  EXPECT_EQ(session.document().scene().world.substeps, 7);
}

TEST_F(Bench, OtherParametersKeepTheSettingsThatWereChosen) {
  set("substeps=7");
  session.reopen({"pyramid", {.parameters = {{"rows", 2}}}});
  EXPECT_EQ(session.document().scene().bodies.size(), 4);
  EXPECT_EQ(session.simulation().settings().substeps, 7);
}

TEST_F(Bench, ARunThatIsKeptAsAScriptRunsTheSameAgain) {
  steps(10);
  set("gravity=3,4");
  tune_friction(0.1);
  steps(20);
  const uint64_t seen = hash();
  session.keep_as_script();
  EXPECT_FALSE(session.has_tuned_values());
  steps(30);
  EXPECT_EQ(hash(), seen);
}

TEST_F(Bench, AVariantGetsTheSameInputAndPartsWhereItsSettingFirstMatters) {
  steps(10);
  session.command(scenes::SetVelocity{top, {0, 8}});
  steps(20);
  const uint64_t alone = hash();
  session.run().compare({.settings = {{"hit_threshold", 3.0}}});
  catch_up();
  EXPECT_EQ(hash(), alone);
  session.seek(15);
  session.command(scenes::Impulse{top, {1, 0}});
  steps(20);
  EXPECT_EQ(session.run().second()->timeline.simulation().hash(), hash());
  EXPECT_FALSE(session.run().second()->comparison.first_difference());

  session.run().compare({.settings = {{"max_speed", 5.0}}});
  catch_up();
  const auto first = session.run().second()->comparison.first_difference();
  ASSERT_TRUE(first);
  EXPECT_EQ(first->step, 11);
  EXPECT_EQ(first->body, top);
  set("max_speed=100");
  EXPECT_EQ(session.run().second()->timeline.simulation().settings().max_speed, 5);
}

TEST_F(Bench, UndoReturnsToTheSavedSceneAndARefusedEditChangesNothing) {
  const Scene original = session.document().scene();
  add_ball();
  add_ball();
  const Scene edited = session.document().scene();
  const auto bow_tie = [](Scene& scene) {
    add_body(scene, {.shapes = {{.type = scenes::ShapeKind::polygon, .points = {{0, 0}, {2, 2}, {2, 0}, {0, 1}}}}});
  };
  EXPECT_THROW(session.edit("outline", bow_tie), InputError);
  EXPECT_EQ(session.document().scene(), edited);
  session.undo(-1);
  session.undo(-1);
  EXPECT_EQ(session.document().scene(), original);
  EXPECT_FALSE(session.document().edited());
  EXPECT_EQ(session.simulation().find_body("ball1"), no_slot);
  session.undo(1);
  EXPECT_TRUE(session.document().edited());
  EXPECT_NE(session.simulation().find_body("ball1"), no_slot);
}

TEST_F(Bench, TheInspectorsChangesReachTheRunningWorldAsCommands) {
  steps(2);
  const Slot slot = session.simulation().find_body(top);
  const double mass = session.simulation().mass(slot).mass;
  const scenes::Body before = session.present_body(slot);
  scenes::Body after = before;
  after.position = {5, 5};
  after.gravity_scale = 0;
  after.velocity = {};
  after.shapes[0].density *= 2;
  after.shapes[0].size.x *= 3;
  session.change_body(before, after);
  steps(10);
  EXPECT_NEAR(session.simulation().body(slot).position.y, 5, 1e-3);
  EXPECT_NEAR(session.simulation().mass(slot).mass, 6 * mass, 1e-3);
  EXPECT_FALSE(session.document().edited());
}

TEST_F(Bench, UndoInARunTakesBackTheLastChangeAndNotAnOlderEdit) {
  add_ball();
  steps(10);
  const uint64_t untouched = hash();
  session.end_gesture();
  set("gravity=0,-3");
  steps(5);
  set("gravity=0,-2");
  session.end_gesture();
  steps(5);
  session.command(scenes::Impulse{top, {4, 2}});
  steps(5);
  const uint64_t pushed = hash();

  session.undo(-1);
  EXPECT_EQ(session.run().now(), 20);
  EXPECT_EQ(session.undo_label(-1), "change of gravity");
  session.undo(-1);
  EXPECT_EQ(hash(), untouched);
  EXPECT_EQ(session.simulation().settings().gravity.y, -10);
  EXPECT_NE(session.simulation().find_body("ball1"), no_slot);
  EXPECT_EQ(session.undo_label(-1), "ball");
  for (int i = 0; i < 2; ++i) {
    session.undo(1);
    catch_up();
  }
  EXPECT_EQ(hash(), pushed);
}

TEST_F(Bench, ARunOutlivesAStrayEditOrRestart) {
  session.command(scenes::Impulse{top, {4, 2}});
  steps(30);
  const uint64_t seen = hash();
  session.set_editing(true);
  EXPECT_EQ(session.resumable_step(), 30U);
  session.set_editing(false);
  EXPECT_EQ(hash(), seen);

  add_ball();
  EXPECT_FALSE(session.resumable_step());
  session.undo(-1);
  session.undo(-1);
  EXPECT_EQ(hash(), seen);
  EXPECT_FALSE(session.editing());
  session.restart();
  session.undo(-1);
  EXPECT_EQ(hash(), seen);
}

TEST_F(Bench, TunedValuesAreKeptWithoutThePoseOfTheMoment) {
  session.command(scenes::Impulse{top, {4, 2}});
  steps(30);
  EXPECT_FALSE(session.has_tuned_values());
  scenes::Body expected = session.document().scene().bodies.back();
  const scenes::Body before = session.present_body(session.simulation().find_body(top));
  scenes::Body after = before;
  after.shapes[0].friction = expected.shapes[0].friction = 0.1;
  after.linear_damping = expected.linear_damping = 2;
  session.change_body(before, after);
  set("substeps=3");
  EXPECT_TRUE(session.has_tuned_values());
  session.end_gesture();
  session.keep_tuned_values();
  EXPECT_EQ(session.document().scene().bodies.back(), expected);
  EXPECT_EQ(session.document().scene().world.substeps, 3);
  EXPECT_EQ(session.run().now(), 30);
  EXPECT_FALSE(session.has_tuned_values());
  session.undo(-1);
  EXPECT_FALSE(session.document().edited());
  EXPECT_TRUE(session.has_tuned_values());
}

TEST_F(Bench, ATunedBodyOutlivesARestartAnEditAndASave) {
  tune_friction(0.1);
  session.restart();
  EXPECT_EQ(friction(), 0.1);
  tune_friction(0.2);
  add_ball();
  EXPECT_EQ(friction(), 0.2);
  session.undo(-1);
  session.undo(-1);
  EXPECT_FALSE(session.editing());
  tune_friction(0.3);
  session.save(folder / "tuned.json");
  session.open({utf8(folder / "tuned.json")});
  EXPECT_EQ(friction(), 0.3);
}

TEST_F(Bench, ASettingThatIsPutBackIsNotTuned) {
  set("precise=off");
  EXPECT_TRUE(session.has_tuned_values());
  set("precise=on");
  EXPECT_FALSE(session.has_tuned_values());
}

TEST_F(Bench, UndoingAChangeInThePastBringsTheOldFutureBack) {
  steps(20);
  session.command(scenes::Impulse{top, {4, 2}});
  steps(20);
  const uint64_t old_future = hash();
  for (const scenes::Command& change :
       {scenes::Command(scenes::Impulse{top, {-4, 2}}), scenes::Command(scenes::Release{})}) {
    session.seek(5);
    session.command(change);
    steps(10);
    const uint64_t new_future = hash();
    session.undo(-1);
    session.undo(1);
    catch_up();
    EXPECT_EQ(hash(), new_future);
    session.undo(-1);
    EXPECT_EQ(session.run().now(), 5);
    session.seek(40);
    EXPECT_EQ(hash(), old_future);
  }
  session.undo(-1);
  EXPECT_EQ(session.run().end(), 20);
}

TEST_F(Bench, ANewFutureInTheMiddleOfADragKeepsTheValueOfThatStep) {
  for (const char* value : {"substeps=8", "substeps=12", "substeps=20"}) {
    set(value);
    steps(4);
  }
  session.seek(6);
  session.command(scenes::Release{});
  EXPECT_EQ(session.starting_settings().substeps, 12);
}

TEST_F(Bench, ARunThatWasChangedOutlivesThoseThatWereNot) {
  session.command(scenes::Impulse{top, {4, 2}});
  steps(30);
  const uint64_t seen = hash();
  for (int i = 0; i < 2; ++i) {
    session.restart();
    steps(5);
  }
  session.set_editing(true);
  EXPECT_EQ(session.resumable_step(), 5U);
  session.undo(-1);
  EXPECT_EQ(hash(), seen);
}

TEST_F(Bench, AdoptingAVariantGivesTheRunThatWasShown) {
  session.edit("script", [&](Scene& scene) {
    scene.script = {{10, scenes::SetWorld{"gravity", scenes::Vec{2, -10}}}};
    scene.expectations = {{.kind = scenes::Expectation::Kind::max_overlap, .bound = 0.1, .step = 15}};
  });
  steps(20);
  session.command(scenes::Impulse{top, {4, 2}});
  steps(20);
  reopen_as_recording();
  steps(40);
  session.run().compare({.settings = {{"hertz", 120.0}}});
  catch_up();
  const uint64_t shown = session.run().second()->timeline.simulation().hash();

  session.adopt_variant();
  EXPECT_EQ(session.document().scene().world.gravity, (scenes::Vec{0, -10}));
  EXPECT_EQ(session.document().scene().expectations[0].step, 30U);
  steps(80);
  EXPECT_EQ(hash(), shown);
  const scenes::CheckResult result = scenes::check(*session.replay(), {});
  EXPECT_TRUE(result.first_difference && result.expectations_met());
}

TEST_F(Bench, ASearchGetsTheUsersSettingsOnceAndAllOtherInput) {
  steps(5);
  set("gravity=0,-3");
  session.command(scenes::Impulse{top, {4, 2}});
  EXPECT_EQ(session.starting_settings().gravity.y, -3);
  ASSERT_EQ(session.input().size(), 1);
  EXPECT_TRUE(std::holds_alternative<scenes::Impulse>(session.input()[0].command));
}

TEST_F(Bench, AResultIsOutOfDateOnceWhatItWasMadeOnHasChanged) {
  const Basis search(session, scenes::tuned_keys);
  const Basis measurement(session);
  steps(5);
  session.restart();
  EXPECT_TRUE(measurement.fits(session));
  set("substeps=2");
  EXPECT_TRUE(search.fits(session));
  EXPECT_FALSE(measurement.fits(session));
  session.end_gesture();
  tune_friction(0.1);
  EXPECT_FALSE(search.fits(session));
  session.undo(-1);
  EXPECT_TRUE(search.fits(session));
  add_ball();
  EXPECT_FALSE(search.fits(session));
}

TEST_F(Bench, HidingAndLockingFollowABodyAndGoWithIt) {
  add_ball();
  session.hidden = session.locked = {"ball1"};
  session.rename_body("ball1", "ball2");
  EXPECT_EQ(session.locked, Names{"ball2"});
  session.selection = {.bodies = {"ball2"}};
  session.remove_selection();
  EXPECT_TRUE(session.hidden.empty() && session.locked.empty());
}

TEST_F(Bench, AVariantOfAnotherRateKeepsTime) {
  session.edit("puck", [](Scene& scene) {
    scene = {.world = {.gravity = {}}, .bodies = {{.name = "puck", .can_sleep = false}}};
    scene.script = {{12, scenes::SetVelocity{"puck", {2, 0}}}};
  });
  steps(24);
  session.command(scenes::SetVelocity{"puck", {-1, 0}});
  steps(36);
  for (const double hertz : {20.0, 50.0, 240.0}) {
    session.run().compare({.settings = {{"hertz", hertz}}});
    catch_up();
    const Run::Second& second = *session.run().second();
    EXPECT_EQ(second.timeline.now(), hertz);
    EXPECT_LT(second.comparison.samples().back().distance, 1e-4) << hertz;
    session.seek(30);
    EXPECT_EQ(second.timeline.now(), hertz / 2);
    steps(30);
  }
}

TEST(Notices, AllExpireAndWorseOnesLater) {
  Notices notices;
  notices.post(Notice::Level::news, "Saved");
  notices.post(Notice::Level::error, "Not saved");
  const Clock::time_point posted = notices.shown().back().posted;
  notices.expire(posted + std::chrono::seconds(10));
  EXPECT_EQ(notices.shown().size(), 1);
  notices.expire(posted + std::chrono::seconds(30));
  EXPECT_TRUE(notices.shown().empty());
}

}  // namespace
}  // namespace testbed
