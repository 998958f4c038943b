// What `debug_draw` hands over.
#include "figures.hpp"

namespace topple::lab {
namespace {

std::vector<DebugShape> drawn(const World& world, const DebugView& view) {
  std::vector<DebugShape> shapes;
  EXPECT_EQ(world.debug_draw(view, [&](const DebugShape& shape) { shapes.push_back(shape); }), Error::none);
  return shapes;
}

std::vector<DebugShape> drawn_as(const World& world, DebugRole role) {
  std::vector<DebugShape> shapes = drawn(world, {.layers = 63 - debug_islands});
  std::erase_if(shapes, [role](const DebugShape& shape) { return shape.role != role; });
  return shapes;
}

TEST(DebugDraw, ShowsShapesWhereTheyAreAndLeavesOutWhatIsOffScreen) {
  Lab lab;
  const BodyId crate = lab.add({{10, 5}, half_turn / 2}, slab(4, 2));
  lab.fix({-10, 0}, disc(2));
  lab.world.set_enabled(lab.add({{10, 5}}, disc(1)), false);
  const std::vector<DebugShape> all = drawn(lab.world, {});
  ASSERT_EQ(all.size(), 2U);
  EXPECT_EQ(all[0].type, DebugShapeType::polygon);
  EXPECT_EQ(all[0].body, crate);
  EXPECT_EQ(all[0].count, 4);
  EXPECT_LT(point_of(all[0].points[0]).distance_to({11, 3}), 1e-3);
  EXPECT_EQ(all[1].type, DebugShapeType::circle);
  EXPECT_EQ(all[1].radius, Real(2));
  EXPECT_NE(all[0].color, all[1].color);
  const std::vector<DebugShape> left = drawn(lab.world, {.region = {{-9, -9}, {0, 9}}});
  ASSERT_EQ(left.size(), 1U);
  EXPECT_EQ(left[0].shape, all[1].shape);
  EXPECT_EQ(lab.world.debug_draw({.region = {{1, 1}, {0, 0}}}, [](const DebugShape&) {}), Error::invalid_value);
}

TEST(DebugDraw, GivesOutlinesAsLinesInTheGamesUnit) {
  for (const Geometry& form : {circle(32), capsule({-32, 0}, {32, 0}, 32), box({64, 32}, {}, 1, 32), box({64, 32})}) {
    Lab lab({.units_per_metre = 32});
    lab.fix({100, 200}, form);
    double outline = 0;
    Point sum;
    for (const DebugShape& line : drawn(lab.world, {.lines_only = true})) {
      ASSERT_EQ(line.type, DebugShapeType::line);
      const double size = point_of(line.points[0]).distance_to(point_of(line.points[1]));
      outline += size;
      sum = sum + times(point_of(line.points[0]) + point_of(line.points[1]), size / 2);
    }
    const double straight = form.type == ShapeType::polygon ? 192 : form.type == ShapeType::capsule ? 128 : 0;
    EXPECT_WITHIN(0.005, outline, straight + 2 * half_turn * to_double(form.radius));
    EXPECT_LT(times(sum, 1 / outline).distance_to({100, 200}), 0.1);
  }
}

TEST(DebugDraw, ShowsJointsContactsTreesIslandsAndCentres) {
  Lab lab;
  lab.ground();
  const BodyId low = lab.add({{0, 0.5}}, slab(1, 1));
  const BodyId high = lab.add({{0, 1.5}}, slab(1, 1));
  const BodyId bob = lab.add({{5, 3}}, slab(1, 1));
  const JointId rod = lab.join(JointType::distance, {lab.frame(), bob, {5, 6}, {5, 3}});
  lab.run(5);

  const std::vector<DebugShape> joints = drawn(lab.world, {.layers = debug_joints, .marker_size = Real(0.25)});
  ASSERT_EQ(joints.size(), 3U);
  EXPECT_EQ(joints[0].joint, rod);
  EXPECT_EQ(joints[0].points[0], (Vec2{5, 6}));
  EXPECT_EQ(joints[1].radius, Real(0.25));

  const std::vector<DebugShape> contacts = drawn(lab.world, {.layers = debug_contacts});
  EXPECT_EQ(contacts.size(), 2U * 4);
  for (const DebugShape& shape : contacts) EXPECT_NEAR(std::abs(to_double(shape.points[0].x)), 0.5, 0.01);

  const std::vector<DebugShape> islands = drawn(lab.world, {.layers = debug_islands});
  ASSERT_EQ(islands.size(), 3U);
  EXPECT_TRUE(islands[0].body == low && islands[1].body == high);
  EXPECT_EQ(islands[0].color, islands[1].color);
  EXPECT_NE(islands[0].number, islands[2].number);

  EXPECT_EQ(drawn(lab.world, {.layers = debug_trees}).size(), 1U + 5);
  EXPECT_EQ(drawn(lab.world, {.layers = debug_centers}).size(), 2U * 3);
  lab.world.debug_draw({.layers = 63}, [&](const DebugShape&) { EXPECT_EQ(lab.world.destroy(bob), Error::locked); });
}

TEST(DebugDraw, TellsWhatEachThingIsAndWhatItBearsInTheGamesUnit) {
  FOR_EACH_VALUE (unit, 1, 8) {
    Lab lab({.units_per_metre = to_real(unit)});
    const ShapeOptions one_kilogram{.density = to_real(1 / (unit * unit))};
    const BodyId ground = lab.fix({0, -unit / 2}, slab(4 * unit, unit));
    const BodyId crate = lab.add({{0, unit / 2}}, slab(unit, unit), one_kilogram);
    const BodyId bob = lab.add({{5 * unit, 3 * unit}}, slab(unit, unit), one_kilogram);
    lab.hinge(ground, bob, {5 * unit, 6 * unit});
    lab.run(20);

    const std::vector<DebugShape> points = drawn_as(lab.world, DebugRole::contact);
    ASSERT_EQ(points.size(), 2U);
    EXPECT_WITHIN(0.02, to_double(points[0].impulse + points[1].impulse), unit * g / hertz);
    EXPECT_EQ(points[0].body == ground ? points[0].other_body : points[0].body, crate);
    EXPECT_EQ(drawn_as(lab.world, DebugRole::normal).size(), 2U);

    const std::vector<DebugShape> anchors = drawn_as(lab.world, DebugRole::anchor);
    ASSERT_EQ(anchors.size(), 2U);
    for (const DebugShape& anchor : anchors)
      EXPECT_WITHIN(0.02, to_double(anchor.force.y), anchor.body == bob ? unit * g : -unit * g);
    EXPECT_EQ(anchors[0].other_body, anchors[1].body);
    const std::vector<DebugShape> arms = drawn_as(lab.world, DebugRole::arm);
    ASSERT_EQ(arms.size(), 1U);
    EXPECT_LT(point_of(arms[0].points[0]).distance_to(lab.end(bob)), 0.01);

    const std::vector<DebugShape> nodes = drawn_as(lab.world, DebugRole::node);
    EXPECT_EQ(std::ranges::count(nodes, TreeKind::static_shapes, &DebugShape::tree), 1);
    EXPECT_EQ(std::ranges::count(nodes, TreeKind::moving_shapes, &DebugShape::tree), 3);
    EXPECT_EQ(drawn_as(lab.world, DebugRole::y_axis).size(), 2U);

    lab.world.set_pose(crate, {Point{0, 0.3 * unit}});
    lab.run(1);
    const Real separation = drawn_as(lab.world, DebugRole::contact).at(0).separation;
    EXPECT_LT(to_double(separation), -0.01 * unit);
    lab.world.each_contact([&](const ContactState& contact) { EXPECT_EQ(separation, contact.points[0].separation); });
  }
}

TEST(DebugDraw, ShowsAHingesLimitAsTheArcThatItsArmCanSweep) {
  FOR_EACH_VALUE (upper, 0, 1, 4, 100) {
    Lab lab(weightless);
    const BodyId door = lab.add({.position = {0, 2}, .velocity = {0.2, 0}, .spin = -0.1}, slab(1, 1));
    lab.hinge(lab.frame(), door, {}, {.limit = {true, Real(-0.5), to_real(upper)}});
    lab.run(60);
    const std::vector<DebugShape> arc = drawn_as(lab.world, DebugRole::limit);
    ASSERT_FALSE(arc.empty());
    double size = 0;
    for (const DebugShape& line : arc) size += point_of(line.points[0]).distance_to(point_of(line.points[1]));
    EXPECT_WITHIN(0.01, size, 0.3 * std::min(upper + 0.5, 2 * half_turn));
    EXPECT_LT(point_of(arc[0].points[0]).distance_to(Point{0, 0.3}.turned(-0.5)), 1e-3);
  }
}

}  // namespace
}  // namespace topple::lab
