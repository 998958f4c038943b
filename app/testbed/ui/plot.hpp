// Small charts for the panels.
#pragma once

#include <vector>

#include "model/run.hpp"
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
  std::vector<uint32_t> changes;   ///< Steps at which a value was changed.
  double height = 52;              ///< Points.
};

/// Values against steps. Hovering reads them off. Returns the step that was clicked.
std::optional<uint32_t> plot(const Plot& chart);

/// A chart of the run's recent samples, with a mark at each change of a value. It has no series yet.
Plot run_plot(const char* title, const char* unit, const Run& run);

/// The frame of a chart, which is the last widget afterwards. Returns the area inside it.
Bounds plot_frame(const char* name, double height);

}  // namespace testbed::ui
