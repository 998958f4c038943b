// Closed rooms whose features are mixed at random. Nothing may get out, gain energy, or tear a joint apart.
// TOPPLE_FIRST_SEED and TOPPLE_SEEDS choose a longer run.
#include <cstdlib>
#include <string>

#include "lab.hpp"

namespace topple::lab {
namespace {

class MixedRoom {
public:
  static constexpr double width = 12;

  explicit MixedRoom(unsigned seed)
      : dice_(seed),
        cheap_(chance(0.2)),
        unit_(chance(0.25) ? 20 : 1),
        lab_(settings()),
        features_(cheap_ ? "console" : "default") {
    note(unit_ != 1, "pixels");
    add_walls();
    shelved_ = note(chance(0.3), "shelf");
    if (shelved_) lab_.fix(at({0, -3}), box(at({width, 0.2})), {.one_way = {0, 1}});
    driven_ = note(chance(0.25), "paddle");
    if (driven_)
      lab_.add({.position = at({0, -4.2}), .spin = dice_.between(-4, 4), .type = BodyType::kinematic},
               box(at({1.6, 0.3})));
    add_bodies();
    for (int i = note(chance(0.3), "bullets") ? 3 : 0; i > 0; --i) add_bullet({i * 2.0 - 4, 5});
  }

  void check() {
    SCOPED_TRACE(features_);
    const double start = energy();
    double least = start;
    bool forced = false;
    for (int look = 0; look < 24; ++look) {
      lab_.run(10);
      SCOPED_TRACE(testing::Message() << "after step " << lab_.world.step_count());
      // Pushing overlap out lifts bodies a little, so a share of the start may come back.
      const double now = energy();
      ASSERT_LE(now, driven_ ? start + 200 * mass_ : least + (cheap_ ? 0.15 : 0.05) * start);
      least = std::min(least, now);
      // Nothing can stop a kinematic paddle, so a net of joints that has wound itself round it must open.
      forced = forced || paddle_load() > 100 * g * mass_;
      ASSERT_LT(forced ? 0 : widest_joint(), cheap_ ? 1.5 : 0.3);
    }
    for (const BodyId body : lab_.movers) {
      const Point center = point_of(lab_.world.state(body)->center);
      ASSERT_LT(std::max(std::abs(center.x), std::abs(center.y)) / unit_, width / 2) << "body " << body.index;
      // All but the paddle start above the shelf.
      ASSERT_TRUE(!shelved_ || lab_.end(body).y == lab_.path(body)[0].y || center.y / unit_ > -3.1)
          << "body " << body.index << " fell through the shelf";
    }
    EXPECT_STREQ(lab_.world.check(), nullptr);
  }

private:
  struct Pin {
    BodyId bodies[2];
    Vec2 anchors[2];
  };

  bool chance(double share) { return dice_.between(0, 1) < share; }
  bool note(bool present, const char* feature) {
    if (present) features_ += std::string(", ") + feature;
    return present;
  }
  Point at(Point metres) const { return {metres.x * unit_, metres.y * unit_}; }
  Real size(double metres) const { return to_real(metres * unit_); }

  Settings settings() const {
    Settings chosen = cheap_ ? Settings::console() : Settings{};
    chosen.units_per_metre = to_real(unit_);
    return chosen;
  }

  void add_walls() {
    constexpr double edge = width / 2;
    const int kind = dice_.below(3);
    if (note(kind == 0, "chain")) {
      const Vec2 corners[] = {at({-edge, -edge}), at({edge, -edge}), at({edge, edge}), at({-edge, edge})};
      lab_.fix({}, chain(corners, true));
    } else if (note(kind == 1, "tiles")) {
      constexpr uint32_t across = 26;
      std::vector<uint8_t> tiles(size_t{across} * across);
      for (uint32_t i = 0; i < tiles.size(); ++i) {
        const uint32_t rim = std::min({i % across, i / across, across - 1 - i % across, across - 1 - i / across});
        tiles[i] = rim == 0 || (rim == 1 && chance(0.3)) ? 1 : 0;
      }
      lab_.fix(at({-edge - 0.5, -edge - 0.5}), tile_grid(tiles, across, at({0.5, 0.5})));
    } else {
      for (int side = 0; side < 4; ++side)
        lab_.fix({}, box(at({width + 1, 0.3}), at(Point{0, edge + 0.15}.turned(side * half_turn / 2)),
                         to_real(side * half_turn / 2)));
    }
  }

  /// It fits a cell of one metre.
  BodyId add_body(Point position, Point velocity, const ShapeOptions& material) {
    const double radius = dice_.between(0.2, 0.42);
    const bool star = chance(0.3);
    std::vector<Vec2> corners(static_cast<size_t>(3 + dice_.below(3)) * (star ? 2 : 1));
    for (size_t i = 0; i < corners.size(); ++i) {
      const double turn = 2 * half_turn * static_cast<double>(i) / static_cast<double>(corners.size());
      corners[i] = at(Point{star && i % 2 == 0 ? 0.4 * radius : radius, 0}.turned(turn));
    }
    const Geometry kinds[] = {circle(size(radius)), box(at({1.4 * radius, radius})), polygon(corners),
                              box(at({radius, radius}), {}, 0, size(radius / 4)),
                              capsule(at({-radius / 2, 0}), at({radius / 2, 0}), size(radius / 2))};
    return lab_.add({at(position), dice_.between(-3, 3), at(velocity), dice_.between(-5, 5)}, kinds[dice_.below(5)],
                    material);
  }

  void join(BodyId a, BodyId b) {
    const Vec2 from = lab_.world.state(a)->position;
    const Vec2 to = lab_.world.state(b)->position;
    JointDef def = joint_at(a, b, (from + to) * to_real(0.5));
    def.axis = Point{1, 0}.turned(dice_.between(0, half_turn));
    const int kind = dice_.below(7);
    if (kind == 0) def.options.limit = {true, to_real(-0.5), to_real(0.5)};
    if (kind == 3) def = {a, b, from, to};
    if (kind >= 4) def.options.limit = {true, size(-0.2), size(0.2)};
    if (kind == 6) def.options.limit = {};
    constexpr JointType types[] = {JointType::revolute,  JointType::revolute, JointType::weld,    JointType::distance,
                                   JointType::prismatic, JointType::wheel,    JointType::revolute};
    lab_.join(types[kind], def);
    if (kind < 3 || kind == 6)
      pins_.push_back({{a, b}, {*lab_.world.local_point(a, def.anchor_a), *lab_.world.local_point(b, def.anchor_b)}});
  }

  void add_bodies() {
    const double joined = note(chance(0.6), "joints") ? dice_.between(0.1, 0.7) : 0;
    const double bounciest = note(chance(0.5), "restitution") ? dice_.between(0.2, 1) : 0;
    const double speed = note(chance(0.25), "thrown") ? 25 : 4;
    const Point drift{dice_.between(-speed, speed), dice_.between(-speed, speed)};
    const int columns = 2 + dice_.below(6);
    const int rows = 1 + dice_.below(5);
    for (int i = 0; i < columns * rows; ++i) {
      const int row = i / columns;
      const ShapeOptions material{.density = to_real(std::pow(10, dice_.between(0, cheap_ ? 0.6 : 1.3)) / unit_),
                                  .friction = to_real(dice_.between(0, 1)),
                                  .restitution = to_real(std::max(0.0, dice_.between(-bounciest, bounciest)))};
      const BodyId body = add_body({i % columns - (columns - 1) / 2.0, row - 1.5},
                                   drift + Point{dice_.between(-3, 3), dice_.between(-3, 3)}, material);
      if (i % columns > 0 && chance(joined)) join(lab_.movers.end()[-2], body);
      // One sub-step cannot hold a closed loop of joints together in a crash.
      if (row > 0 && chance(joined) && !cheap_) join(lab_.movers.end()[-1 - columns], body);
    }
  }

  void add_bullet(Point position) {
    const Point velocity = Point{dice_.between(40, 150), 0}.turned(dice_.between(0, 2 * half_turn));
    lab_.add({.position = at(position), .velocity = at(velocity), .options = {.bullet = true}}, circle(size(0.08)),
             {.density = to_real(10 / unit_), .restitution = to_real(chance(0.5) ? 0.6 : 0)});
  }

  /// With lengths in metres, and heights counted from the floor. Also sums `mass_`.
  double energy() {
    double sum = mass_ = 0;
    for (const BodyId body : lab_.movers) {
      const BodyState state = *lab_.world.state(body);
      if (state.type != BodyType::dynamic) continue;
      const MassData mass = *lab_.world.mass(body);
      const double speed = point_of(state.velocity).distance_to({}) / unit_;
      const double spin = to_double(state.angular_velocity) / unit_;
      sum += to_double(mass.mass) * (g * (to_double(state.center.y) / unit_ + width / 2) + speed * speed / 2) +
             to_double(mass.inertia) * spin * spin / 2;
      mass_ += to_double(mass.mass);
    }
    return sum;
  }

  /// N, in the last step.
  double paddle_load() const {
    double impulse = 0;
    if (!driven_) return 0;
    lab_.world.each_contact(lab_.movers[0], [&](const ContactState& contact) {
      for (const ContactPoint& point : contact.points) impulse += to_double(point.impulse);
    });
    return impulse * hertz / unit_;
  }

  /// m
  double widest_joint() const {
    double widest = 0;
    for (const Pin& pin : pins_) {
      const auto anchor = [&](int side) {
        return point_of(*lab_.world.world_point(pin.bodies[side], pin.anchors[side]));
      };
      widest = std::max(widest, anchor(0).distance_to(anchor(1)) / unit_);
    }
    return widest;
  }

  Dice dice_;
  bool cheap_;
  double unit_;
  Lab lab_;
  std::string features_;
  std::vector<Pin> pins_;
  bool driven_ = false;
  bool shelved_ = false;
  double mass_ = 0;
};

unsigned number_from(const char* variable, unsigned otherwise) {
  const char* const text = std::getenv(variable);
  return text == nullptr ? otherwise : static_cast<unsigned>(std::stoul(text));
}

TEST(RandomWorlds, AnyMixOfFeaturesStaysSound) {
  const unsigned first = number_from("TOPPLE_FIRST_SEED", 1);
  for (unsigned seed = first; seed < first + number_from("TOPPLE_SEEDS", 100); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    MixedRoom(seed).check();
  }
}

// In these rooms a crash sets jointed bodies spinning by half a radian and more in the one sub-step.
TEST(RandomWorlds, JointsThatWhirlOnTheConsolePresetGainNoEnergy) {
  for (const unsigned seed : {78U, 234U, 546U, 722U, 788U}) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    MixedRoom(seed).check();
  }
}

}  // namespace
}  // namespace topple::lab
