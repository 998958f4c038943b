// The overlays, which take their geometry from the engine's debug drawing.
#include "view/overlays.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "model/session.hpp"

namespace testbed {
namespace {

/// Two balls that rest apart on the floor, and a slider on a level rail. The parameter is the units per metre.
class Overlays : public testing::TestWithParam<double> {
protected:
  void SetUp() override {
    const double metre = GetParam();
    session.open({.settings = {printed("units_per_metre=%g", metre), "sleep=off"}});
    session.edit("bodies", [&](Scene& scene) {
      scene.bodies[0].position = {0, -0.5 * metre};
      scene.bodies[0].shapes[0].size = {20 * metre, metre};
      for (const Point place : {Point(-2, 0.5), Point(2, 0.5), Point(0, 3)}) {
        add_body(scene, {.name = "ball",
                         .position = vec(place * metre),
                         .shapes = {{.radius = 0.5 * metre, .density = 1 / (metre * metre)}}});
      }
      scenes::Joint rail{.name = "rail", .type = JointType::prismatic, .bodies = {"ground", "ball3"}};
      rail.anchors = {scene.bodies[3].position, scene.bodies[3].position};
      rail.axis = {1, 0};
      rail.limit = {-metre, 2 * metre};
      add_joint(scene, rail);
    });
    for (int i = 0; i < 30; ++i) session.step_once();
  }
  /// A metre is 50 pixels.
  OverlayFacts draw(Overlay overlay, const Painter::Look& look = {}) {
    settings.shown.reset().set(static_cast<size_t>(overlay));
    canvas.begin({.center = {0, 0}, .zoom = 50 / GetParam(), .area = {{0, 0}, {800, 600}}}, 1, 1, GetParam());
    return Painter().draw(canvas, session.simulation(), session.run().figure(), settings, look);
  }
  double longest_stroke(Color color) const {
    double longest = 0;
    for (const StrokeInstance& stroke : canvas.strokes()) {
      if (stroke.color.r != color.r || stroke.color.g != color.g || stroke.color.b != color.b) continue;
      longest = std::max<double>(longest, std::hypot(stroke.ends[2] - stroke.ends[0], stroke.ends[3] - stroke.ends[1]));
    }
    return longest;
  }

  Session session{{}};
  OverlaySettings settings;
  Canvas canvas;
};

TEST_P(Overlays, ContactsAndJointsShowTheLoadsThatTheyCarry) {
  const double weight = session.simulation().mass(1).mass * -session.simulation().settings().gravity.y;
  const OverlayFacts contacts = draw(Overlay::contacts);
  EXPECT_EQ(contacts.contact_points, 2);
  EXPECT_NEAR(contacts.largest_impulse, weight / 60, weight / 600);
  EXPECT_NEAR(draw(Overlay::joints).largest_force, weight, weight / 10);
  EXPECT_NEAR(longest_stroke(palette::green), 150, 1);
  const Names hidden{"ball3"};
  draw(Overlay::joints, {.hidden = &hidden});
  EXPECT_EQ(longest_stroke(palette::green), 0);
}

TEST_P(Overlays, IslandsCoverTheirBodiesAndTreesCanBeLeftOut) {
  draw(Overlay::sleep);
  const std::vector<ShapeInstance> plain = canvas.shapes();
  EXPECT_EQ(draw(Overlay::islands).islands, 3);
  ASSERT_EQ(canvas.shapes().size(), plain.size());
  for (size_t i = 0; i < plain.size(); ++i) {
    EXPECT_NEAR(canvas.shapes()[i].points[0], plain[i].points[0], 0.01);
    EXPECT_NEAR(canvas.shapes()[i].radius, plain[i].radius, 0.01);
  }
  const size_t all = draw(Overlay::tree).tree_nodes;
  settings.trees = {true, false, false};
  const size_t of_terrain = draw(Overlay::tree).tree_nodes;
  EXPECT_GT(of_terrain, 0);
  EXPECT_GT(all, of_terrain);
}

INSTANTIATE_TEST_SUITE_P(InMetresAndPixels, Overlays, testing::Values(1.0, 32.0));

}  // namespace
}  // namespace testbed
