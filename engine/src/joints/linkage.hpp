// Pulleys and gears: one row that reaches up to four bodies. They are rare, so they work in `Scaled`.
#pragma once

#include "joints/kinds.hpp"

TOPPLE_BEGIN

/// Brings a gear's `excess` up to date with its two joints.
void follow_gear(Core& core, Joint& gear);

TOPPLE_END
