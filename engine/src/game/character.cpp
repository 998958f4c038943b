// One step of a character: get free, walk or fly, find the ground, and ride along with it.
#include "api/forces.hpp"
#include "game/character_senses.hpp"
#include "graph/sleep.hpp"
#include "math/angle.hpp"
#include "model/access.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

constexpr int max_slides = 4;
constexpr Real top_character_speed = 200;

bool acceptable(const Character& character, const CharacterInput& input) {
  const CharacterOptions& options = character.options;
  return in_range(options.radius, Real(0.05), 50) && in_range(options.height, options.radius + options.radius, 100) &&
         in_range(options.max_slope, 0, Real(1.5)) && in_range(options.step_height, 0, 100) &&
         in_range(options.snap_distance, 0, 100) && is_amount(options.acceleration) &&
         is_amount(options.air_acceleration) && in_range(options.gravity_scale, 0, 100) &&
         is_amount(options.max_fall_speed) && is_amount(options.mass) && is_amount(options.push_force) &&
         within(character.position, max_coordinate) && within(character.velocity, max_velocity) &&
         within(character.ground_velocity, max_velocity) && within(character.ground_normal, 2) &&
         within({input.run, input.jump}, top_character_speed) && within({character.drift, 0}, top_character_speed) &&
         within(character.feet_in_body, 1000);
}

TOPPLE_INLINE Real approach(Real value, Real goal, Real most) { return value + clamp(goal - value, -most, most); }
/// Along a surface that faces up, towards +x.
TOPPLE_INLINE Direction forwards(Direction normal) { return -left_of(normal); }

class CharacterMove {
public:
  CharacterMove(Core& core, Character& character, const CharacterInput& input, Real hertz)
      : core_(core),
        character_(character),
        options_(character.options),
        input_(input),
        hertz_(hertz),
        feet_(point(character.position)),
        velocity_(point(character.velocity)),
        senses_(core, character, input.drop, likely_reach()) {}

  void run() {
    character_.hit_wall = character_.hit_ceiling = false;
    character_.wall = character_.ceiling = {};
    character_.wall_normal = {};
    if (!senses_.starts_free()) get_free();
    const Real reach = character_skin + character_skin;
    Obstacle ground = character_.grounded ? senses_.ground(feet_, max(options_.snap_distance, reach)) : Obstacle{};
    // A game throws a grounded character by giving it a velocity away from the ground.
    const bool thrown = velocity_.y > Real(0) && dot(velocity_, point(character_.ground_normal)) > Real(0.1);
    const bool walks = ground && !thrown && input_.jump <= Real(0);
    if (walks) {
      feet_.y -= ground.distance;
      ground.distance = 0;
      if (!is_zero(velocity_) || input_.run != Real(0) || belt_speed(ground) != Real(0)) {
        walk(ground);
        ground = senses_.ground(feet_, max(options_.snap_distance, reach));
      }
    } else {
      if (character_.grounded) take_off(ground);
      fly();
      ground = senses_.ground(feet_, reach);
    }
    if (ground && (walks || landed_ || dot(velocity_ - surface_velocity(ground), ground.normal) <= Real(0.01))) {
      stand(ground, walks);
    } else {
      if (walks) take_speed_of_ground();
      character_.grounded = false;
      character_.ground = {};
      character_.ground_normal = {0, 1};
      character_.ground_velocity = {};
    }
    character_.position = vec2(feet_);
    character_.velocity = vec2(bounded(velocity_));
    for (int i = 0; i < load_count_; ++i) add_force(core_, loads_[i].body, loads_[i].force, loads_[i].torque);
  }

private:
  /// Applied last, because waking a body changes the trees.
  struct Load {
    Index body;
    Vector<Scaled> force;
    Scaled torque;
  };

  static Point bounded(Point velocity) {
    constexpr Real most = top_character_speed;
    return {clamp(velocity.x, -most, most), clamp(velocity.y, -most, most)};
  }
  /// Of this move. A character at rest never needs the division.
  Unit seconds() const {
    if (seconds_ == Unit(0)) seconds_ = share_of(Real(1), hertz_);
    return seconds_;
  }
  Real likely_reach() const {
    const Point carried = point(character_.ground_velocity);
    if (is_zero(velocity_) && is_zero(carried) && input_.run == Real(0)) return 0;
    return max(rough_length(velocity_) + rough_length(carried) + Real(1), abs(input_.run)) * seconds();
  }
  Real signed_pace() const {
    if (velocity_.y == Real(0)) return velocity_.x;
    const Real pace = polar(velocity_).length;
    return velocity_.x < Real(0) ? -pace : pace;
  }
  const Body& body_of(const Obstacle& obstacle) const { return core_.bodies[core_.shapes[obstacle.part].body]; }
  Point body_velocity(const Obstacle& at) const {
    const Body& body = body_of(at);
    return bounded(body.spin == Fine(0) ? nearest<Real>(body.velocity) : nearest<Real>(velocity_at(body, at.point)));
  }
  Real belt_speed(const Obstacle& at) const { return material_of(core_, core_.shapes[at.part]).surface_speed; }
  TOPPLE_NOINLINE Point surface_velocity(const Obstacle& at) const {
    const Real belt = belt_speed(at);
    return belt == Real(0) ? body_velocity(at) : bounded(body_velocity(at) + along(forwards(at.normal), belt));
  }

  void note_hit(const Obstacle& obstacle, bool is_ceiling) {
    (is_ceiling ? character_.hit_ceiling : character_.hit_wall) = true;
    (is_ceiling ? character_.ceiling : character_.wall) = shape_id(core_, obstacle.part);
    if (is_ceiling) return;
    character_.wall_normal = vec2(obstacle.normal);
    if (character_.drift * obstacle.normal.x < Real(0)) character_.drift = 0;
  }

  void take_speed_of_ground() {
    velocity_ = velocity_ + point(character_.ground_velocity);
    character_.drift = bounded(point(character_.ground_velocity)).x;
  }

  TOPPLE_NOINLINE void load(const Obstacle& at, Vector<Scaled> force) {
    const Index body = core_.shapes[at.part].body;
    for (int i = 0; i < load_count_; ++i) {
      if (loads_[i].body == body) return;
    }
    if (load_count_ < max_slides) loads_[load_count_++] = {body, force, cross(arm_to(body_of(at), at.point), force)};
  }

  /// Pushes a dynamic body towards `speed` along `way`, and returns how fast the obstacle then gives way.
  TOPPLE_NOINLINE Real push(const Obstacle& obstacle, Direction way, Real speed, Real most_force) {
    const Body& body = body_of(obstacle);
    const Real own = dot(body_velocity(obstacle), way);
    if (!body.is_dynamic() || speed <= own) return min(own, speed);
    const Scaled lever = cross(arm_to(body, obstacle.point), scaled(way)) * scaled(body.inverse_gyradius);
    const Scaled per_speed = body.mass * scaled(hertz_) / (Scaled(1) + lever * lever);
    const Scaled force = min(scaled(speed - own) * per_speed, scaled(most_force));
    if (force > Scaled(0)) load(obstacle, scaled(way) * force);
    return own + nearest<Real>(force / per_speed);
  }

  /// Moves as far as it can, and returns what stopped it. `way` becomes the rest.
  TOPPLE_INLINE Obstacle advance(Point& way, Index ignored_body = none) {
    if (!senses_.is_clear(feet_, way, ignored_body)) return sweep_on(way, ignored_body);
    feet_ = feet_ + way;
    way = {};
    return {};
  }

  TOPPLE_NOINLINE Obstacle sweep_on(Point& way, Index ignored_body) {
    const auto path = polar(way);
    const Obstacle obstacle =
        path.length > Real(1e-5) ? senses_.sweep(feet_, path.direction, path.length, ignored_body) : Obstacle{};
    const Point done = obstacle ? along(path.direction, obstacle.distance) : way;
    feet_ = feet_ + done;
    way = way - done;
    return obstacle;
  }

  TOPPLE_NOINLINE void slide(Point way, Index ignored_body = none) {
    for (int round = 0; round < max_slides; ++round) {
      const Obstacle obstacle = advance(way, ignored_body);
      if (!obstacle) return;
      way = way - along(obstacle.normal, dot(way, obstacle.normal));
    }
  }

  /// Whether a light body has flown into the character, which then turns it back and stays where it is.
  /// One that lies still beside it may be pinned against a wall, so the character gives way to that.
  TOPPLE_NOINLINE bool brushes_off(Obstacle obstacle) {
    // In the air, what it lands on must hold it.
    const bool underfoot = senses_.is_walkable(obstacle.normal) &&
                           (!character_.grounded || character_.ground == shape_id(core_, obstacle.part));
    if (underfoot || !senses_.is_light(obstacle.part)) return false;
    Direction away = -obstacle.normal;
    if (away.y < Unit(-0.5)) {
      // Under the round foot, the normal would only wedge it against the floor, and a push on its top only spin it.
      obstacle.point = body_of(obstacle).center;
      away = {away.x < Unit(0) ? Unit(-1) : Unit(1), 0};
    } else if (abs(dot(body_velocity(obstacle), away)) < Real(0.05)) {
      return false;
    }
    push(obstacle, away, min(-obstacle.distance, top_character_speed * seconds()) * hertz_, unlimited);
    return true;
  }

  /// Out of what moved into it, but never through anything else.
  TOPPLE_NOINLINE void get_free() {
    Index brushed[max_slides];
    size_t brushed_count = 0;
    for (int round = 0; round < max_slides; ++round) {
      const Obstacle obstacle = senses_.deepest(feet_, {brushed, brushed_count});
      if (!obstacle) return;
      const Index body = core_.shapes[obstacle.part].body;
      if (brushes_off(obstacle)) {
        brushed[brushed_count++] = body;
        continue;
      }
      if (!senses_.is_walkable(obstacle.normal)) push(obstacle, -obstacle.normal, 0, options_.push_force);
      slide(along(obstacle.normal, -obstacle.distance), body);
    }
  }

  /// Up, across and down, if that ends on ground no higher than a step.
  TOPPLE_NOINLINE bool climb(Real across) {
    // Far enough to get over the edge with more than the skin.
    const Real least = multiple(character_skin, 3);
    across = across < Real(0) ? min(across, -least) : max(across, least);
    const Point start = feet_;
    Point up{0, options_.step_height + character_skin}, over{across, 0};
    advance(up);
    advance(over);
    const Obstacle ground = senses_.ground(feet_, feet_.y - start.y + character_skin);
    if (ground && abs(feet_.x - start.x) > half(half(abs(across))) &&
        feet_.y - ground.distance > start.y + min_length &&
        ground.point.y - start.y <= options_.step_height + half(character_skin)) {
      feet_.y -= ground.distance;
      return true;
    }
    feet_ = start;
    return false;
  }

  TOPPLE_NOINLINE void walk(const Obstacle& ground) {
    Real speed = approach(signed_pace(), input_.run, options_.acceleration * seconds());
    Direction surface = forwards(ground.normal);
    Real left = (speed + belt_speed(ground)) * seconds();
    const bool backwards = left < Real(0);
    const Direction ahead{backwards ? Unit(-1) : Unit(1), 0};
    for (int round = 0; round < max_slides; ++round) {
      Point way = along(surface, left);
      const Obstacle obstacle = advance(way);
      if (!obstacle) break;
      left = dot(way, surface);
      if (senses_.is_walkable(obstacle.normal)) {
        surface = forwards(obstacle.normal);
        continue;
      }
      if (climb(left)) break;
      note_hit(obstacle, false);
      const Real carried = character_.ground_velocity.x * ahead.x;
      const Real allowed =
          max(push(obstacle, ahead, speed * ahead.x + carried, options_.push_force) - carried, Real(0));
      if (speed * ahead.x > allowed) speed = allowed * ahead.x;
      break;
    }
    velocity_ = along(surface, speed);
  }

  TOPPLE_NOINLINE void take_off(const Obstacle& ground) {
    if (input_.jump > Real(0)) velocity_.y = input_.jump;
    take_speed_of_ground();
    // Sinks past the skin, so that a one-way platform stays open when the key is let go.
    if (input_.drop && !ground) slide({0, -(character_skin + character_skin)});
  }

  TOPPLE_NOINLINE void fly() {
    // Steering into a slope that is too steep would hold the character on it, or carry it up.
    const Obstacle slope = senses_.sweep(feet_, {0, -1}, character_skin + character_skin);
    const bool slips = slope && !senses_.is_walkable(slope.normal) && input_.run * slope.normal.x <= Real(0);
    if (!slips)
      velocity_.x = approach(velocity_.x, input_.run + character_.drift, options_.air_acceleration * seconds());
    const Real before = velocity_.y;
    const Real fall = clamp(core_.settings.gravity.y * seconds(), Real(-300), Real(300)) * options_.gravity_scale;
    velocity_.y = max(before + fall, -options_.max_fall_speed);
    velocity_ = bounded(velocity_);
    Point way = Point{velocity_.x, half(before + velocity_.y)} * seconds();
    for (int round = 0; round < max_slides; ++round) {
      const Obstacle obstacle = advance(way);
      if (!obstacle) return;
      const Direction normal = obstacle.normal;
      if (senses_.is_walkable(normal)) {
        velocity_.y = min(velocity_.y, Real(0));
        landed_ = true;
        way = along(forwards(normal), way.x);
        continue;
      }
      note_hit(obstacle, normal.y < Unit(-0.5));
      if (normal.y > Unit(0) && velocity_.x * normal.x < Real(0)) velocity_.x = way.x = 0;
      const Real closing = -dot(velocity_, normal);
      if (closing > Real(0))
        velocity_ =
            velocity_ + along(normal, closing - max(push(obstacle, -normal, closing, options_.push_force), Real(0)));
      way = way - along(normal, min(dot(way, normal), Real(0)));
    }
  }

  /// The platform is about to move in the world's step, and the character goes there first. The centre of the round
  /// foot turns with it along an arc: a tangent, or the point of contact, would let it creep along a rocking deck.
  TOPPLE_NOINLINE void ride(const Obstacle& ground, bool walked) {
    const Body& body = body_of(ground);
    Point way =
        nearest<Real>(Vector<Fine>{times<Fine>(body.velocity.x, seconds()), times<Fine>(body.velocity.y, seconds())});
    if (body.spin != Fine(0)) {
      // Rounded once, to nearest, since a bias would add up step by step.
      const Scaled time = scaled(seconds());
      const Direction turn = small_rotation(nearest<Unit>(clamp(scaled(body.spin) * time, Scaled(-0.8), Scaled(0.8))));
      way = nearest<Real>(scaled(body.velocity) * time +
                          rotate(arm_to(body, feet_ + Point{0, options_.radius}), scaled(turn - upright)));
    }
    // In the move in which it lands, its flight has taken it along the platform already.
    if (!walked) way = along(ground.normal, dot(way, ground.normal));
    const Real most = top_character_speed * seconds();
    slide({clamp(way.x, -most, most), clamp(way.y, -most, most)}, core_.shapes[ground.part].body);
  }

  TOPPLE_NOINLINE void weigh_on(const Obstacle& ground) {
    const Scaled mass = min(scaled(options_.mass), body_of(ground).mass * light_mass_ratio);
    const Scaled weight = mass * scaled(core_.settings.gravity.y) * scaled(options_.gravity_scale);
    if (!(weight == Scaled(0))) load(ground, {Scaled(0), weight});
  }

  void stand(const Obstacle& ground, bool walked) {
    feet_.y -= ground.distance;
    const Body& body = body_of(ground);
    const bool moves = !is_zero(body.velocity) || body.spin != Fine(0);
    const Point carried = moves || belt_speed(ground) != Real(0) ? surface_velocity(ground) : Point{};
    if (!walked || !is_zero(velocity_)) {
      velocity_ = along(forwards(ground.normal), walked ? signed_pace() : velocity_.x - carried.x);
    }
    character_.grounded = true;
    character_.ground = shape_id(core_, ground.part);
    character_.ground_normal = vec2(ground.normal);
    character_.ground_velocity = vec2(carried);
    character_.drift = 0;
    if (moves) ride(ground, walked);
    if (body.is_dynamic()) weigh_on(ground);
  }

  Core& core_;
  Character& character_;
  const CharacterOptions& options_;
  const CharacterInput& input_;
  Real hertz_;
  mutable Unit seconds_ = 0;  ///< Zero until it is needed.
  Point feet_, velocity_;
  Load loads_[max_slides];
  int load_count_ = 0;
  bool landed_ = false;
  CharacterSenses senses_;
};

/// Sends the character's body after it.
TOPPLE_NOINLINE Error lead_body(World& world, const Character& character, Point start, Real hertz) {
  Core& core = *core_of(world);
  const auto index = static_cast<Index>(character.body.index);
  Body& body = core.bodies[index];
  const Point offset = point(character.feet_in_body);
  Point goal = point(character.position) - offset;
  // A kinematic body cannot be lifted. Kept clear of dynamic ground, it leaves the weighing to the controller.
  if (character.grounded && core.bodies[core.shapes[character.ground.index].body].is_dynamic()) {
    Index solid = body.first_shape;
    while (solid != none && core.shapes[solid].has(Shape::sensor | Shape::hooks)) solid = core.shapes[solid].next;
    if (solid != none) goal.y += multiple(character_skin, 3);
  }
  const auto is_beyond = [&](Point place, Real distance) {
    const Point gap = half(place) - half(body.frame.origin);
    return max(abs(gap.x), abs(gap.y)) > half(distance);
  };
  // After a teleport the body must not sweep up all that lies between.
  if (is_beyond(start - offset, character.options.radius)) {
    const Error error =
        world.set_pose(character.body, {in_units(&core, vec2(start - offset)), nearest<Real>(body.angle)});
    if (error != Error::none) return error;
  }
  const Point way = goal - body.frame.origin;
  if (!is_zero(way)) wake(core, index);
  if (body.has(Body::tuned) || is_beyond(goal, top_character_speed * share_of(Real(1), hertz))) {
    store_velocity(body, scaled(way) * scaled(hertz), Scaled(0));
  } else {
    body.velocity = {snapped(times<Fine>(way.x, hertz)), snapped(times<Fine>(way.y, hertz))};
    body.spin = 0;
  }
  return Error::none;
}

Error move_in_metres(World& world, Character& character, const CharacterInput& input, Real hertz) {
  Core& core = *core_of(world);
  if (core.locked) return Error::locked;
  if (!acceptable(character, input)) return Error::invalid_value;
  if (character.body) {
    const Body* body = find_body(&core, character.body);
    if (body == nullptr) return Error::stale_handle;
    if (body->type != BodyType::kinematic) return Error::wrong_type;
  }
  prepare_search(core);
  const Point start = point(character.position);
  CharacterMove(core, character, input, hertz).run();
  return character.body ? lead_body(world, character, start, hertz) : Error::none;
}

TOPPLE_NOINLINE Error move_in_units(World& world, Character& character, CharacterInput input, Real hertz) {
  const Core* core = core_of(world);
  Character moved = character;
  to_metres(core, moved);
  to_metres(core, input);
  if (const Error error = move_in_metres(world, moved, input, hertz); error != Error::none) return error;
  to_units(core, moved);
  moved.options = character.options;
  moved.feet_in_body = character.feet_in_body;
  character = moved;
  return Error::none;
}

Error move_at_rate(World& world, Character& character, const CharacterInput& input, Real hertz) {
  return has_units(core_of(world)) ? move_in_units(world, character, input, hertz)
                                   : move_in_metres(world, character, input, hertz);
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Geometry Character::shape(const World& world) const {
  Character sized{options};
  to_metres(core_of(world), sized.options);
  return in_units(core_of(world), sized.shape());
}

Error move_character(World& world, Character& character, const CharacterInput& input) {
  const Core* core = core_of(world);
  return core == nullptr ? world.error() : move_at_rate(world, character, input, core->settings.hertz);
}

Error move_character(World& world, Character& character, const CharacterInput& input, Real seconds) {
  if (core_of(world) == nullptr) return world.error();
  if (seconds == Real(0)) return Error::none;
  if (!in_range(seconds, Real(0.0001), 1)) return Error::invalid_value;
  return move_at_rate(world, character, input, Real(1) / seconds);
}

TOPPLE_API_END
