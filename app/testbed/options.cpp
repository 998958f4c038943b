#include "options.hpp"

#include <CLI/CLI.hpp>

namespace testbed {
namespace {

/// Lets an option take one of `names`, and stores its place among them.
template <class Enum>
CLI::Option* add_choice(CLI::App& app, const char* flag, std::span<const char* const> names,
                        const std::function<void(Enum)>& store, const char* help) {
  const std::vector<std::string> choices(names.begin(), names.end());
  const auto pick = [=](const std::string& name) {
    store(static_cast<Enum>(std::ranges::find(choices, name) - choices.begin()));
  };
  return app.add_option_function<std::string>(flag, pick, help)->transform(CLI::IsMember(choices, CLI::ignore_case));
}

std::pair<std::string, double> read_parameter(const std::string& assignment) {
  const size_t equals = assignment.find('=');
  double value = 0;
  if (equals == std::string::npos || !CLI::detail::lexical_cast(assignment.substr(equals + 1), value)) {
    throw InputError("", "--param", "expected NAME=NUMBER, not '" + assignment + "'");
  }
  return {assignment.substr(0, equals), value};
}

}  // namespace

std::variant<Options, int> parse_options(int argc, char** argv) {
  Options options;
  std::vector<std::string> overlays;
  std::vector<std::string> parameters;
  std::vector<int> size;
  std::string screenshot;
  std::string status;
  std::string overlay_help = "Overlays to show:";
  for (const OverlayInfo& overlay : overlay_infos) overlay_help += std::string(" ") + overlay.name;

  CLI::App app("Topple's testbed: play, inspect, edit, record, compare and tune a scene. F1 lists the keys.",
               "topple-testbed");
  app.set_version_flag("--version", "topple-testbed " TOPPLE_VERSION_TEXT);
  app.add_option(
      "SCENE", options.origin.name,
      "A built-in scene's name, a scene file, a R.U.B.E. export, a Tiled map or world, an LDtk project or a recording");
  app.add_option("--overlay", overlays, overlay_help)->delimiter(',')->allow_extra_args(false)->type_name("NAME,...");
  app.add_option("--steps", options.steps, "Steps to run before the first frame")
      ->check(CLI::Range(0, 100000000).description(""))
      ->type_name("N");
  app.add_option("--screenshot", screenshot, "Save the frame and exit")->type_name("FILE.png");
  app.add_flag("--no-ui", options.no_ui, "Leave out panels and text");
  app.add_flag("--paused", options.paused, "Start paused");
  app.add_option("--set", options.origin.settings, "Override a key of the scene's world")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE");
  app.add_option("--param", parameters, "Set a built-in scene's parameter")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
  app.add_option("--pixels-per-metre,--pixels-per-meter", options.origin.options.pixels_per_metre,
                 "A level's scale; otherwise guessed");
  app.add_option("--solid-layer", options.origin.options.solid_layers, "These layers of a level collide, and no others")
      ->allow_extra_args(false)
      ->type_name("LAYER");
  for (const bool solid : {true, false}) {
    const auto set = [&options, solid](const std::vector<std::string>& layers) {
      for (const std::string& layer : layers) options.origin.options.layer_overrides[layer] = solid;
    };
    app.add_option_function<std::vector<std::string>>(
           solid ? "--also-solid" : "--not-solid", set,
           solid ? "A layer of a level that collides too" : "One that does not")
        ->allow_extra_args(false)
        ->type_name("LAYER");
  }
  app.add_option("--level", options.origin.options.levels,
                 "A level of an LDtk project, or a map of a Tiled world; otherwise all")
      ->allow_extra_args(false)
      ->type_name("NAME");
  app.add_option("--tiled-project", options.origin.options.tiled_project, "Where a Tiled map's classes are defined")
      ->type_name("FILE");
  add_choice<scenes::Number>(
      app, "--number", scenes::number_names, [&](auto number) { options.simulation.number = number; },
      "The number type");
  app.add_option("--threads", options.simulation.threads, "Threads that share a step")
      ->check(CLI::Range(1, 64).description(""))
      ->type_name("N");
  add_choice<bool>(
      app, "--simd", std::array{"off", "auto"},
      [&](bool on) { options.simulation.simd = on ? topple::Simd::best : topple::Simd::off; }, "Whether to use SIMD");
  add_choice<Tab>(
      app, "--tab", tab_names, [&](Tab tab) { options.tab = tab; }, "The tab to show");
  app.add_option("--size", size, "The window's size in points")
      ->delimiter('x')
      ->allow_extra_args(false)
      ->check(CLI::Range(64, 8192).description(""))
      ->type_name("WxH");
  app.add_option("--scale", options.scale, "The interface's size; otherwise the desktop's")
      ->check(CLI::Range(0.5, 4.0).description(""))
      ->type_name("S");
  app.add_option("--status", status,
                 "Keep the state and each control's place in this file, for programs that drive the window")
      ->type_name("FILE.json");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  if (!overlays.empty()) options.overlays.emplace();
  for (const std::string& name : overlays) options.overlays->push_back(overlay_named(CLI::detail::trim_copy(name)));
  // "pyramid:rows=30" is short for --param, and the sliders must start from it.
  const size_t colon = options.origin.name.find(':');
  if (colon != std::string::npos && is_built_in(options.origin.name.substr(0, colon))) {
    const std::vector<std::string> listed = CLI::detail::split(options.origin.name.substr(colon + 1), ',');
    parameters.insert(parameters.begin(), listed.begin(), listed.end());
    options.origin.name.resize(colon);
  }
  for (const std::string& assignment : parameters) {
    const auto [name, value] = read_parameter(assignment);
    options.origin.options.parameters[name] = value;
  }
  if (!size.empty() && size.size() != 2)
    throw InputError("", "--size", "expected a width and a height, such as 1280x720");
  if (!size.empty()) options.size = {size[0], size[1]};
  options.screenshot = path_from(screenshot);
  options.status = path_from(status);
  return options;
}

}  // namespace testbed
