// Scenes from other programs' files. Each call adds to `notes` what it guessed or skipped, and throws `InputError`.
#pragma once

#include <functional>

#include "scenes/format/json_document.hpp"
#include "scenes/format/open.hpp"

namespace topple::scenes {

/// A world that R.U.B.E. or b2dJson exported.
Scene import_rube(JsonValue root, Notes& notes);

/// Gives the bytes of a file that a level refers to, or throws `InputError`.
using LinkedFileReader = std::function<std::string(const std::filesystem::path&)>;

/// How an import reaches the files round a level, which may be in a game's own archive.
struct LevelFiles {
  LinkedFileReader read;
  /// The names of the files in a folder, in UTF-8. Without it no Tiled project is found, and no map by a pattern.
  std::function<std::vector<std::string>(const std::filesystem::path&)> list;
};

/// A Tiled map in XML or JSON, a Tiled world, an LDtk project or one of its level files.
Scene import_level(std::string_view bytes, const std::filesystem::path& path, const LevelFiles& files,
                   const OpenOptions& options, Notes& notes, std::vector<LevelLayer>* layers = nullptr);

/// The same for a caller that cannot list folders.
inline Scene import_tiled(std::string_view bytes, const std::filesystem::path& path,
                          const LinkedFileReader& read_linked, const OpenOptions& options, Notes& notes) {
  return import_level(bytes, path, {read_linked}, options, notes);
}

/// Whether the text opens as XML does.
bool looks_like_xml(std::string_view bytes);
bool is_ldtk(JsonValue root);
bool is_tiled_world(JsonValue root);

}  // namespace topple::scenes
