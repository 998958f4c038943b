#include "game/character_senses.hpp"

#include "geometry/ranges.hpp"
#include "math/angle.hpp"

TOPPLE_BEGIN

namespace {

/// A sweep looks this many skins further, to see what would end up within the skin unless it is met at a glancing
/// angle.
constexpr int lead = 8;
constexpr Unit glancing = Unit(1.0 / lead);
constexpr Direction down{0, -1};

/// How long a way it takes to close a gap, at a steepness that is not glancing.
TOPPLE_INLINE Real way_to_close(Real gap, Unit steepness) {
  if (steepness >= Unit(1)) return gap;
  return multiple(gap * share_of(Real(1024), nearest<Real>(Real(1024 * lead) * steepness)), lead);
}

TOPPLE_INLINE Real gap_at(const Face& face, Point shift) {
  return is_zero(shift) ? face.gap : face.gap + dot(shift, face.normal);
}

TOPPLE_INLINE bool contains(const Box& outer, const Box& inner) {
  return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && inner.upper.x <= outer.upper.x &&
         inner.upper.y <= outer.upper.y;
}

TOPPLE_INLINE bool is_upright_box(const Vertex<1>* corners, int count, Direction rotation) {
  if (count != 4 || !is_upright(rotation)) return false;
  const int level = corners[0].normal.x == Unit(0) ? 0 : 1;
  return corners[level].normal.x == Unit(0) && corners[level + 2].normal.x == Unit(0) &&
         corners[1 - level].normal.y == Unit(0) && corners[3 - level].normal.y == Unit(0);
}

TOPPLE_INLINE Box corner_box(const Vertex<1>* corners, Point origin) {
  const Point one = origin + corners[0].position, other = origin + corners[2].position;
  return merged({one, one}, {other, other});
}

TOPPLE_INLINE bool is_among(Index body, Span<const Index> bodies) {
  for (const Index each : bodies) {
    if (each == body) return true;
  }
  return false;
}

}  // namespace

CharacterSenses::CharacterSenses(const Core& core, const Character& character, bool drops, Real reach)
    : core_(core), character_(character), drops_(drops), start_(point(character.position)) {
  const Real radius = character.options.radius, height = character.options.height;
  const bool is_ball = height - radius - radius < min_length;
  capsule_ = {{0, half(height)}, radius - character_skin, is_ball ? 0 : 2};
  ends_[0] = {{0, radius}, {1, 0}};
  ends_[1] = {{0, height - radius}, {-1, 0}};
  covered_ = padded(box_at(start_), reach + multiple(character_skin, lead + 3));
  find_neighbours();
}

TOPPLE_INLINE Box CharacterSenses::box_at(Point feet) const {
  const Real radius = character_.options.radius;
  return {{feet.x - radius, feet.y}, {feet.x + radius, feet.y + character_.options.height}};
}

TOPPLE_NOINLINE bool CharacterSenses::is_gentle(Direction normal) const {
  if (least_upness_ == Unit(0)) least_upness_ = rotation_of(reduced(character_.options.max_slope)).x - Unit(1e-4);
  return normal.y >= least_upness_;
}

TOPPLE_NOINLINE bool CharacterSenses::is_light(Index part) const {
  const Body& body = core_.bodies[core_.shapes[part].body];
  return body.is_dynamic() && body.mass * light_mass_ratio < scaled(character_.options.mass);
}

bool CharacterSenses::collides(const Shape& part) const {
  if (part.has(Shape::sensor) || (character_.body && character_.body.index == part.body)) return false;
  const Filter &own = character_.options.filter, &other = material_of(core_, part).filter;
  if (own.group != 0 && own.group == other.group) return own.group > 0;
  return (own.category & other.mask) != 0 && (other.category & own.mask) != 0;
}

TOPPLE_NOINLINE bool CharacterSenses::one_way_holds(Index index, Direction normal) const {
  const Shape& part = core_.shapes[index];
  const Direction through = rotate(one_way_of(core_, part), core_.bodies[part.body].frame.rotation);
  return dot(normal, through) > least_facing(part) && !(drops_ && !part.has(Shape::one_sided) && through.y > Unit(0.5));
}

TOPPLE_NOINLINE const Difference& CharacterSenses::difference_of(Neighbour& neighbour) const {
  if (!neighbour.has_difference)
    neighbour.difference.set(probe_at(start_), probe_of(core_, core_.shapes[neighbour.part]));
  neighbour.has_difference = true;
  return neighbour.difference;
}

// Most of a level is made of these. The head meets a box's underside, and the foot its other three sides.
TOPPLE_INLINE Face CharacterSenses::face_of_box(const Box& box, Real radius) const {
  const Point foot{start_.x, start_.y + ends_[0].position.y}, size = box.upper - box.lower;
  const Real above = foot.y - box.upper.y, below = box.lower.y - start_.y - ends_[1].position.y;
  const Real right = foot.x - box.upper.x, left = box.lower.x - foot.x;
  const Real most = max(max(above, below), max(right, left)), gap = most - radius - capsule_.radius;
  if (most == above) return {{0, 1}, gap, -right, size.x, {box.upper.x, box.upper.y + radius}, true};
  if (most == below) return {{0, -1}, gap, -left, size.x, {box.lower.x, box.lower.y - radius}, true};
  if (most == left) return {{-1, 0}, gap, -above, size.y, {box.lower.x - radius, box.upper.y}, true};
  return {{1, 0}, gap, foot.y - box.lower.y, size.y, {box.upper.x + radius, box.lower.y}, true};
}

TOPPLE_NOINLINE bool CharacterSenses::cover(const Box& box) {
  if (crowded_) return false;
  covered_ = merged(covered_, box);
  find_neighbours();
  return !crowded_;
}

TOPPLE_INLINE void CharacterSenses::find_neighbours() {
  const int known = neighbour_count_;
  crowded_ = !each_part_near(core_, covered_, [&](Index index) {
    for (int i = 0; i < known; ++i) {
      if (neighbours_[i].part == index) return true;
    }
    const Shape& part = core_.shapes[index];
    if (!collides(part)) return true;
    if (neighbour_count_ == most_neighbours) return false;
    Neighbour& neighbour = neighbours_[neighbour_count_++];
    neighbour.part = index;
    neighbour.body = part.body;
    neighbour.has_difference = false;
    const Vertex<1>* corners = vertices_of(core_, part);
    const Frame<1>& frame = core_.bodies[part.body].frame;
    neighbour.face = is_upright_box(corners, part.count, frame.rotation)
                         ? face_of_box(corner_box(corners, frame.origin), part.radius)
                         : difference_of(neighbour).face();
    least_gap_ = min(least_gap_, neighbour.face.gap);
    return true;
  });
}

void CharacterSenses::cast_at_neighbours(int first, Point feet, Direction direction, Index ignored_body,
                                         Obstacle& nearest) {
  const Point shift = feet - start_;
  // Planes first, since a hit on one may spare the full casts at the others.
  for (uint32_t open = (1U << neighbour_count_) - (1U << first), pass = 0; open != 0; ++pass) {
    for (int i = first; i < neighbour_count_; ++i) {
      if ((open >> i & 1) == 0) continue;
      open ^= 1U << i;
      Neighbour& neighbour = neighbours_[i];
      const Face& face = neighbour.face;
      const Unit steepness = -dot(face.normal, direction);
      const Real gap = gap_at(face, shift);
      if (neighbour.body == ignored_body || (gap > Real(0) && gap >= nearest.distance * steepness)) continue;
      Touch touch;
      if (pass != 0) {
        if (!difference_of(neighbour).cast(shift, direction, nearest.distance, touch)) continue;
      } else {
        const bool squarely = gap > Real(0) && steepness >= glancing;
        const Real distance = squarely ? way_to_close(gap, steepness) : Real(0);
        const Real past = face.past - cross(shift + along(direction, distance), face.normal);
        if (!squarely || past < Real(0) || past > face.length) {
          open |= 1U << i;
          continue;
        }
        touch = {distance, face.normal, face.slides ? face.contact + along(left_of(face.normal), past) : face.contact};
      }
      if (holds(neighbour.part, touch.normal)) nearest = {touch, neighbour.part};
    }
  }
}

TOPPLE_NOINLINE Obstacle CharacterSenses::cast_in_world(const Probe& probe, Direction direction, Real length,
                                                        Index ignored_body) const {
  Obstacle first{};
  Path path(probe.box(), direction, length);
  path.each_part(core_, [&](Index index) {
    const Shape& part = core_.shapes[index];
    Touch touch;
    if (part.body != ignored_body && collides(part) &&
        cast_probe(probe, direction, path.length(), probe_of(core_, part), touch) && holds(index, touch.normal)) {
      first = {touch, index};
      path.shorten(touch.distance);
    }
    return true;
  });
  return first;
}

Obstacle CharacterSenses::sweep(Point feet, Direction direction, Real length, Index ignored_body) {
  const Real far_enough = length + multiple(character_skin, lead);
  Obstacle first{{far_enough}};
  // A hit among the known parts shortens the way, and with it the space in which more must be looked for.
  for (int known = 0;;) {
    if (known != neighbour_count_) cast_at_neighbours(known, feet, direction, ignored_body, first);
    known = neighbour_count_;
    const Box way = swept(box_at(feet), along(direction, first.distance));
    if (!crowded_ && contains(covered_, way)) break;
    if (!cover(way)) {
      first = cast_in_world(probe_at(feet), direction, far_enough, ignored_body);
      break;
    }
    if (known == neighbour_count_) break;
  }
  if (!first) return first;
  const Unit steepness = max(-dot(first.normal, direction), glancing);
  first.distance = max(first.distance - way_to_close(character_skin, steepness), Real(0));
  if (first.distance > length) first.part = none;
  return first;
}

bool CharacterSenses::is_clear(Point feet, Point way, Index ignored_body) const {
  constexpr Real margin = multiple(character_skin, lead + 1);
  if (crowded_ || !contains(covered_, padded(swept(box_at(feet), way), margin))) return false;
  for (const Neighbour& neighbour : Span<const Neighbour>(neighbours_, neighbour_count_)) {
    if (neighbour.body == ignored_body) continue;
    const Real gap = gap_at(neighbour.face, feet - start_), closing = -dot(way, neighbour.face.normal);
    if (gap <= (closing > Real(0) ? closing + margin : half(character_skin))) return false;
  }
  return true;
}

TOPPLE_NOINLINE void CharacterSenses::keep_deeper(Index index, Touch touch, Obstacle& worst) const {
  touch.distance -= character_skin;
  if (touch.distance >= worst.distance || !holds(index, touch.normal)) return;
  // A one-way platform lifts only what stands on it or what it has just come up against.
  const Shape& part = core_.shapes[index];
  const bool rises = dot(core_.bodies[part.body].velocity, touch.normal) > Fine(0);
  const bool lifts = (rises && character_.velocity.y <= Real(0)) ||
                     (character_.grounded && character_.ground == shape_id(core_, index));
  if (!part.has(Shape::one_way) || (lifts && -touch.distance < capsule_.radius)) worst = {touch, index};
}

Obstacle CharacterSenses::deepest(Point feet, Span<const Index> ignored_bodies) {
  Obstacle worst{{-tolerated_depth}};
  const Point shift = feet - start_;
  if (crowded_ || !(is_zero(shift) || contains(covered_, box_at(feet)) || cover(box_at(feet)))) {
    each_part_near(core_, box_at(feet), [&](Index index) {
      const Shape& part = core_.shapes[index];
      if (collides(part) && !is_among(part.body, ignored_bodies))
        keep_deeper(index, nearest_touch(probe_at(feet), probe_of(core_, part)), worst);
      return true;
    });
    return worst;
  }
  for (Neighbour& neighbour : Span<Neighbour>(neighbours_, neighbour_count_)) {
    const Real gap = gap_at(neighbour.face, shift);
    if (gap - character_skin >= worst.distance || is_among(neighbour.body, ignored_bodies)) continue;
    keep_deeper(neighbour.part, difference_of(neighbour).nearest_touch(shift), worst);
  }
  return worst;
}

// A sweep downwards that needs no products, where all that faces up is level. False if that does not settle it.
TOPPLE_NOINLINE bool CharacterSenses::find_level_ground(Point feet, Real depth, Obstacle& below) const {
  const Point shift = feet - start_;
  const Neighbour* floor = nullptr;
  Real distance = depth + multiple(character_skin, lead), floor_past = 0;
  for (const Neighbour& neighbour : Span<const Neighbour>(neighbours_, neighbour_count_)) {
    const Face& face = neighbour.face;
    const Real gap = gap_at(face, shift);
    if (gap <= Real(0)) return false;
    if (face.normal.y <= Unit(0) || gap >= distance) continue;
    const Real past = face.past - shift.x;
    if (face.normal.y < Unit(1) || face.normal.x != Unit(0) || past < Real(0) || past > face.length) return false;
    floor = &neighbour, distance = gap, floor_past = past;
  }
  Box way = box_at(feet);
  way.lower.y -= distance;
  if (crowded_ || !contains(covered_, way)) return false;
  if (floor == nullptr) return true;
  distance = max(distance - character_skin, Real(0));
  const Face& face = floor->face;
  if (distance <= depth)
    below = {{distance, {0, 1}, {face.slides ? face.contact.x - floor_past : face.contact.x, face.contact.y}},
             floor->part};
  return holds(floor->part, {0, 1});
}

TOPPLE_NOINLINE Obstacle CharacterSenses::sweep_for_ground(Point feet, Real depth) {
  Obstacle below = sweep(feet, down, depth);
  if (below && is_light(below.part)) {
    // A pebble that has rolled under the round foot must not take the place of the floor, and carry the character off.
    skips_light_ = true;
    const Obstacle floor = sweep(feet, down, below.distance + half(character_skin));
    skips_light_ = false;
    if (floor) below = floor;
  }
  if (below && !is_walkable(below.normal)) below = footing_at_edge(feet, below);
  return below;
}

TOPPLE_NOINLINE Obstacle CharacterSenses::footing_at_edge(Point feet, Obstacle below) {
  // The round foot meets the edge of a ledge at a slant, so look at what lies just behind that edge.
  const bool leftwards = below.normal.x < Unit(0);
  const Point lookout = below.point + Point{leftwards ? character_skin : -character_skin, Real(0.05)};
  if (below.point.y - (feet.y - below.distance) <= character_.options.step_height) {
    const Obstacle top = cast_in_world(point_probe(lookout), down, Real(0.1), none);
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
