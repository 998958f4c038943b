// The mouse's tools and the drawing, without a window.
#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "scenes/format/scene_json.hpp"
#include "view/tools.hpp"

namespace testbed {
namespace {

class Hand : public testing::Test {
protected:
  void drag(Tool tool, Point from, Point to) {
    if (tools.tool() != tool) tools.choose(session, tool);
    tools.update(session, {.world = from, .metres_per_point = 0.02, .pressed = true, .down = true}, options);
    tools.update(session, {.world = to, .metres_per_point = 0.02, .down = true}, options);
    tools.update(session, {.world = to, .metres_per_point = 0.02, .released = true}, options);
    session.end_gesture();
  }
  void click(Tool tool, Point place) { drag(tool, place, place); }
  const Scene& scene() const { return session.document().scene(); }
  Point handle(const std::string& name) {
    tools.choose(session, Tool::select);
    tools.update(session, {.metres_per_point = 0.02}, options);
    const auto found = std::ranges::find(tools.handles(), name, &Handle::name);
    if (found == tools.handles().end()) throw std::runtime_error("there is no handle " + name);
    return found->place;
  }
  void pull(const std::string& name, Point to) { drag(Tool::select, handle(name), to); }
  void join(std::string_view kind, Point from, Point to) {
    options.joint_kind = static_cast<int>(std::ranges::find(joint_tool_names, kind) - joint_tool_names.begin());
    drag(Tool::joint, from, to);
  }

  Session session{{}};
  Tools tools;
  ToolOptions options;
};

TEST_F(Hand, DrawsOnTheGridMovesAndTurns) {
  drag(Tool::box, {0.04, 2.1}, {1.97, 2.95});
  EXPECT_EQ(scene().bodies[1].position, (scenes::Vec{1, 2.5}));
  EXPECT_EQ(scene().bodies[1].shapes[0].size, (scenes::Vec{2, 1}));
  drag(Tool::select, {1, 2.5}, {4.03, 2.55});
  EXPECT_EQ(scene().bodies[1].position, (scenes::Vec{4, 2.5}));
  drag(Tool::turn, {4.8, 2.5}, {4.05, 5});
  EXPECT_NEAR(scene().bodies[1].angle, std::numbers::pi / 2, 1e-9);
  EXPECT_EQ(scene().bodies[1].position, (scenes::Vec{4, 2.5}));

  drag(Tool::circle, {-3, 3}, {-3, 4});
  drag(Tool::select, {-6, 1}, {6, 6});
  EXPECT_EQ(session.selection.bodies, (Names{"box1", "circle1"}));
}

TEST_F(Hand, AConcaveOutlineIsDrawnAsOnePiece) {
  // In the second, the notch lies on a diagonal, so that a corner of one part can meet the edge of another.
  for (const std::vector<Point>& corners : {std::vector<Point>{{0, 1}, {3, 1}, {3, 2}, {1, 2}, {1, 4}, {0, 4}},
                                            std::vector<Point>{{5, 4}, {8, 4}, {8, 1.5}, {6.5, 2.75}, {5, 1.5}}}) {
    double perimeter = 0;
    for (size_t i = 0; i < corners.size(); ++i)
      perimeter += glm::distance(corners[i], corners[(i + 1) % corners.size()]);
    for (const Point corner : corners) click(Tool::outline, corner);
    click(Tool::outline, corners[0]);
    double drawn = 0;
    for (const Figure::Part& part : session.run().figure().parts_of(session.simulation().body_slots() - 1)) {
      const Convex& convex = part.convex;
      for (int i = 0; i < convex.count; ++i) {
        if ((convex.seams >> i & 1U) == 0)
          drawn += glm::distance(convex.points[i], convex.points[(i + 1) % convex.count]);
      }
    }
    EXPECT_NEAR(drawn, perimeter, 1e-3);
  }
  EXPECT_NEAR(session.simulation().mass(1).mass, 5, 1e-3);
}

TEST_F(Hand, ADragSaysHowLargeTheShapeWillBe) {
  tools.choose(session, Tool::box);
  tools.update(session, {.world = {0.04, 1}, .metres_per_point = 0.02, .pressed = true, .down = true}, options);
  tools.update(session, {.world = {3.95, 2.3}, .metres_per_point = 0.02, .down = true}, options);
  EXPECT_EQ(tools.measure(options), "4 × 1.25 m");
}

TEST_F(Hand, AWheelIsJoinedAtItsHubToTheChassisThatItOverlaps) {
  drag(Tool::box, {0, 1}, {4, 2});
  for (const double x : {0.75, 3.25}) drag(Tool::circle, {x, 0.75}, {x, 0});
  join("Wheel", {0.75, 0.5}, {0.75, 0.5});
  join("Wheel", {2, 1.5}, {3.5, 0.4});
  EXPECT_EQ(scene().joints.at(0).bodies, (std::array<std::string, 2>{"box1", "circle1"}));
  EXPECT_EQ(scene().joints[0].anchors[1], (scenes::Vec{0.75, 0.75}));
  EXPECT_EQ(scene().joints.at(1).anchors[1], (scenes::Vec{3.25, 0.75}));
}

TEST_F(Hand, MakesThingsOfTheSameSizeInASceneThatCountsInPixels) {
  session.open({.settings = {"units_per_metre=40"}});
  click(Tool::box, {3, 57});
  EXPECT_EQ(scene().bodies[1].position, (scenes::Vec{0, 60}));
  EXPECT_EQ(scene().bodies[1].shapes[0].size, (scenes::Vec{40, 40}));
  click(Tool::character, {-60, 20});
  EXPECT_EQ(scene().characters.at(0).speed, 6 * 40);
  tools.choose(session, Tool::grab);
  tools.update(session, {.world = {0, 60}, .pressed = true, .down = true}, options);
  tools.update(session, {.world = {80, 160}, .down = true}, options);
  for (int i = 0; i < 120; ++i) session.step_once();
  EXPECT_LT(glm::distance(point(session.simulation().body(1).position), {80, 160}), 4);
}

TEST_F(Hand, NewShapesAndWaterSuitTheDensitiesOfASceneInPixels) {
  session.open({.settings = {"units_per_metre=32"}});
  session.edit("crate", [](Scene& next) {
    add_body(next, {.name = "crate", .position = {99, 99}, .shapes = {{.radius = 16, .density = 1.0 / 1024}}});
  });
  click(Tool::box, {0, 64});
  EXPECT_NEAR(session.simulation().mass(2).mass, 1, 1e-4);
  drag(Tool::water, {-96, 0}, {-32, 32});
  EXPECT_EQ(scene().fluids.at(0).density, 2.0 / 1024);
}

TEST_F(Hand, ACharacterIsNotPlacedInsideAWall) {
  options.body_type = static_cast<int>(BodyType::static_body);
  drag(Tool::box, {-1, 1}, {1, 2});
  click(Tool::character, {0, 0.5});
  EXPECT_NEAR(scene().bodies.back().position.y, 2.8, 0.05);
}

TEST_F(Hand, JointsKeepABallOffTheGround) {
  click(Tool::circle, {0, 5});
  for (const char* kind : {"Revolute", "Weld", "Distance", "Spring", "Rope", "Prismatic", "Wheel", "Pulley", "Motor"}) {
    SCOPED_TRACE(kind);
    join(kind, {-2, 5}, {0, 5});
    ASSERT_EQ(scene().joints.size(), 1);
    EXPECT_EQ(scene().joints[0].bodies, (std::array<std::string, 2>{"ground", "circle1"}));
    for (int i = 0; i < 90; ++i) session.step_once();
    EXPECT_GT(session.simulation().body(1).position.y, 2.4);
    session.undo(-1);
  }
}

TEST_F(Hand, AnArmThatIsPinnedInTheAirLandsOnTheFloorAndAHalfBuriedWheelTurns) {
  drag(Tool::capsule, {-5, 1}, {0, 1});
  join("Revolute", {0, 1}, {0, 1});
  drag(Tool::circle, {5, 1}, {7, 1});
  join("Revolute", {5, 1}, {5, 1});
  session.edit("spin", [](Scene& next) { next.bodies[2].angular_velocity = 2; });
  for (int i = 0; i < 60; ++i) session.step_once();
  EXPECT_NEAR(session.run().figure().bounds_of(1).low.y, 0, 0.03);
  EXPECT_NEAR(session.simulation().body(2).angular_velocity, 2, 1e-3);
}

TEST_F(Hand, EveryTypeOfJointCanBeMadeAndSaved) {
  click(Tool::circle, {0, 5});
  click(Tool::circle, {3, 5});
  join("Revolute", {0, 5}, {0, 5});
  join("Revolute", {3, 5}, {3, 5});
  EXPECT_THROW(join("Gear", {0, 5}, {8, 8}), InputError);
  join("Gear", {0, 5}, {3, 5});
  for (const std::string_view kind : joint_tool_names) {
    if (kind != "Gear") join(kind, {0, 5}, {3, 5});
  }
  std::set<JointType> types;
  for (const scenes::Joint& joint : scene().joints) types.insert(joint.type);
  EXPECT_EQ(types.size(), scenes::joint_type_names.size());
  EXPECT_EQ(scenes::scene_from_json(scenes::to_json(scene()), "made"), scene());
}

TEST_F(Hand, HandlesResizeAndReshape) {
  drag(Tool::box, {0, 2}, {2, 3});
  pull("upper right", {4.05, 5});
  EXPECT_EQ(scene().bodies[1].shapes[0].size, (scenes::Vec{4, 3}));
  EXPECT_EQ(scene().bodies[1].position, (scenes::Vec{2, 3.5}));
  click(Tool::circle, {-5, 5});
  pull("radius", {-5, 6.51});
  EXPECT_EQ(scene().bodies[2].shapes[0].radius, 1.5);

  for (const Point corner : {Point(6, 1), {9, 1}, {9, 4}, {6, 1}}) click(Tool::outline, corner);
  const auto area = [&] { return session.simulation().mass(3).mass; };
  pull("new vertex 4", {6, 4});
  EXPECT_NEAR(area(), 9, 1e-3);
  EXPECT_THROW(pull("vertex 1", {12, 2}), InputError);
  EXPECT_NEAR(area(), 9, 1e-3);
  const Pointer removing{.world = handle("vertex 2"), .metres_per_point = 0.02, .pressed = true, .control = true};
  tools.update(session, removing, options);
  EXPECT_EQ(scene().bodies[3].shapes[0].points.size(), 3);
}

TEST_F(Hand, AJointSnapsToCornersAndItsHandlesSetAxisLimitsAndRest) {
  drag(Tool::box, {0, 3}, {4, 4});
  session.move_selection("move", {.shift = {0.11, 0}});
  join("Revolute", {0.16, 3.06}, {0.16, 3.06});
  EXPECT_NEAR(glm::distance(point(scene().joints[0].anchors[0]), {0.11, 3}), 0, 1e-4);
  pull("anchor", {2.15, 3.45});
  EXPECT_NEAR(glm::distance(point(scene().joints[0].anchors[1]), {2.11, 3.5}), 0, 1e-4);
  session.edit("limit", [](Scene& next) { next.joints[0].limit = {-0.5, 0.5}; });
  pull("upper limit", {2.11, 6});
  EXPECT_NEAR(scene().joints[0].limit->upper, 90 * degree, 1e-9);

  click(Tool::circle, {-4, 2});
  join("Wheel", {-4, 2}, {-4, 2});
  pull("rest", {-3.7, 1.8});
  EXPECT_EQ(scene().joints[1].rest, -0.2);
  pull("axis", {-8, 2});
  EXPECT_EQ(scene().joints[1].axis, (scenes::Vec{-1, 0}));
}

TEST_F(Hand, ShapesJoinABodyWhichScalesAsOne) {
  drag(Tool::box, {0, 2}, {2, 3});
  options.add_to_body = true;
  drag(Tool::circle, {3, 2.5}, {4, 2.5});
  options.add_to_body = false;
  drag(Tool::box, {0, 3}, {1, 4});
  session.edit("merge", [](Scene& next) { merge_bodies(next, {"box1", "box2"}); });
  ASSERT_EQ(scene().bodies.size(), 2);
  EXPECT_EQ(session.run().figure().bounds_of(1).size(), Point(4, 2.5));
  drag(Tool::scale, {3, 2.75}, {4, 2.75});
  EXPECT_NEAR(session.simulation().mass(1).mass, 4 * (3 + std::numbers::pi), 0.01);
}

TEST_F(Hand, TilesGrowAndEraseAndCarryACharacter) {
  drag(Tool::tiles, {0.5, 3.5}, {-3.5, 3.5});
  click(Tool::tiles, {-1.5, 3.5});
  EXPECT_EQ(scene().bodies[1].shapes[0].tiles, (std::vector<uint8_t>{1, 1, 0, 1, 1}));
  click(Tool::character, {-3, 4.5});
  drag(Tool::water, {4, 0}, {8, 3});
  click(Tool::circle, {6, 1});
  for (int i = 0; i < 120; ++i) session.step_once();
  EXPECT_NEAR(session.simulation().body(2).position.y, 4.75, 0.05);
  EXPECT_GT(session.simulation().body(3).position.y, 2);
}

TEST_F(Hand, HiddenAndLockedBodiesArePassedOverAndManyChangeAtOnce) {
  for (const double x : {0.0, 2.0, 4.0, 6.0}) click(Tool::box, {x, 2});
  session.hidden = {"box1"};
  session.locked = {"box2"};
  click(Tool::select, {2, 2});
  EXPECT_TRUE(session.selection.empty());
  drag(Tool::select, {-2, 1}, {8, 4});
  ASSERT_EQ(session.selection.bodies, (Names{"box3", "box4"}));
  session.edit("density", [](Scene& next) { next.bodies[4].shapes[0].density = 7; });
  scenes::Body after = scene().bodies[3];
  after.shapes[0].friction = 0.1;
  session.change_selected_bodies(session.present_body(3), after);
  EXPECT_EQ(scene().bodies[4].shapes[0].friction, 0.1);
  EXPECT_EQ(scene().bodies[4].shapes[0].density, 7);
  EXPECT_EQ(scene().bodies[2].shapes[0].friction, 0.6);
}

TEST_F(Hand, PullsAMiddleBoxOutOfThePyramidsBottomRow) {
  session.open({"pyramid"});
  tools.update(session, {.world = {0.5, 0.5}, .metres_per_point = 0.02, .pressed = true, .down = true}, options);
  tools.update(session, {.world = {15, 0.6}, .metres_per_point = 0.02, .down = true}, options);
  const Slot held = session.simulation().pick({0.5, 0.5})->body;
  for (int i = 0; i < 120; ++i) session.step_once();
  EXPECT_GT(session.simulation().body(held).position.x, 11);
}

TEST_F(Hand, ADragPullsABodyAndAClickOnlySelectsIt) {
  click(Tool::box, {0, 0.5});
  click(Tool::grab, {0, 0.5});
  EXPECT_EQ(session.selection.bodies, Names{"box1"});
  EXPECT_TRUE(session.run().timeline().commands().empty());
  tools.update(session, {.world = {0, 0.5}, .metres_per_point = 0.02, .pressed = true, .down = true}, options);
  tools.update(session, {.world = {2, 4}, .metres_per_point = 0.02, .down = true}, options);
  for (int i = 0; i < 120; ++i) session.step_once();
  EXPECT_LT(glm::distance(point(session.simulation().body(1).position), {2, 4}), 0.1);
  tools.update(session, {.world = {2, 4}, .metres_per_point = 0.02, .released = true}, options);
  for (int i = 0; i < 120; ++i) session.step_once();
  EXPECT_LT(session.simulation().body(1).position.y, 1);
}

TEST(Drawing, IsExactFarFromTheOriginAndSkipsWhatIsOutOfSight) {
  Canvas canvas;
  canvas.begin({.center = {20000, 0}, .zoom = 1000}, 1, 1);
  canvas.shape({.count = 1, .radius = 0.1}, {{20000.0005, 0}}, {});
  canvas.shape({.count = 1, .radius = 0.1}, {{20002, 0}}, {});
  ASSERT_EQ(canvas.shapes().size(), 1);
  EXPECT_NEAR(canvas.shapes()[0].pose[0], 0.5, 1e-3);
}

}  // namespace
}  // namespace testbed
