// The world: bodies, shapes and joints, and the step that moves them.
#pragma once

#include "topple/reports.hpp"

namespace topple {
inline namespace TOPPLE_NUMBER {

namespace detail {
struct Core;
struct DirectSolver;
extern const DirectSolver direct_solver;
}  // namespace detail

/// Give either `block` or `allocator`.
struct WorldDef {
  Settings settings{};
  Capacity capacity{};    ///< All that a fixed block holds, or what a growing world starts with.
  Span<uint8_t> block{};  ///< At least `World::bytes_needed(capacity)`, which must outlive the world.
  Allocator allocator{};
  Span<uint8_t> fast_memory{};  ///< Optional quick scratch for a step, such as the PlayStation's scratchpad.
  /// The code behind `Settings::precise`. Null leaves it out of the program; `settings.precise` must then be off.
  const detail::DirectSolver* direct_solver = &detail::direct_solver;
};

/// While nothing changes a world, any number of threads may query and read it. Everything else is for one thread at a
/// time: changes, `check`, islands, snapshots and saving. Whatever changes a sleeping body or its surroundings wakes
/// it.
class World {
public:
  /// Check `error()`. A world that could not be made fails every call.
  explicit World(const WorldDef& def);
  /// A growing world on the heap. Only in builds for a machine that has one.
  explicit World(const Settings& settings = {});
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  static size_t bytes_needed(const Capacity& capacity);
  Error error() const { return error_; }

  // ---- Stepping

  /// Advances by 1 / `settings().hertz` seconds. `Error::full` always means that the step was made, but
  /// dropped what `stats()` counts. After any other error it was not made.
  Error step();
  /// Advances by `seconds`, from 1/10,000 to 1. Zero does nothing. A steady step gives the best results.
  Error step(Real seconds);
  uint32_t step_count() const;
  Settings settings() const;
  Error set_settings(const Settings& settings);
  /// Changes only the unit in which the calls after it count. The world and its settings stay the same in metres.
  Error set_units_per_metre(Real units);
  void set_scheduler(const Scheduler& scheduler);
  void set_simd(Simd simd);
  void set_clock(Clock clock);
  void set_hooks(const Hooks& hooks);
  /// What happened in the last step and in the calls before it, in order. Valid until the next change.
  Span<const Event> events() const;
  /// Visits each body that the last step moved, those that then fell asleep included.
  void each_moved_body(Callback<void(BodyId, const BodyState&)> visit) const;
  /// Visits each shape that has had its `sensor_begin` with this sensor and not yet its `sensor_end`.
  Error each_in_sensor(ShapeId sensor, Callback<void(ShapeId)> visit) const;

  // ---- Bodies

  Result<BodyId> create_body(const BodyDef& def);
  /// Also destroys its shapes and joints.
  Error destroy(BodyId body);
  bool exists(BodyId body) const;
  Result<BodyState> state(BodyId body) const;
  Result<BodyOptions> options(BodyId body) const;
  Error set_options(BodyId body, const BodyOptions& options);
  Error set_type(BodyId body, BodyType type);
  Error set_enabled(BodyId body, bool enabled);
  /// Putting a body to sleep takes along all that it touches or is joined to.
  Error set_awake(BodyId body, bool awake);
  /// Teleports the body.
  Error set_pose(BodyId body, const Pose& pose);
  Error set_velocity(BodyId body, Vec2 velocity);
  Error set_angular_velocity(BodyId body, Real angular_velocity);
  /// Sets the velocities that bring the body to `target` in one step.
  Error drive_to(BodyId body, const Pose& target);
  /// Lets a dynamic body fall through the one-way shapes that it stands on, by lowering it about 3 cm into them.
  /// False, with nothing changed, if it stands on none, or on something solid too.
  Result<bool> drop_through(BodyId body);
  /// Between the body's frame and the world's. A vector only turns.
  Result<Vec2> world_point(BodyId body, Vec2 local) const;
  Result<Vec2> local_point(BodyId body, Vec2 in_world) const;
  Result<Vec2> world_vector(BodyId body, Vec2 local) const;
  Result<Vec2> local_vector(BodyId body, Vec2 in_world) const;
  /// The velocity of the point of the body that is at `in_world`.
  Result<Vec2> point_velocity(BodyId body, Vec2 in_world) const;

  Result<MassData> mass(BodyId body) const;
  /// Overrides the mass that the shapes give, until `reset_mass`.
  Error set_mass(BodyId body, const MassData& mass);
  Error reset_mass(BodyId body);
  /// Forces and torques last for the next step. Points are in the world; without one, the centre of mass.
  Error apply_force(BodyId body, Vec2 force);
  Error apply_force(BodyId body, Vec2 force, Vec2 point);
  Error apply_torque(BodyId body, Real torque);
  Error apply_impulse(BodyId body, Vec2 impulse);
  Error apply_impulse(BodyId body, Vec2 impulse, Vec2 point);
  Error apply_angular_impulse(BodyId body, Real impulse);
  Error explode(const Explosion& explosion);
  /// Applies buoyancy and drag for the next step; call it before each.
  Error apply_fluid(const Fluid& fluid);

  // ---- Shapes

  /// Any geometry. The three calls after it link less code.
  Result<ShapeId> create_shape(BodyId body, const Geometry& geometry, const ShapeOptions& options = {});
  /// A circle, capsule, segment or box.
  Result<ShapeId> create_primitive(BodyId body, const Geometry& geometry, const ShapeOptions& options = {});
  Result<ShapeId> create_polygon(BodyId body, const Geometry& geometry, const ShapeOptions& options = {});
  Result<ShapeId> create_chain(BodyId body, const Geometry& geometry, const ShapeOptions& options = {});
  Error destroy(ShapeId shape);
  bool exists(ShapeId shape) const;
  Result<BodyId> body_of(ShapeId shape) const;
  Result<ShapeType> type_of(ShapeId shape) const;
  Result<Aabb> bounds(ShapeId shape) const;
  Result<ShapeOptions> options(ShapeId shape) const;
  Error set_options(ShapeId shape, const ShapeOptions& options);
  /// Gives the shape another form, and keeps its handle.
  Error set_geometry(ShapeId shape, const Geometry& geometry);
  Result<bool> tile(ShapeId grid, uint32_t column, uint32_t row) const;
  Error set_tile(ShapeId grid, uint32_t column, uint32_t row, bool solid);

  // ---- Joints

  /// Any joint. The calls after it link only their own kind.
  Result<JointId> create_joint(JointType type, const JointDef& def);
  Result<JointId> create_revolute(const JointDef& def);
  Result<JointId> create_weld(const JointDef& def);
  Result<JointId> create_prismatic(const JointDef& def);
  Result<JointId> create_wheel(const JointDef& def);
  /// With a limit and no spring it is a rope, free within the limit.
  Result<JointId> create_distance(const JointDef& def);
  Result<JointId> create_mouse(const JointDef& def);
  Result<JointId> create_pulley(const JointDef& def);
  /// It is destroyed with either of its joints.
  Result<JointId> create_gear(const JointDef& def);
  Result<JointId> create_motor(const JointDef& def);
  Result<JointId> create_friction(const JointDef& def);
  /// Only stops the two bodies from colliding.
  Result<JointId> create_filter(const JointDef& def);
  Error destroy(JointId joint);
  bool exists(JointId joint) const;
  Result<JointState> state(JointId joint) const;
  Result<JointOptions> options(JointId joint) const;
  Error set_options(JointId joint, const JointOptions& options);
  /// A gear or a filter has none. A mouse joint has only `anchor_b`.
  Result<LocalAnchors> local_anchors(JointId joint) const;
  /// The joint then draws the bodies to their new places. A distance joint or a pulley keeps its length.
  Error set_local_anchors(JointId joint, const LocalAnchors& anchors);

  // ---- A pointer of the game's own for each object, beside its `user_data`. Snapshots keep it; saved worlds do not.

  Error set_user_pointer(BodyId body, void* pointer);
  Error set_user_pointer(ShapeId shape, void* pointer);
  Error set_user_pointer(JointId joint, void* pointer);
  /// Null if none was set, or the object is gone.
  void* user_pointer(BodyId body) const;
  void* user_pointer(ShapeId shape) const;
  void* user_pointer(JointId joint) const;

  // ---- Queries. A visitor returns false to stop. Casts ignore the convex parts in which they start.

  Error overlap_point(Vec2 point, const QueryFilter& filter, Callback<bool(ShapeId)> visit) const;
  Error overlap_box(const Aabb& box, const QueryFilter& filter, Callback<bool(ShapeId)> visit) const;
  /// `geometry` must be convex, here and in `cast_shape`.
  Error overlap_shape(const Geometry& geometry, const Pose& pose, const QueryFilter& filter,
                      Callback<bool(ShapeId)> visit) const;
  /// The closest hit.
  Result<CastHit> cast_ray(Vec2 origin, Vec2 translation, const QueryFilter& filter = {}) const;
  /// Whichever hit is found first: the quickest test of a line of sight.
  Result<CastHit> cast_ray_any(Vec2 origin, Vec2 translation, const QueryFilter& filter = {}) const;
  /// Every hit, in no particular order.
  Error cast_ray_all(Vec2 origin, Vec2 translation, const QueryFilter& filter,
                     Callback<bool(const CastHit&)> visit) const;
  Result<CastHit> cast_shape(const Geometry& geometry, const Pose& pose, Vec2 translation,
                             const QueryFilter& filter = {}) const;
  Result<CastHit> cast_shape_any(const Geometry& geometry, const Pose& pose, Vec2 translation,
                                 const QueryFilter& filter = {}) const;
  Error cast_shape_all(const Geometry& geometry, const Pose& pose, Vec2 translation, const QueryFilter& filter,
                       Callback<bool(const CastHit&)> visit) const;
  Result<Distance> distance(ShapeId a, ShapeId b) const;
  /// These three look at one shape, whatever its filter, and even if its body is disabled.
  Result<bool> contains(ShapeId shape, Vec2 point) const;
  /// A point inside the shape is its own closest.
  Result<Vec2> closest_point(ShapeId shape, Vec2 point) const;
  /// A ray that starts anywhere inside the shape misses it.
  Result<CastHit> cast_ray_at(ShapeId shape, Vec2 origin, Vec2 translation) const;

  // ---- Looking inside

  /// Hands over the lines, circles and polygons that show the world.
  Error debug_draw(const DebugView& view, Callback<void(const DebugShape&)> draw) const;
  void each_body(Callback<void(BodyId, const BodyState&)> visit) const;
  void each_joint(Callback<void(JointId, const JointState&)> visit) const;
  Error each_joint(BodyId body, Callback<void(JointId, const JointState&)> visit) const;
  Error each_shape(BodyId body, Callback<void(ShapeId)> visit) const;
  Error each_part(BodyId body, Callback<void(const Part&)> visit) const;
  void each_contact(Callback<void(const ContactState&)> visit) const;
  Error each_contact(BodyId body, Callback<void(const ContactState&)> visit) const;
  void each_tree_node(Callback<void(const TreeNode&)> visit) const;
  /// Visits each enabled dynamic body with a number that it shares with its island: the lowest `index` in it.
  void each_island_member(Callback<void(BodyId, uint32_t island)> visit) const;
  void each_pool(Callback<void(const PoolUsage&)> visit) const;
  Stats stats() const;
  /// The room that is in use. Its maximum over a run is what a fixed block needs for that run.
  Capacity capacity_used() const;
  /// A digest of every body's state, field by field, so that it is the same on every machine.
  uint64_t hash() const;
  /// A digest of all that `save` writes: also shapes, terrain, joints and settings. It takes about as long as saving.
  uint64_t checksum() const;
  /// The first broken invariant, or null. Slow; for tests.
  const char* check() const;

  // ---- Rollback and saving

  /// A snapshot is a plain copy, for the same program. Restoring gives the identical future and
  /// events, and allocates only if this world has never been as large.
  size_t snapshot_size() const;
  Result<size_t> snapshot(Span<uint8_t> buffer) const;
  Error restore(Span<const uint8_t> snapshot);
  /// The same, less all that is still as it was in an earlier snapshot, `base`, such as a level's terrain. Take
  /// `base` after the level's first step. The buffer needs `changes_size(base)`, at most `snapshot_size()` + 256.
  Result<size_t> changes_size(Span<const uint8_t> base) const;
  Result<size_t> snapshot_changes(Span<const uint8_t> base, Span<uint8_t> buffer) const;
  Error restore_changes(Span<const uint8_t> base, Span<const uint8_t> changes);
  /// A saved world is versioned and checked, and loads on any machine that uses the same number type.
  size_t saved_size() const;
  Result<size_t> save(Span<uint8_t> buffer) const;
  Error load(Span<const uint8_t> saved);

private:
  friend detail::Core* core_of(const World& world) { return world.core_; }

  detail::Core* core_ = nullptr;
  Error error_ = Error::none;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple
