// What a world takes on a console, worked out on this machine.
#pragma once

#include <string>

#include "topple/common.hpp"

namespace topple::console {

/// With its zeros replaced as a console replaces them.
Capacity console_capacity(const Capacity& capacity);
/// No less than the world's block needs there.
size_t console_bytes(const Capacity& capacity);
/// Which count is too high for a console's 16-bit indices, or nothing.
std::string beyond_indices(const Capacity& capacity);

}  // namespace topple::console
