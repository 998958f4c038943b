// What the step and the world ask of joints and of the direct solver.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Called in this order, on the stepping thread; each spreads its own work over lanes and threads.
struct JointSolver {
  /// Once the motions are loaded. False if there was no room.
  bool (*prepare)(Step& step);
  /// After gravity. The velocities already hold, once more, all the impulses that acted in the
  /// previous sub-step, so only the first sub-step warm-starts in full, and later ones apply what
  /// their new directions change.
  void (*begin_substep)(Step& step);
  void (*solve_velocities)(Step& step);
  /// After the last sub-step. Changes `SolverBody::delta` only.
  void (*solve_positions)(Step& step);
  /// After the bodies have their new poses: stores impulses and breaks joints.
  void (*finish)(Step& step);
};

struct DirectSolver {
  /// After the narrow phase, on every step: sets and clears `Body::direct`, and `stats.direct_bodies`.
  /// `contacts` are all that the solver will work on.
  void (*choose)(Step& step, Span<const ContactRef> contacts);
  /// In each sub-step, before the velocity iterations.
  void (*solve_velocities)(Step& step);
  /// Before the position iterations, if there are any.
  void (*solve_positions)(Step& step);
};

/// Before a body is destroyed.
void destroy_joints_of(Core& core, Index body);
/// After a body's mass, centre, type or pose was changed by a call.
void review_joints(Core& core, Index body);
/// Links every kind of joint; for a world that is restored or loaded.
void bind_all_joints(Core& core);

TOPPLE_END
