// Each finding names the right culprit, and its remedy helps.
#include <gmock/gmock.h>

#include "model/session.hpp"

namespace testbed {
namespace {

using Kind = Finding::Kind;

class Findings : public testing::Test {
protected:
  /// The finding of this kind that was listed last within so many steps.
  std::optional<Finding> watch(Kind kind, int steps) {
    std::optional<Finding> found;
    for (int i = 0; i < steps; ++i) {
      session.step_once();
      for (const Finding& finding : session.run().findings()) {
        if (finding.kind == kind) found = finding;
      }
    }
    return found;
  }
  void take_remedy(const Finding& finding) {
    scenes::WorldSettings settings = session.simulation().settings();
    scenes::world_key(finding.remedy.value().key).set(settings, finding.remedy->value);
    session.set_world(settings);
    session.restart();
  }
  void add(const scenes::Body& body) {
    session.edit("body", [&](Scene& scene) { scene.bodies.push_back(body); });
  }

  Session session{{}};
};

TEST_F(Findings, NameTheJointThatStretches) {
  session.open({"loaded_bridge", {}, {"precise=off"}});
  const std::optional<Finding> found = watch(Kind::joint_error, 120);
  ASSERT_TRUE(found);
  EXPECT_NE(session.simulation().find_joint(found->joint), no_slot);
  take_remedy(*found);
  watch(Kind::joint_error, 300);
  EXPECT_FALSE(watch(Kind::joint_error, 30));
}

TEST_F(Findings, GiveTheErrorOfThePresentStep) {
  session.open({"loaded_bridge", {}, {"precise=off"}});
  const std::optional<Finding> found = watch(Kind::joint_error, 47);
  ASSERT_TRUE(found);
  EXPECT_THAT(found->text, testing::EndsWith(with_unit(session.simulation().health().joint_error, "m")));
}

TEST_F(Findings, OfferAHigherCapToAnIslandThatHasReachedIt) {
  session.open({"loaded_bridge", {}, {"max_substeps=8"}});
  const std::optional<Finding> found = watch(Kind::joint_error, 60);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->remedy.value().key, "max_substeps");
  const IslandEffort& island = session.run().efforts(false).at(0);
  EXPECT_EQ(island.bodies, 21);
  const scenes::WorldSettings& settings = session.simulation().settings();
  EXPECT_THAT(effort_text(island.substeps, island.reason, settings), testing::StartsWith("8 sub-steps for "));
  EXPECT_EQ(effort_text(8, topple::EffortReason::none, settings), "8 sub-steps, no longer needed");
}

TEST_F(Findings, NameTheBodyAtTheSpeedCapAndTheKey) {
  add({.name = "rocket", .position = {0, 5}, .velocity = {0, 600}});
  const std::optional<Finding> found = watch(Kind::speed_cap, 2);
  ASSERT_TRUE(found);
  EXPECT_THAT(found->text, testing::AllOf(testing::HasSubstr("rocket"), testing::HasSubstr("max_speed")));
  take_remedy(*found);
  EXPECT_FALSE(watch(Kind::speed_cap, 2));
}

TEST_F(Findings, OfferAUnitToASceneThatIsDrawnInPixels) {
  add({.name = "crate", .position = {0, 50}, .velocity = {0, 900}, .shapes = {{.radius = 15}}});
  const std::optional<Finding> found = watch(Kind::speed_cap, 2);
  ASSERT_TRUE(found);
  EXPECT_THAT(found->text, testing::HasSubstr("units_per_metre"));
  session.end_gesture();
  take_remedy(*found);
  EXPECT_FALSE(session.editing());
  EXPECT_EQ(session.document().scene().world.units_per_metre, 32);
  EXPECT_FALSE(watch(Kind::speed_cap, 2));
  session.undo(-1);
  EXPECT_EQ(session.metre(), 1);
}

TEST_F(Findings, NameABounceUnderTheThreshold) {
  add({.name = "ball", .position = {0, 0.54}, .shapes = {{.radius = 0.5, .restitution = 0.9}}});
  const std::optional<Finding> found = watch(Kind::lost_bounce, 12);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->body, "ball");
  take_remedy(*found);
  EXPECT_FALSE(watch(Kind::lost_bounce, 12));
}

TEST_F(Findings, NameTheBodyThatKeepsAnIslandAwakeAndNothingInASoundScene) {
  session.open({"pyramid", {.parameters = {{"rows", 4}}}});
  watch(Kind::kept_awake, 100);
  EXPECT_THAT(session.run().findings(), testing::IsEmpty());
  session.edit("insomnia", [](Scene& scene) { scene.bodies[3].can_sleep = false; });
  const std::optional<Finding> found = watch(Kind::kept_awake, 300);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->body, session.document().scene().bodies[3].name);
}

}  // namespace
}  // namespace testbed
