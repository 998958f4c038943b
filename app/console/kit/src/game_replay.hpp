#pragma once

#include "topple/common.hpp"

namespace topple::guest {

/// Plays the replay in a job, reports on it and stops.
[[noreturn]] void play_from_replay(const uint8_t* job);

}  // namespace topple::guest
