#include "ui/icons.hpp"

#include <algorithm>
#include <vector>

namespace testbed::ui {
namespace {

/// Draws on a grid from -8 to 8, with y down.
struct Pen {
  using Points = std::initializer_list<Point>;

  Point center;
  Color color;
  double unit = px(160) / 160.0;

  std::vector<ImVec2> placed(Points points) const {
    std::vector<ImVec2> result;
    for (const Point p : points) result.push_back(im(center + p * unit));
    return result;
  }
  float width() const { return static_cast<float>(1.5 * unit); }
  const Pen& line(Points points, bool closed = false) const {
    draw_path(placed(points), color, width(), closed);
    return *this;
  }
  const Pen& loop(Points points) const { return line(points, true); }
  /// Convex and clockwise.
  const Pen& fill(Points points) const {
    const std::vector<ImVec2> corners = placed(points);
    ImGui::GetWindowDrawList()->AddConvexPolyFilled(corners.data(), static_cast<int>(corners.size()), ink(color));
    return *this;
  }
  const Pen& block(Point low, Point high) const { return fill({low, {high.x, low.y}, high, {low.x, high.y}}); }
  const Pen& frame(Point low, Point high) const { return loop({low, {high.x, low.y}, high, {low.x, high.y}}); }
  const Pen& disc(Point middle, double radius) const {
    ImGui::GetWindowDrawList()->AddCircleFilled(im(center + middle * unit), static_cast<float>(radius * unit),
                                                ink(color), 20);
    return *this;
  }
  const Pen& arc(Point middle, double radius, double from = 0, double to = 6.4) const {
    std::array<ImVec2, 25> points;
    for (size_t i = 0; i < points.size(); ++i) {
      points[i] =
          im(center + (middle + radius * direction_of(from + (to - from) * static_cast<double>(i) / 24)) * unit);
    }
    draw_path(points, color, width());
    return *this;
  }
};

}  // namespace

void draw_path(std::span<const ImVec2> points, Color color, float width, bool closed) {
  const int count = static_cast<int>(points.size());
  const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM < 19276
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, ink(color), flags, width);
#else
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), count, ink(color), width, flags);
#endif
}

void draw_icon(Icon icon, Point center, Color color) {
  const Pen pen{glm::round(center), color};
  const auto in = [&](Color other) { return Pen{pen.center, other}; };
  // clang-format off
  switch (icon) {
    case Icon::grab: pen.frame({-7, 0}, {0, 7}).line({{-3.5, 3.5}, {3, -3}}).arc({5, -5}, 2.5); break;
    case Icon::shoot: pen.arc({0, 0}, 5).disc({0, 0}, 1.5).line({{-8, 0}, {-4, 0}}).line({{4, 0}, {8, 0}}).line({{0, -8}, {0, -4}}).line({{0, 4}, {0, 8}}); break;
    case Icon::spawn: pen.frame({-7, 1}, {-1, 7}).arc({4.5, 4}, 3).line({{0, -8}, {0, -2}}).line({{-3, -5}, {3, -5}}); break;
    case Icon::blast:
      for (int i = 0; i < 8; ++i) pen.line({4.0 * direction_of(i * 0.785), (i % 2 == 0 ? 8.0 : 7.0) * direction_of(i * 0.785)});
      pen.disc({0, 0}, 2);
      break;
    case Icon::select: pen.loop({{-4.5, -7}, {6, 1.5}, {0, 2}, {-4, 6.5}}); break;
    case Icon::turn: pen.arc({0, 0}, 6, 0.4, 5.4).fill({{7, -7}, {7, -1}, {1, -1}}).disc({0, 0}, 1.3); break;
    case Icon::box: pen.frame({-6.5, -5.5}, {6.5, 5.5}); break;
    case Icon::circle: pen.arc({0, 0}, 6.5); break;
    case Icon::outline: pen.loop({{-7, -3}, {-1, -7}, {7, -4}, {2.5, 0.5}, {5.5, 6}, {-5, 6}}); break;
    case Icon::chain: pen.line({{-7, 4}, {-2, -4}, {2, 3}, {7, -4}}).disc({-7, 4}, 1.8).disc({-2, -4}, 1.8).disc({2, 3}, 1.8).disc({7, -4}, 1.8); break;
    case Icon::joint: pen.arc({0, -3}, 3).line({{-2, -0.5}, {-7, 7}}).line({{2.5, -1}, {8, 4}}); break;
    case Icon::scale: pen.frame({-7, 1}, {-1, 7}).line({{-7, -2}, {-7, -7}, {7, -7}, {7, 7}, {2, 7}}).line({{-1, 1}, {4, -4}}); break;
    case Icon::capsule: pen.arc({-3.5, 0}, 4, 1.57, 4.71).arc({3.5, 0}, 4, -1.57, 1.57).line({{-3.5, -4}, {3.5, -4}}).line({{-3.5, 4}, {3.5, 4}}); break;
    case Icon::tiles: pen.block({-7, 1}, {-1, 7}).block({1, 1}, {7, 7}).block({1, -7}, {7, -1}); break;
    case Icon::water:
      for (const double y : {-4.0, 0.5, 5.0}) pen.line({{-7, y}, {-3.5, y - 2}, {0, y}, {3.5, y - 2}, {7, y}});
      break;
    case Icon::character: pen.disc({0, -5.5}, 2.3).line({{0, -3}, {0, 2}, {-3.5, 7.5}}).line({{0, 2}, {3.5, 7.5}}).line({{-5, 0}, {0, -2}, {5, 0}}); break;
    case Icon::label: pen.line({{-5.5, -3.5}, {-5.5, -6}, {5.5, -6}, {5.5, -3.5}}).line({{0, -6}, {0, 6}}).line({{-2.5, 6}, {2.5, 6}}); break;
    case Icon::eye: pen.arc({0, 3.4}, 7, 3.66, 5.76).arc({0, -3.4}, 7, 0.52, 2.62).disc({0, 0}, 1.8); break;
    case Icon::lock: pen.block({-4.5, -1}, {4.5, 6}).arc({0, -2.5}, 2.8, 2.7, 6.7); break;
    case Icon::warning: pen.loop({{0, -6}, {6.5, 5.5}, {-6.5, 5.5}}).line({{0, -2}, {0, 1.5}}).disc({0, 3.3}, 0.9); break;
    case Icon::world: pen.line({{-7, -4}, {7, -4}}).line({{-7, 4}, {7, 4}}).disc({-2.5, -4}, 2.7).disc({2.5, 4}, 2.7); break;
    case Icon::view: pen.arc({0, 4}, 8.7, 3.62, 5.8).arc({0, -4}, 8.7, 0.48, 2.66).disc({0, 0}, 2.2); break;
    case Icon::stats: pen.block({-7, 1}, {-4, 7}).block({-2, -7}, {1, 7}).block({3, -3}, {6, 7}); break;
    case Icon::inspect: pen.frame({-7, -7}, {3, 3}).fill({{-1, -1}, {8, 3}, {3, 8}}); break;
    case Icon::compare: pen.arc({-3, 0}, 5).arc({3, 0}, 5); break;
    case Icon::tune: pen.arc({0, 2}, 7.5, 2.6, 6.82).line({{0, 2}, {3.5, -2.5}}).disc({0, 2}, 1.8); break;
    case Icon::console: pen.loop({{-6, -5}, {6, -5}, {8, 5}, {5, 5}, {3, 2.5}, {-3, 2.5}, {-5, 5}, {-8, 5}}).disc({-3.5, -1.3}, 1.3).disc({3.5, -1.3}, 1.3); break;
    case Icon::play: pen.fill({{-4, -6.5}, {7, 0}, {-4, 6.5}}); break;
    case Icon::pause: pen.block({-5, -6}, {-1, 6}).block({1, -6}, {5, 6}); break;
    case Icon::step: pen.fill({{-5, -5}, {3, 0}, {-5, 5}}).block({3, -5}, {5, 5}); break;
    case Icon::step_back: pen.fill({{5, -5}, {5, 5}, {-3, 0}}).block({-5, -5}, {-3, 5}); break;
    case Icon::restart: pen.arc({0, 0}, 5.5, -2.3, 2.7).fill({{-6.5, -6.5}, {-1, -1}, {-6.5, -1}}); break;
    case Icon::record: pen.disc({0, 0}, 5); break;
    case Icon::stop: pen.block({-5, -5}, {5, 5}); break;
    case Icon::fit:
      for (const Point s : {Point(1, 1), Point(-1, 1), Point(1, -1), Point(-1, -1)}) pen.line({s * Point(2.5, 6), s * 6.0, s * Point(6, 2.5)});
      break;
    case Icon::close: pen.line({{-4, -4}, {4, 4}}).line({{4, -4}, {-4, 4}}); break;
    case Icon::search: pen.arc({-1, -1}, 4.2).line({{2, 2}, {6, 6}}); break;
    case Icon::folder: pen.block({-7, -3}, {7, 6}).fill({{-7, -6}, {-2, -6}, {1, -3}, {-7, -3}}); break;
    case Icon::file: pen.loop({{-4.5, -6.5}, {1, -6.5}, {4.5, -3}, {4.5, 6.5}, {-4.5, 6.5}}); break;
    case Icon::up: pen.line({{0, 6}, {0, -5}}).line({{-5, 0}, {0, -5}, {5, 0}}); break;
    case Icon::down: pen.line({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}); break;
    case Icon::tick: pen.line({{-5, 0}, {-1.5, 3.5}, {5, -4}}); break;
    case Icon::left_panel: pen.frame({-7.5, -5.5}, {7.5, 5.5}).block({-7, -5}, {-2, 5}); break;
    case Icon::right_panel: pen.frame({-7.5, -5.5}, {7.5, 5.5}).block({2, -5}, {7, 5}); break;
    case Icon::logo:
      in(palette::sky).block({-9, 2}, {-1, 10});
      in(palette::green).block({0, 2}, {8, 10});
      in(palette::orange).fill({{1, -9}, {8.2, -5.4}, {4.6, 1.8}, {-2.6, -1.8}});
      break;
  }
  // clang-format on
}

}  // namespace testbed::ui
