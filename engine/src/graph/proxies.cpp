#include "graph/proxies.hpp"
#include "graph/pairs.hpp"
#include "graph/sleep.hpp"
#include "model/step.hpp"

TOPPLE_BEGIN

namespace {

using ProxyPlace = Shape::ProxyPlace;

void remove_proxy(Core& core, Shape& shape) {
  if (shape.proxy_place == ProxyPlace::awake) {
    const Proxy last = core.proxies[--core.proxies.size];
    core.proxies[shape.place] = last;
    core.shapes[last.shape].place = shape.place;
  } else if (shape.proxy_place != ProxyPlace::nowhere) {
    remove_leaf(core, shape.proxy_place == ProxyPlace::static_tree ? core.static_tree : core.sleeping_tree,
                shape.place);
  }
  shape.proxy_place = ProxyPlace::nowhere;
  ++core.revision;
}

void wake_ends(Core& core, const Pair& pair) {
  if (!TOPPLE_SLEEP || pair.has(Pair::sensor)) return;
  for (const Index body : pair.body) {
    if (core.bodies[body].is_dynamic()) wake(core, body);
  }
}

/// `only` is one of the body's shapes, or `none` for all.
void drop_pairs(Core& core, Index body, Index only) {
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    const int side = pair.side_of(body);
    if (only != none && pair.shape[side] != only) return;
    const Index other = pair.has(Pair::sensor) ? none : pair.body[1 - side];
    destroy_pair(core, index);
    if (other != none && core.bodies[other].is_dynamic()) wake(core, other);
  });
}

void retire(Core& core, Index index) {
  remove_proxy(core, core.shapes[index]);
  core.shapes[index].set(Shape::fresh, false);
}

void insert_proxy(Core& core, Index index) {
  Shape& shape = core.shapes[index];
  ++core.revision;
  if (core.activity[shape.body].slot != 0) {
    shape.proxy_place = ProxyPlace::awake;
    shape.place = static_cast<Index>(core.proxies.size);
    core.proxies.push() = {shape.box, index};
    core.query_scratch.note_latecomer(index);
  } else {
    const bool is_static = core.bodies[shape.body].type == BodyType::static_body;
    if (!TOPPLE_COMPACT) core.scratch.any_kinematic_asleep |= core.bodies[shape.body].type == BodyType::kinematic;
    shape.proxy_place = is_static ? ProxyPlace::static_tree : ProxyPlace::sleeping_tree;
    shape.place = insert_leaf(core, is_static ? core.static_tree : core.sleeping_tree, shape.box, index);
  }
}

void place(Core& core, Index index) {
  Shape& shape = core.shapes[index];
  Body& body = core.bodies[shape.body];
  const Real padding = body.type == BodyType::static_body ? half(contact_margin) : contact_margin;
  shape.box = padded(bounds_of(shape, vertices_of(core, shape), body.frame.origin, body.frame.rotation), padding);
  body.turn_margin = -1;
  core.scratch.any_bullets |= body.has(Body::bullet);
  core.scratch.any_sensors |= shape.has(Shape::sensor);
  insert_proxy(core, index);
  mark_fresh(core, index);
}

}  // namespace

void mark_fresh(Core& core, Index index) {
  if (core.shapes[index].has(Shape::fresh)) return;
  Pool<Index>& list = core.fresh_shapes;
  if (list.size >= core.shapes.size) {
    // Shapes came and went without a step, and left stale entries.
    list.size = 0;
    for (uint32_t i = 0; i < core.shapes.size; ++i) {
      if (core.shapes[i].has(Shape::fresh)) list.push() = static_cast<Index>(i);
    }
  }
  core.shapes[index].set(Shape::fresh, true);
  list.push() = index;
}

void wake_around(Core& core, const Shape& shape, const Box& box) {
  if (!TOPPLE_SLEEP || shape.has(Shape::sensor)) return;
  for (Index sleeper = 0; sleeper != none;) {
    sleeper = none;
    each_overlap(core.nodes, core.sleeping_tree, box, [&](Index other) {
      const Shape& neighbour = core.shapes[other];
      if (!neighbour.has(Shape::sensor) && core.bodies[neighbour.body].is_dynamic() && may_pair(core, shape, neighbour))
        sleeper = neighbour.body;
      return sleeper == none;
    });
    if (sleeper != none) wake(core, sleeper);
  }
}

void move_proxy(Core& core, Index index) {
  remove_proxy(core, core.shapes[index]);
  insert_proxy(core, index);
}

void admit_shape(Core& core, Index index, bool wakes) {
  const Body& body = core.bodies[core.shapes[index].body];
  if (!body.has(Body::enabled)) return;
  place(core, index);
  // Awake shapes wake what they touch in the step. Before the first step a level is still being built.
  if (wakes && body.type == BodyType::static_body && core.step_count != 0)
    wake_around(core, core.shapes[index], core.shapes[index].box);
}

void hand_over_pairs(Core& core, Index old, Span<const Index> successors) {
  const Index body = core.shapes[old].body;
  each_pair_of(core, body, [&](Index index) {
    const int side = core.pairs[index].side_of(body);
    if (core.pairs[index].shape[side] != old) return;
    const Index visitor = core.pairs[index].shape[1 - side];
    Index heir = none;
    Real least = unlimited;
    for (const Index part : successors) {
      if (!overlap(core.shapes[part].box, core.shapes[visitor].box)) continue;
      const Real gap = collide(side_of(core, part), side_of(core, visitor), 0).gap;
      if (gap < least) heir = part, least = gap;
    }
    Pair& pair = core.pairs[index];
    if (heir != none && !pair_exists(core, heir, visitor)) {
      pair.shape[side] = heir;
      refresh_pair(core, index);
    } else {
      // Whoever rests on the changed place is woken for that. The others still rest on something else.
      destroy_pair(core, index);
    }
  });
}

void expel_shape(Core& core, Index index) {
  if (core.shapes[index].proxy_place == ProxyPlace::nowhere) return;
  drop_pairs(core, core.shapes[index].body, index);
  retire(core, index);
}

void expel_shapes(Core& core, Index body) {
  drop_pairs(core, body, none);
  for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) retire(core, at);
}

void relocate_shapes(Core& core, Index body) {
  for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) {
    remove_proxy(core, core.shapes[at]);
    admit_shape(core, at);
  }
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    wake_ends(core, pair);
    if (overlap(core.shapes[pair.shape[0]].box, core.shapes[pair.shape[1]].box)) {
      activate_pair(core, index);
    } else {
      destroy_pair(core, index);
    }
  });
}

void review_pairs(Core& core, Index body) {
  each_pair_of(core, body, [&](Index index) {
    const Pair& pair = core.pairs[index];
    wake_ends(core, pair);
    if (may_pair_asking(core, pair.shape[0], pair.shape[1])) {
      refresh_pair(core, index);
    } else {
      destroy_pair(core, index);
    }
  });
  for (Index at = core.bodies[body].first_shape; at != none; at = core.shapes[at].next) {
    core.scratch.any_sensors |= core.shapes[at].has(Shape::sensor);
    if (core.shapes[at].proxy_place == ProxyPlace::nowhere || core.shapes[at].has(Shape::fresh)) continue;
    mark_fresh(core, at);
    if (core.activity[body].slot == 0) wake_around(core, core.shapes[at], core.shapes[at].box);
  }
}

TOPPLE_END
