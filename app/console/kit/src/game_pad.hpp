#pragma once

namespace topple::guest {

/// Runs the game from the pad, at 60 steps a second.
[[noreturn]] void play_from_pad();

}  // namespace topple::guest
