#include "game/character_senses.hpp"

#include "math/angle.hpp"

TOPPLE_BEGIN

CharacterSenses::CharacterSenses(const Core& core, const Character& character, bool drops)
    : core_(core),
      character_(character),
      least_upness_(rotation_of(reduced(character.options.max_slope)).x - Unit(1e-4)),
      drops_(drops) {
  const Geometry shape = character.shape();
  const Point ends[] = {point(shape.a), point(shape.b)};
  capsule_ = make_piece(ends, same_point(ends[0], ends[1]) ? 1 : 2, shape.radius - character_skin);
}

bool CharacterSenses::collides(const Shape& part) const {
  if (part.has(Shape::sensor) || character_.body == body_id(core_, part.body)) return false;
  const Filter &own = character_.options.filter, &other = material_of(core_, part).filter;
  if (own.group != 0 && own.group == other.group) return own.group > 0;
  return (own.category & other.mask) != 0 && (other.category & own.mask) != 0;
}

bool CharacterSenses::holds(const Shape& part, Direction normal) const {
  if (!part.has(Shape::one_way)) return true;
  const Direction through = rotate(material_of(core_, part).one_way, core_.bodies[part.body].frame.rotation);
  return dot(normal, through) > Unit(0.5) && !(drops_ && through.y > Unit(0.5));
}

Obstacle CharacterSenses::first_hit(const Probe& probe, Direction direction, Real length, Index ignored_body) const {
  Obstacle first{};
  Path path(probe.box(), direction, length);
  path.each_part(core_, [&](Index index) {
    const Shape& part = core_.shapes[index];
    Touch touch;
    if (part.body != ignored_body && collides(part) &&
        cast_probe(probe, direction, path.length(), probe_of(core_, part), touch) && holds(part, touch.normal)) {
      first = {touch, index};
      path.shorten(touch.distance);
    }
    return true;
  });
  return first;
}

Obstacle CharacterSenses::sweep(Point feet, Direction direction, Real length, Index ignored_body) const {
  // Far enough to see what would end up within the skin, unless it is met at a glancing angle.
  constexpr int lead = 8;
  Obstacle first = first_hit(probe_at(feet), direction, length + multiple(character_skin, lead), ignored_body);
  if (!first) return first;
  const Real steepness = max(nearest<Real>(-dot(first.normal, direction)), Real(1.0 / lead));
  first.distance = max(first.distance - character_skin / steepness, Real(0));
  return first.distance <= length ? first : Obstacle{};
}

Obstacle CharacterSenses::deepest(Point feet, bool grounded) const {
  const Probe probe = probe_at(feet);
  Obstacle worst{{-half(half(character_skin))}};
  each_part_near(core_, padded(probe.box(), character_skin), [&](Index index) {
    const Shape& part = core_.shapes[index];
    if (!collides(part)) return true;
    Touch touch = nearest_touch(probe, probe_of(core_, part));
    touch.distance -= character_skin;
    if (touch.distance >= worst.distance || !holds(part, touch.normal)) return true;
    // A one-way platform lifts only what stands on it or what it has just come up against.
    const bool rises = dot(core_.bodies[part.body].velocity, touch.normal) > Fine(0);
    const bool lifts =
        (rises && character_.velocity.y <= Real(0)) || (grounded && character_.ground == shape_id(core_, index));
    if (!part.has(Shape::one_way) || (lifts && -touch.distance < capsule_.radius)) worst = {touch, index};
    return true;
  });
  return worst;
}

Obstacle CharacterSenses::ground(Point feet, Real depth) const {
  constexpr Direction down{0, -1};
  Obstacle below = sweep(feet, down, depth);
  if (!below || is_walkable(below.normal)) return below;
  // The round foot meets the edge of a ledge at a slant, so look at what lies just behind that edge.
  const bool leftwards = below.normal.x < Unit(0);
  const Point lookout = below.point + Point{leftwards ? character_skin : -character_skin, Real(0.05)};
  if (below.point.y - (feet.y - below.distance) <= character_.options.step_height) {
    const Obstacle top = first_hit(point_probe(lookout), down, Real(0.1), none);
    if (top && is_walkable(top.normal)) {
      below.normal = top.normal;
      return below;
    }
  }
  // It also stands where a slide down the slope would end at once: on a floor, or in a notch.
  const Direction downhill = leftwards ? left_of(below.normal) : -left_of(below.normal);
  Obstacle stop = sweep(feet + along(down, below.distance), downhill, character_skin);
  if (!stop || stop.normal.y < Unit(0) || (!is_walkable(stop.normal) && (stop.normal.x < Unit(0)) == leftwards))
    return {};
  if (!is_walkable(stop.normal)) stop.normal = {0, 1};
  stop.distance = below.distance;
  return stop;
}

TOPPLE_END
