// The controls that show and change a value.
#include <algorithm>

#include "model/basics.hpp"
#include "ui/widgets.hpp"

namespace testbed::ui {
namespace {

/// Scopes a control's identity by its name, which is not drawn.
class Named {
public:
  explicit Named(const char* name) : name_(name) { ImGui::PushID(name); }
  Named(const Named&) = delete;
  Named& operator=(const Named&) = delete;
  ~Named() {
    mark(name_);
    ImGui::PopID();
  }

private:
  const char* name_;
};

std::string value_format(double value, const Range& range) {
  const double size = std::abs(value);
  const int decimals = range.whole || size >= 1000 ? 0 : size >= 100 ? 1 : size >= 0.1 || size < 5e-5 ? 2 : 4;
  const std::string_view unit = own_unit(range.unit);
  return printed("%%.%df%s", decimals, unit.empty() || unit.starts_with("°") ? "" : " ").append(unit);
}

double share_of(double value, const Range& range) {
  if (range.highest <= range.lowest) return 1;
  const double share = range.logarithmic ? std::log(value / range.lowest) / std::log(range.highest / range.lowest)
                                         : (value - range.lowest) / (range.highest - range.lowest);
  return share > 0 ? std::min(share, 1.0) : 0;
}

/// Typing can give NaN or infinity, which no field may pass on.
bool accept(double& value, double entered) {
  return std::isfinite(entered) && std::exchange(value, entered) != entered;
}

}  // namespace

void row(std::string_view name, std::string_view help, float reserve, Color color) {
  const float start = ImGui::GetCursorPosX();
  const float width = ImGui::GetContentRegionAvail().x;
  const float column = std::round(std::min(width * 0.47F, px(170)));
  const Point corner = at(ImGui::GetCursorScreenPos());
  ImGui::PushClipRect(im(corner), im(corner + Point(column - px(3), ImGui::GetFrameHeight())), true);
  ImGui::AlignTextToFramePadding();
  text(name, color);
  ImGui::PopClipRect();
  tooltip(help);
  ImGui::SameLine();
  ImGui::SetCursorPosX(start + column);
  ImGui::SetNextItemWidth(std::max(width - column - reserve, px(20)));
}

bool slider(const char* name, double& value, const Range& range, bool strict) {
  const Point low = at(ImGui::GetCursorScreenPos());
  const Point size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  const Named named(name);
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im(low), im(low + size), ink(palette::control), px(4));
  const double filled = std::max(size.x * share_of(value, range), static_cast<double>(px(3)));
  list->PushClipRect(im(low), im(low + Point(filled, size.y)), true);
  list->AddRectFilled(im(low), im(low + size), ink(mix(palette::control, palette::accent, 0.42)), px(4));
  list->PopClipRect();

  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, packed(palette::white.faded(0.06)));
  ImGui::PushStyleColor(ImGuiCol_FrameBgActive, packed(palette::white.faded(0.06)));
  double entered = value;
  const ImGuiSliderFlags flags =
      (range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0) | ImGuiSliderFlags_NoRoundToFormat;
  const bool moved = ImGui::SliderScalar("##slider", ImGuiDataType_Double, &entered, &range.lowest, &range.highest,
                                         value_format(value, range).c_str(), flags);
  ImGui::PopStyleColor(3);
  if (!moved) return false;
  const double grain = range.whole ? 1 : !ImGui::IsMouseDown(0) ? 1e6 : std::abs(entered) < 0.1 ? 1000 : 100;
  entered = std::round(entered * grain) / grain;
  return accept(value, strict ? std::clamp(entered, range.lowest, range.highest) : entered);
}

bool slider(const char* name, int& value, int lowest, int highest, const char* unit) {
  double real = value;
  if (!slider(name, real, {static_cast<double>(lowest), static_cast<double>(highest), unit, true})) return false;
  value = static_cast<int>(real);
  return true;
}

bool number(const char* name, double& value, double speed, const Range& range) {
  const Named named(name);
  double entered = value + 0.0;  // a negative zero would show its sign
  const bool limited = range.lowest < range.highest;
  if (std::string_view(own_unit(range.unit)).starts_with("px")) speed *= metre();
  if (!ImGui::DragScalar("##number", ImGuiDataType_Double, &entered, static_cast<float>(speed),
                         limited ? &range.lowest : nullptr, limited ? &range.highest : nullptr,
                         value_format(value, range).c_str(), ImGuiSliderFlags_NoRoundToFormat)) {
    return false;
  }
  entered = range.whole ? std::round(entered) : ImGui::IsMouseDown(0) ? tidy(entered) : entered;
  return accept(value, limited ? std::clamp(entered, range.lowest, range.highest) : entered);
}

bool number_pair(const char* name, double& x, double& y, double speed, const Range& range) {
  const float half = std::floor((ImGui::CalcItemWidth() - px(4)) / 2);
  ImGui::BeginGroup();
  ImGui::SetNextItemWidth(half);
  const bool first = number(printed("%s x", name).c_str(), x, speed, range);
  ImGui::SameLine(0, px(4));
  ImGui::SetNextItemWidth(half);
  const bool second = number(printed("%s y", name).c_str(), y, speed, range);
  ImGui::EndGroup();
  return first || second;
}

bool toggle(const char* name, bool& value) {
  const Named named(name);
  const bool pressed = ImGui::InvisibleButton("toggle", {px(32), ImGui::GetFrameHeight()});
  value = value != pressed;
  const Bounds box{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())};
  const double radius = px(8);
  const Color track = value ? mix(palette::control, palette::accent, 0.85) : palette::hovered;
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im({box.low.x, box.center().y - radius}), im({box.high.x, box.center().y + radius}),
                      ink(ImGui::IsItemHovered() ? mix(track, palette::white, 0.12) : track), px(8));
  list->AddCircleFilled(im({value ? box.high.x - radius : box.low.x + radius, box.center().y}), px(6),
                        ink(value ? palette::white : palette::muted), 20);
  return pressed;
}

bool tick_box(const char* name, bool& value, bool partly) {
  const Named named(name);
  const bool pressed = ImGui::InvisibleButton("tick", {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
  value = value != pressed;
  const Point middle = glm::round((at(ImGui::GetItemRectMin()) + at(ImGui::GetItemRectMax())) / 2.0);
  const Color ground = value ? mix(palette::control, palette::accent, 0.85) : palette::hovered;
  ImGui::GetWindowDrawList()->AddRectFilled(im(middle - at(px(8, 8))), im(middle + at(px(8, 8))),
                                            ink(ImGui::IsItemHovered() ? mix(ground, palette::white, 0.12) : ground),
                                            px(3));
  if (value) draw_icon(Icon::tick, middle, palette::backdrop);
  if (!value && partly)
    ImGui::GetWindowDrawList()->AddRectFilled(im(middle - at(px(4, 4))), im(middle + at(px(4, 4))),
                                              ink(palette::accent), px(1));
  return pressed;
}

bool color_field(const char* name, std::optional<uint32_t>& color) {
  const std::optional<uint32_t> before = color;
  const auto hex = [](Color c) { return static_cast<uint32_t>(c.r << 16 | c.g << 8 | c.b); };
  const auto patch = [](const char* id, Color shown, ImVec2 size) {
    const bool pressed = ImGui::InvisibleButton(id, size);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ink(shown), px(4));
    mark(id);
    return pressed;
  };
  if (patch(name, color ? rgb(*color) : palette::control, {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()})) {
    ImGui::OpenPopup("Colours");
  }
  const Point middle = (at(ImGui::GetItemRectMin()) + at(ImGui::GetItemRectMax())) / 2.0;
  if (!color) text_at(middle, {0.5, 0.5}, "by its shape", palette::muted, Font::small);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(10, 10));
  if (ImGui::BeginPopup("Colours")) {
    for (size_t i = 0; i < palette::series.size(); ++i) {
      if (i > 0) ImGui::SameLine(0, px(4));
      if (!patch(printed("Colour %zu", i + 1).c_str(), palette::series[i], px(22, 22))) continue;
      color = hex(palette::series[i]);
      ImGui::CloseCurrentPopup();
    }
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(packed(color ? rgb(*color) : palette::sky));
    ImGui::SetNextItemWidth(px(204));
    if (ImGui::ColorPicker3("##picker", &parts.x, ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_DisplayHex)) {
      const auto byte = [](float part) { return static_cast<uint8_t>(std::lround(part * 255)); };
      color = hex({byte(parts.x), byte(parts.y), byte(parts.z)});
    }
    if (button("By its shape", px(204))) color.reset();
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  return color != before;
}

bool segments(const char* name, int& index, std::span<const char* const> labels) {
  const Point low = at(ImGui::GetCursorScreenPos());
  const Point size(ImGui::CalcItemWidth(), ImGui::GetFrameHeight());
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(im(low), im(low + size), ink(palette::control), px(4));
  double spare = size.x;
  for (const char* label : labels) spare -= width_of(label, Font::small);

  const int before = index;
  ImGui::BeginGroup();
  for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    const double width = width_of(labels[i], Font::small) + spare / static_cast<double>(labels.size());
    const std::string id = printed("%s: %s", name, labels[i]);
    if (ImGui::InvisibleButton(id.c_str(), im({std::max(std::floor(width), 1.0), size.y}))) index = i;
    mark(id);
    const Bounds box = Bounds{at(ImGui::GetItemRectMin()), at(ImGui::GetItemRectMax())}.grown(-px(2));
    const Color ground = i == index               ? mix(palette::control, palette::accent, 0.42)
                         : ImGui::IsItemHovered() ? palette::hovered
                                                  : Color{};
    list->AddRectFilled(im(box.low), im(box.high), ink(ground), px(3));
    text_at(box.center(), {0.5, 0.5}, labels[i], i == index ? palette::white : palette::muted, Font::small);
  }
  ImGui::EndGroup();
  return index != before;
}

bool choice(const char* name, int& index, std::span<const char* const> labels) {
  const Point end =
      at(ImGui::GetCursorScreenPos()) + Point(ImGui::CalcItemWidth() - px(12), ImGui::GetFrameHeight() / 2);
  const int before = index;
  const Named named(name);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(8, 8));
  if (ImGui::BeginCombo("##choice", labels[index], ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge)) {
    for (int i = 0; i < static_cast<int>(labels.size()); ++i) {
      const Point corner = at(ImGui::GetCursorScreenPos());
      ImGui::PushID(i);
      if (ImGui::Selectable("##item", i == index, 0,
                            {std::max(width_of(labels[i]), ImGui::GetContentRegionAvail().x), 0}))
        index = i;
      ImGui::PopID();
      text_at(corner, {0, 0}, labels[i], palette::text);
      mark(printed("%s: %s", name, labels[i]));
    }
    ImGui::EndCombo();
  }
  ImGui::PopStyleVar();
  draw_icon(Icon::down, end, palette::muted);
  return index != before;
}

bool text_field(const char* name, std::string& value, const char* hint, ImGuiInputTextFlags flags) {
  const Named named(name);
  const auto grow = [](ImGuiInputTextCallbackData* data) {
    auto& held = *static_cast<std::string*>(data->UserData);
    held.resize(data->BufTextLen);
    data->Buf = held.data();
    return 0;
  };
  return ImGui::InputTextWithHint("##text", hint, value.data(), value.capacity() + 1,
                                  flags | ImGuiInputTextFlags_CallbackResize, grow, &value);
}

bool settled_text_field(const char* name, std::string& value, const char* hint) {
  static std::string typed;
  std::string shown = value;
  if (text_field(name, shown, hint)) typed = shown;
  return ImGui::IsItemDeactivatedAfterEdit() && std::exchange(value, typed) != typed;
}

}  // namespace testbed::ui
