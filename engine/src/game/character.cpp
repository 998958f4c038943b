// One step of a character: get free, walk or fly, find the ground, and ride along with it.
#include "api/forces.hpp"
#include "game/character_senses.hpp"
#include "model/access.hpp"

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
         within({input.run, input.jump}, top_character_speed);
}

TOPPLE_INLINE Real approach(Real value, Real goal, Real most) { return value + clamp(goal - value, -most, most); }
/// Along a surface that faces up, towards +x.
TOPPLE_INLINE Direction forwards(Direction normal) { return -left_of(normal); }

class CharacterMove {
public:
  CharacterMove(Core& core, Character& character, const CharacterInput& input)
      : core_(core),
        character_(character),
        options_(character.options),
        input_(input),
        senses_(core, character, input.drop),
        time_(over<Unit>(Real(1), core.settings.hertz)),
        feet_(point(character.position)),
        velocity_(point(character.velocity)) {}

  void run() {
    character_.hit_wall = character_.hit_ceiling = false;
    get_free();
    const Real reach = character_skin + character_skin;
    Obstacle ground = character_.grounded ? senses_.ground(feet_, max(options_.snap_distance, reach)) : Obstacle{};
    // A game throws a grounded character by giving it a velocity away from the ground.
    const bool thrown = dot(velocity_, point(character_.ground_normal)) > Real(0.1) && velocity_.y > Real(0);
    const bool walks = ground && !thrown && input_.jump <= Real(0);
    if (walks) {
      feet_.y -= ground.distance;
      walk(ground);
    } else {
      if (character_.grounded) take_off(ground);
      fly();
    }
    ground = senses_.ground(feet_, walks ? max(options_.snap_distance, reach) : reach);
    if (ground && (walks || landed_ || dot(velocity_ - surface_velocity(ground), ground.normal) <= Real(0.01))) {
      stand(ground, walks);
    } else {
      if (walks) velocity_ = velocity_ + point(character_.ground_velocity);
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
  const Body& body_of(const Obstacle& obstacle) const { return core_.bodies[core_.shapes[obstacle.part].body]; }
  Point body_velocity(const Obstacle& at) const { return bounded(nearest<Real>(velocity_at(body_of(at), at.point))); }
  Real belt_speed(const Obstacle& at) const { return material_of(core_, core_.shapes[at.part]).surface_speed; }
  Point surface_velocity(const Obstacle& at) const {
    return bounded(body_velocity(at) + along(forwards(at.normal), belt_speed(at)));
  }
  Scaled gravity() const { return scaled(core_.settings.gravity.y) * scaled(options_.gravity_scale); }

  void load(const Obstacle& at, Vector<Scaled> force) {
    const Index body = core_.shapes[at.part].body;
    for (int i = 0; i < load_count_; ++i) {
      if (loads_[i].body == body) return;
    }
    if (load_count_ < max_slides) loads_[load_count_++] = {body, force, cross(arm_to(body_of(at), at.point), force)};
  }

  /// Pushes a dynamic body towards `speed` along `way`, and returns how fast the obstacle then gives way.
  Real push(const Obstacle& obstacle, Direction way, Real speed) {
    const Body& body = body_of(obstacle);
    const Real own = dot(body_velocity(obstacle), way);
    if (!body.is_dynamic() || speed <= own) return min(own, speed);
    const Scaled lever = cross(arm_to(body, obstacle.point), scaled(way)) * scaled(body.inverse_gyradius);
    const Scaled per_speed = body.mass * scaled(core_.settings.hertz) / (Scaled(1) + lever * lever);
    const Scaled force = min(scaled(speed - own) * per_speed, scaled(options_.push_force));
    if (force > Scaled(0)) load(obstacle, scaled(way) * force);
    return own + nearest<Real>(force / per_speed);
  }

  /// Moves as far as it can, and returns what stopped it. `way` becomes the rest.
  Obstacle advance(Point& way, Index ignored_body = none) {
    const auto path = polar(way);
    const Obstacle obstacle =
        path.length > Real(1e-5) ? senses_.sweep(feet_, path.direction, path.length, ignored_body) : Obstacle{};
    const Point done = obstacle ? along(path.direction, obstacle.distance) : way;
    feet_ = feet_ + done;
    way = way - done;
    return obstacle;
  }

  void slide(Point way, Index ignored_body = none) {
    for (int round = 0; round < max_slides; ++round) {
      const Obstacle obstacle = advance(way, ignored_body);
      if (!obstacle) return;
      way = way - along(obstacle.normal, dot(way, obstacle.normal));
    }
  }

  /// Out of what moved into it, but never through anything else.
  void get_free() {
    for (int round = 0; round < max_slides; ++round) {
      const Obstacle obstacle = senses_.deepest(feet_, character_.grounded);
      if (!obstacle) return;
      if (!senses_.is_walkable(obstacle.normal)) push(obstacle, -obstacle.normal, 0);
      slide(along(obstacle.normal, -obstacle.distance), core_.shapes[obstacle.part].body);
    }
  }

  /// Up, across and down, if that ends on ground no higher than a step.
  bool climb(Real across) {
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

  void walk(const Obstacle& ground) {
    const Real moving_state = polar(velocity_).length;
    Real speed =
        approach(velocity_.x < Real(0) ? -moving_state : moving_state, input_.run, options_.acceleration * time_);
    Direction surface = forwards(ground.normal);
    Real left = (speed + belt_speed(ground)) * time_;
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
      character_.hit_wall = true;
      const Real carried = character_.ground_velocity.x * ahead.x;
      const Real allowed = max(push(obstacle, ahead, speed * ahead.x + carried) - carried, Real(0));
      if (speed * ahead.x > allowed) speed = allowed * ahead.x;
      break;
    }
    velocity_ = along(surface, speed);
  }

  void take_off(const Obstacle& ground) {
    if (input_.jump > Real(0)) velocity_.y = input_.jump;
    velocity_ = velocity_ + point(character_.ground_velocity);
    // Sinks past the skin, so that a one-way platform stays open when the key is let go.
    if (input_.drop && !ground) slide({0, -(character_skin + character_skin)});
  }

  void fly() {
    // Steering into a slope that is too steep would hold the character on it, or carry it up.
    const Obstacle slope = senses_.sweep(feet_, {0, -1}, character_skin + character_skin);
    const bool slips = slope && !senses_.is_walkable(slope.normal) && input_.run * slope.normal.x <= Real(0);
    if (!slips) velocity_.x = approach(velocity_.x, input_.run, options_.air_acceleration * time_);
    const Real before = velocity_.y;
    velocity_.y = max(nearest<Real>(scaled(before) + gravity() * scaled(time_)), -options_.max_fall_speed);
    velocity_ = bounded(velocity_);
    Point way = Point{velocity_.x, half(before + velocity_.y)} * time_;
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
      (normal.y < Unit(-0.5) ? character_.hit_ceiling : character_.hit_wall) = true;
      if (normal.y > Unit(0) && velocity_.x * normal.x < Real(0)) velocity_.x = way.x = 0;
      const Real closing = -dot(velocity_, normal);
      if (closing > Real(0))
        velocity_ = velocity_ + along(normal, closing - max(push(obstacle, -normal, closing), Real(0)));
      way = way - along(normal, min(dot(way, normal), Real(0)));
    }
  }

  void stand(const Obstacle& ground, bool walked) {
    feet_.y -= ground.distance;
    const Point carried = surface_velocity(ground);
    const Real moving_state = polar(velocity_).length;
    velocity_ = along(forwards(ground.normal), !walked                 ? velocity_.x - carried.x
                                               : velocity_.x < Real(0) ? -moving_state
                                                                       : moving_state);
    character_.grounded = true;
    character_.ground = shape_id(core_, ground.part);
    character_.ground_normal = vec2(ground.normal);
    character_.ground_velocity = vec2(carried);
    // The platform is about to move in the world's step, and the character goes there first.
    slide(body_velocity(ground) * time_, core_.shapes[ground.part].body);
    const Body& body = body_of(ground);
    // The full weight would shoot a pebble away.
    const Scaled weight = min(scaled(options_.mass), body.mass * Scaled(10)) * gravity();
    if (body.is_dynamic() && !(weight == Scaled(0))) load(ground, {Scaled(0), weight});
  }

  Core& core_;
  Character& character_;
  const CharacterOptions& options_;
  const CharacterInput& input_;
  CharacterSenses senses_;
  Unit time_;
  Point feet_, velocity_;
  Load loads_[max_slides];
  int load_count_ = 0;
  bool landed_ = false;
};

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Error move_character(World& world, Character& character, const CharacterInput& input) {
  Core* core = core_of(world);
  if (core == nullptr) return world.error();
  if (core->locked) return Error::locked;
  if (!acceptable(character, input)) return Error::invalid_value;
  if (character.body) {
    const Body* body = find_body(core, character.body);
    if (body == nullptr) return Error::stale_handle;
    if (body->type != BodyType::kinematic) return Error::wrong_type;
  }
  if (!prepare_search(*core)) return Error::full;
  CharacterMove(*core, character, input).run();
  return character.body ? world.drive_to(character.body, {character.position, 0}) : Error::none;
}

TOPPLE_API_END
