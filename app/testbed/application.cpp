#include "application.hpp"

#include "model/exports.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace testbed {
namespace {

constexpr const char* preferences_name = "testbed.json";

uint32_t held_keys(const Gui& gui, const Session& session) {
  constexpr std::array scancodes{SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN,
                                 SDL_SCANCODE_SPACE};
  uint32_t keys = 0;
  for (size_t i = 0; i < scancodes.size(); ++i) {
    const auto key = static_cast<scenes::Key>(i);
    if (gui.held(scancodes[i]) && session.answers_key(key)) keys |= scenes::key_bit(key);
  }
  return keys;
}

}  // namespace

Preferences Application::first_preferences(const Options& options, const Path& settings) {
  Preferences preferences = settings.empty() ? Preferences{} : load_preferences(settings / preferences_name);
  if (options.overlays) {
    preferences.stage.overlays.shown.reset();
    for (const Overlay overlay : *options.overlays) preferences.stage.overlays.shown.set(static_cast<size_t>(overlay));
  }
  preferences.tab = options.tab.value_or(preferences.tab);
  preferences.panel_open = preferences.panel_open || options.tab;
  preferences.window = options.size.value_or(preferences.window);
  preferences.maximized = preferences.maximized && !options.size;
  return preferences;
}

/// The scene is read before the window opens, so that bad input is reported as such with or without a display.
Workbench& Application::with_scene(Workbench& bench, const Options& options) {
  Origin origin = options.origin;
  if (origin.name.empty()) origin.name = scenes::gallery().front().name;
  bench.load(origin);
  for (uint32_t i = 0; i < options.steps; ++i) bench.session.step_once();
  bench.session.set_paused(options.paused);
  return bench;
}

Application::Application(const Options& options)
    : options_(options),
      settings_(interactive() ? settings_folder() : Path()),
      bench_(options.simulation, first_preferences(options, settings_), settings_),
      window_(with_scene(bench_, options).preferences.window,
              options.scale > 0 ? options.scale
              : interactive()   ? bench_.preferences.scale
                                : 1,
              interactive()),
      gui_(window_, scale()) {
  scenes::clean_up_on_signals();
  if (bench_.preferences.maximized) SDL_MaximizeWindow(window_.handle());
}

double Application::scale() const {
  if (options_.scale > 0 || !interactive()) return window_.scale();
  return bench_.preferences.scale > 0 ? bench_.preferences.scale : window_.display_scale();
}

void Application::handle(const Input& input) {
  const bool menu_open = !bench_.help_shown && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  const bool free = !bench_.blocked() && !ImGui::GetIO().WantTextInput && !menu_open;
  const bool was_editing = bench_.session.editing();
  for (const KeyPress& press : input.presses) {
    if (free) ui::handle_key(bench_, press);
    if (menu_open && !bench_.blocked() && press.key == SDLK_ESCAPE) gui_.close_menus();
  }
  // The Space that ends editing must not also jump or fire.
  space_spent_ = gui_.held(SDL_SCANCODE_SPACE) && (space_spent_ || was_editing);
  const uint32_t spent = space_spent_ ? scenes::key_bit(scenes::Key::jump) : 0;
  bench_.session.hold_keys(free ? held_keys(gui_, bench_.session) & ~spent : 0);
  if (!input.dropped_files.empty() && !bench_.blocked())
    bench_.attempt([&] { bench_.open({input.dropped_files.back()}); });
  if (input.quit) bench_.attempt([&] { bench_.quit(); });
}

void Application::frame(const Input& input, double seconds) {
  const double used_scale = scale();
  const Bounds whole{{0, 0}, window_.size()};
  gui_.begin_frame(used_scale);
  if (interactive()) {
    handle(input);
    bench_.tend(ImGui::IsAnyMouseDown() || ImGui::IsAnyItemActive());
    if (!bench_.blocked()) bench_.attempt([&] { bench_.session.advance(seconds); });
  }
  if (options_.no_ui) {
    bench_.stage.place(whole, false, used_scale);
    ui::draw_bare_interface(bench_, input, used_scale);
  } else {
    ui::draw_interface(bench_, input, facts_, used_scale);
  }
  bench_.stage.track(bench_.session);

  renderer_.begin_frame(window_.pixels(), window_.density());
  bench_.stage.draw(renderer_, bench_.session, bench_.tools, bench_.preferences.tools, bench_.preferences.stage,
                    bench_.review.sample_near(bench_.session.run().now()), window_.density());
  count_.draw_calls = facts_.draw_calls = renderer_.draw_calls();
  if (const Path path = std::exchange(bench_.picture_wanted, {}); !path.empty()) {
    bench_.attempt([&] {
      save_frame(path, bench_.stage.area());
      bench_.notices.post(Notice::Level::news, "Saved " + utf8(path));
    });
  }
  gui_.end_frame();
}

void Application::save_frame(const Path& path, const Bounds& area) const {
  glm::ivec2 size;
  const std::vector<uint8_t> pixels = renderer_.read_pixels(area, size);
  save_picture(path, size, pixels);
}

void Application::take_screenshot() {
  bench_.finish_review();
  // Panels take their size from the frame before, and legends their figures.
  for (int i = 0; i < (options_.no_ui ? 2 : 4); ++i) frame({}, 0);
  save_frame(options_.screenshot, {{0, 0}, window_.size()});
}

void Application::run() {
  bench_.attempt([&] { bench_.offer_recovery(); });
  Clock::time_point last = Clock::now();
  while (!bench_.done) {
    const Clock::time_point began = Clock::now();
    const Input input = gui_.poll();
    count_.calm_frames = input.any ? 0 : count_.calm_frames + 1;
    ++count_.frames;
    frame(input, std::chrono::duration<double>(began - std::exchange(last, began)).count());
    facts_.seconds += (seconds_since(began) - facts_.seconds) / 10;
    const Document& document = bench_.session.document();
    window_.set_title(document.title() + (document.edited() ? "*" : "") + " - Topple");
    window_.present();
    if (!options_.status.empty()) write_status(options_.status, bench_, count_);

    // A still picture is redrawn a few times a second, for tooltips and jobs. Without vertical sync, 4 ms is the least.
    const bool moving = bench_.session.run().catching_up() || (!bench_.session.paused() && !bench_.blocked());
    const double period = moving || count_.calm_frames < 3 ? 0.004 : 0.12;
    const int wait = static_cast<int>(1000 * (period - seconds_since(began)));
    if (wait > 0) SDL_WaitEventTimeout(nullptr, wait);
  }
  remember_layout();
}

void Application::remember_layout() {
  Preferences& preferences = bench_.preferences;
  preferences.maximized = (SDL_GetWindowFlags(window_.handle()) & SDL_WINDOW_MAXIMIZED) != 0;
  if (!preferences.maximized) preferences.window = Point(window_.size()) / scale();
  bench_.attempt([&] { save_preferences(settings_ / preferences_name, preferences); });
}

}  // namespace testbed
