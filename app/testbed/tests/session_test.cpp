// Playing, rewinding, comparing, editing and saving, without a window.
#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "model/exports.hpp"
#include "model/notices.hpp"
#include "model/recovery.hpp"
#include "model/review.hpp"
#include "model/tuner.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace testbed {
namespace {

class Bench : public testing::Test {
protected:
  void SetUp() override {
    std::filesystem::create_directories(folder);
    session.open({"pyramid", {.parameters = {{"rows", 3}}}});
    top = session.document().scene().bodies.back().name;
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void steps(int count) {
    for (int i = 0; i < count; ++i) session.step_once();
  }
  void catch_up() {
    while (session.run().catching_up()) session.advance(0);
  }
  void set(const char* assignment) {
    scenes::WorldSettings settings = session.simulation().settings();
    scenes::apply_setting(settings, assignment);
    session.set_world(settings);
  }
  void add_ball() {
    session.end_gesture();
    session.edit("ball", [](Scene& scene) {
      add_body(scene, {.name = "ball", .position = {0, 9}, .shapes = {{.radius = 1}}});
    });
  }
  void tune_friction(double friction) {
    const scenes::Body before = session.present_body(session.simulation().find_body(top));
    scenes::Body after = before;
    after.shapes[0].friction = friction;
    session.change_body(before, after);
  }
  double friction() const { return session.present_body(session.simulation().find_body(top)).shapes[0].friction; }
  void reopen_as_recording() {
    const auto always = [](uint64_t, uint64_t) { return true; };
    save_excerpt(folder / "a.topple", session.run().excerpt(0, session.run().end()), always);
    session.open({utf8(folder / "a.topple")});
  }
  uint64_t hash() const { return session.simulation().hash(); }

  Path folder = std::filesystem::temp_directory_path() / printed("topple-session-%08x", std::random_device()());
  Session session{{}};
  std::string top;
};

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

TEST_F(Bench, ARecordingHoldsWhatWasSeenAndOutlivesARestart) {
  steps(5);
  session.start_recording();
  session.command(scenes::Impulse{top, {4, 2}});
  steps(20);
  const uint64_t seen = hash();
  session.restart();
  const auto excerpt = session.take_recording();
  ASSERT_TRUE(excerpt);
  EXPECT_FALSE(save_excerpt(folder / "a.topple", *excerpt, [](uint64_t done, uint64_t) { return done < 9; }));
  EXPECT_FALSE(std::filesystem::exists(folder / "a.topple"));
  ASSERT_TRUE(save_excerpt(folder / "a.topple", *excerpt, [](uint64_t, uint64_t) { return true; }));
  EXPECT_EQ(scenes::load_recording(folder / "a.topple").hashes.back(), seen);

  session.open({utf8(folder / "a.topple")});
  EXPECT_EQ(session.run().now(), 5);
  steps(20);
  EXPECT_EQ(hash(), seen);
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

TEST_F(Bench, ARecordingThatIsSavedAsASceneIsNoLongerReviewed) {
  steps(10);
  reopen_as_recording();
  session.command(scenes::Impulse{top, {4, 2}});
  session.undo(-1);
  EXPECT_NE(session.replay(), nullptr);
  session.set_editing(true);
  session.save(folder / "scene.json");
  session.set_editing(false);
  EXPECT_EQ(session.replay(), nullptr);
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

TEST_F(Bench, TickingALayerIsAnEditThatLeavesTheListInOrder) {
  const auto layer = [](const std::string& name, const std::string& tiles) {
    return "<layer name='" + name + "' width='3' height='1'><data encoding='csv'>" + tiles + "</data></layer>";
  };
  scenes::save_file(folder / "a.tmx",
                    "<map orientation='orthogonal' width='3' height='1' tilewidth='8' tileheight='8'>"
                    "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'/>" +
                        layer("background", "1,1,1") + layer("coins", "0,1,0") + layer("collision", "1,0,0") +
                        "</map>");
  const auto listed = [&] {
    std::string words;
    for (const scenes::LevelLayer& each : session.document().layers())
      words += (each.solid > 0 ? "+" : "-") + each.name;
    return words;
  };
  session.open({utf8(folder / "a.tmx")});
  add_ball();
  session.end_gesture();
  Origin origin = session.document().origin();
  origin.options.layer_overrides["background"] = true;
  ASSERT_TRUE(session.import_again(origin));
  EXPECT_EQ(listed(), "+collision+background-coins");
  EXPECT_THAT(session.document().notes(),
              testing::Contains(testing::StartsWith("Guessed what is solid: 1 tile of 'collision';")));
  EXPECT_EQ(session.document().scene().bodies.size(), 3);

  session.undo(-1);
  EXPECT_EQ(listed(), "+collision-background-coins");
  EXPECT_TRUE(session.document().origin().options.layer_overrides.empty());
  EXPECT_NE(session.simulation().find_body("ball1"), no_slot);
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

TEST_F(Bench, AnEditedRecordingIsReviewedAgainstItsFile) {
  steps(10);
  session.command(scenes::Impulse{top, {4, 2}});
  steps(50);
  ASSERT_TRUE(save_excerpt(folder / "a.topple", session.run().excerpt(0, 60), [](uint64_t, uint64_t) { return true; }));
  session.open({utf8(folder / "a.topple")});
  Review review;
  const auto reviewed = [&] {
    if (!review.tend(session)) review.job()->wait();
    review.tend(session);
    return *review.result();
  };
  EXPECT_TRUE(reviewed().passed());
  EXPECT_EQ(review.sample_near(0), nullptr);

  session.edit("weight", [](Scene& scene) { scene.bodies.back().shapes[0].density = 4; });
  session.set_paused(false);
  const scenes::CheckResult result = reviewed();
  ASSERT_FALSE(result.passed());
  EXPECT_EQ(result.last_offsets.at(0).body, top);
  EXPECT_THAT(review.differences(), testing::ElementsAre("body " + top + ": density is 4, not the default"));
  EXPECT_EQ(review.sample_near(50)->step, 60);

  session.end_gesture();
  session.edit("flood", [](Scene& scene) {
    scene.bodies.back().shapes[0].density = 1;
    scene.fluids.push_back({{{-9, 0}, {9, 9}}, 2});
  });
  session.set_paused(false);
  EXPECT_FALSE(reviewed().passed());
  EXPECT_THAT(review.differences(), testing::ElementsAre("the water is changed"));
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

TEST_F(Bench, AFailedSaveKeepsTheEditsAndAnImportIsNeverOverwritten) {
  add_ball();
  EXPECT_THROW(session.save(folder / "missing" / "a.json"), InputError);
  EXPECT_TRUE(session.document().edited());
  session.save(folder / "é %s.json");
  EXPECT_TRUE(session.document().can_save_in_place());
  scenes::save_file(folder / "rube.json", R"({"gravity": {"x": 0, "y": -10}, "body": [{"type": 2, "name": "a"}]})");
  session.open({utf8(folder / "rube.json")});
  EXPECT_FALSE(session.document().can_save_in_place());
}

TEST_F(Bench, OnlyADeadTestbedsEditsAreOfferedBack) {
  add_ball();
  auto first = std::make_unique<Recovery>(folder);
  first->keep(session.document());
  const Recovery second(folder);
  EXPECT_FALSE(second.find_leftover());
  first.reset();
  const auto leftover = second.find_leftover();
  ASSERT_TRUE(leftover);
  EXPECT_EQ(leftover->origin, "pyramid");
  EXPECT_EQ(leftover->read(), session.document().scene());
}

TEST(Edits, LeaveEveryGallerySceneWhole) {
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group == "stress") continue;
    SCOPED_TRACE(entry.name);
    Scene scene = scenes::build_scene(entry.name);
    Names odd;
    for (size_t i = 1; i < std::min<size_t>(scene.bodies.size(), 12); i += 2) odd.insert(scene.bodies[i].name);
    const size_t count = scene.bodies.size();
    rename_body(scene, std::string(scene.bodies[0].name), "renamed");
    move_bodies(scene, duplicate_bodies(scene, odd, {0, 5}), {.angle = 1});
    remove_objects(scene, odd, {});
    EXPECT_EQ(scene.bodies.size(), count);
    // The reader refuses a name that leads nowhere.
    EXPECT_NO_THROW(scenes::scene_from_json(scenes::to_json(scene), entry.name));
  }
}

TEST(Edits, KeysAndLabelsGoAlongWithAMergeAndAMirroring) {
  Scene scene{.bodies = {{.name = "hull"}, {.name = "jet", .position = {2, 0}, .angle = 90 * degree}}};
  scene.controls = {{.key = scenes::Key::up, .body = "jet", .force = {5, 0}}};
  scene.labels = {{"jet", {0, 1}, "jet"}};
  scene.follow = "jet";
  Scene scripted = scene;
  scripted.script = {{5, scenes::Destroy{"jet"}}};
  EXPECT_THROW(merge_bodies(scripted, {"hull", "jet"}), InputError);

  merge_bodies(scene, {"hull", "jet"});
  EXPECT_EQ(scene.controls.at(0).body, "hull");
  EXPECT_EQ(scene.controls[0].force, (scenes::Vec{0, 5}));
  EXPECT_EQ(scene.follow, "hull");
  move_bodies(scene, {"hull"}, {.stretch = {-1, 1}});
  EXPECT_EQ(scene.labels.at(0), (scenes::Label{"jet", {-2, 1}, "hull"}));
}

TEST(Edits, AMirroredCarDrivesAsItsMirrorImage) {
  const auto drive = [](const Scene& scene, scenes::Key key) {
    const auto simulation = Simulation::create(scene);
    simulation->apply(scenes::SetKeys{scenes::key_bit(key)});
    while (simulation->steps() < 100) simulation->step();
    return simulation->body(simulation->find_body("car"));
  };
  const Names parts{"car", "rear_wheel", "front_wheel"};
  Scene scene = blank_scene();
  ASSERT_EQ(paste(scene, copy_of(scenes::build_scene("car"), parts), {0, 0}), parts);
  const scenes::BodyView plain = drive(scene, scenes::Key::right);
  move_bodies(scene, parts, {.stretch = {-1, 1}});
  const scenes::BodyView mirrored = drive(scene, scenes::Key::left);
  EXPECT_GT(plain.position.x, 3);
  EXPECT_NEAR(mirrored.position.x, -plain.position.x, 0.05);
  EXPECT_NEAR(mirrored.angle, -plain.angle, 0.01);
}

}  // namespace
}  // namespace testbed
