// Recognises a game that was built with the kit.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// A game as the kit built it, also from a file that `save_game` made. Throws `InputError`.
std::string game_image(Machine machine, const std::filesystem::path& path);

/// Goes where a game looks for a replay, so that it cannot find one that an earlier program left in memory.
inline constexpr std::string_view no_job = "none";

}  // namespace topple::console
