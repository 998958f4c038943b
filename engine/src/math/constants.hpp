// The engine's physical tolerances and budgets.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// Shapes this close have a contact, which only acts if they would meet within the sub-step.
inline constexpr Real contact_margin = Real(0.02);
/// The overlap that position iterations leave, so that a resting contact stays closed.
inline constexpr Real contact_slop = Real(0.0005);
/// Parts this near have met.
inline constexpr Real touch_gap = Real(0.001);
/// The padding of a shape's box on each side.
inline constexpr Real box_padding = Real(0.05);
/// m/s. Overlap and joint error are removed no faster than this.
inline constexpr Fine max_correction_speed = Fine(3);
/// A body is still while no part of it moves faster than this, in m/s.
inline constexpr Real still_speed = Real(0.05);
/// s. An island sleeps once all its bodies have been still for so long.
inline constexpr Real time_to_sleep = Real(0.5);

/// Each sleeper is a tree insertion, so a whole level at once would stall the step. A quarter of the awake bodies
/// may fall asleep in one, or at least so many.
inline constexpr uint32_t sleepers_per_step = 2048;

/// Speeds and gaps in the solver stay below this, so that sums of them fit fixed point.
inline constexpr Fine solver_range = TOPPLE_FIXED ? Fine(1000) : Fine(TOPPLE_FIXED ? 0 : 1000000000);

TOPPLE_END
