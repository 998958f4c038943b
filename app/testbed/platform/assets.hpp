// Shaders and fonts that are built into the program, so that it runs from any folder.
#pragma once

#include <span>
#include <string_view>

namespace testbed {

/// By the name that the build gave it. Empty if there is none.
std::span<const unsigned char> asset(std::string_view name);

}  // namespace testbed
