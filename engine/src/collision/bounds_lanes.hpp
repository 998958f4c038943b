// Renews the padded boxes of W bodies' shapes, and works out how far the bodies may move before the next look.
#pragma once

#include "collision/bounds.hpp"
#include "model/speed_limit.hpp"

TOPPLE_BEGIN

/// A box reaches this many steps ahead of a slow shape, so that it lasts.
inline constexpr int steps_ahead = 8;

template <int W> TOPPLE_INLINE Points<W> capped(Points<W> translation, Reals<W> most) {
  return {clamp(translation.x, -most, most), clamp(translation.y, -most, most)};
}

template <int W>
TOPPLE_INLINE Boxes<W> tight_boxes(const Core& core, const Records<Shape, W>& shapes, const Frame<W>& frame) {
  if constexpr (W == 1) {
    return bounds_of(*shapes(0), vertices_of(core, *shapes(0)), frame.origin, frame.rotation);
  } else {
    const Outline<W> outline = gather_base<Outline>(shapes);
    // A circle's middle stands for its one corner, and a lane that has run out of corners repeats its first.
    const Point* first[W];
    TOPPLE_UNROLL
    for (int i = 0; i < W; ++i) {
      const Point* const choices[2] = {&shapes(i)->middle,
                                       reinterpret_cast<const Point*>(vertices_of(core, *shapes(i)))};
      first[i] = choices[shapes(i)->count != 0 ? 1 : 0];
    }
    const auto corner = [&](auto bytes) {
      const auto address = [&](int i) {
        return reinterpret_cast<const Vertex<1>*>(reinterpret_cast<const char*>(first[i]) + bytes(i));
      };
      const Points<W> turned = rotate(gather<Vertex, W>(address).position, frame.rotation);
      return Boxes<W>{turned, turned};
    };
    Boxes<W> box = corner([](int /*lane*/) { return 0; });
    for (int k = 1; any(Ints<W>(k) < outline.count); ++k) {
      uint32_t bytes[W];
      store_lanes(bytes, select(Ints<W>(k) < outline.count, Ints<W>(k * int{sizeof(Vertex<1>)}), Ints<W>(0)));
      box = merged(box, corner([&](int i) { return bytes[i]; }));
    }
    return padded(shifted(box, frame.origin), outline.radius);
  }
}

/// How far a body's boxes must reach, and should.
template <int W> struct Outlook {
  Points<W> translation, lead;
  Reals<W> core_radius, spin_room, padding;
  Mask<W> outruns;    ///< It goes further in a step than its core radius.
  Mask<W> looks_far;  ///< Its boxes cover all that way, even with no obstacle on it.
  Mask<W> alone;      ///< It has no pairs, so its boxes are renewed even if they would still do.
};

/// The way that a shape's box must cover. A pile of quick bodies would have far too many pairs if each looked all the
/// way ahead.
template <int W>
TOPPLE_INLINE Points<W> way_ahead(const Core& core, const Boxes<W>& tight, const Outlook<W>& outlook, uint32_t lanes,
                                  const Box& kinematic) {
  if (!any(outlook.outruns)) [[likely]]
    return outlook.translation;
  uint32_t whole = is_continuous(core) ? lane_bits(outlook.looks_far) : 0;
  each_lane(is_continuous(core) ? lane_bits(outlook.outruns) & lanes & ~whole : 0, [&](int i) {
    const Boxes<W> all = padded(swept(tight, outlook.translation), outlook.spin_room);
    const Box box{{lane(all.lower.x, i), lane(all.lower.y, i)}, {lane(all.upper.x, i), lane(all.upper.y, i)}};
    whole |= static_cast<uint32_t>(meets_obstacle(core, box, kinematic)) << i;
  });
  return pick(outlook.outruns && !mask_from<W>(whole), capped<W>(outlook.translation, outlook.core_radius),
              outlook.translation);
}

/// For the shapes in `lanes`. Narrows `free`, which is how far each body may shift in each direction. Returns which
/// boxes were renewed.
template <int W>
TOPPLE_INLINE Mask<W> renew_shapes(const Core& core, const Records<Shape, W>& shapes, Mask<W> lanes,
                                   const Frame<W>& frame, const Outlook<W>& outlook, const Box& kinematic,
                                   Boxes<W>& free) {
  const Boxes<W> tight = padded(tight_boxes<W>(core, shapes, frame), Reals<W>(half(contact_margin)));
  const Boxes<W> needed =
      padded(swept(tight, way_ahead<W>(core, tight, outlook, lane_bits(lanes), kinematic)), outlook.spin_room);
  const Boxes<W> wanted = padded(merged(needed, swept(tight, outlook.lead)), outlook.padding);
  Boxes<W> box = gather<Boxes, W>([&](int i) { return &shapes(i)->box; });
  const Mask<W> renews =
      lanes && (outlook.alone || FlagLanes<Shape, W>(shapes).has(Shape::fresh) ||
                clearance(box, needed) < Reals<W>(0) || clearance(wanted, box) < -outlook.core_radius);
  if (any(renews)) {
    // Lanes that keep their box write it again, since a branch for each could not be predicted.
    size_t places[W];
    TOPPLE_UNROLL
    for (int i = 0; i < W; ++i) places[i] = shapes(i)->place;
    const uint32_t which = lane_bits(lanes), bits = lane_bits(renews);
    scatter<Boxes, W>(
        box, [&, old = core.scratch.old_boxes.begin()](int i) { return old + places[i]; }, which);
    box = {pick(renews, wanted.lower, box.lower), pick(renews, wanted.upper, box.upper)};
    scatter<Boxes, W>(
        box, [&](int i) { return &shapes(i)->box; }, which);
    Proxy* const proxies = core.proxies.begin();
    char8_t* const changes = core.scratch.box_changed.begin();
    TOPPLE_UNROLL
    for (int i = 0; i < W; ++i) {
      if ((which >> i & 1) == 0) continue;
      proxies[places[i]].box = shapes(i)->box;
      changes[places[i]] = static_cast<Change>(bits >> i & 1);
    }
  }
  const Boxes<W> narrowed = common(free, difference(box, tight));
  free = {pick(lanes, narrowed.lower, free.lower), pick(lanes, narrowed.upper, free.upper)};
  return renews;
}

/// Lanes may repeat a body.
template <int W> TOPPLE_WIDE void renew_bodies(const Step& step, const Index* index, const Box& kinematic) {
  const Core& core = step.core;
  const Reals<W> zero(0);
  const Units<W> time(step.time);
  const Records<Body, W> bodies(core.bodies.begin(), listed(index));
  Opened<BodyVelocity, Body, W> motion(bodies);
  Opened<Placement, Body, W> place(bodies);
  Mask<W> astray = rough_length(as<Real>(motion->velocity)) > Reals<W>(core.settings.max_speed) ||
                   abs(motion->spin) > Fines<W>(step.most_spin);
  if (TOPPLE_FIXED) astray = astray || max(abs(place->center.x), abs(place->center.y)) > Reals<W>(edge_of_range);
  if (any(astray)) [[unlikely]] {
    each_lane(lane_bits(astray), [&](int i) {
      if (i == 0 || bodies(i) != bodies(0)) hold_in_range(step, *bodies(i));
    });
    motion.reopen();
    place.reopen();
  }
  const Points<W> translation{times<Real>(motion->velocity.x, time), times<Real>(motion->velocity.y, time)};
  const Mask<W> spins = motion->spin != Fines<W>(0);
  const Reals<W> swing = any(spins) ? min(times<Real>(abs(motion->spin), time), Reals<W>(1)) * place->reach : zero;
  const Reals<W> distance = rough_length(translation);
  const Reals<W> core_radius = field_of(bodies, &Body::core_radius);
  const Mask<W> alone = field_of(bodies, &Body::first_pair) == Indices<W>(none);
  // For a body with no neighbours a larger box costs nothing, and lasts longer.
  const FlagLanes<Body, W> flags(bodies);
  const Mask<W> looks_far = alone || !are_dynamic<W>(flags) || flags.has(Body::bullet | Body::bouncy);
  Reals<W> padding = clamp(half(half(core_radius)), Reals<W>(contact_margin), Reals<W>(box_padding));
  Reals<W> most_lead = select(looks_far, core_radius, half(core_radius));
  if (any(alone)) {
    padding += select(alone, min(multiple(swing, steps_ahead), place->reach), zero);
    most_lead = select(alone, max(most_lead, multiple(distance, steps_ahead / 2)), most_lead);
  }
  const Outlook<W> outlook{
      translation,
      capped<W>({multiple(translation.x, steps_ahead), multiple(translation.y, steps_ahead)}, most_lead),
      core_radius,
      select(looks_far, swing, min(swing, core_radius)),
      padding - Reals<W>(half(contact_margin)),
      distance > core_radius,
      looks_far,
      alone};

  const Reals<W> ample(100);
  Boxes<W> free{{-ample, -ample}, {ample, ample}};
  Mask<W> renewed{};
  for (Indices<W> at = field_of(bodies, &Body::first_shape); any(at != Indices<W>(none));) {
    const Mask<W> lanes = at != Indices<W>(none);
    // Lanes that have run out of shapes read one of another lane's.
    Index places[W];
    store_lanes(places, W == 1 ? at : select(lanes, at, Indices<W>(lane(at, lowest_bit(lane_bits(lanes))))));
    const Records<Shape, W> shapes(core.shapes.begin(), listed(places));
    renewed = renew_shapes<W>(core, shapes, lanes, place->frame, outlook, kinematic, free) || renewed;
    at = select(lanes, field_of(shapes, &Shape::next), at);
  }

  const Mask<W> turns = place->reach > zero && (spins || place->inverse_gyradius > Fines<W>(0));
  const Reals<W> turn_margin = select(turns, half(clearance(free, Boxes<W>{{zero, zero}, {zero, zero}})), zero);
  scatter<Boxes, W>(padded(shifted(free, place->center), -turn_margin), [&](int i) { return &bodies(i)->room; });
  const Reals<W> kept_margin =
      is_continuous(core) ? select(outlook.outruns && !alone, Reals<W>(-1), turn_margin) : turn_margin;
  set_field(bodies, &Body::turn_margin, kept_margin);
  const Records<Activity, W> activities(core.activity.begin(), listed(index));
  Opened<Activities, Activity, W> activity(activities);
  const Reals<W> stray = max(abs(activity->swing),
                             abs(translation.x - activity->shift.x) + abs(translation.y - activity->shift.y) + swing);
  activity->swing = select(renewed, -max(stray, Reals<W>(Real(0.0001))), stray);
  activity.close();
  attribute_overflow(step.core, index[0]);
}

TOPPLE_END
