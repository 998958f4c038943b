// What the testbed writes besides scenes. All of it is atomic and throws `InputError`.
// The long ones replay an excerpt of a run, and return false, with nothing written, if they are cancelled.
#pragma once

#include "model/basics.hpp"
#include "scenes/recording/expectations.hpp"
#include "scenes/recording/recording.hpp"

namespace testbed {

void save_picture(const Path& path, glm::ivec2 size, const std::vector<uint8_t>& rgb);
/// Of the bodies in `only`, or of all if it is empty.
bool save_paths(const Path& path, const scenes::Recording& excerpt, const std::vector<Slot>& only,
                const scenes::Progress& progress);
/// Fills in the hashes and poses. Returns what came of the expectations, or nothing if cancelled.
std::optional<std::vector<scenes::Verdict>> save_excerpt(const Path& path, scenes::Recording excerpt,
                                                         const scenes::Progress& progress);
std::optional<std::vector<scenes::Verdict>> judge_excerpt(const scenes::Recording& excerpt,
                                                          const scenes::Progress& progress);

}  // namespace testbed
