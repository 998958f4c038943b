// What the solver and the rest of the world ask of joints.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// A batch's joints, prepared for solving: first the bundles of each colour, then the joints that go one by one.
struct PreparedJoints {
  const ColorStarts* colors;
  const struct JointKernels* kernels;
  uint8_t* memory;
  bool shared;  ///< The workers share each colour.
  uint32_t used_colors;
  uint32_t first_bundle[color_count + 1];
};

/// A world reaches this code through a table, so that a program without joints does not link it.
struct JointSolver {
  /// How many chunks `prepare` needs at that width.
  uint32_t (*room)(const Core& core, const ColorStarts& colors, int lanes);
  /// Once the bodies are loaded.
  void (*prepare)(const Step& step, PreparedJoints& joints, int lanes);
  /// Returns findings.
  uint32_t (*run)(const Step& step, const PreparedJoints& joints, Pass pass);
  /// Counts the turns of joints that move nothing.
  void (*follow_idle)(Core& core);
  /// Destroys the joints that broke in this step, each with an event.
  void (*break_joints)(Core& core);
};

/// Before a body is destroyed.
void destroy_joints_of(Core& core, Index body);
/// After a body's mass, centre, type or pose was changed by a call.
void review_joints(Core& core, Index body);
/// Links every kind of joint; for a world that is restored or loaded.
void bind_all_joints(Core& core);

TOPPLE_END
