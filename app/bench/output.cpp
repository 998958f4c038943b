// The tables and the chart.
#include <spdlog/fmt/fmt.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <pugixml.hpp>
#include <sstream>

#include "bench.hpp"

namespace topple::bench {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

std::string pixels(double value) { return fmt::format("{:.1f}", value); }

void add_text(pugi::xml_node svg, double x, double y, const std::string& text, const char* anchor = "start") {
  add_element(svg, "text", {{"x", pixels(x)}, {"y", pixels(y)}, {"text-anchor", anchor}, {"fill", "#24292f"}}).text() =
      text.c_str();
}

void add_bar(pugi::xml_node svg, double x, double y, double width, double height, const char* color) {
  add_element(
      svg, "rect",
      {{"x", pixels(x)}, {"y", pixels(y)}, {"width", pixels(width)}, {"height", pixels(height)}, {"fill", color}});
}

constexpr std::array<const char*, 3> bar_colors{"#1f6feb", "#9ecbff", "#8c959f"};
constexpr double panel_width = 480, label_width = 120, longest_bar = 280;
constexpr double rows_top = 92, bar_height = 12, row_gap = 10;

double row_pitch(size_t bars) { return bar_height * static_cast<double>(bars) + row_gap; }

void add_panel(pugi::xml_node svg, double x, const ChartPanel& panel) {
  const double left = x + label_width;
  add_text(svg, left, rows_top - 12, panel.title);
  double y = rows_top;
  for (const ChartRow& row : panel.rows) {
    add_text(svg, left - 10, y + (row_pitch(row.milliseconds.size()) - row_gap) / 2 + 3, row.scene, "end");
    const double slowest = *std::max_element(row.milliseconds.begin(), row.milliseconds.end());
    for (size_t i = 0; i < row.milliseconds.size(); ++i, y += bar_height) {
      const double length = longest_bar * row.milliseconds[i] / slowest;
      add_bar(svg, left, y, length, bar_height - 2, bar_colors.at(i));
      add_text(svg, left + length + 6, y + bar_height - 3, figure(row.milliseconds[i]) + " ms");
    }
    y += row_gap;
  }
}

}  // namespace

std::vector<std::string> headings(std::vector<std::string> first, const Contenders& contenders) {
  for (const Contender& contender : contenders) first.push_back(contender.name);
  return first;
}

void print_row(const std::vector<std::string>& cells) {
  for (const std::string& cell : cells) std::cout << "| " << cell << ' ';
  std::cout << '|' << std::endl;
}

void print_head(const std::string& title, const std::vector<std::string>& cells, size_t text_columns) {
  std::cout << "\n### " << title << "\n\n";
  print_row(cells);
  std::vector<std::string> rule(cells.size(), "--:");
  std::fill_n(rule.begin(), text_columns, "---");
  print_row(rule);
}

std::string figure(double value) {
  const int digits =
      value != 0 && std::isfinite(value) ? 2 - static_cast<int>(std::floor(std::log10(std::abs(value)))) : 0;
  return fmt::format("{:.{}f}", value, std::clamp(digits, 0, 4));
}

std::string chart_svg(const Contenders& contenders, const std::vector<ChartPanel>& panels, int threads) {
  size_t most_rows = 0;
  for (const ChartPanel& panel : panels) most_rows = std::max(most_rows, panel.rows.size());
  const double width = panel_width * static_cast<double>(panels.size());
  const double height = rows_top + row_pitch(contenders.size()) * static_cast<double>(most_rows);

  pugi::xml_document document;
  const pugi::xml_node svg = add_element(document, "svg",
                                         {{"xmlns", "http://www.w3.org/2000/svg"},
                                          {"width", pixels(width)},
                                          {"height", pixels(height)},
                                          {"font-family", "sans-serif"},
                                          {"font-size", "12"}});
  add_bar(svg, 0, 0, width, height, "#ffffff");
  add_text(svg, 10, 22,
           fmt::format("Time per step on {} thread{}. Shorter is better; each scene has its own scale.", threads,
                       threads == 1 ? "" : "s"));
  for (size_t i = 0; i < contenders.size(); ++i) {
    const double x = 10 + 140 * static_cast<double>(i);
    add_bar(svg, x, 37, 12, 12, bar_colors.at(i));
    add_text(svg, x + 18, 47, contenders[i].name);
  }
  for (size_t i = 0; i < panels.size(); ++i) add_panel(svg, panel_width * static_cast<double>(i), panels[i]);
  std::ostringstream text;
  document.save(text, " ");
  return text.str();
}

}  // namespace topple::bench
