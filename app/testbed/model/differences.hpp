// How a recording has been changed since its file was written, in words.
#pragma once

#include "scenes/recording/recording.hpp"

namespace testbed {

/// A few words for each difference that can change the run, such as "body crate: density is 4, not 2".
std::vector<std::string> differences_between(const topple::scenes::Recording& file,
                                             const topple::scenes::Recording& replay);

}  // namespace testbed
