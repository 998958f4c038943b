#include "platform/gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#if IMGUI_VERSION_NUM < 18930
#include <imgui_impl_sdl.h>
#else
#include <imgui_impl_sdl2.h>
#endif

#include <algorithm>

#include "ui/theme.hpp"

namespace testbed {
namespace {

bool is_button(const SDL_Event& event) { return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP; }

/// Whether a text field sees this key as more than the text that it types.
bool is_command(const SDL_Keysym& key) {
  const bool printable = key.sym >= SDLK_SPACE && key.sym < SDLK_DELETE;
  return (!printable && key.sym != SDLK_LSHIFT && key.sym != SDLK_RSHIFT) || (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0;
}

}  // namespace

Gui::Gui(Window& window, double scale) : window_(window), scale_(scale), density_(window.density()) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().LogFilename = nullptr;
  ImGui::GetIO().ConfigDragClickToInputText = true;
  ImGui_ImplSDL2_InitForOpenGL(window.handle(), window.context());
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ui::apply_theme(scale_, density_);
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

Input Gui::poll() {
  Input input;
  SDL_PumpEvents();
  SDL_Event event;
  bool moved = false;
  bool typed = false;
  while (SDL_PeepEvents(&event, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
    // A widget must see the pointer arrive before it sees the click, and the text before the key that confirms it.
    // A held key repeats more often than a slow machine draws, so repeats cannot have a frame each.
    const bool command = event.type == SDL_KEYDOWN &&
                         (ImGui::GetIO().WantTextInput ? is_command(event.key.keysym) : event.key.repeat == 0);
    if ((is_button(event) || event.type == SDL_MOUSEWHEEL || command) && (moved || typed)) break;
    SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
    // The text of a shortcut's own key would otherwise land in the field that the shortcut opens.
    if (event.type != SDL_TEXTINPUT || ImGui::GetIO().WantTextInput) ImGui_ImplSDL2_ProcessEvent(&event);
    note(event, input);
    moved = moved || event.type == SDL_MOUSEMOTION;
    typed = typed || event.type == SDL_TEXTINPUT;
    if (is_button(event) || command) break;
  }
  return input;
}

void Gui::note(const SDL_Event& event, Input& input) {
  input.any = input.any || event.type != SDL_POLLSENTINEL;
  if (event.type == SDL_QUIT) input.quit = true;
  if (event.type == SDL_MOUSEMOTION) mouse_ = {event.motion.x, event.motion.y};
  if (is_button(event)) {
    constexpr std::array order = {SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    const auto* found = std::find(order.data(), order.data() + order.size(), event.button.button);
    if (found != order.data() + order.size()) buttons_[found - order.data()] = event.type == SDL_MOUSEBUTTONDOWN;
    mouse_ = {event.button.x, event.button.y};
  }
  if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE &&
      buttons_ == decltype(buttons_){}) {
    mouse_ = glm::ivec2(-1000000);
  }
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    const SDL_Keysym& key = event.key.keysym;
    modifiers_ = key.mod;
    held_[key.scancode] = event.type == SDL_KEYDOWN;
    if (event.type == SDL_KEYDOWN) {
      input.presses.push_back(
          {key.sym, (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0, (key.mod & KMOD_SHIFT) != 0, event.key.repeat != 0});
    }
  }
  if (event.type == SDL_DROPFILE) input.dropped_files.emplace_back(event.drop.file);
  if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
}

void Gui::begin_frame(double scale) {
  if (scale != scale_ || window_.density() != density_) {
    scale_ = scale;
    density_ = window_.density();
    ui::apply_theme(scale_, density_);
#if IMGUI_VERSION_NUM < 19200
    ImGui_ImplOpenGL3_DestroyDeviceObjects();  // the next frame makes them again, with the new fonts
#endif
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
#if IMGUI_VERSION_NUM < 18700
  // This back end reads the devices as they are now, which may be well ahead of the events that `poll` let through.
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = {static_cast<float>(mouse_.x), static_cast<float>(mouse_.y)};
  std::ranges::copy(buttons_, io.MouseDown);
  io.KeyCtrl = (modifiers_ & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers_ & KMOD_SHIFT) != 0;
#endif
  ImGui::NewFrame();
}

void Gui::close_menus() { ImGui::ClosePopupsOverWindow(nullptr, true); }

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace testbed
