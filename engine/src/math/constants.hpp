// The engine's physical tolerances and budgets.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// Shapes this close have a contact, which only acts if they would meet within the sub-step.
inline constexpr Real contact_margin = Real(0.02);
/// The overlap that position iterations leave, so that a resting contact stays closed.
inline constexpr Real contact_slop = Real(0.0005);
/// rad. Position iterations leave a joint half as far past its limit, but a hinge no further than this.
inline constexpr Unit most_angular_slop = Unit(0.005);
/// Parts this near have met.
inline constexpr Real touch_gap = Real(0.001);
/// Shapes that close by more than this in a step could cross a thin wall between them within one of its sub-steps.
inline constexpr Real occluding_approach = Real(0.1);
/// Steps and cracks below this are smoothed over, so that a body slides from one part onto the next.
inline constexpr Real seam_width = Real(0.005);
/// The padding of a shape's box on each side.
inline constexpr Real box_padding = Real(0.05);
/// m/s. One position iteration removes no more joint error than this covers in a step. Overlap gets half as much, and
/// up to four times that under a heavy load.
inline constexpr Fine max_correction_speed = Fine(3);
/// A loaded contact that has sunk in further than this opens again, at up to so many m/s. A higher speed would make a
/// stack spring back from a blow.
inline constexpr Real recovery_depth = Real(0.003);
inline constexpr Fine most_recovery_speed = Fine(0.1);
/// m/s. A contact whose speed needs a larger correction than this is taking a blow, and does not recover meanwhile.
inline constexpr Fine steady_closing_speed = 1;
/// Recovery ends once the contact bears the force of a spring at that depth. This is the spring's
/// (angular frequency x step)^2.
inline constexpr Real recovery_stiffness = 24;
/// s. An island sleeps once all its bodies have been still for so long.
inline constexpr Real time_to_sleep = Real(0.5);
/// s. A body that is slow but accelerating may be at the top of its roll. It is given at most so long to speed up
/// again.
inline constexpr Real longest_turnaround = 8;

/// Each sleeper is a tree insertion, so a whole level at once would stall the step. A quarter of the awake bodies
/// may fall asleep in one, or at least so many.
inline constexpr uint32_t sleepers_per_step = 2048;

/// Speeds and gaps in the solver stay below this, so that sums of them fit fixed point.
inline constexpr Fine solver_range = TOPPLE_FIXED ? Fine(1000) : Fine(TOPPLE_FIXED ? 0 : 1000000000);
/// m/s^2. A kinematic body presses on what it meets with at most about 2,000 g.
inline constexpr Real most_crushing = 20000;
/// For each point of a contact.
inline constexpr Fine most_contact_impulse = TOPPLE_FIXED ? Fine(300) : solver_range;

// ---- The errors that an island may have before it gets more sub-steps; see solver/effort.cpp.

/// How far a contact may give under its load, over the smaller body's core radius.
inline constexpr Unit overlap_tolerance = Unit(0.1);
/// A contact between very unequal masses is held to a tolerance that is smaller by up to 1 + this.
inline constexpr int unequal_mass_weight = 7;
/// How much the give of a corner counts there, when the load on it changes.
inline constexpr int rocking_weight = 4;
/// How far a joint may give, over the smaller body's size.
inline constexpr Unit joint_tolerance = Unit(0.023);
/// A pin's gap is plain to see, in any motion, at so many times that.
inline constexpr int tolerances_in_visible_gap = 10;
/// One over the angle past a limit that is as plain to see, 0.08 rad.
inline constexpr Real per_visible_overshoot = Real(12.5);
/// m. However small the bodies are.
inline constexpr Real least_tolerance = Real(0.002);
/// rad, for an angle that a joint holds fixed, and for one that a limit stops.
inline constexpr Real locked_angle_tolerance = Real(0.02);
inline constexpr Real limit_angle_tolerance = Real(0.04);
/// A joint's error counts as what it will be in so many steps, if it goes on growing.
inline constexpr int steps_foreseen = 12;
/// Nobody sees an error that is smaller than the jolts around it. This is the weight of those in a tolerance.
inline constexpr Real agitation_weight = Real(1.5);
/// An island keeps its level while an error is above this part of its tolerance. The next level down would exceed it.
inline constexpr Unit holding_error = Unit(0.35);
/// How far an island must be from buckling. Damping takes a factor of 3, and ringing hides the mode for a while.
inline constexpr int buckling_safety = 16;
/// s^2/m. One over the acceleration, about 50 g, under whose load position iterations no longer go by mass.
inline constexpr Unit heavy_load_inverse = Unit(0.002);
/// Islands are reviewed, for sleep and for less effort, once in so many steps.
inline constexpr uint32_t steps_between_reviews = 8;

// ---- Joints that whirl; see joints/joint_lanes.hpp.

/// rad in a sub-step. Beyond this turn a joint's warm start fades, and it is gone 1 / `warm_turn_fade` rad further on.
inline constexpr Real warm_turn = Real(0.33);
inline constexpr int warm_turn_fade = 6;
/// A rail aims along its anchors' chords until it turns by 2 / this in a sub-step, and no longer at twice that.
inline constexpr int rail_drift_fade = 20;

// ---- Breaking; see joints/strength.hpp.

/// A joint breaks when it slips at this part of the speed that its strength gives its bodies in a step, or at so many
/// m/s if that is less. A heavy load falls about that fast before a long chain has taken it up.
inline constexpr Unit breaking_slip_share = Unit(0.2);
inline constexpr Real breaking_slip_speed = Real(0.75);

// ---- Restitution; see solver/bounces.cpp.

/// m/s^2. A contact that presses harder than this supports its bodies, and passes a blow on without bouncing.
inline constexpr Real support_acceleration = 1;
/// m/s. A contact sheds the impulse of a blow only above this, and once it opens faster than that. Shedding for less
/// would turn every vibration into creep.
inline constexpr Fine least_blow = Fine(0.3);
inline constexpr Fine least_unloading = Fine(0.04);
/// A contact with more restitution than this hands on most of a blow by bouncing.
inline constexpr Real least_lively = Real(0.5);
/// Bouncy contacts are visited at least so many times in a step, however few its sub-steps.
inline constexpr int least_bounce_passes = 6;
/// A bounce may fall short by this part of its speed,
inline constexpr Unit rebound_tolerance = Unit(0.02);
/// and by this part of the restitution threshold for each pass so far, starting at a fifth of it.
inline constexpr Unit least_rebound_share = Unit(1.0 / 60);
/// For each of the world's sub-steps.
inline constexpr int rebound_passes_per_substep = 8;
/// How many constraints away from a bounce its supports and joints are sought,
inline constexpr int rebound_reach = 6;
/// not counting those that pass on more than this part of the restitution threshold.
inline constexpr Unit rebound_push_share = Unit(0.25);

TOPPLE_END
