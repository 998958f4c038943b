// Overlap queries, casts and distances against brute force.
#include "figures.hpp"

namespace topple::lab {
namespace {

/// Static, sleeping and awake shapes, after a step.
struct Clutter {
  Dice dice = rolled_dice();
  World world{weightless};
  std::vector<ShapeId> shapes;
  std::vector<Figure> figures;

  explicit Clutter(int count) {
    // Right angles make edges exactly parallel, which is where a merge of edges could go wrong.
    for (int i = 0; i < count; ++i) {
      const BodyId body = *world.create_body({.type = i % 3 == 0 ? BodyType::static_body : BodyType::dynamic,
                                              .position = random_point(dice, 8),
                                              .angle = to_real(angle()),
                                              .velocity = random_point(dice, 30),
                                              .awake = i % 3 == 1});
      shapes.push_back(*world.create_shape(body, Form(random_convex(dice)), {.filter = {.group = -1}}));
    }
    world.cast_ray({}, {1, 0});
    world.step();
    for (const ShapeId shape : shapes) figures.push_back(figures_of(world, *world.body_of(shape)).at(0));
  }

  double angle() { return dice.below(2) == 0 ? dice.below(4) * half_turn / 2 : dice.between(-3, 3); }

  template <class Query> void expect_overlaps(const Figure& probe, Query query) const {
    std::vector<ShapeId> found;
    RC_ASSERT(query([&](ShapeId shape) { return found.push_back(shape), true; }) == Error::none);
    for (size_t i = 0; i < shapes.size(); ++i) {
      const double gap = gap_between(probe, figures[i]);
      if (std::abs(gap) > grain) RC_ASSERT(std::count(found.begin(), found.end(), shapes[i]) == (gap < 0 ? 1 : 0));
    }
  }

  /// The gap is convex along the way, so its least value is found by thirds.
  double least_gap(const Figure& probe, Point way, size_t shape) const {
    const auto gap = [&](double at) { return gap_between(probe.moved(times(way, at)), figures[shape]); };
    double low = 0, high = 1;
    for (int round = 0; round < 26; ++round) {
      const double third = (high - low) / 3;
      if (gap(low + third) < gap(high - third)) {
        high -= third;
      } else {
        low += third;
      }
    }
    return gap(low);
  }

  void expect_hits(const Figure& probe, Point way, const std::vector<CastHit>& hits, const CastHit& closest,
                   const CastHit& any) const {
    Real least = 1;
    for (size_t i = 0; i < shapes.size(); ++i) {
      const auto hit = std::find_if(hits.begin(), hits.end(), [&](const CastHit& h) { return h.shape == shapes[i]; });
      const double start = gap_between(probe, figures[i]);
      if (hit == hits.end()) {
        if (start < grain || distance_to_edge(figures[i].at(0), probe.at(0), probe.at(0) + way) > 8) continue;
        const bool is_line = probe.points.size() + figures[i].points.size() == 3;
        RC_ASSERT(least_gap(probe, way, i) > (is_line && probe.radius + figures[i].radius == 0 ? 1e-3 : -grain) ||
                  std::min(distance_to_edge(figures[i].at(0), probe.at(0), probe.at(0) + way),
                           distance_to_edge(figures[i].at(1), probe.at(0), probe.at(0) + way)) < 2e-3 ||
                  figures[i].distance_to(probe.at(0) + way) < 2e-3);
        continue;
      }
      least = std::min(least, hit->fraction);
      const Figure there = probe.moved(times(way, to_double(hit->fraction)));
      const Point point = point_of(hit->point), normal = point_of(hit->normal);
      RC_ASSERT(start > -grain);
      RC_ASSERT(std::abs(gap_between(there, figures[i])) < grain);
      RC_ASSERT(std::abs(figures[i].distance_to(point)) + std::abs(there.distance_to(point)) < 3 * grain);
      RC_ASSERT(inner(normal, way) < grain);
      RC_ASSERT(std::abs(gap_between(there.moved(normal), figures[i]) - 1) < 3 * grain);
    }
    RC_ASSERT(closest.fraction == least);
    RC_ASSERT(static_cast<bool>(closest) == !hits.empty() && static_cast<bool>(any) == !hits.empty());
  }
};

RC_GTEST_PROP(Queries, OverlapsAgreeWithBruteForce, ()) {
  Clutter clutter(30);
  for (int i = 0; i < 4; ++i) {
    const Point p = random_point(clutter.dice, 8),
                q = p + Point{clutter.dice.between(0, 5), clutter.dice.between(0, 3)};
    const double angle = clutter.angle();
    const Figure probe = random_convex(clutter.dice);
    const World& world = clutter.world;
    clutter.expect_overlaps({{p}}, [&](auto visit) { return world.overlap_point(p, {}, visit); });
    clutter.expect_overlaps({{p, {q.x, p.y}, q, {p.x, q.y}}}, [&](auto visit) {
      return world.overlap_box({p, q}, {}, visit);
    });
    clutter.expect_overlaps(probe.moved(p, angle), [&](auto visit) {
      return world.overlap_shape(Form(probe), {p, to_real(angle)}, {}, visit);
    });
  }
}

RC_GTEST_PROP(Queries, RaysAgreeWithBruteForce, ()) {
  Clutter clutter(20);
  const Point from = random_point(clutter.dice, 9), way = Point{clutter.dice.between(1, 20), 0}.turned(clutter.angle());
  std::vector<CastHit> hits;
  clutter.world.cast_ray_all(from, way, {}, [&](const CastHit& hit) { return hits.push_back(hit), true; });
  clutter.expect_hits({{from}}, way, hits, *clutter.world.cast_ray(from, way), *clutter.world.cast_ray_any(from, way));
}

RC_GTEST_PROP(Queries, ShapeCastsAgreeWithBruteForce, ()) {
  Clutter clutter(10);
  const Point from = random_point(clutter.dice, 9), way = Point{clutter.dice.between(1, 20), 0}.turned(clutter.angle());
  const Figure probe = random_convex(clutter.dice);
  const Form form(probe);
  const Pose pose{from, to_real(clutter.angle())};
  std::vector<CastHit> hits;
  clutter.world.cast_shape_all(form, pose, way, {}, [&](const CastHit& hit) { return hits.push_back(hit), true; });
  clutter.expect_hits(probe.moved(from, to_double(pose.angle)), way, hits, *clutter.world.cast_shape(form, pose, way),
                      *clutter.world.cast_shape_any(form, pose, way));
}

RC_GTEST_PROP(Queries, DistancesAgreeWithBruteForce, ()) {
  const Clutter clutter(12);
  for (size_t i = 1; i < clutter.shapes.size(); ++i) {
    const Distance found = *clutter.world.distance(clutter.shapes[i - 1], clutter.shapes[i]);
    const double gap = gap_between(clutter.figures[i - 1], clutter.figures[i]);
    RC_ASSERT(std::abs(to_double(found.distance) - std::max(gap, 0.0)) < grain);
    if (gap < 0) continue;
    RC_ASSERT(std::abs(clutter.figures[i - 1].distance_to(point_of(found.point_a))) < 2 * grain);
    RC_ASSERT(std::abs(clutter.figures[i].distance_to(point_of(found.point_b))) < 2 * grain);
  }
}

/// All that a few queries find, in their order.
std::vector<uint32_t> findings_of(const World& world, Vec2 from, Vec2 way) {
  std::vector<uint32_t> found{world.cast_ray(from, way)->shape.index};
  world.overlap_box({from - Vec2{3, 3}, from + Vec2{3, 3}}, {}, [&](ShapeId shape) {
    found.push_back(shape.index);
    return true;
  });
  world.cast_ray_all(from, way, {}, [&](const CastHit& hit) {
    found.push_back(hit.shape.index);
    return true;
  });
  return found;
}

TEST(Queries, BetweenChangesFindWhatARestoredWorldDoesInTheSameOrder) {
  Dice dice(6);
  World world(weightless);
  std::vector<BodyId> bodies(150);
  // Whole numbers make many rays meet two shapes at once.
  const auto place = [&] { return Vec2{Real(dice.below(16)), Real(dice.below(16))}; };
  const auto spawn = [&](BodyId& body) {
    body = *world.create_body({.position = place(), .awake = dice.below(4) != 0});
    world.create_shape(body, slab(1, 1), {.filter = {.group = -1}});
  };
  for (BodyId& body : bodies) spawn(body);
  for (int change = 0; change < 400; ++change) {
    BodyId& body = bodies[static_cast<size_t>(dice.below(150))];
    if (change % 150 == 149) world.step();
    if (dice.below(2) == 0) {
      world.destroy(body);
      spawn(body);
    } else {
      world.set_pose(body, {place(), 0});
    }
    World twin;
    const std::vector<uint8_t> snapshot = snapshot_of(world);
    ASSERT_EQ(twin.restore(snapshot), Error::none);
    const Vec2 from = place() + Point{0.5, 0.5};
    const Vec2 way = place() - from;
    ASSERT_EQ(findings_of(world, from, way), findings_of(twin, from, way)) << "change " << change;
    int leaves = 0;
    world.each_tree_node([&](const TreeNode& node) { leaves += node.leaf ? 1 : 0; });
    ASSERT_EQ(leaves, 150);
  }
}

TEST(Queries, FiltersChooseWhatIsSeen) {
  Lab lab;
  const BodyId sensor = lab.fix({2, 0}, disc(0.5), {.sensor = true});
  const BodyId first = lab.fix({4, 0}, disc(0.5));
  const BodyId second = lab.fix({6, 0}, disc(0.5), {.filter = {.category = 2, .mask = 4}});
  const auto seen = [&](const QueryFilter& filter) { return lab.world.cast_ray({}, {9, 0}, filter)->body; };
  EXPECT_EQ(seen({}), first);
  EXPECT_EQ(seen({.sensors = true}), sensor);
  EXPECT_EQ(seen({.mask = 2}), second);
  EXPECT_EQ(seen({.ignore = first}), second);
  EXPECT_EQ(seen({.category = 1, .mask = 2}), BodyId{});
}

TEST(Queries, AShapeOfManyPartsIsReportedOnce) {
  Lab lab;
  Dice dice(3);
  for (int i = 0; i < 40; ++i) lab.fix({0.1 * i, 0}, Form(random_star(dice, 20, 1, 3)));
  int count = 0;
  lab.world.overlap_box({{-unlimited, -unlimited}, {unlimited, unlimited}}, {}, [&](ShapeId) { return ++count != 0; });
  EXPECT_EQ(count, 40);
}

TEST(Queries, RaysDoNotMeetInnerEdges) {
  Lab lab;
  std::vector<uint8_t> tiles(50, 1);
  tiles[40] = 0;
  lab.fix({}, tile_grid(tiles, 50, {1, 1}));
  EXPECT_NEAR(to_double(lab.world.cast_ray(Point{0.5, 0.5}, {60, 0})->point.x), 41, 1e-3);
  int count = 0;
  lab.world.cast_ray_all(Point{-1, 0.5}, {60, 0}, {}, [&](const CastHit&) { return ++count != 0; });
  EXPECT_EQ(count, 2);
}

TEST(Queries, NoRaySlipsThroughTheJoinsOfAChain) {
  Lab lab;
  Dice dice(4);
  const std::vector<Vec2> points = random_star(dice, 500, 30, 30).corners();
  lab.fix({}, chain(points, true));
  for (const Vec2 join : points) ASSERT_TRUE(lab.world.cast_ray({}, join + join)->shape);
}

TEST(Queries, LongRaysFarFromTheOriginHitSmallThings) {
  Lab lab;
  const BodyId pea = lab.fix({20000, 20000}, disc(0.05));
  EXPECT_EQ(lab.world.cast_ray({17000, 16000}, {6000, 8000})->body, pea);
  EXPECT_EQ(lab.world.cast_ray(Point{17000.25, 16000}, {6000, 8000})->body, BodyId{});
}

TEST(Queries, AConcaveProbeIsRefused) {
  const World world;
  const std::vector<Vec2> dart{{0, 0}, {2, 1}, {4, 0}, {2, 4}};
  EXPECT_EQ(world.cast_shape(polygon(dart), {}, {1, 0}).error, Error::wrong_type);
}

}  // namespace
}  // namespace topple::lab
