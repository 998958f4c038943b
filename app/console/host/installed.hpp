// Finds the consoles' ready-made programs beside `topple`.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// TOPPLE_CONSOLE_IMAGES if that is set, or else ../share/topple/consoles from the running program.
std::filesystem::path images_folder();
/// Why the machine's program cannot be found, or nothing.
std::string why_no_image(Machine machine);
/// The demo with no scene in it. Throws `EmulatorError`.
std::string blank_image(Machine machine);

}  // namespace topple::console
