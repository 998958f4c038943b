// Where a layer has something, cell by cell, so that the guess at what is solid can compare layers.
#pragma once

#include "scenes/import/level.hpp"

namespace topple::scenes::level {

/// The grid that the footprints of one map share: its tiles, or blocks of them where it is very large or very empty.
struct Raster {
  explicit Raster(const Map& map);

  Vec corner, cell;
  int columns = 1, rows = 1;
  double area = 0;  ///< In square pixels.
};

class Footprint {
public:
  explicit Footprint(const Raster& raster);

  void add(const Layer& layer, Cell tile);
  /// Rectangles count with their area; polygons and lines with their edges.
  void add(const Layer& layer, std::span<const Object* const> objects);
  void add(const Footprint& other);

  size_t count() const;
  /// How many columns have anything.
  size_t columns() const;
  /// The cells that have nothing above them, which is where things would stand.
  Footprint tops() const;
  Footprint bottoms() const;
  /// The cells that are part of a row of three or more.
  Footprint runs() const;
  /// The smallest rectangle round all cells.
  Footprint bounds() const;
  /// The share of these cells that `other` has too, or has `rows_down` further down.
  double share_on(const Footprint& other, int rows_down = 0) const;

private:
  bool has(int x, int y) const;
  size_t index(int x, int y) const;
  template <class Keep> Footprint where(Keep keep) const;

  const Raster* raster_;
  std::vector<uint8_t> cells_;
};

}  // namespace topple::scenes::level
