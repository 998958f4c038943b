// Keys for a joint's motor, with figures that suit what it has to move.
#pragma once

#include "model/session.hpp"

namespace testbed {

/// A speed and a strength to start from. A wheel gets enough to climb, and too little to flip its vehicle.
scenes::JointMotor suitable_motor(const Session& session, const scenes::Joint& joint);
/// Two keys that run the motor each way: left and right, or for what slides upright or winds, down and up.
std::array<scenes::Control, 2> suitable_keys(const Session& session, const scenes::Joint& joint);

}  // namespace testbed
