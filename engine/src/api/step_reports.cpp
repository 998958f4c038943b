// What the last step left behind, as the API shows it.
#include "graph/events.hpp"
#include "model/access.hpp"
#include "model/step.hpp"
#include "model/units.hpp"

TOPPLE_API_BEGIN

Span<const Event> World::events() const {
  if (core_ == nullptr) return {};
  return {core_->events.begin(), core_->delivered_events};
}

void World::each_moved_body(Callback<void(BodyId, const BodyState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  const auto show = [&](Index body) { visit(body_id(*core_, body), body_state(*core_, body)); };
  for (const Index body : core_->awake) show(body);
  for (const Index body : core_->just_slept) {
    if (core_->bodies[body].has(Body::alive) && core_->activity[body].slot == 0) show(body);
  }
}

Error World::each_in_sensor(ShapeId id, Callback<void(ShapeId)> visit) const {
  const Shape* sensor = find_shape(core_, id);
  if (sensor == nullptr) return Error::stale_handle;
  if (!sensor->has(Shape::sensor)) return Error::wrong_type;
  const Core& core = *core_;
  const ReadLock lock(*core_);
  // The owner of the shape that a pair of the sensor's body has in the sensor, or `none`.
  const auto visitor_of = [&](Index index) {
    const Pair& pair = core.pairs[index];
    const int side = pair.side_of(sensor->body);
    const bool counts = pair.has(Pair::touching) && core.shapes[pair.shape[side]].owner == id.index;
    return counts ? core.shapes[pair.shape[1 - side]].owner : none;
  };
  each_pair_of(core, sensor->body, [&](Index index) {
    const Index visitor = visitor_of(index);
    if (visitor == none) return;
    // Shapes of several parts may touch in several pairs, of which the lowest speaks for all.
    bool is_lowest = true;
    if (sensor->has(Shape::seamed) || core.shapes[visitor].has(Shape::seamed)) {
      each_pair_of(core, sensor->body,
                   [&](Index other) { is_lowest = is_lowest && (other >= index || visitor_of(other) != visitor); });
    }
    if (is_lowest) visit(shape_id(core, visitor));
  });
  return Error::none;
}

void World::each_contact(Callback<void(const ContactState&)> visit) const {
  if (core_ == nullptr) return;
  const ReadLock lock(*core_);
  for (const Pair& pair : core_->pairs) {
    if (pair.has(Pair::alive) && pair.contact != none) visit(in_units(core_, contact_state(*core_, pair)));
  }
}

Error World::each_contact(BodyId body, Callback<void(const ContactState&)> visit) const {
  if (!exists(body)) return Error::stale_handle;
  const ReadLock lock(*core_);
  each_pair_of(*core_, static_cast<Index>(body.index), [&](Index index) {
    if (core_->pairs[index].contact != none) visit(in_units(core_, contact_state(*core_, core_->pairs[index])));
  });
  return Error::none;
}

TOPPLE_API_END
