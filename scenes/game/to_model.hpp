// The engine's definitions as scene data. Packing that data gives the same numbers back.
#pragma once

#include "scenes/simulation/typed/stage.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

WorldSettings to_model(const Settings& settings);
Body to_model(const BodyDef& def);
Mass to_model(const MassData& mass);
Shape to_model(const Geometry& geometry, const ShapeOptions& options);
/// Without its name, bodies and anchors.
Joint to_model(JointType type, const JointOptions& options);
FluidRegion to_model(const Fluid& fluid);

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
