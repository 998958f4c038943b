// Scenes and commands to and from JSON text. Readers throw `InputError`, with `source` as its file.
#pragma once

#include "scenes/model/scene.hpp"

namespace topple::scenes {

/// Every body and joint of the result has a name.
Scene scene_from_json(std::string_view text, const std::string& source);
/// One body, joint or script entry a line, with defaults left out. It reads back as an equal scene.
std::string to_json(const Scene& scene);

/// Reads an array of script entries. The names in them are not looked up.
std::vector<TimedCommand> commands_from_json(std::string_view text, const std::string& source);
/// One script entry on one line.
std::string to_json(const TimedCommand& command);

}  // namespace topple::scenes
