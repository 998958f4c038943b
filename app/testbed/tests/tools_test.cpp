// The mouse's tools and the drawing, without a window.
#include <gtest/gtest.h>

#include <numbers>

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
  for (const Point corner : {Point(0, 1), {3, 1}, {3, 2}, {1, 2}, {1, 4}, {0, 4}, {0, 1}}) click(Tool::outline, corner);
  const Slot slot = session.simulation().find_body("outline1");
  EXPECT_NEAR(session.simulation().mass(slot).mass, 5, 1e-3);
  double drawn = 0;
  for (const Figure::Part& part : session.run().figure().parts_of(slot)) {
    const Convex& convex = part.convex;
    for (int i = 0; i < convex.count; ++i) {
      if ((convex.seams >> i & 1U) == 0)
        drawn += glm::distance(convex.points[i], convex.points[(i + 1) % convex.count]);
    }
  }
  EXPECT_NEAR(drawn, 12, 1e-3);
}

TEST_F(Hand, EveryKindOfJointKeepsABallOffTheGround) {
  click(Tool::circle, {0, 5});
  for (size_t kind = 0; kind < joint_tool_names.size(); ++kind) {
    SCOPED_TRACE(joint_tool_names[kind]);
    options.joint_kind = static_cast<int>(kind);
    drag(Tool::joint, {-2, 5}, {0, 5});
    ASSERT_EQ(scene().joints.size(), 1);
    EXPECT_EQ(scene().joints[0].bodies, (std::array<std::string, 2>{"ground", "circle1"}));
    for (int i = 0; i < 90; ++i) session.step_once();
    EXPECT_GT(session.simulation().body(1).position.y, 2.4);
    session.undo(-1);
  }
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
