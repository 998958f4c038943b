#include "model/parts.hpp"

#include "model/memory.hpp"

TOPPLE_BEGIN

namespace {

bool same_bytes(const void* a, const void* b, size_t bytes) {
  const auto* first = static_cast<const uint8_t*>(a);
  const auto* second = static_cast<const uint8_t*>(b);
  for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
    if (aligned_word(first + i) != aligned_word(second + i)) return false;
  }
  return true;
}

/// The newest first; null if that slot no longer holds a shape.
const Shape* recent_shape(const Core& core, uint32_t age) {
  const Index shape = core.recent_shapes[(core.recent_end - 1 - age) % recent_count];
  return shape < core.shapes.size && core.shapes[shape].has(Shape::alive) ? &core.shapes[shape] : nullptr;
}

void free_run(Core& core, uint32_t run, uint32_t twos) {
  if (run + twos == core.run_users.size) {
    core.run_users.size = run;
    core.vertices.size = 2 * run;
    return;
  }
  FreeList& list = core.free_runs[twos - 1];
  core.run_users[run] = list.first;
  list = {static_cast<Index>(run), static_cast<Index>(list.count + 1)};
}

/// A free run of that size, or else new room, or else part of a longer free run.
Index take_run(Core& core, uint32_t twos) {
  for (uint32_t size = twos; size <= run_sizes; ++size) {
    FreeList& list = core.free_runs[size - 1];
    if (const Index run = list.first; run != none) {
      list = {core.run_users[run], static_cast<Index>(list.count - 1)};
      if (size > twos) free_run(core, run + twos, size - twos);
      return run;
    }
    const uint32_t end = core.run_users.size + twos;
    if (size == twos && reserve(core, core.vertices, 2 * end) && reserve(core, core.run_users, end)) {
      core.run_users.size = end;
      core.vertices.size = 2 * end;
      return static_cast<Index>(end - twos);
    }
  }
  return none;
}

Index share_vertices(Core& core, const Piece& piece) {
  const auto count = static_cast<uint32_t>(piece.count);
  const uint32_t twos = (count + 1) / 2;
  for (uint32_t age = 0; age < recent_count; ++age) {
    const Shape* other = recent_shape(core, age);
    if (other == nullptr || other->count != piece.count ||
        !same_bytes(vertices_of(core, *other), piece.vertices, count * sizeof(Vertex<1>))) {
      continue;
    }
    for (uint32_t i = 0; i < twos; ++i) ++core.run_users[other->first_vertex / 2U + i];
    return other->first_vertex;
  }
  const Index run = take_run(core, twos);
  if (run == none) return none;
  for (uint32_t i = 0; i < 2 * twos; ++i) {
    core.vertices[2U * run + i] = piece.vertices[min(i, count - 1)];
    core.run_users[run + i / 2] = 1;
  }
  return static_cast<Index>(2 * run);
}

}  // namespace

void link_before(Core& core, Index& first, Index place, Index index) {
  Shape& shape = core.shapes[index];
  shape.next = place;
  shape.previous = index;
  if (first != none) swap(shape.previous, core.shapes[place == none ? first : place].previous);
  (place == first ? first : core.shapes[shape.previous].next) = index;
}

void unlink_shape(Core& core, Index& first, Index index) {
  const Shape& shape = core.shapes[index];
  core.shapes[shape.next == none ? first : shape.next].previous = shape.previous;
  (index == first ? first : core.shapes[shape.previous].next) = shape.next;
}

Index share_material(Core& core, const Material& material) {
  for (uint32_t age = 0; age < recent_count; ++age) {
    const Shape* other = recent_shape(core, age);
    if (other != nullptr && same_bytes(&material_of(core, *other), &material, offsetof(Material, users))) {
      ++core.materials[other->material].users;
      return other->material;
    }
  }
  Index index = core.free_materials.first;
  if (index != none) {
    core.free_materials = {static_cast<Index>(core.materials[index].users),
                           static_cast<Index>(core.free_materials.count - 1)};
  } else {
    if (!reserve(core, core.materials, core.materials.size + 1)) return none;
    index = static_cast<Index>(core.materials.size++);
  }
  core.materials[index] = material;
  core.materials[index].users = 1;
  return index;
}

void release_material(Core& core, Index index) {
  Material& material = core.materials[index];
  if (--material.users != 0) return;
  if (index + 1U == core.materials.size) {
    --core.materials.size;
    return;
  }
  material.users = core.free_materials.first;
  core.free_materials = {index, static_cast<Index>(core.free_materials.count + 1)};
}

Index take_part(Core& core, const Piece& piece, Index material) {
  Index index = core.free_shapes.first;
  if (index == none && !reserve_shapes(core, core.shapes.size + 1)) return none;
  const Index first_vertex = piece.count == 0 ? 0 : share_vertices(core, piece);
  if (first_vertex == none) return none;
  if (index != none) {
    core.free_shapes = {core.shapes[index].next, static_cast<Index>(core.free_shapes.count - 1)};
  } else {
    index = static_cast<Index>(core.shapes.size);
    core.shapes.push() = {};
  }
  Shape& part = core.shapes[index];
  static_cast<Outline<1>&>(part) = piece;
  part.first_vertex = first_vertex;
  part.material = material;
  part.place = none;
  part.flags = Shape::alive;
  part.set(Shape::centered, piece.count == 0 && is_zero(piece.middle));
  if (++core.materials[material].users == 2 || (piece.count != 0 && core.run_users[first_vertex / 2U] == 1)) {
    core.recent_shapes[core.recent_end++ % recent_count] = index;
  }
  return index;
}

void empty_part(Core& core, Shape& part) {
  release_material(core, part.material);
  const uint32_t run = part.first_vertex / 2U;
  const uint32_t twos = static_cast<uint32_t>(part.count + 1) / 2;
  for (uint32_t i = 0; i < twos; ++i) --core.run_users[run + i];
  if (twos != 0 && core.run_users[run] == 0) free_run(core, run, twos);
}

void free_part(Core& core, Index index) {
  Shape& part = core.shapes[index];
  empty_part(core, part);
  part.flags = 0;
  // A slot that was never in use goes back whole, so that a refused shape leaves no trace.
  if (part.generation == 0 && index + 1U == core.shapes.size) {
    --core.shapes.size;
    return;
  }
  part.next = core.free_shapes.first;
  core.free_shapes = {index, static_cast<Index>(core.free_shapes.count + 1)};
}

void free_shapes_of(Core& core, Index index) {
  const Body& body = core.bodies[index];
  for (Index at = body.first_shape; at != none;) {
    const Index part = at;
    at = core.shapes[part].next;
    free_part(core, part);
  }
  for (Index at = body.has(Body::gridded) ? core.first_grid : none; at != none;) {
    const Index grid = at;
    at = core.shapes[grid].next;
    if (core.shapes[grid].body != index) continue;
    unlink_shape(core, core.first_grid, grid);
    free_part(core, grid);
  }
}

TOPPLE_END
