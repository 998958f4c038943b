#include "scenes/import/level_footprint.hpp"

#include <algorithm>

#include "scenes/format/geometry.hpp"
#include "scenes/import/level_shapes.hpp"

namespace topple::scenes::level {
namespace {

struct Extent {
  Vec lower{HUGE_VAL, HUGE_VAL}, upper{-HUGE_VAL, -HUGE_VAL};

  Extent& add(Vec point) {
    lower = {std::min(lower.x, point.x), std::min(lower.y, point.y)};
    upper = {std::max(upper.x, point.x), std::max(upper.y, point.y)};
    return *this;
  }
};

Vec place_of(const Layer& layer, double column, double row) {
  return layer.offset + Vec{column * layer.cell.x, row * layer.cell.y};
}

/// Adds up rectangles in a time that does not depend on their sizes: each marks its four corners, and one pass of
/// running sums fills them all.
class RectangleSum {
public:
  explicit RectangleSum(const Raster& raster)
      : raster_(raster),
        width_(static_cast<size_t>(raster.columns) + 1),
        marks_(width_ * (static_cast<size_t>(raster.rows) + 1)) {}

  /// `margin` is in cells, and may be negative.
  void add(const Extent& extent, double margin) {
    const Vec lower = extent.lower - raster_.corner, upper = extent.upper - raster_.corner;
    const auto [left, right] = span(lower.x / raster_.cell.x, upper.x / raster_.cell.x, margin, raster_.columns);
    const auto [top, bottom] = span(lower.y / raster_.cell.y, upper.y / raster_.cell.y, margin, raster_.rows);
    ++marks_[top * width_ + left];
    --marks_[top * width_ + right];
    --marks_[bottom * width_ + left];
    ++marks_[bottom * width_ + right];
  }

  void add_to(std::vector<uint8_t>& cells) const {
    std::vector<int32_t> above(width_);
    for (size_t y = 0, i = 0; i < cells.size(); ++y) {
      int32_t in_row = 0;
      for (size_t x = 0; x + 1 < width_; ++x, ++i) {
        in_row += marks_[y * width_ + x];
        if ((above[x] += in_row) > 0) cells[i] = 1;
      }
    }
  }

private:
  static std::pair<size_t, size_t> span(double from, double to, double margin, int cells) {
    // What is too thin to shrink is a line, and may lie on the border between two cells.
    if (to - from + 2 * margin <= 0) margin = -margin;
    const auto within = [&](double edge) { return static_cast<size_t>(std::clamp<double>(edge, 0, cells)); };
    return {within(std::floor(from - margin)), within(std::floor(to + margin) + 1)};
  }

  const Raster& raster_;
  size_t width_;
  std::vector<int32_t> marks_;
};

}  // namespace

Raster::Raster(const Map& map) : cell(map.tile_size) {
  Extent extent;
  double things = 0;
  for (const Layer& layer : map.layers) {
    things += static_cast<double>(layer.objects.size());
    for (const Chunk& chunk : layer.chunks) {
      const auto columns = static_cast<double>(chunk.width), count = static_cast<double>(chunk.ids.size());
      things += count;
      extent.add(place_of(layer, chunk.corner.x, chunk.corner.y));
      extent.add(place_of(layer, chunk.corner.x + columns, chunk.corner.y + count / columns));
    }
  }
  if (!map.infinite || extent.lower.x > extent.upper.x) extent = Extent().add({}).add(map.size);
  corner = extent.lower;
  const Vec size = extent.upper - extent.lower;
  area = size.x * size.y;
  // The footprints of all layers together take time and memory in proportion to the file, and 16 MB at most.
  const double most = std::min(4096 + 64 * things, 16e6 / static_cast<double>(map.layers.size() + 16));
  const auto across = [](double length, double step) { return std::max(1.0, std::ceil(length / step)); };
  while (across(size.x, cell.x) * across(size.y, cell.y) > most) cell = cell * 2;
  columns = static_cast<int>(across(size.x, cell.x));
  rows = static_cast<int>(across(size.y, cell.y));
}

Footprint::Footprint(const Raster& raster) : raster_(&raster), cells_(index(0, raster.rows)) {}

size_t Footprint::index(int x, int y) const {
  return static_cast<size_t>(y) * static_cast<size_t>(raster_->columns) + static_cast<size_t>(x);
}

bool Footprint::has(int x, int y) const {
  return x >= 0 && y >= 0 && x < raster_->columns && y < raster_->rows && cells_[index(x, y)] != 0;
}

void Footprint::add(const Layer& layer, Cell tile) {
  const Vec middle = place_of(layer, tile.x + 0.5, tile.y + 0.5) - raster_->corner;
  const double x = middle.x / raster_->cell.x, y = middle.y / raster_->cell.y;
  if (x >= 0 && y >= 0 && x < raster_->columns && y < raster_->rows)
    cells_[index(static_cast<int>(x), static_cast<int>(y))] = 1;
}

void Footprint::add(const Layer& layer, std::span<const Object* const> objects) {
  if (objects.empty()) return;
  // Shapes drawn by hand miss a border by a little.
  constexpr double slack = 0.2;
  RectangleSum sum(*raster_);
  // Objects can share a template's points, so the work on edges needs a bound of its own.
  size_t pieces_left = 16 * cells_.size();
  for (const Object* object : objects) {
    const Affine frame = Affine{.origin = layer.offset} * frame_of(*object);
    if (!object->points) {
      const Vec size = object->size, pivot = pivot_of(*object);
      Extent extent;
      for (const Vec point : {Vec{}, Vec{size.x, 0}, size, Vec{0, size.y}}) extent.add(frame(point - pivot));
      sum.add(extent, -slack);
      continue;
    }
    const std::vector<Vec>& points = *object->points;
    for (size_t i = object->form == Object::Form::polygon ? 0 : 1; i < points.size() && pieces_left > 0; ++i) {
      const Vec from = frame(points[(i == 0 ? points.size() : i) - 1]), way = frame(points[i]) - from;
      // A slope goes in pieces, so that it does not fill the rectangle round it.
      const double rise = std::min(std::abs(way.x) / raster_->cell.x, std::abs(way.y) / raster_->cell.y);
      const int pieces = 1 + static_cast<int>(std::min(rise, 63.0));
      for (int k = 0; k < pieces && pieces_left > 0; ++k, --pieces_left)
        sum.add(Extent().add(from + way * (1.0 * k / pieces)).add(from + way * ((k + 1.0) / pieces)), slack);
    }
  }
  sum.add_to(cells_);
}

void Footprint::add(const Footprint& other) {
  for (size_t i = 0; i < cells_.size(); ++i) cells_[i] |= other.cells_[i];
}

size_t Footprint::count() const { return static_cast<size_t>(std::ranges::count(cells_, 1)); }

size_t Footprint::columns() const {
  std::vector<uint8_t> used(static_cast<size_t>(raster_->columns));
  for (size_t i = 0; i < cells_.size(); ++i) used[i % used.size()] |= cells_[i];
  return static_cast<size_t>(std::ranges::count(used, 1));
}

template <class Keep> Footprint Footprint::where(Keep keep) const {
  Footprint result(*raster_);
  for (int y = 0; y < raster_->rows; ++y) {
    for (int x = 0; x < raster_->columns; ++x) result.cells_[index(x, y)] = keep(x, y) ? 1 : 0;
  }
  return result;
}

Footprint Footprint::tops() const {
  // Nothing stands on the map's upper border, so that counts only where the layer has no other top.
  Footprint inner = where([&](int x, int y) { return y > 0 && has(x, y) && !has(x, y - 1); });
  if (inner.count() > 0) return inner;
  return where([&](int x, int y) { return y == 0 && has(x, y); });
}

Footprint Footprint::bottoms() const {
  return where([&](int x, int y) { return has(x, y) && !has(x, y + 1); });
}

Footprint Footprint::runs() const {
  return where([&](int x, int y) {
    const bool left = has(x - 1, y), right = has(x + 1, y);
    return has(x, y) && ((left && (right || has(x - 2, y))) || (right && has(x + 2, y)));
  });
}

Footprint Footprint::bounds() const {
  Extent extent;
  for (int y = 0; y < raster_->rows; ++y) {
    for (int x = 0; x < raster_->columns; ++x) {
      if (has(x, y)) extent.add({1.0 * x, 1.0 * y});
    }
  }
  return where([&](int x, int y) {
    return x >= extent.lower.x && x <= extent.upper.x && y >= extent.lower.y && y <= extent.upper.y;
  });
}

double Footprint::share_on(const Footprint& other, int rows_down) const {
  const size_t shared =
      where([&](int x, int y) { return has(x, y) && (other.has(x, y) || other.has(x, y + rows_down)); }).count();
  return shared == 0 ? 0 : static_cast<double>(shared) / static_cast<double>(count());
}

}  // namespace topple::scenes::level
