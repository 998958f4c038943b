// The part of the API that is the same for every number type: handles, errors and host bindings.
#pragma once

#include <stddef.h>  // NOLINT(modernize-deprecated-headers): some targets have no C++ headers
#include <stdint.h>  // NOLINT(modernize-deprecated-headers)

#include "topple/config.hpp"

namespace topple {

/// Raised by each release in which the same input gives other bits. Recordings note it.
inline constexpr int physics_revision = 3;

/// Why a call did nothing. A call that fails leaves the world as it was.
enum class Error : uint8_t {
  none,
  stale_handle,       ///< The handle is null, or its object was destroyed.
  invalid_value,      ///< NaN, infinite, negative where it may not be, or out of range.
  degenerate_shape,   ///< No area or length is left once repeated points are dropped.
  self_intersecting,  ///< An outline crosses itself.
  too_many_points,    ///< An outline has more than `max_outline_points`.
  same_body,          ///< A joint between a body and itself.
  wrong_type,         ///< The call does not apply to this type of body, shape or joint.
  locked,             ///< A change from inside a hook or a query's callback.
  full,               ///< The fixed block is full, or the allocator refused. A step that says so was still made.
  buffer_too_small,
  damaged_data,       ///< Not a snapshot or saved world, or one that was altered.
  newer_version,      ///< A saved world from a later release.
  wrong_number_type,  ///< Float data for a fixed-point world, or the reverse.
  not_linked,         ///< It needs a feature that the `WorldDef` or a switch in config.hpp left out.
};

/// A sentence that explains the error.
const char* describe(Error error);

/// A value, or the reason that there is none. After an error the value is `T{}`.
/// As a condition it tells whether the call worked, so test a yes or no with `*`: `if (*world.contains(shape, point))`.
template <class T> struct Result {
  T value{};
  Error error = Error::none;

  constexpr Result(const T& result) : value(result) {}  // NOLINT(google-explicit-constructor)
  constexpr Result(Error failure) : error(failure) {}   // NOLINT(google-explicit-constructor)
  constexpr explicit operator bool() const { return error == Error::none; }
  constexpr T operator*() const { return value; }
  constexpr const T* operator->() const { return &value; }
};

/// Names one object for its whole life and never another. All zeros means none.
template <class Tag> struct Handle {
  uint32_t index = 0;  ///< The object's slot: small, reused, and good for indexing a game's own array.
  uint32_t generation = 0;

  constexpr explicit operator bool() const { return generation != 0; }
  friend constexpr bool operator==(Handle a, Handle b) { return a.index == b.index && a.generation == b.generation; }
};

using BodyId = Handle<struct BodyTag>;
using ShapeId = Handle<struct ShapeTag>;
using JointId = Handle<struct JointTag>;

/// A view of an array that someone else owns.
template <class T> struct Span {
  T* data = nullptr;
  size_t size = 0;

  constexpr Span() = default;
  constexpr Span(T* first, size_t count) : data(first), size(count) {}
  template <size_t N> constexpr Span(T (&array)[N]) : data(array), size(N) {}  // NOLINT
  template <class Container>
  requires requires(Container& c) { static_cast<T*>(c.data()); }
  constexpr Span(Container& container) : data(container.data()), size(container.size()) {}  // NOLINT
  constexpr T* begin() const { return data; }
  constexpr T* end() const { return data + size; }
  constexpr T& operator[](size_t i) const { return data[i]; }
  constexpr bool empty() const { return size == 0; }
};

/// Refers to a lambda or other callable for the length of one call, without allocating.
template <class Signature> class Callback;
template <class R, class... Arguments> class Callback<R(Arguments...)> {
public:
  template <class F>
  Callback(const F& callable)  // NOLINT(google-explicit-constructor)
      : object_(&callable), call_([](const void* object, Arguments... arguments) -> R {
          return (*static_cast<const F*>(object))(arguments...);
        }) {}
  R operator()(Arguments... arguments) const { return call_(object_, arguments...); }

private:
  const void* object_;
  R (*call_)(const void*, Arguments...);
};

enum class BodyType : uint8_t { static_body, kinematic, dynamic };
enum class ShapeType : uint8_t { circle, capsule, segment, polygon, chain, tile_grid };
enum class JointType : uint8_t {
  revolute,
  weld,
  prismatic,
  wheel,
  distance,
  mouse,
  pulley,
  gear,
  motor,
  friction,
  filter
};

/// The most corners of one convex part. Larger outlines are split.
inline constexpr int max_polygon_points = 8;
/// The most points of one outline. Chains have no such limit.
inline constexpr int max_outline_points = 1024;

/// Two shapes collide if each one's category is in the other's mask, unless they share a group.
struct Filter {
  uint32_t category = 1;
  uint32_t mask = 0xffffffff;
  int32_t group = 0;  ///< Shapes of one positive group always collide, of one negative group never.
};

/// Which shapes a query sees.
struct QueryFilter {
  uint32_t category = 0xffffffff;
  uint32_t mask = 0xffffffff;
  bool sensors = false;  ///< Whether sensors are reported too.
  BodyId ignore{};       ///< A body to leave out, such as the one that asks.
};

/// How many of each thing a world has room for. A zero is replaced by a figure that suits `bodies`.
struct Capacity {
  uint32_t bodies = 0;
  uint32_t shapes = 0;    ///< Convex parts: a chain has one per edge, a concave outline several.
  uint32_t vertices = 0;  ///< Corners of parts, each part's rounded up to even. Parts that are alike share them.
  uint32_t joints = 0;
  uint32_t pairs = 0;          ///< Parts whose padded boxes overlap.
  uint32_t contacts = 0;       ///< Pairs that touch, asleep or not.
  uint32_t events = 0;         ///< Per step.
  uint32_t materials = 0;      ///< Different sets of filter, density, friction and so on.
  uint32_t user_pointers = 0;  ///< Objects that have one. A console's world has no room for any unless you ask.
};

/// Where a growing world gets memory. `allocate` returns 32-byte aligned memory, or null.
struct Allocator {
  void* (*allocate)(void* context, size_t bytes) = nullptr;
  void (*release)(void* context, void* memory, size_t bytes) = nullptr;
  void* context = nullptr;
};

/// The C++ heap, or on Linux pages of its own for 64 KB and more. Only in builds for a machine that has a heap.
Allocator heap_allocator();

/// Any steadily rising counter, which may wrap; the profile is in its ticks.
using Clock = uint32_t (*)();

/// Lets a step use a game's own job system. Results do not depend on it.
struct Scheduler {
  using Task = void (*)(void* data, int index);
  /// Calls `task(data, i)` once for each i below `count`, on any threads, and returns when all are done.
  void (*run)(void* context, Task task, void* data, int count) = nullptr;
  void* context = nullptr;
  int workers = 1;  ///< How many tasks can run at once; 1 to 64.
  /// With a clock the world times its steps, and goes without the workers while that is clearly quicker.
  Clock clock = nullptr;
};

/// The widest instruction set that a step may use. Results do not depend on it.
enum class Simd : uint8_t { off, four_lanes, best };

inline constexpr int default_max_substeps = 128;

/// Which error made the solver give an island more than `Settings::substeps`.
enum class EffortReason : uint8_t { none, overlap, joint_error, sway };
const char* name_of(EffortReason reason);

/// The parts of a step. `solve` is for the islands that get `Settings::substeps`, and `direct` for those that get more.
/// Bounces are part of those two; `impacts` only notes the speeds that hit events report.
enum class Phase : uint8_t { broad, narrow, prepare, impacts, solve, direct, finish, islands };
inline constexpr int phase_count = 8;
const char* name_of(Phase phase);

/// What the last step did, and what the world holds.
struct Stats {
  uint32_t bodies = 0, awake_bodies = 0, shapes = 0, joints = 0, pairs = 0;
  uint32_t contacts = 0;       ///< Those that the solver worked on.
  uint32_t colors = 0;         ///< Batches of independent constraints.
  uint32_t direct_bodies = 0;  ///< Bodies whose island got more than `Settings::substeps`.
  uint32_t dropped_pairs = 0, dropped_contacts = 0, dropped_events = 0;  ///< For want of room.
  size_t memory_bytes = 0;                                               ///< Held now, scratch included.
  size_t peak_memory_bytes = 0;
  uint32_t ticks[phase_count] = {};  ///< Zero without a clock.
  const char* instruction_set = "";
  bool overflowed = false;     ///< Checked build only: some arithmetic left its range in the last step.
  BodyId overflow_body;        ///< The first body involved.
  uint32_t most_substeps = 0;  ///< That any island got.
};

/// One of a world's arrays.
struct PoolUsage {
  const char* name = "";
  size_t used_bytes = 0;
  size_t reserved_bytes = 0;
};

/// The engine keeps static, sleeping and moving shapes in separate AABB trees.
enum class TreeKind : uint8_t { static_shapes, sleeping_shapes, moving_shapes };

/// What `World::debug_draw` can show. Add them up to choose several.
enum DebugLayer : uint32_t {
  debug_shapes = 1,
  debug_joints = 2,
  debug_contacts = 4,  ///< Each point, and its normal.
  debug_trees = 8,     ///< The boxes of the three AABB trees.
  debug_islands = 16,  ///< The shapes of dynamic bodies, in a colour for each island.
  debug_centers = 32,  ///< Each moving body's centre of mass, and its axes.
};

enum class DebugShapeType : uint8_t { line, circle, polygon };

/// What a `DebugShape` stands for, so that a game can give each a style of its own.
enum class DebugRole : uint8_t {
  part,     ///< A convex part of a shape.
  spoke,    ///< Shows how a circle turns.
  anchor,   ///< One end of a joint.
  link,     ///< From one anchor to the other, or a stretch of a pulley's rope.
  arm,      ///< From a body's centre of mass to its anchor.
  axis,     ///< Of a prismatic or wheel joint that has no limit.
  limit,    ///< The stretch of the axis, or the arc, within which a joint can move.
  contact,  ///< A point of contact.
  normal,   ///< From that point, away from `body`.
  node,     ///< A box of an AABB tree.
  x_axis,   ///< From a body's centre of mass.
  y_axis,
};

enum class EventType : uint8_t { contact_begin, contact_end, hit, sensor_begin, sensor_end, sleep, wake, joint_break };

}  // namespace topple
