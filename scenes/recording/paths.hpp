// Bodies' paths as CSV.
#pragma once

#include <iosfwd>

#include "scenes/simulation/simulation.hpp"

namespace topple::scenes {

void write_paths_header(std::ostream& out);
/// A row for each body that exists and is not static, or for those of them in `only`.
void write_paths_rows(std::ostream& out, const Simulation& simulation, std::span<const Slot> only = {});

}  // namespace topple::scenes
