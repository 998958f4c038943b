// How each emulator is started.
#pragma once

#include "app/console/host/console.hpp"
#include "app/console/host/process.hpp"

namespace topple::console {

/// Writes the image and the emulator's settings into the folder, and keeps the emulator from the user's own.
/// Without a window it runs as fast as it can and needs no display. Throws `EmulatorError`.
Launch prepare_launch(Machine machine, const std::string& image, const std::filesystem::path& folder, bool window);

}  // namespace topple::console
