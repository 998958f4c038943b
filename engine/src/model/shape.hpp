// The records of a shape. A game's shape is one or more convex parts, and each part is a `Shape`.
#pragma once

#include "geometry/outline.hpp"
#include "model/pool.hpp"

TOPPLE_BEGIN

/// Shared between shapes that are alike, as are runs of vertices.
struct Material {
  Filter filter;
  Real friction, restitution, rolling_resistance, surface_speed, density;
  Direction one_way;
  uint32_t users;  ///< Also links free slots.
};

struct Grid {
  Point tile_size;
  uint32_t columns, rows;
};

/// Vertices are handed out in runs of one to four twos.
inline constexpr int run_sizes = max_polygon_points / 2;
/// How many shapes a new one is compared with, to share their vertices or material.
inline constexpr uint32_t recent_count = 16;

struct Shape : Outline<1> {
  enum Flag : uint16_t {
    alive = 1 << 0,
    sensor = 1 << 1,
    events = 1 << 2,
    hooks = 1 << 3,
    bouncy = 1 << 4,  ///< Its material has restitution.
    one_way = 1 << 5,
    rolling = 1 << 6,   ///< Its material has rolling resistance.
    seamed = 1 << 7,    ///< One of several parts of its owner.
    fresh = 1 << 8,     ///< In `Core::fresh_shapes`: all its pairs are yet to be looked for.
    centered = 1 << 9,  ///< A circle on its body's origin.
    /// The owner of a tile grid, which may have no parts and so is not one. It is listed from `Core::first_grid`
    /// and not by its body, has no home, and keeps its corner in `middle` and its first part in `place`.
    grid_owner = 1 << 10,
    one_sided = 1 << 11,  ///< An edge that is `one_way` along its own first normal, whatever its material says.
    surfaced = 1 << 12,   ///< Its shape's parts have materials that differ in their `EdgeSurface`.
  };
  /// No shape has these in this build, which lets the compiler drop what they guard.
  static constexpr uint32_t left_out = (TOPPLE_BOUNCES ? 0 : bouncy) | (TOPPLE_SURFACES ? 0 : one_way | rolling) |
                                       (TOPPLE_EVENTS ? 0 : sensor | events | hooks) |
                                       (TOPPLE_OUTLINES ? 0 : seamed | grid_owner | one_sided | surfaced);
  /// Where the broad phase keeps it.
  enum class ProxyPlace : uint8_t { nowhere, static_tree, sleeping_tree, awake };

  union {
    Box box;    ///< Padded. Two shapes that may collide have a pair exactly while these overlap.
    Grid grid;  ///< If it is `grid_owner`.
  };
  Index body;
  Index next;      ///< In its body's list, where an owner's parts follow it. Also links free slots.
  Index previous;  ///< The first of a list names the last.
  Index first_vertex;
  Index material;
  Index owner;  ///< The part whose slot is the game's handle; often itself.
  Index place;  ///< Its leaf in a tree, or its place in `Core::proxies`.
  uint16_t flags;
  ProxyPlace proxy_place;
  ShapeType type;  ///< Of the owner.
  uint32_t generation;
  uint32_t user_data;

  TOPPLE_INLINE bool has(uint32_t flag) const { return (flags & flag & ~left_out) != 0; }
  TOPPLE_INLINE void set(uint32_t flag, bool on) { flags = static_cast<uint16_t>(on ? flags | flag : flags & ~flag); }
};

/// An awake shape's entry in the broad phase.
struct Proxy {
  Box box;
  Index shape;
};

TOPPLE_END
