#include "ui/plot.hpp"

#include <algorithm>

namespace testbed::ui {
namespace {

/// A long history is thinned to one value a column: the one that stands furthest out, so that no spike is lost.
std::vector<double> columns_of(const Series& series, size_t count, size_t columns) {
  std::vector<double> values(columns);
  for (size_t i = 0; i < count; ++i) {
    const double value = series.value(i);
    double& kept = values[i * columns / count];
    if (std::isfinite(value) && std::abs(value) > std::abs(kept)) kept = value;
  }
  return values;
}

double headline(const Plot& chart, size_t index) {
  double sum = 0;
  for (const Series& series : chart.series) sum += series.value(index);
  return sum;
}

/// The height that nineteen steps in twenty stay under.
double usual_top(const Plot& chart) {
  std::vector<double> tops(chart.count);
  for (size_t i = 0; i < chart.count; ++i) {
    for (const Series& series : chart.series) {
      tops[i] = chart.stacked ? tops[i] + series.value(i) : std::max(tops[i], series.value(i));
    }
  }
  const auto top = tops.begin() + static_cast<ptrdiff_t>((tops.size() - 1) * 19 / 20);
  std::nth_element(tops.begin(), top, tops.end());
  return *top;
}

void read_off(const Plot& chart, size_t index) {
  ImGui::BeginTooltip();
  text(printed("Step %u", chart.step(index)), palette::text, Font::small);
  for (const Series& series : chart.series)
    swatch(series.color, series.name + "  " + reading(series.value(index), chart.unit));
  ImGui::EndTooltip();
}

}  // namespace

Bounds plot_frame(const char* name, double height) {
  ImGui::InvisibleButton(name, {std::max(ImGui::GetContentRegionAvail().x, 1.F), px(height)});
  mark(name);
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ink(palette::backdrop),
                                            px(4));
  return Bounds{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())}.grown(-px(4));
}

std::optional<uint32_t> plot(const Plot& chart) {
  size_t shown = chart.count - 1;
  while (chart.count > 0 && shown > 0 && chart.cursor && chart.step(shown) > *chart.cursor) --shown;
  text(chart.title, palette::muted);
  if (chart.count > 0) {
    const bool pair = !chart.stacked && chart.series.size() == 2;
    const std::string last = reading(pair ? chart.series[1].value(shown) : headline(chart, shown), chart.unit);
    if (pair) {
      const std::string first = reading(chart.series[0].value(shown), chart.unit);
      const double right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x - width_of(last) - px(10);
      text_at({right, ImGui::GetItemRectMin().y}, {1, 0}, first, chart.series[0].color);
    }
    ImGui::SameLine();
    text_right(last, pair ? chart.series[1].color : palette::text);
  }
  // The range stands in a strip of its own, above the curves.
  const Bounds frame = plot_frame(chart.title, chart.height + 13);
  const Bounds area{frame.low + at(px(0, 13)), frame.high};
  if (chart.count < 2 || !ImGui::IsItemVisible()) return std::nullopt;

  const double width =
      area.size().x * static_cast<double>(chart.count) / static_cast<double>(std::max(chart.room, chart.count));
  const size_t columns = std::clamp<size_t>(static_cast<size_t>(width / px(1.5)), 2, chart.count);
  std::vector<std::vector<double>> lines;
  double low = chart.from_zero ? 0 : std::numeric_limits<double>::max();
  double high = std::numeric_limits<double>::lowest();
  for (const Series& series : chart.series) {
    std::vector<double> values = columns_of(series, chart.count, columns);
    if (chart.stacked && !lines.empty()) std::ranges::transform(values, lines.back(), values.begin(), std::plus());
    low = std::min(low, std::ranges::min(values));
    high = std::max(high, std::ranges::max(values));
    lines.push_back(std::move(values));
  }
  // A few slow steps, such as the first, must not flatten the rest.
  if (std::string_view(chart.unit) == "s") high = std::min(high, 1.5 * usual_top(chart));
  const double span = std::max({high - low, 1e-3 * std::abs(high), 1e-9});
  const auto place = [&](size_t column, double value) {
    return im({area.low.x + width * static_cast<double>(column) / static_cast<double>(columns - 1),
               area.high.y - area.size().y * std::min((value - low) / span, 1.0)});
  };

  ImDrawList* list = ImGui::GetWindowDrawList();
  for (size_t s = 0; s < lines.size(); ++s) {
    std::vector<ImVec2> points;
    for (size_t i = 0; i < columns; ++i) points.push_back(place(i, lines[s][i]));
    for (size_t i = 0; i + 1 < columns && (chart.stacked || lines.size() == 1); ++i) {
      const float floor = place(i, s == 0 ? low : lines[s - 1][i]).y;
      list->AddRectFilled(points[i], {points[i + 1].x, floor},
                          ink(chart.series[s].color.faded(chart.stacked ? 0.9 : 0.14)));
    }
    if (chart.stacked) continue;
    // The mitre of a sharp peak would reach up into the range.
    list->PushClipRect(im(area.low - at(px(2, 1))), im(area.high + at(px(2, 2))), true);
    draw_path(points, chart.series[s].color, px(3) / 2);
    list->PopClipRect();
  }
  const std::string range = (low != 0 ? reading(low, chart.unit) : "0") + " to " + reading(high, chart.unit);
  text_at(frame.low + at(px(1, -3)), {0, 0}, range, palette::slate, Font::small);
  for (const uint32_t step : chart.changes) {
    if (step + 1 < chart.step(0) || step > chart.step(chart.count - 1)) continue;
    const double share = (static_cast<double>(step) - chart.step(0)) / static_cast<double>(chart.count - 1);
    const double x = std::round(area.low.x + width * std::max(share, 0.0));
    list->AddRectFilled(im({x, area.low.y}), im({x + px(1), area.high.y}), ink(palette::white.faded(0.45)));
  }

  const auto last = static_cast<double>(chart.count - 1);
  const bool hovered = ImGui::IsItemHovered();
  const bool clicked = ImGui::IsItemClicked();
  if (hovered)
    shown = static_cast<size_t>(std::round(std::clamp((ImGui::GetMousePos().x - area.low.x) / width, 0.0, 1.0) * last));
  if (hovered || shown + 1 < chart.count) {
    const double x = std::round(area.low.x + width * static_cast<double>(shown) / last);
    list->AddRectFilled(im({x, area.low.y}), im({x + px(1), area.high.y}), ink(palette::white.faded(0.6)));
  }
  if (hovered) read_off(chart, shown);
  return clicked ? std::optional(chart.step(shown)) : std::nullopt;
}

Plot run_plot(const char* title, const char* unit, const Run& run) {
  const std::deque<Sample>& samples = run.samples();
  Plot chart{.title = title,
             .unit = unit,
             .count = samples.size(),
             .step = [&samples](size_t i) { return samples[i].step; },
             .room = Run::plotted_steps,
             .height = 36};
  const auto& commands = run.timeline().commands();
  const uint32_t first = samples.empty() ? run.now() : samples.front().step - 1;
  for (auto entry = std::ranges::lower_bound(commands, first, {}, &scenes::TimedCommand::step); entry != commands.end();
       ++entry) {
    const std::string_view action = scenes::action_of(entry->command);
    if (action.starts_with("set_") && action != scenes::SetKeys::action) chart.changes.push_back(entry->step);
  }
  return chart;
}

}  // namespace testbed::ui
