// Recording, reviewing, importing, saving and recovering, without a window.
#include "bench.hpp"
#include "model/recovery.hpp"
#include "model/review.hpp"

namespace testbed {
namespace {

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

}  // namespace
}  // namespace testbed
