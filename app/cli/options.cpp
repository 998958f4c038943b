// The options of each sub-command. CLI11 is slow to compile, so they stand together here.
#include <CLI/CLI.hpp>

#include "app/cli/arguments.hpp"

namespace topple::cli {
namespace {

/// An option that takes one of `names`, and passes on its place among them.
CLI::Option* add_choice(CLI::App& command, const std::string& option, const std::vector<std::string>& names,
                        const std::function<void(ptrdiff_t)>& choose, const std::string& help) {
  const auto find = [=](const std::string& name) { choose(std::ranges::find(names, name) - names.begin()); };
  return command.add_option_function<std::string>(option, find, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

/// An option that can be given again and again, with one value each time.
CLI::Option* add_repeated(CLI::App& command, const std::string& option, std::vector<std::string>& values,
                          const std::string& type, const std::string& help) {
  return command.add_option(option, values, help)->type_name(type)->allow_extra_args(false);
}

CLI::Option* add_path(CLI::App& command, const std::string& option, std::string& path, const std::string& type,
                      const std::string& help) {
  const auto named = [](const std::string& name) { return name.empty() ? "the name is empty" : ""; };
  return command.add_option(option, path, help)->type_name(type)->check(named);
}

/// Unlike `CLI::Range`, this refuses NaN too.
CLI::Validator between(double lowest, double highest) {
  const auto check = [=](const std::string& text) {
    double value = 0;
    const bool fits = CLI::detail::lexical_cast(text, value) && value >= lowest && value <= highest;
    return fits ? ""
                : "expected a number from " + scenes::to_text(lowest) + " to " + scenes::to_text(highest) + ", not '" +
                      text + "'";
  };
  return {check, ""};
}

/// CLI11 would read a leading zero as octal.
std::string in_decimal(std::string text) {
  while (text.size() > 1 && text[0] == '0') text.erase(0, 1);
  return text;
}

template <class T>
void add_whole(CLI::App& command, const std::string& option, T& value, int lowest, int highest,
               const std::string& help) {
  command.add_option(option, value, help)
      ->type_name("N")
      ->transform(in_decimal)
      ->check(CLI::Range(lowest, highest).description(""));
}

void add_steps(CLI::App& command, std::optional<uint32_t>& steps) {
  add_whole(command, "--steps", steps, 0, 2'000'000'000, "Steps to run [600, or a recording's length]");
}

void add_engine(CLI::App& command, EngineArguments& engine, bool with_number = true) {
  if (with_number) {
    add_choice(
        command, "--number", {scenes::number_names.begin(), scenes::number_names.end()},
        [&engine](ptrdiff_t i) { engine.number = static_cast<scenes::Number>(i); },
        "The number type; checked is fixed point that stops at an overflow [float, or a recording's]");
  }
  add_whole(command, "--threads", engine.threads, 1, 64, "Threads for a step; results do not depend on it [1]");
  add_choice(
      command, "--simd", {"off", "four", "auto"}, [&engine](ptrdiff_t i) { engine.simd = static_cast<Simd>(i); },
      "The widest vectors to use; results do not depend on it [auto]");
}

Subcommand add_run(CLI::App& app) {
  const auto a = std::make_shared<RunArguments>();
  CLI::App& command = *app.add_subcommand("run", "Run a scene without a window");
  a->scene.add_to(command);
  add_steps(command, a->steps);
  add_engine(command, a->engine);
  command.add_flag("--json", a->json, "Print the result, with each body's state, as JSON");
  command.add_flag("--events", a->events, "List the events too");
  command.add_flag("--profile", a->profile, "Time each phase of the step too");
  add_path(command, "--csv", a->csv, "FILE", "Save every body's state at every step");
  add_path(command, "--record", a->record, "FILE", "Save a recording, for 'topple check' and the testbed");
  return {&command, [a] { return run_scene(*a); }};
}

Subcommand add_convert(CLI::App& app) {
  const auto scene = std::make_shared<SceneArgument>();
  const auto output = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("convert", "Save anything that opens as a scene file");
  scene->add_to(command);
  add_path(command, "OUT", *output, "FILE.json", "The scene file to write")->required();
  return {&command, [=] { return convert_scene(*scene, *output); }};
}

Subcommand add_check(CLI::App& app) {
  const auto a = std::make_shared<CheckArguments>();
  CLI::App& command = *app.add_subcommand("check", "Replay recordings, and report where they differ");
  command.add_option("FILE_OR_FOLDER", a->paths, "Recordings, or folders to search for them")->required();
  add_repeated(command, "--set", a->settings, "KEY=VALUE", "Replay with this key of the world changed");
  CLI::Option* tolerance =
      command.add_option("--tolerance", a->tolerance, "Compare sampled poses, within so many metres and radians");
  tolerance->check(between(0, 1e9));
  CLI::Option* only = command.add_flag("--expectations", a->expectations_only, "Check the physical expectations alone")
                          ->excludes(tolerance);
  command.add_flag("--update", a->update, "Save the new result, if it meets the expectations")->excludes(only);
  add_path(command, "--junit", a->junit, "FILE.xml", "Save a JUnit report");
  add_path(command, "--pictures", a->pictures, "FOLDER", "Save a picture of both runs for each recording that differs");
  add_engine(command, a->engine);
  return {&command, [a] { return check_recordings(*a); }};
}

Subcommand add_diff(CLI::App& app) {
  const auto a = std::make_shared<DiffArguments>();
  CLI::App& command =
      *app.add_subcommand("diff", "Run two variants or recordings in lock step, and find where they part");
  a->scene.add_to(command);
  command.add_option("OTHER", a->other, "The scene or recording of run b [the same]");
  add_repeated(command, "-a,--set-a", a->variants[0], "KEY=VALUE", "A key of the world, or 'number', for run a alone");
  add_repeated(command, "-b,--set-b", a->variants[1], "KEY=VALUE", "The same for run b");
  add_steps(command, a->steps);
  command.add_option("--tolerance", a->tolerance, "Fields no further apart count as equal [0]")->check(between(0, 1e9));
  add_engine(command, a->engine);
  command.add_flag("--json", a->json, "Print the result as JSON");
  add_path(command, "--csv", a->csv, "FILE", "Save distance, cost, energy and overlap at every step");
  add_path(command, "--picture", a->picture, "FILE.png", "Save a picture of both runs at the end");
  return {&command, [a] { return diff_runs(*a); }};
}

Subcommand add_tune(CLI::App& app) {
  const auto a = std::make_shared<TuneArguments>();
  CLI::App& command = *app.add_subcommand("tune", "Find the cheapest solver settings that keep a scene's expectations");
  a->scene.add_to(command);
  add_steps(command, a->steps);
  add_choice(
      command, "--cost", {"time", "psx"}, [a](ptrdiff_t i) { a->playstation = i == 1; },
      "Time on this machine, or cycles on the emulated PlayStation, in fixed point [time]");
  add_whole(command, "--max-substeps", a->search.max_substeps, 1, 64, "The most to try for the key substeps [16]");
  add_whole(command, "--max-iterations", a->search.max_iterations, 1, 256,
            "The most iterations of each kind to try [8]");
  command.add_option("--max-damping", a->search.max_damping, "The most damping to try, in 1/s; 0 tries none [0.5]")
      ->check(between(0, 1000));
  add_engine(command, a->engine);
  command.add_flag("--json", a->json, "Print the result as JSON");
  add_path(command, "--save", a->save, "FILE.json", "Save the scene with the settings that were picked");
  return {&command, [a] { return tune_scene(*a); }};
}

}  // namespace

void SceneArgument::add_to(CLI::App& command) {
  command
      .add_option("SCENE", name,
                  "A built-in scene, or a file: scene, recording, R.U.B.E. export, Tiled map or world, or LDtk project")
      ->required();
  add_repeated(command, "--set", settings, "KEY=VALUE", "Override a key of the world, such as substeps=8");
  add_repeated(command, "--param", parameters, "NAME=VALUE", "A parameter of a built-in scene, such as rows=30");
  command.add_option("--pixels-per-metre,--pixels-per-meter", open.pixels_per_metre, "The scale of a level [guessed]")
      ->check(between(0.001, 1e6));
  add_repeated(command, "--solid-layer", open.solid_layers, "NAME",
               "Make these layers of a level solid, and no others [guessed]");
  const auto add_override = [&](const char* option, bool solid, const char* help) {
    const auto set = [this, solid](const std::vector<std::string>& names) {
      for (const std::string& layer : names) open.layer_overrides[layer] = solid;
    };
    command.add_option_function<std::vector<std::string>>(option, set, help)
        ->type_name("NAME")
        ->allow_extra_args(false);
  };
  add_override("--also-solid", true, "Add a layer of a level to those that are solid");
  add_override("--not-solid", false, "Take a layer of a level from those that are solid");
  add_repeated(command, "--level", open.levels, "NAME", "A level of an LDtk project, or a map of a Tiled world [all]");
  command.add_option("--tiled-project", open.tiled_project, "Where a Tiled map's classes are defined [looked for]")
      ->type_name("FILE");
}

std::vector<Subcommand> add_desktop_commands(CLI::App& app) {
  return {{app.add_subcommand("list", "List the built-in scenes"), list_scenes},
          add_run(app),
          add_convert(app),
          add_check(app),
          add_diff(app),
          add_tune(app),
          {app.add_subcommand("schema", "Print the JSON Schema of scene files, for editors"), print_schema}};
}

}  // namespace topple::cli
