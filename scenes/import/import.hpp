// Scenes from other programs' files. Each call adds to `notes` what it guessed or skipped, and throws `InputError`.
#pragma once

#include <functional>

#include "scenes/format/json_document.hpp"
#include "scenes/format/open.hpp"

namespace topple::scenes {

/// A world that R.U.B.E. or b2dJson exported.
Scene import_rube(JsonValue root, Notes& notes);

/// Gives the bytes of a tileset or template that a map refers to, or throws `InputError`.
using LinkedFileReader = std::function<std::string(const std::filesystem::path&)>;

/// A Tiled map in XML or JSON.
Scene import_tiled(std::string_view bytes, const std::filesystem::path& path, const LinkedFileReader& read_linked,
                   const OpenOptions& options, Notes& notes);

/// Whether the text opens as XML does.
bool looks_like_xml(std::string_view bytes);

}  // namespace topple::scenes
