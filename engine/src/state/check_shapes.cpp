// The invariants of shapes, of what they share, and of their places in the broad phase.
#include "model/access.hpp"
#include "state/check.hpp"

TOPPLE_BEGIN

namespace {

uint32_t twos_of(const Shape& shape) { return static_cast<uint32_t>(shape.count + 1) / 2; }

const char* check_part(const Core& core, Index index) {
  const Shape& part = core.shapes[index];
  if (!is_live_body(core, part.body)) return "a shape's body does not exist";
  if (!is_live_shape(core, part.owner) || core.shapes[part.owner].owner != part.owner ||
      core.shapes[part.owner].body != part.body || part.generation == 0) {
    return "a part's owner does not exist";
  }
  if (part.type > ShapeType::tile_grid || part.count < 0 || part.count == 1 || part.count > max_polygon_points ||
      !within(vec2(part.middle), max_coordinate) || !in_range(part.radius, 0, max_extent)) {
    return "a shape's form is out of range";
  }
  if (part.material >= core.materials.size) return "a shape's material does not exist";
  const Material& material = material_of(core, part);
  if (!is_amount(material.friction) || !is_amount(material.restitution) || !is_amount(material.rolling_resistance) ||
      !is_amount(material.density) || !is_valid(material.surface_speed) ||
      (part.has(Shape::one_sided) ? part.count != 2 : part.has(Shape::one_way) && !is_direction(material.one_way))) {
    return "a material is out of range";
  }
  if (part.count != 0 && (part.first_vertex % 2 != 0 || part.first_vertex / 2U + twos_of(part) > core.run_users.size)) {
    return "a shape's vertices do not exist";
  }
  for (int i = 0; i < part.count; ++i) {
    const Vertex<1>& vertex = vertices_of(core, part)[i];
    if (!within(vec2(vertex.position), max_coordinate) || !is_direction(vertex.normal))
      return "a vertex is out of range";
  }
  const bool in_grid = core.shapes[part.owner].has(Shape::grid_owner);
  if (!part.has(Shape::grid_owner)) return in_grid && part.count != 4 ? "a grid's part is no box" : nullptr;
  const Grid& grid = part.grid;
  const bool sound = part.owner == index && part.count == 0 && core.bodies[part.body].has(Body::gridded) &&
                     in_range(grid.tile_size.x, min_length, max_extent) && grid.columns - 1 < 0x8000 &&
                     in_range(grid.tile_size.y, min_length, max_extent) && grid.rows - 1 < 0x8000 &&
                     (part.place == none || (is_live_shape(core, part.place) && part.place != index &&
                                             core.shapes[part.place].owner == index));
  return sound ? nullptr : "a tile grid is broken";
}

/// Takes the list's length from `left`. `body` is `none` for the list of grids.
bool is_whole_shape_list(const Core& core, Index first, Index body, uint32_t& left) {
  Index before = none;
  for (Index at = first; at != none; before = at, at = core.shapes[at].next) {
    if (!is_live_shape(core, at) || left-- == 0) return false;
    const Shape& shape = core.shapes[at];
    if (shape.has(Shape::grid_owner) != (body == none) || (before != none && shape.previous != before)) return false;
    if (body == none) continue;
    const Shape& owner = core.shapes[shape.owner];
    const bool follows = before != none && core.shapes[before].owner == shape.owner;
    if (shape.body != body || follows == (at == (owner.has(Shape::grid_owner) ? owner.place : shape.owner)))
      return false;
  }
  return first == none || core.shapes[first].previous == before;
}

bool materials_are_counted(const Core& core) {
  const auto next = [&](Index at) { return core.materials[at].users; };
  return is_whole_list(core.free_materials, core.materials.size, next) &&
         balances(core.materials.size, [&](const Booking& book) {
           for (uint32_t at = 0; at < core.materials.size; ++at)
             book(at, static_cast<int32_t>(core.materials[at].users));
           for (uint32_t at = core.free_materials.first; at != none; at = core.materials[at].users) {
             book(at, static_cast<int32_t>(0U - core.materials[at].users));
           }
           for (const Shape& shape : core.shapes) {
             if (shape.has(Shape::alive)) book(shape.material, -1);
           }
         });
}

/// Each two vertices are in one free run, or in a run that as many parts use as its count says.
bool runs_are_counted(const Core& core) {
  const Pool<Index>& users = core.run_users;
  for (uint32_t twos = 1; twos <= run_sizes; ++twos) {
    const auto next = [&](Index at) { return at + twos > users.size ? users.size : users[at]; };
    if (!is_whole_list(core.free_runs[twos - 1], users.size, next)) return false;
  }
  const auto each_free_run = [&](const Callback<void(Index, uint32_t)>& visit) {
    for (uint32_t twos = 1; twos <= run_sizes; ++twos) {
      for (Index at = core.free_runs[twos - 1].first; at != none; at = users[at]) visit(at, twos);
    }
  };
  return balances(users.size, [&](const Booking& book) {
    for (uint32_t at = 0; at < users.size; ++at) book(at, static_cast<int32_t>(users[at]));
    each_free_run([&](Index run, uint32_t twos) {
      for (uint32_t at = run; at < run + twos; ++at) book(at, static_cast<int32_t>(0U - users[at]));
    });
    for (const Shape& shape : core.shapes) {
      for (uint32_t i = 0; shape.has(Shape::alive) && i < twos_of(shape); ++i) book(shape.first_vertex / 2U + i, -1);
    }
  });
}

bool encloses(const Box& outer, const Box& inner) {
  return outer.lower.x <= inner.lower.x && outer.lower.y <= inner.lower.y && outer.upper.x >= inner.upper.x &&
         outer.upper.y >= inner.upper.y;
}

/// Takes the tree's nodes from `nodes_left`, and its leaves from `housed`.
bool is_whole_tree(const Core& core, const Tree& tree, Shape::ProxyPlace proxy_place, uint32_t& nodes_left,
                   uint32_t& housed) {
  const Pool<Node>& nodes = core.nodes;
  if (tree.root != none && (tree.root >= nodes.size || nodes[tree.root].parent != none)) return false;
  for (Index at = tree.root; at != none;) {
    const Node& node = nodes[at];
    if (nodes_left-- == 0) return false;
    if (node.child[0] != none) {
      for (const Index child : node.child) {
        if (child >= nodes.size || nodes[child].parent != at || !encloses(node.box, nodes[child].box)) return false;
      }
      if (node.child[0] == node.child[1]) return false;
      at = node.child[0];
      continue;
    }
    const Index shape = node.child[1];
    if (!is_live_shape(core, shape) || core.shapes[shape].proxy_place != proxy_place ||
        core.shapes[shape].place != at || !encloses(node.box, core.shapes[shape].box)) {
      return false;
    }
    --housed;
    Index parent = node.parent;
    for (; parent != none && nodes[parent].child[1] == at; parent = nodes[at].parent) at = parent;
    at = parent == none ? none : nodes[parent].child[1];
  }
  return true;
}

Shape::ProxyPlace home_due(const Core& core, const Shape& shape) {
  if (!shape.has(Shape::alive) || shape.has(Shape::grid_owner) || !core.bodies[shape.body].has(Body::enabled)) {
    return Shape::ProxyPlace::nowhere;
  }
  if (core.bodies[shape.body].type == BodyType::static_body) return Shape::ProxyPlace::static_tree;
  return core.activity[shape.body].slot != 0 ? Shape::ProxyPlace::awake : Shape::ProxyPlace::sleeping_tree;
}

}  // namespace

const char* check_shapes(const Core& core) {
  if (core.vertices.size != 2 * core.run_users.size) return "vertices and their counts differ in number";
  uint32_t live = 0;
  for (Index index = 0; index < core.shapes.size; ++index) {
    if (!core.shapes[index].has(Shape::alive)) continue;
    if (const char* fault = check_part(core, index)) return fault;
    ++live;
  }
  const auto next = [&](Index at) { return is_live_shape(core, at) ? core.shapes.size : core.shapes[at].next; };
  if (live + core.free_shapes.count != core.shapes.size || !is_whole_list(core.free_shapes, core.shapes.size, next)) {
    return "the list of free shapes is broken";
  }
  for (Index body = 0; body < core.bodies.size; ++body) {
    if (is_live_body(core, body) && !is_whole_shape_list(core, core.bodies[body].first_shape, body, live)) {
      return "a body's list of shapes is broken";
    }
  }
  if (!is_whole_shape_list(core, core.first_grid, none, live) || live != 0) return "a shape is missing from its list";
  if (!materials_are_counted(core)) return "a material's users are miscounted";
  return runs_are_counted(core) ? nullptr : "the users of some vertices are miscounted";
}

const char* check_proxies(const Core& core) {
  uint32_t housed = 0;
  for (Index index = 0; index < core.shapes.size; ++index) {
    const Shape& shape = core.shapes[index];
    if (shape.proxy_place != home_due(core, shape)) return "a shape's home does not suit its body";
    if (shape.proxy_place == Shape::ProxyPlace::nowhere) continue;
    ++housed;
    if (!are_numbers(&shape.box, sizeof shape.box)) return "a shape's box is no number";
    if (shape.proxy_place == Shape::ProxyPlace::awake &&
        (shape.place >= core.proxies.size || core.proxies[shape.place].shape != index)) {
      return "an awake shape has no proxy";
    }
  }
  for (const Proxy& proxy : core.proxies) {
    if (!is_live_shape(core, proxy.shape) || core.shapes[proxy.shape].proxy_place != Shape::ProxyPlace::awake ||
        !are_numbers(&proxy.box, sizeof proxy.box)) {
      return "a proxy has no awake shape";
    }
  }
  const auto next = [&](Index at) { return core.nodes[at].parent; };
  if (!is_whole_list(core.free_nodes, core.nodes.size, next)) return "the list of free nodes is broken";
  uint32_t nodes_left = core.nodes.size - core.free_nodes.count;
  if (!is_whole_tree(core, core.static_tree, Shape::ProxyPlace::static_tree, nodes_left, housed) ||
      !is_whole_tree(core, core.sleeping_tree, Shape::ProxyPlace::sleeping_tree, nodes_left, housed)) {
    return "a tree is broken";
  }
  if (nodes_left != 0 || housed != core.proxies.size) return "a shape or a node is in no tree";
  for (const Index shape : core.fresh_shapes) {
    if (shape >= core.shapes.size) return "a fresh shape has no slot";
  }
  return core.fresh_shapes.size <= core.shapes.size ? nullptr : "there are more fresh shapes than shapes";
}

TOPPLE_END
