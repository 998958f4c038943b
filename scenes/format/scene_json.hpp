// Scenes and commands to and from JSON text. Readers throw `InputError`, with `source` as its file.
#pragma once

#include "scenes/model/scene.hpp"

namespace topple::scenes {

class JsonValue;

/// Every body and joint of the result has a name.
Scene scene_from_json(std::string_view text, const std::string& source);
/// The same for a scene inside a larger document.
Scene scene_from_json(const JsonValue& root);
/// One body, joint or script entry a line, with defaults left out. It reads back as an equal scene.
std::string to_json(const Scene& scene);

/// Reads an array of script entries. The names in them are not looked up.
std::vector<TimedCommand> commands_from_json(std::string_view text, const std::string& source);
std::vector<TimedCommand> commands_from_json(const JsonValue& list);
/// One script entry on one line.
std::string to_json(const TimedCommand& command);

/// Throws `InputError` for a value that a file could not hold. Names are not looked up.
void check_values(Scene& scene);
/// The format as a JSON Schema, for editors.
std::string scene_schema();

}  // namespace topple::scenes
