#include "ui/theme.hpp"

#include "platform/assets.hpp"

namespace testbed::ui {
namespace {

struct Typeface {
  const char* asset;
  double points;
};

constexpr std::array<Typeface, 4> typefaces{{{"Regular", 16}, {"Regular", 13.5}, {"Medium", 16}, {"Medium", 20}}};
std::array<ImFont*, typefaces.size()> loaded_fonts;
double theme_scale = 1;

void load_fonts([[maybe_unused]] double density) {
  ImGuiIO& io = ImGui::GetIO();
  // Latin with its accents, Greek and Cyrillic, punctuation, and the minus sign.
  static constexpr std::array<ImWchar, 11> ranges{0x20,   0x24f,  0x370,  0x4ff,  0x1ea0,
                                                  0x1ef9, 0x2010, 0x2027, 0x2212, 0x2212};
#if IMGUI_VERSION_NUM < 19200
  const double oversize = density;
  io.FontGlobalScale = static_cast<float>(1 / density);
  io.Fonts->Clear();
#else
  const double oversize = 1;  // it draws each glyph when needed, at the size and density of the moment
  if (!io.Fonts->Fonts.empty()) return;
#endif
  for (size_t i = 0; i < typefaces.size(); ++i) {
    const std::span<const unsigned char> bytes = asset(typefaces[i].asset);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    loaded_fonts[i] =
        io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(bytes.data()), static_cast<int>(bytes.size()),
                                       px(typefaces[i].points * oversize), &config, ranges.data());
  }
}

void set_colors(ImGuiStyle& style) {
  using namespace palette;
  const auto set = [&](std::initializer_list<ImGuiCol> roles, Color color) {
    for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(packed(color));
  };
  set({ImGuiCol_Text}, palette::text);
  set({ImGuiCol_TextDisabled}, muted);
  set({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, palette::panel);
  set({ImGuiCol_PopupBg}, raised);
  set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong}, border);
  set({ImGuiCol_FrameBg, ImGuiCol_Button}, control);
  set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_ScrollbarGrab}, hovered);
  set({ImGuiCol_HeaderHovered}, accent.faded(0.14));
  set({ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, accent.faded(0.28));
  set({ImGuiCol_TextSelectedBg}, accent.faded(0.4));
  set({ImGuiCol_CheckMark}, accent);
  set({ImGuiCol_PlotHistogram}, mix(control, accent, 0.7));
  set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, slate);
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive}, {});
  set({ImGuiCol_ModalWindowDimBg}, backdrop.faded(0.7));
}

}  // namespace

float px(double points) { return static_cast<float>(std::round(points * theme_scale)); }

void apply_theme(double scale, double density) {
  theme_scale = scale;
  load_fonts(density);
  ImGuiStyle& style = ImGui::GetStyle();
  set_colors(style);
  style.WindowPadding = px(12, 10);
  style.FramePadding = px(8, 4);
  style.ItemSpacing = px(8, 5);
  style.ItemInnerSpacing = px(4, 4);
  style.CellPadding = px(4, 2);
  style.WindowMinSize = px(8, 8);
  style.WindowRounding = style.PopupRounding = style.ChildRounding = px(7);
  style.FrameRounding = style.ScrollbarRounding = px(4);
  style.ScrollbarSize = px(10);
  style.GrabMinSize = px(2);
  style.WindowBorderSize = 0;
  style.PopupBorderSize = 1;
  style.DisabledAlpha = 0.4F;
#if IMGUI_VERSION_NUM >= 19200
  style.FontSizeBase = px(typefaces[0].points);
#endif
}

UseFont::UseFont(Font font) {
  const auto index = static_cast<size_t>(font);
#if IMGUI_VERSION_NUM < 19200
  ImGui::PushFont(loaded_fonts[index]);
#else
  ImGui::PushFont(loaded_fonts[index], px(typefaces[index].points));
#endif
}

}  // namespace testbed::ui
