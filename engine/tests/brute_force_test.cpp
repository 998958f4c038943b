// The trees, the pair finder and the manifolds against brute force.
#include <set>

#include "collision/collision.hpp"
#include "figures.hpp"
#include "geometry/time_of_impact.hpp"

namespace topple::lab {
namespace {

int depth_of(const World& world) {
  int depth = 0;
  world.each_tree_node([&](const TreeNode& node) { depth = std::max(depth, node.depth); });
  return depth;
}

RC_GTEST_PROP(Trees, FindWhatAScanFindsWhileLeavesComeAndGo, ()) {
  Dice dice = rolled_dice();
  World world;
  std::vector<BodyId> bodies;
  for (int i = 0; i < 150; ++i) {
    bodies.push_back(*world.create_body({.type = BodyType::static_body, .position = random_point(dice, 20)}));
    world.create_shape(bodies.back(), slab(dice.between(0.1, 9), dice.between(0.1, 2)));
    if (dice.below(3) == 0) world.destroy(bodies[static_cast<size_t>(dice.below(i + 1))]);
  }
  RC_ASSERT(world.check() == nullptr);
  const detail::Core& core = *core_of(world);
  const Point corner = random_point(dice, 20);
  const detail::Box box{detail::point(corner), detail::point(corner + Point{6, 6})};
  std::multiset<detail::Index> found, scanned;
  each_overlap(core.nodes, core.static_tree, box, [&](detail::Index shape) { return found.insert(shape), true; });
  for (detail::Index i = 0; i < core.shapes.size; ++i) {
    if (core.shapes[i].has(detail::Shape::alive) && overlap(core.shapes[i].box, box)) scanned.insert(i);
  }
  RC_ASSERT(found == scanned);
}

TEST(Trees, StayShallowOnSortedAndOnEqualInput) {
  for (const BodyType type : {BodyType::static_body, BodyType::dynamic}) {
    for (const int columns : {1, 64, 4096, 0}) {
      Lab lab;
      for (int i = 0; i < 4096; ++i) {
        const std::div_t place = columns == 0 ? std::div_t{} : std::div(i, columns);
        lab.add({.position = {1.0 * place.rem, 1.0 * place.quot}, .type = type}, slab(1, 1));
      }
      EXPECT_LE(depth_of(lab.world), 26) << columns << " columns";
    }
  }
}

/// How many pairs are missing, doubled or stale.
int wrong_pairs(World& world) {
  const detail::Core& core = *core_of(world);
  int wrong = 0;
  std::multiset<std::pair<detail::Index, detail::Index>> pairs;
  for (const detail::Pair& pair : core.pairs) {
    if (pair.has(detail::Pair::alive)) pairs.insert(std::minmax(pair.shape[0], pair.shape[1]));
  }
  for (detail::Index a = 0; a < core.shapes.size; ++a) {
    for (detail::Index b = a + 1; b < core.shapes.size; ++b) {
      const detail::Shape &one = core.shapes[a], &other = core.shapes[b];
      const bool due =
          overlap(one.box, other.box) && (core.bodies[one.body].is_dynamic() || core.bodies[other.body].is_dynamic());
      if (pairs.count({a, b}) != (due ? 1U : 0U)) ++wrong;
    }
  }
  return wrong;
}

RC_GTEST_PROP(PairFinder, HasAPairExactlyWhereBoxesOverlap, ()) {
  Dice dice = rolled_dice();
  Lab lab(weightless);
  std::vector<BodyId> bodies;
  for (int i = 4 + dice.below(60); i > 0; --i) {
    const Start start{.position = random_point(dice, 9),
                      .velocity = random_point(dice, dice.below(2) * 40),
                      .type = dice.below(5) == 0 ? BodyType::static_body : BodyType::dynamic};
    bodies.push_back(lab.add(start, Form(random_convex(dice))));
  }
  for (int step = 0; step < 6; ++step) {
    const auto any_body = [&] { return bodies[static_cast<size_t>(dice.below(static_cast<int>(bodies.size())))]; };
    lab.world.set_pose(any_body(), {random_point(dice, 9)});
    lab.world.set_awake(any_body(), false);
    lab.world.step();
    RC_ASSERT(wrong_pairs(lab.world) == 0);
  }
}

// Enough bodies for the strips, of which some are long or tall, over more tiles than a sweep of the trees has room for.
TEST(PairFinder, HasAPairExactlyWhereBoxesOverlapInACrowd) {
  for (const int lanes : {1, 4, 8}) {
    Dice dice(static_cast<unsigned>(lanes));
    Lab lab({.gravity = {0, 0}, .continuous = false});
    core_of(lab.world)->lanes = std::min(lanes, core_of(lab.world)->lanes);
    for (int row = 0; row < 30; ++row) {
      for (int column = 0; column < 30; ++column) lab.fix({column - 15.0, row - 15.0}, disc(0.2), {.sensor = true});
    }
    for (int i = 0; i < 203; ++i) {
      const auto size = [&] { return dice.below(12) == 0 ? dice.between(5, 30) : dice.between(0.2, 1); };
      lab.add({random_point(dice, 25), 0, random_point(dice, 4)}, slab(size(), size()));
    }
    for (int step = 0; step < 4; ++step) {
      lab.world.step();
      EXPECT_EQ(wrong_pairs(lab.world), 0) << lanes << " lanes, step " << step;
    }
  }
}

RC_GTEST_PROP(Manifolds, GiveTheTrueGapAndPointsOnBothShapes, ()) {
  Dice dice = rolled_dice();
  for (int round = 0; round < 10; ++round) {
    Figure forms[] = {random_convex(dice), random_convex(dice)};
    if (forms[0].points.size() == 1) std::swap(forms[0], forms[1]);
    // The second is brought to a small gap, where contacts are made.
    const double angles[] = {dice.below(2) * dice.between(-3, 3), dice.below(2) * dice.between(-3, 3)};
    const double wanted = dice.between(-0.01, 0.015);
    const Point way = Point{1, 0}.turned(dice.between(-3, 3));
    const Figure first = forms[0].moved({}, angles[0]);
    Point place = times(way, 9);
    double gap = 1;
    for (int step = 0; step < 30 && gap > wanted + 1e-3 && gap < 20; ++step) {
      gap = gap_between(first, forms[1].moved(place, angles[1]));
      place = place + times(way, wanted - gap);
    }
    Lab lab;
    const BodyId a = lab.add({.angle = angles[0]}, Form(forms[0]));
    const BodyId b = lab.add({.position = place, .angle = angles[1]}, Form(forms[1]));
    const Figure second = figures_of(lab.world, b).at(0);
    gap = gap_between(first, second);
    if (std::abs(gap) > 0.02 || forms[0].radius + forms[1].radius + static_cast<double>(forms[0].points.size()) == 2)
      continue;

    const detail::Core& core = *core_of(lab.world);
    const detail::Manifold<1> manifold = detail::collide(side_of(core, 0), side_of(core, 1), Real(0.02));
    const Point normal = point_of(detail::vec2(manifold.normal));
    RC_ASSERT(to_double(manifold.gap) < gap + 1e-3);
    if (gap < 0) RC_ASSERT(to_double(manifold.gap) > gap - 3e-3);
    RC_ASSERT(gap_between(first, second.moved(times(normal, -to_double(manifold.gap) + 0.01))) > 0.01 - 2e-3);
    if (manifold.corners) continue;
    const auto point_on = [&](BodyId body, Real depth, Real arm) {
      return point_of(lab.world.state(body)->center) + times(normal, to_double(depth)) +
             times({normal.y, -normal.x}, to_double(arm));
    };
    const double room = std::abs(to_double(manifold.separation[0])) + std::abs(gap) + 3e-3;
    if (room > 0.03) continue;
    RC_ASSERT(std::abs(first.distance_to(point_on(a, manifold.depth_a, manifold.arm_a))) < room);
    RC_ASSERT(std::abs(second.distance_to(point_on(b, manifold.depth_b, manifold.arm_b))) < room);
  }
}

}  // namespace
}  // namespace topple::lab
