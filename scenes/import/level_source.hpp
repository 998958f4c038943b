// What the readers of levels share while one level is opened: its linked files, and the limits on all of them together.
#pragma once

#include "scenes/import/import.hpp"
#include "scenes/import/level.hpp"

namespace topple::scenes::level {

using Path = std::filesystem::path;

/// Where a link in the file `from` leads. Editors write links in UTF-8, and on Windows some use backslashes.
Path linked_path(const Path& from, std::string_view link);
/// In UTF-8, on any system.
std::string text_of(const Path& path);

class Source {
public:
  Source(const LevelFiles& files, const OpenOptions& chosen, size_t first_bytes)
      : options(chosen), files_(files), bytes_(first_bytes) {}

  /// The bytes of a linked file. `from.fail` is told why not, with `what` naming the file.
  template <class Place> std::string read(const Path& path, const Place& from, const std::string& what) {
    try {
      return read(path);
    } catch (const InputError& error) {
      from.fail(what + " cannot be read: " + shortened(error));
    }
    return {};
  }
  std::string read(const Path& path);
  /// The names of the files in a folder, in order.
  std::vector<std::string> list(const Path& folder) const;

  /// Which of the maps or levels the options choose. Each has one or more names. Throws for a choice that none has.
  std::vector<bool> choose_levels(const std::vector<std::vector<std::string>>& names) const;

  const OpenOptions& options;
  ImportReport report;

private:
  static std::string shortened(const InputError& error);

  const LevelFiles& files_;
  size_t bytes_;
  size_t files_read_ = 0;
};

/// Refuses a name that the user gave, and offers the nearest of `known` or else all of them. `kind` is "layer" or
/// "level".
[[noreturn]] void refuse_name(const std::string& kind, const std::string& wanted, std::vector<std::string_view> known);

/// A Tiled map that has been found but not yet parsed.
struct MapFile {
  std::string name;
  Path path;
  std::string_view bytes;
  Vec origin;
};

Level read_tiled_maps(std::span<const MapFile> files, Source& source);
Level read_tiled_world(JsonValue root, const Path& path, Source& source);
/// A project, or the file of one of its levels.
Level read_ldtk(JsonValue root, const Path& path, Source& source);

}  // namespace topple::scenes::level
