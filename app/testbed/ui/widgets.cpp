// Windows, text and buttons. The controls for values are in fields.cpp.
#include "ui/widgets.hpp"

#include <algorithm>

namespace testbed::ui {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                          ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;

}  // namespace

std::map<std::string, Bounds>& marks() {
  static std::map<std::string, Bounds> places;
  return places;
}

void mark(const std::string& name) {
  const Bounds place{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  if (ImGui::IsRectVisible(im(place.center()), im(place.center() + 1.0))) marks()[name] = place;
}

void panel(const char* name, const Bounds& area, ImVec2 padding, const std::function<void()>& contents,
           ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos(im(area.low));
  ImGui::SetNextWindowSize(im(area.size()));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0.F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr, fixed_window | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
  ImGui::PopStyleVar(2);
  contents();
  ImGui::End();
}

void card(const char* name, Point place, Point pivot, ImVec2 padding, const std::function<void()>& contents,
          bool takes_mouse) {
  ImGui::SetNextWindowPos(im(place), ImGuiCond_Always, im(pivot));
  ImGui::SetNextWindowBgAlpha(0.93F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.F);
  ImGui::Begin(name, nullptr,
               fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoScrollbar |
                   (takes_mouse ? 0 : ImGuiWindowFlags_NoInputs));
  ImGui::PopStyleVar(2);
  contents();
  ImGui::End();
}

void scrolling(const char* name, float height, const std::function<void()>& contents) {
  // The scroll bar goes in the panel's margin, so that the contents keep nearly their width.
  const float margin = px(12);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() - margin);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(margin, 0));
  const ImVec2 size(ImGui::GetContentRegionAvail().x + margin - px(1), height);
#if IMGUI_VERSION_NUM < 19000
  ImGui::BeginChild(name, size, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
#else
  ImGui::BeginChild(name, size, ImGuiChildFlags_AlwaysUseWindowPadding);
#endif
  ImGui::PopStyleVar();
  contents();
  ImGui::EndChild();
}

void text(std::string_view words, Color color, Font font) {
  const UseFont use(font);
  ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
  ImGui::TextUnformatted(words.empty() ? "" : words.data(), words.empty() ? nullptr : words.data() + words.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view words, Color color, Font font, float width) {
  // Dear ImGui would break a line after a decimal point, so the breaks are put at spaces first.
  const float room = width > 0 ? width : ImGui::GetContentRegionAvail().x;
  std::string broken(words);
  for (size_t line = 0, space = 0; space != std::string::npos;) {
    const size_t next = broken.find(' ', space + 1);
    if (space > line && width_of(words.substr(line, std::min(next, words.size()) - line), font) > room - 1) {
      broken[space] = '\n';
      line = space + 1;
    }
    space = next;
  }
  ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
  text(broken, color, font);
  ImGui::PopTextWrapPos();
}

float width_of(std::string_view words, Font font) {
  const UseFont use(font);
  return words.empty() ? 0 : ImGui::CalcTextSize(words.data(), words.data() + words.size()).x;
}

void text_right(std::string_view words, Color color, Font font) {
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                       std::max(0.F, ImGui::GetContentRegionAvail().x - width_of(words, font)));
  text(words, color, font);
}

void text_at(Point place, Point pivot, std::string_view words, Color color, Font font) {
  if (words.empty()) return;
  const UseFont use(font);
  const Point size(width_of(words, font), ImGui::GetFontSize());
  ImGui::GetWindowDrawList()->AddText(im(glm::round(place - size * pivot)), ink(color), words.data(),
                                      words.data() + words.size());
}

void gap(double points) { ImGui::Dummy({0, std::max(0.F, px(points) - ImGui::GetStyle().ItemSpacing.y)}); }

void section(std::string_view title) {
  gap(7);
  text(title, palette::text, Font::strong);
  const Point start(ImGui::GetItemRectMax().x + px(8), std::round(ImGui::GetItemRectMax().y - px(7)));
  const Point end(ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x, start.y + px(1));
  if (start.x < end.x) ImGui::GetWindowDrawList()->AddRectFilled(im(start), im(end), ink(palette::border));
}

void tooltip(std::string_view words, std::string_view shortcut) {
  static Point waiting_at{0, 0};
  static double since = 0;
  static int last_frame = 0;
  if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  const bool moved_on = std::exchange(waiting_at, at(ImGui::GetItemRectMin())) != at(ImGui::GetItemRectMin());
  if (std::exchange(last_frame, ImGui::GetFrameCount()) + 1 < ImGui::GetFrameCount() || moved_on)
    since = ImGui::GetTime();
  // Someone who has used a control wants to see what it did, so the tip stays away until the pointer has left.
  if (ImGui::IsAnyMouseDown()) since = std::numeric_limits<double>::infinity();
  if (ImGui::GetTime() - since < 0.45) return;

  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1.F);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 7));
  ImGui::BeginTooltip();
  paragraph(words, palette::text, Font::body, px(280));
  if (!shortcut.empty()) {
    ImGui::SameLine();
    text(shortcut, palette::accent);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void fact(std::string_view name, std::string_view value, Color color) {
  text(name, palette::muted);
  ImGui::SameLine();
  text_right(value, color);
}

void swatch(Color color, std::string_view meaning) {
  const Point corner = at(ImGui::GetCursorScreenPos()) + at(px(0, 2));
  ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + at(px(10, 10))), ink(color), px(2));
  ImGui::BeginGroup();
  ImGui::Dummy(px(10, 10));
  ImGui::SameLine(0, px(5));
  text(meaning, palette::muted, Font::small);
  ImGui::EndGroup();
}

void meter(std::string_view name, std::string_view value, double share, Color color) {
  const Point low = at(ImGui::GetCursorScreenPos());
  const Point size(ImGui::GetContentRegionAvail().x, px(19));
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im(low), im(low + size), ink(palette::raised), px(3));
  const Point filled = size * Point(std::clamp(share, 0.0, 1.0), 1);
  if (filled.x >= 1) list->AddRectFilled(im(low), im(low + filled), ink(color.faded(0.4)), px(3));
  text_at(low + Point(px(6), size.y / 2), {0, 0.5}, name, palette::text, Font::small);
  text_at(low + Point(size.x - px(6), size.y / 2), {1, 0.5}, value, palette::text, Font::small);
  ImGui::Dummy(im(size - Point(0, px(2))));
}

bool button(const char* label, float width, bool primary) {
  if (primary) {
    ImGui::PushStyleColor(ImGuiCol_Button, packed(palette::accent));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, packed(mix(palette::accent, palette::white, 0.25)));
    ImGui::PushStyleColor(ImGuiCol_ButtonActive, packed(mix(palette::accent, palette::white, 0.4)));
    ImGui::PushStyleColor(ImGuiCol_Text, packed(palette::backdrop));
  }
  const UseFont use(primary ? Font::strong : Font::body);
  const bool pressed = ImGui::Button(label, {width, 0});
  if (primary) ImGui::PopStyleColor(4);
  mark(label);
  return pressed;
}

bool shared_button(const char* label, int index, int count, bool primary) {
  if (index > 0) ImGui::SameLine(0, px(6));
  const auto left = static_cast<float>(count - index);
  return button(label, std::floor((ImGui::GetContentRegionAvail().x - px(6) * (left - 1)) / left), primary);
}

bool icon_button(Icon icon, const char* name, bool active, double points, Color color) {
  const bool pressed = ImGui::InvisibleButton(name, px(points, points));
  const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  const Color ground = active ? palette::accent.faded(0.22) : ImGui::IsItemHovered() ? palette::hovered : Color{};
  ImGui::GetWindowDrawList()->AddRectFilled(im(box.low), im(box.high), ink(ground), px(5));
  draw_icon(icon, box.center(), active ? palette::accent : color);
  mark(name);
  return pressed;
}

bool list_item(const std::string& name, std::string_view label, bool selected, std::optional<Icon> icon,
               float reserve) {
  ImGui::PushID(name.data(), name.data() + name.size());
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(0, 0));
  const bool pressed =
      ImGui::InvisibleButton("item", {std::max(ImGui::GetContentRegionAvail().x - reserve, 1.F), px(23)});
  ImGui::PopStyleVar();
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return pressed;
  const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  const Color ground = selected ? palette::accent.faded(0.2) : ImGui::IsItemHovered() ? palette::control : Color{};
  ImGui::GetWindowDrawList()->AddRectFilled(im(box.low), im(box.high), ink(ground), px(4));
  if (icon)
    draw_icon(*icon, {box.low.x + px(15), box.center().y}, icon == Icon::warning ? palette::warning : palette::muted);
  ImGui::GetWindowDrawList()->PushClipRect(im(box.low), im(box.high), true);
  text_at({box.low.x + px(icon ? 30 : 8), box.center().y}, {0, 0.5}, label, selected ? palette::accent : palette::text);
  ImGui::GetWindowDrawList()->PopClipRect();
  mark(name);
  return pressed;
}

}  // namespace testbed::ui
