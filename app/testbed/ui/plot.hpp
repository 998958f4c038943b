// Small charts for the panels.
#pragma once

#include <vector>

#include "ui/widgets.hpp"

namespace testbed::ui {

struct Series {
  std::string name;
  Color color;
  std::function<double(size_t)> value;
};

struct Plot {
  const char* title;
  const char* unit;
  size_t count = 0;
  std::function<uint32_t(size_t)> step;
  std::vector<Series> series;
  size_t room = 0;  ///< How many samples the width stands for, if that is more than `count`.
  bool stacked = false;
  bool from_zero = true;
  std::optional<uint32_t> cursor;  ///< A step to mark.
  double height = 52;              ///< Points.
};

/// Values against steps. Hovering reads them off. Returns the step that was clicked.
std::optional<uint32_t> plot(const Plot& chart);

/// The frame of a chart, which is the last widget afterwards. Returns the area inside it.
Bounds plot_frame(const char* name, double height);

}  // namespace testbed::ui
