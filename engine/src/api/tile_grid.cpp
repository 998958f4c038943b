// Tile grids. Each chunk of 16 x 16 tiles is merged into boxes on its own, so an edit redoes one
// chunk and gives the parts that a new grid would have. The parts are the only record of the tiles.
#include "api/assembly.hpp"
#include "graph/proxies.hpp"
#include "graph/sleep.hpp"
#include "math/constants.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t chunk_side = 16;
constexpr uint32_t max_grid_side = 32768;
constexpr Real min_tile_size = Real(1.0 / 128);

/// Tiles from (left, bottom) up to but without (right, top).
struct TileRange {
  uint16_t left, bottom, right, top;

  bool operator==(const TileRange&) const = default;
};

struct TileLayout {
  Point corner;
  Grid grid;

  Point at(uint32_t column, uint32_t row) const {
    return corner + Point{multiple(grid.tile_size.x, static_cast<int>(column)),
                          multiple(grid.tile_size.y, static_cast<int>(row))};
  }

  Piece piece(TileRange range) const {
    const Point corners[] = {at(range.left, range.bottom), at(range.right, range.bottom), at(range.right, range.top),
                             at(range.left, range.top)};
    return make_piece(corners, 4, 0);
  }

  TileRange range(const Vertex<1>* vertices) const {
    const auto tiles = [](Real length, Real size) {
#if TOPPLE_FIXED
      return static_cast<uint16_t>(length.raw / size.raw);
#else
      const float halves = 2 * length / size;
      return static_cast<uint16_t>((static_cast<int>(halves) + 1) / 2);
#endif
    };
    const Point lower = vertices[0].position - corner, upper = vertices[2].position - corner;
    const Point size = grid.tile_size;
    return {tiles(lower.x, size.x), tiles(lower.y, size.y), tiles(upper.x, size.x), tiles(upper.y, size.y)};
  }
};

struct TileChunk {
  uint32_t left, bottom;
  uint32_t rows[chunk_side] = {};  ///< A bit for each solid tile.

  uint32_t bits(TileRange range) const { return (1U << (range.right - left)) - (1U << (range.left - left)); }

  /// Takes each run of tiles as far up as it stays whole, until `visit(range)` returns false. Empties the chunk.
  template <class Visit> bool merge(Visit visit) {
    for (uint32_t row = 0; row < chunk_side; ++row) {
      for (uint32_t first = 0; rows[row] != 0; ++first) {
        if ((rows[row] >> first & 1) == 0) continue;
        uint32_t end = first;
        while ((rows[row] >> end & 1) != 0) ++end;
        const uint32_t run = (1U << end) - (1U << first);
        // A run inside a longer one stays with that, so that floors are not cut up by what hangs below them.
        const uint32_t with_sides = run | run << 1 | run >> 1;
        uint32_t top = row;
        for (; top < chunk_side && (rows[top] & with_sides) == run; ++top) rows[top] &= ~run;
        if (!visit(TileRange{static_cast<uint16_t>(left + first), static_cast<uint16_t>(bottom + row),
                             static_cast<uint16_t>(left + end), static_cast<uint16_t>(bottom + top)})) {
          return false;
        }
      }
    }
    return true;
  }
};

/// A chunk as a grid has it now. No more parts fit than a chessboard has.
struct ChunkParts {
  TileChunk chunk;
  uint32_t count = 0;
  Index parts[chunk_side * chunk_side / 2];
  TileRange ranges[chunk_side * chunk_side / 2];

  ChunkParts(const Core& core, const Shape& grid, uint32_t column, uint32_t row)
      : chunk{column - column % chunk_side, row - row % chunk_side} {
    if (grid.place == none) return;
    const TileLayout layout{grid.middle, grid.grid};
    const auto collect = [&](Index index) {
      const Shape& part = core.shapes[index];
      if (part.owner != grid.owner || count == chunk_side * chunk_side / 2) return true;
      const TileRange range = layout.range(vertices_of(core, part));
      if (range.left - chunk.left >= chunk_side || range.right - chunk.left > chunk_side ||
          range.bottom - chunk.bottom >= chunk_side || range.top - chunk.bottom > chunk_side) {
        return true;
      }
      for (uint32_t y = range.bottom; y < range.top; ++y) chunk.rows[y - chunk.bottom] |= chunk.bits(range);
      parts[count] = index;
      ranges[count++] = range;
      return true;
    };
    if (core.shapes[grid.place].proxy_place != Shape::ProxyPlace::static_tree) {
      each_part_of(core, grid.owner, collect);
      return;
    }
    const Piece area = layout.piece({static_cast<uint16_t>(chunk.left), static_cast<uint16_t>(chunk.bottom),
                                     static_cast<uint16_t>(min(chunk.left + chunk_side, grid.grid.columns)),
                                     static_cast<uint16_t>(min(chunk.bottom + chunk_side, grid.grid.rows))});
    const Frame<1>& frame = core.bodies[grid.body].frame;
    each_overlap(core.nodes, core.static_tree, bounds_of(area, area.vertices, frame.origin, frame.rotation), collect);
  }

  bool solid(uint32_t column, uint32_t row) const {
    return (chunk.rows[row - chunk.bottom] >> (column - chunk.left) & 1) != 0;
  }

  /// Removes the part with that range from the list, if there is one.
  bool keep(TileRange range) {
    for (uint32_t i = 0; i < count; ++i) {
      if (!(ranges[i] == range)) continue;
      parts[i] = parts[--count];
      ranges[i] = ranges[count];
      return true;
    }
    return false;
  }
};

Error check_tile(const Shape* grid, uint32_t column, uint32_t row) {
  if (grid == nullptr) return Error::stale_handle;
  if (!grid->has(Shape::grid_owner)) return Error::wrong_type;
  return column < grid->grid.columns && row < grid->grid.rows ? Error::none : Error::invalid_value;
}

/// Whether `count` tiles from `start` stay in range, and each is large enough to tell from the next out there.
bool tiles_fit(Real start, Real size, size_t count) {
  if (count > max_grid_side || !in_range(size, min_tile_size, max_extent)) return false;
  const Scaled end = scaled(start) + scaled(size) * scaled(static_cast<int>(count));
  return end <= scaled(max_extent) && (TOPPLE_FIXED || abs(scaled(start)) <= scaled(size) * Scaled(1 << 19));
}

}  // namespace

Error cut_tile_grid(const Geometry& geometry, PieceSink sink, Real /*units*/) {
  const uint32_t columns = geometry.columns;
  if (columns == 0 || geometry.tiles.empty() || geometry.tiles.data == nullptr) return Error::degenerate_shape;
  const size_t all_rows = geometry.tiles.size / columns;
  if (geometry.tiles.size % columns != 0 || !within(geometry.a, max_extent) ||
      !tiles_fit(geometry.a.x, geometry.b.x, columns) || !tiles_fit(geometry.a.y, geometry.b.y, all_rows)) {
    return Error::invalid_value;
  }
  const auto rows = static_cast<uint32_t>(all_rows);
  const TileLayout layout{point(geometry.a), {point(geometry.b), columns, rows}};
  for (uint32_t bottom = 0; bottom < rows; bottom += chunk_side) {
    for (uint32_t left = 0; left < columns; left += chunk_side) {
      TileChunk chunk{left, bottom};
      for (uint32_t y = 0; y < min(chunk_side, rows - bottom); ++y) {
        const uint8_t* line = &geometry.tiles[size_t{bottom + y} * columns + left];
        for (uint32_t x = 0; x < min(chunk_side, columns - left); ++x) chunk.rows[y] |= (line[x] != 0 ? 1U : 0U) << x;
      }
      if (!chunk.merge([&](TileRange range) { return sink(layout.piece(range)); })) return Error::full;
    }
  }
  return Error::none;
}

TOPPLE_END

TOPPLE_API_BEGIN

Result<bool> World::tile(ShapeId id, uint32_t column, uint32_t row) const {
  const Shape* grid = find_shape(core_, id);
  if (const Error error = check_tile(grid, column, row); error != Error::none) return error;
  return ChunkParts(*core_, *grid, column, row).solid(column, row);
}

Error World::set_tile(ShapeId id, uint32_t column, uint32_t row, bool solid) {
  if (const Error error = check_tile(find_shape(core_, id), column, row); error != Error::none) return error;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const Shape model = core.shapes[id.index];
  ChunkParts old(core, model, column, row);
  if (old.solid(column, row) == solid) return Error::none;
  old.chunk.rows[row % chunk_side] ^= 1U << column % chunk_side;
  const TileLayout layout{model.middle, model.grid};
  Draft draft{core, model.material};
  if (!old.chunk.merge([&](TileRange range) { return old.keep(range) || draft.add(layout.piece(range)); })) {
    draft.discard();
    return Error::full;
  }
  wake(core, model.body);
  Index& first = core.shapes[id.index].place;
  if (draft.first != none) first = draft.first;
  Index successors[chunk_side * chunk_side / 2];
  uint32_t successor_count = 0;
  for (Index at = draft.first; at != none; at = core.shapes[at].next) successors[successor_count++] = at;
  // A part may span many tiles, but only what is near this one is affected.
  draft.install(model, model.place, false);
  const Piece tile = layout.piece({static_cast<uint16_t>(column), static_cast<uint16_t>(row),
                                   static_cast<uint16_t>(column + 1), static_cast<uint16_t>(row + 1)});
  const Frame<1>& frame = core.bodies[model.body].frame;
  if (core.step_count != 0 && core.bodies[model.body].has(Body::enabled))
    wake_around(core, model, padded(bounds_of(tile, tile.vertices, frame.origin, frame.rotation), contact_margin));
  for (uint32_t i = 0; i < old.count; ++i) {
    const Index part = old.parts[i];
    hand_over_pairs(core, part, {successors, successor_count});
    const Index next = core.shapes[part].next;
    if (part == first) first = next != none && core.shapes[next].owner == model.owner ? next : none;
    uninstall_part(core, part);
    free_part(core, part);
  }
  remeasure(core, model.body);
  return Error::none;
}

TOPPLE_API_END
