// A joint's anchors and axis in the frames of its bodies.
#pragma once

#include "model/core.hpp"

TOPPLE_BEGIN

TOPPLE_INLINE bool has_anchors(JointType type) { return type != JointType::gear && type != JointType::filter; }

/// Gives them to a joint that has its bodies. False, with the joint as it was, if one is out of range.
bool take_anchors(const Core& core, Joint& joint, const LocalAnchors& anchors);

TOPPLE_END
