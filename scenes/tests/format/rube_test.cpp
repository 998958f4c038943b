#include "scenes/tests/format/support.hpp"

namespace topple::scenes {
namespace {

class Rube : public ::testing::Test {
protected:
  Scene open(const std::string& bytes) { return scene_from_bytes(bytes, "world.json", {}, notes); }
  std::string complaint(const std::string& from, const std::string& to) {
    return refusal([&] { open(replaced(text, from, to)); });
  }

  Notes notes;
  const std::string text = source_file("scenes/fuzz/seeds/import/joints.json");
  const Scene scene = open(text);
};

TEST_F(Rube, ReadsTheWorldAndItsBodies) {
  EXPECT_EQ(scene.world, WorldSettings{.hertz = 120});
  ASSERT_EQ(scene.bodies.size(), 3U);
  const std::vector<Shape>& ground = scene.bodies[0].shapes;
  EXPECT_EQ(ground[0],
            (Shape{.type = ShapeKind::segment, .points = {{-20, 0}, {20, 0}}, .density = 0, .friction = 0.5}));
  EXPECT_TRUE(ground[1].loop && ground[1].points.size() == 3 && ground[2].loop);
  EXPECT_EQ(ground[3].type, ShapeKind::segment);
  EXPECT_EQ(scene.bodies[1].mass, (Mass{2, {0.5, 0}, 1}));
  EXPECT_EQ(scene.bodies[1].shapes[0].group, -2);
  EXPECT_EQ(scene.bodies[1].shapes[0].mask, 5U);
  EXPECT_EQ(scene.bodies[2].name, "box_2");
  EXPECT_FALSE(scene.bodies[2].awake);
  EXPECT_EQ(scene.bodies[2].shapes[0].radius, 0.5);
}

TEST_F(Rube, PutsJointsIntoWorldCoordinates) {
  const std::vector<Joint>& joints = scene.joints;
  ASSERT_EQ(joints.size(), 11U);
  EXPECT_THAT(joints[0].anchors[1], IsAt(1, 5));
  EXPECT_NEAR(joints[0].start_angle, 1.0707963, 1e-6);
  EXPECT_THAT(joints[1].axis, IsAt(0, 1));
  EXPECT_EQ(joints[1].limit, (JointLimit{-1, 2}));
  EXPECT_EQ(joints[2].spring, (JointSpring{4, 0.5}));
  EXPECT_EQ(joints[3].limit, (JointLimit{0, 6}));
  EXPECT_FALSE(joints[5].spring);
  EXPECT_EQ(joints[7].target, (Vec{5, 6}));
  EXPECT_EQ(joints[8].ratio, 2);
  EXPECT_EQ(joints[9].anchors[1], (Vec{5, 4}));
  EXPECT_EQ(joints[10].joints, (std::array<std::string, 2>{"drive", "joint1"}));
  EXPECT_NO_THROW(Simulation::create(scene)->step());
}

TEST_F(Rube, HexAndDecimalGiveOneScene) { EXPECT_EQ(open(replaced(text, "1.5707963", "\"3FC90FDA\"")), scene); }

TEST_F(Rube, ListsWhatItLeftOutGuessedOrCannotHoldInFixedPoint) {
  for (const char* part : {"images: 'sky'", "'score' of 'box'", "no size: 'box_2'", "velocityIterations",
                           "idle motors: 'drive'", "32767 kg: 'box_2'", "no limit: 'joint1'"}) {
    EXPECT_THAT(notes, Contains(HasSubstr(part)));
  }
}

TEST_F(Rube, SaysWhereAJointWillActOtherwiseThanInBox2d) {
  EXPECT_THAT(notes, AllOf(Contains(HasSubstr("rigid in Box2D: 'joint8'")), Not(Contains(HasSubstr("Soft welds")))));
  open(replaced(text, R"("weld")", R"("weld", "frequency": 5)"));
  EXPECT_THAT(notes, Contains(HasSubstr("Soft welds are stiffer here")));
}

TEST_F(Rube, ListsAMisspeltKeyWithTheNearestRightOne) {
  EXPECT_THAT(notes, Not(Contains(HasSubstr("unknown keys"))));
  open(replaced(text, "\"density\"", "\"densty\""));
  EXPECT_THAT(notes, Contains("Skipped unknown keys: 'densty' (did you mean 'density'?)"));
}

TEST_F(Rube, AVehicleIsFollowedAndGetsNoMoreTorqueThanKeepsItLevel) {
  EXPECT_EQ(scene.follow, "");
  EXPECT_EQ(scene.controls.at(0).motor.max_force, 20);
  const Scene bike = open(R"({"gravity": {"x": 0, "y": -10}, "body": [
    {"name": "wheel", "type": 2, "massData-mass": 1, "angle": 20000, "fixture": [
      {"polygon": {"vertices": {"x": [0.3, 0.4, 0.3], "y": [0, 0, 0.1]}}}, {"circle": {"radius": 0.3}}]},
    {"name": "frame", "type": 2, "massData-mass": 3, "position": {"x": 1, "y": 0}}],
    "joint": [{"type": "revolute", "name": "drive", "bodyA": 1, "bodyB": 0, "maxMotorTorque": 50}]})");
  EXPECT_EQ(bike.follow, "frame");
  EXPECT_EQ(bike.view, (Region{{-15, -9}, {17, 9}}));
  EXPECT_EQ(bike.controls.at(0).motor.max_force, 10);
  EXPECT_THAT(notes, Contains(HasSubstr("would flip the vehicle: 'drive' 10 N m")));
  EXPECT_NO_THROW(Simulation::create(bike));
}

TEST_F(Rube, ASpringOfNoLengthPullsItsAnchorsTogether) {
  const Scene imported = open(R"({"gravity": 0, "body": [{"name": "post"}, {"name": "it", "type": 2, "awake": true,
    "position": {"x": 2, "y": 0}, "fixture": [{"density": 1, "circle": {"radius": 0.2}}]}],
    "joint": [{"type": "distance", "bodyA": 0, "bodyB": 1, "length": 0, "frequency": 2, "dampingRatio": 1}]})");
  Scene saved = scene_from_json(to_json(imported), "saved.json");
  ASSERT_EQ(saved.joints.at(0).rest, 0);
  const auto distance_left = [&](Number number) {
    const auto simulation = Simulation::create(saved, {.number = number});
    run_steps(*simulation, 120);
    return std::hypot(place_of(*simulation, "it").x, place_of(*simulation, "it").y);
  };
  for (const Number number : {Number::floating, Number::fixed}) EXPECT_LT(distance_left(number), 0.01);
  // Only a length that is left out means the anchors' distance.
  saved.joints[0].rest.reset();
  EXPECT_NEAR(distance_left(Number::floating), 2, 0.01);
}

TEST_F(Rube, NamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(complaint("\"bodyB\": 1", "\"bodyB\": 7"),
            "world.json: line 17, joint[0].bodyB: there is no body 7; the file has 3");
  EXPECT_THAT(complaint("C1200000", "C12"), HasSubstr("gravity.y: expected a number or 8 hex digits"));
  EXPECT_THAT(complaint("C1200000", "7FC00000"), HasSubstr("not finite"));
  EXPECT_THAT(complaint("[50, 60, 55]", "[50]"), HasSubstr("'x' has 1 item but 'y' has 3"));
  EXPECT_THAT(complaint("\"weld\"", "\"weldd\""), HasSubstr("did you mean 'weld'?"));
  EXPECT_THAT(complaint("\"joint2\": 1", "\"joint2\": 2"), HasSubstr("needs revolute or prismatic"));
  EXPECT_THAT(complaint("\"ratio\": 3", "\"ratio\": 0"), HasSubstr("world.json: joints['joint10']"));
  EXPECT_THAT(complaint("\"gravity\"", "\"metaworld\""), HasSubstr("Export Scene"));
}

}  // namespace
}  // namespace topple::scenes
