// What each layer of a map holds, as far as it tells whether the layer is solid.
#pragma once

#include "scenes/import/level_footprint.hpp"

namespace topple::scenes::level {

/// A few tiles that fill a tiny map are a sample of terrain, not a backdrop.
inline constexpr size_t fewest_backdrop_tiles = 48;

struct Survey {
  Layer* layer;
  Footprint footprint;
  Footprint marks;    ///< Of the static things that are solid as the layer's rule stood when it was surveyed.
  Footprint figures;  ///< Of a backdrop's tiles, without the commonest.

  size_t count = 0;      ///< Tiles, or objects that have a form.
  size_t stated = 0;     ///< Those whose properties or class say that they are solid.
  size_t walls = 0;      ///< Tiles of such a class as "wall".
  size_t shaped = 0;     ///< Tiles and tile objects that have collision shapes.
  size_t blocks = 0;     ///< Those whose shapes fill most of the tile.
  size_t drawn = 0;      ///< Objects that are no tiles.
  size_t anonymous = 0;  ///< Those without a class or a name.

  size_t kinds = 0;  ///< Different tiles.
  uint32_t commonest = 0;
  std::set<uint32_t> walkable;
  double fill = 0;        ///< The share of the map that its tiles cover.
  bool backdrop = false;  ///< Solid, it would leave no room to move.

  /// Whether the author has marked the solid things one by one. Where just the slopes have shapes, the game takes
  /// the other tiles as whole blocks.
  bool is_marked_throughout() const;
  /// Whether the tiles form rows and repeat, as terrain does and a picture or scattered things do not.
  bool is_built() const;
  /// Whether it is one large image cut into tiles, which hardly repeat.
  bool is_painting() const;
  /// Whether the objects are small and lie apart, as enemies and coins do.
  bool is_scattered() const;
};

/// One for each layer that holds anything.
std::vector<Survey> survey_layers(Map& map, const Raster& raster);

}  // namespace topple::scenes::level
