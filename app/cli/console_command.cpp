// `topple console`: plays or measures a scene, or a game that was built with the kit, on an emulated console.
#include <spdlog/spdlog.h>
#include <stb_image_write.h>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "app/console/host/boot_block.hpp"
#include "app/console/host/console.hpp"
#include "scenes/model/files.hpp"

namespace topple::cli {
namespace {

struct ConsoleArguments {
  console::Machine machine = console::Machine::psx;
  SceneArgument scene;
  std::optional<uint32_t> steps;
  bool headless = false, json = false, phases = false;
  std::string screenshot, save, game, replay;
  console::ImageOptions image;

  bool measures() const { return headless || json || phases || steps || !screenshot.empty() || !replay.empty(); }
};

std::optional<console::Piece> load_piece(const ConsoleArguments& arguments) {
  if (arguments.scene.name.empty()) return std::nullopt;
  scenes::Recording recording = arguments.scene.load();
  if (!recording.hashes.empty() && recording.number == scenes::Number::floating) {
    log_notes(arguments.scene.name, {"recorded in float; in a console's fixed point it will take another course"});
  }
  if (recording.scene.name.empty()) recording.scene.name = std::filesystem::path(arguments.scene.name).stem().string();
  console::Piece piece{std::move(recording.scene), std::move(recording.commands)};
  piece.steps = arguments.steps.value_or(recording.steps > 0 ? recording.steps : piece.steps);
  return piece;
}

void save_picture(const std::string& path, const std::vector<uint8_t>& picture) {
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, console::picture_width, console::picture_height, 3, picture.data(), 0);
  scenes::save_file(path, png);
}

void print_console_json(const ConsoleArguments& arguments, const console::Report& report) {
  using Json = nlohmann::ordered_json;
  const console::MachineInfo& machine = console::info(arguments.machine);
  Json out{{"machine", machine.id},
           {"steps", report.steps},
           {"hash", scenes::hash_text(report.hash)},
           {"desktop_hash", scenes::hash_text(report.desktop_hash)},
           {"step_cycles", nullptr}};
  if (!arguments.game.empty()) out.erase("desktop_hash");
  if (report.step) {
    Json& step = out[std::string("step_") + machine.unit] = {{"mean", report.step->mean}, {"max", report.step->max}};
    for (int i = 0; arguments.phases && i < phase_count; ++i)
      step["phases"][name_of(static_cast<Phase>(i))] = report.phase_means[i];
    for (const console::MeasuredPart& part : report.parts)
      step["parts"][part.name] = {{"calls", part.calls}, {"mean", part.count.mean}, {"max", part.count.max}};
  }
  if (!arguments.game.empty()) return fmt::print("{}\n", out.dump(-1, ' ', false, Json::error_handler_t::replace));
  out["memory_bytes"] = report.world_bytes;
  out["available_bytes"] = report.available_bytes;
  for (const console::Pool& pool : report.pools) {
    out["pools"].push_back(
        {{"name", pool.name}, {"used_bytes", pool.used_bytes}, {"reserved_bytes", pool.reserved_bytes}});
  }
  fmt::print("{}\n", out.dump());
}

void print_console_text(const ConsoleArguments& arguments, const console::Report& report) {
  const console::MachineInfo& machine = console::info(arguments.machine);
  fmt::print("machine  {} in {}\nsteps    {}\n", machine.title, machine.emulator, report.steps);
  if (arguments.game.empty()) {
    fmt::print("hash     {}, {} the desktop's\n", scenes::hash_text(report.hash),
               report.hash == report.desktop_hash ? "which is" : "NOT");
    fmt::print("memory   {} of {} bytes\n", report.world_bytes, report.available_bytes);
  } else {
    fmt::print("hash     {}\n", scenes::hash_text(report.hash));
  }
  const char* label = arguments.game.empty() ? "step " : "frame";
  if (machine.unit == nullptr) fmt::print("{}    not measured: {} has no true count\n", label, machine.emulator);
  if (!report.step) return;
  const auto count = [&](double ticks) {
    const std::string time = machine.ticks_per_ms > 0 ? fmt::format(" ({:.2f} ms)", ticks / machine.ticks_per_ms) : "";
    return fmt::format("{:.0f} {}{}", ticks, machine.unit, time);
  };
  fmt::print("{}    mean {}, worst {}\n", label, count(report.step->mean), count(report.step->max));
  for (const console::MeasuredPart& part : report.parts) {
    fmt::print("  {:18} mean {}, worst {}, in {} calls\n", part.name, count(part.count.mean), count(part.count.max),
               part.calls);
  }
  for (int i = 0; arguments.phases && i < phase_count; ++i) {
    fmt::print("  {:8} {}\n", name_of(static_cast<Phase>(i)), count(report.phase_means[i]));
  }
}

/// A game's messages go out as they are, and advice on a scene as a warning.
console::Teller teller_for(const ConsoleArguments& arguments) {
  if (!arguments.game.empty()) return [](const std::string& message) { fmt::print(stderr, "{}\n", message); };
  return [&arguments](const std::string& advice) { log_notes(arguments.scene.name, {advice}); };
}

int measure_on_console(const ConsoleArguments& arguments, const std::optional<console::Piece>& piece,
                       const scenes::Progress& go_on) {
  const console::MeasureOptions options{.window = !arguments.headless,
                                        .picture = !arguments.screenshot.empty(),
                                        .phases = arguments.phases,
                                        .progress = go_on,
                                        .image = arguments.image,
                                        .tell = teller_for(arguments)};
  const console::Report report =
      piece ? console::measure(arguments.machine, *piece, options)
            : console::measure_game(arguments.machine, arguments.game, arguments.replay, options);
  log_notes(arguments.scene.name, report.notes);
  if (!arguments.screenshot.empty()) save_picture(arguments.screenshot, report.picture);
  (arguments.json ? print_console_json : print_console_text)(arguments, report);
  if (!piece || report.hash == report.desktop_hash) return 0;
  spdlog::error("the console's hash is not the desktop's, {}; was its image built from other sources?",
                scenes::hash_text(report.desktop_hash));
  return 1;
}

void save_or_play(const ConsoleArguments& arguments, const std::optional<console::Piece>& piece,
                  const scenes::Progress& go_on) {
  const console::Machine machine = arguments.machine;
  const console::Teller tell = teller_for(arguments);
  if (arguments.save.empty()) fmt::print(stderr, "{}\n", console::info(machine).keys);
  if (arguments.game.empty()) {
    log_notes(arguments.scene.name, arguments.save.empty()
                                        ? console::play(machine, piece, go_on, arguments.image, tell)
                                        : console::save_image(machine, piece, arguments.save, arguments.image, tell));
  } else if (arguments.save.empty()) {
    console::play_game(machine, arguments.game, go_on, arguments.image, tell);
  } else {
    console::save_game(machine, arguments.game, arguments.save, arguments.image);
  }
}

void check_files(const ConsoleArguments& arguments) {
  const std::vector<std::string> outputs{arguments.save, arguments.screenshot};
  for (const std::string& input :
       {arguments.scene.name, arguments.game, arguments.replay, arguments.image.ipl3.string()}) {
    for (const std::string& output : outputs) keep_input(input, output);
  }
  check_outputs(outputs);
}

int run_console(const ConsoleArguments& arguments) {
  console::check_options(arguments.machine, arguments.image);
  const std::optional<console::Piece> piece = load_piece(arguments);
  check_files(arguments);
  if (const std::filesystem::path& block = arguments.image.ipl3; !block.empty()) {
    if (const std::string doubt = console::doubt_about_boot_block(block); !doubt.empty())
      log_notes(block.string(), {doubt});
  }
  const bool measures = arguments.measures() && arguments.save.empty();
  if (measures && !piece && arguments.replay.empty()) {
    throw scenes::InputError(arguments.game.empty() ? "name a scene to measure"
                                                    : "name a --replay to measure the game by");
  }
  // It holds back Ctrl-C until the emulator and its folder are gone. It shows no bar, since a game's messages go
  // to the same terminal.
  Meter meter("");
  const scenes::Progress go_on = [&](uint64_t /*done*/, uint64_t /*total*/) { return meter.report(0, 0); };
  try {
    if (measures) return measure_on_console(arguments, piece, go_on);
    save_or_play(arguments, piece, go_on);
    return 0;
  } catch (const console::Cancelled&) {
    return status_interrupted;
  } catch (const scenes::InputError& error) {
    throw error.in_file(arguments.scene.name);
  } catch (const console::EmulatorError& error) {
    spdlog::error("{}", error.what());
    return 1;
  }
}

}  // namespace

Subcommand add_console_command(CLI::App& app) {
  const auto arguments = std::make_shared<ConsoleArguments>();
  CLI::App* command =
      app.add_subcommand("console", "Play or measure a scene, a recording or a game on an emulated console");
  std::vector<std::string> ids;
  for (const console::MachineInfo& machine : console::machines()) ids.emplace_back(machine.id);
  const auto choose = [arguments](const std::string& id) {
    for (const console::MachineInfo& machine : console::machines()) {
      if (id == machine.id) arguments->machine = machine.machine;
    }
  };
  command->add_option_function<std::string>("MACHINE", choose, "The console")
      ->required()
      ->transform(CLI::IsMember(ids, CLI::ignore_case));
  arguments->scene.add_to(*command);
  command->get_option("SCENE")->required(false);
  command->footer(
      "Without SCENE the demo opens at its title. With --steps, --headless, --json, --phases, --screenshot or "
      "--replay,\nthe run is measured and then ends.");

  CLI::Option* save =
      command->add_option("--save", arguments->save, "Save the image instead of running it")->type_name("FILE");
  command->add_option("--steps", arguments->steps, "Steps to run [600, or a recording's length]")
      ->check(CLI::Range(0, 10'000'000));
  command->add_flag("--headless", arguments->headless, "Open no window, and run at full speed")->excludes(save);
  command->add_flag("--json", arguments->json, "Print the result as JSON")->excludes(save);
  command->add_flag("--phases", arguments->phases, "Count each phase of the step too")->excludes(save);
  command->add_option("--screenshot", arguments->screenshot, "Save the last frame")
      ->type_name("FILE.png")
      ->excludes(save);
  CLI::Option* game =
      command->add_option("--game", arguments->game, "An image that was built with the kit, in place of the demo")
          ->type_name("FILE")
          ->excludes("SCENE", "--steps", "--phases", "--set", "--param");
  command->add_option("--replay", arguments->replay, "The buttons to press in the game")
      ->type_name("FILE")
      ->needs(game)
      ->excludes(save);
  command->add_flag("--pal", arguments->image.pal, "A 50 Hz picture, on the PlayStation and the Nintendo 64");
  command
      ->add_option("--ipl3", arguments->image.ipl3,
                   "The boot block for a real Nintendo 64 or ares, such as libdragon's ipl3_compat.z64")
      ->type_name("FILE")
      ->needs(save);
  // An unset variable in a script gives an empty name, which must not pass for an option that was left out.
  for (const char* name : {"--save", "--screenshot", "--game", "--replay", "--ipl3"})
    command->get_option(name)->check(
        [](const std::string& file) { return file.empty() ? "the file's name is empty" : ""; });
  return {command, [arguments] { return run_console(*arguments); }};
}

double playstation_cycles(const scenes::Scene& scene, const std::vector<scenes::TimedCommand>& commands,
                          uint32_t steps) {
  // The first step is not counted. Ctrl-C is left to the search, which stops after this trial.
  const console::Piece piece{scene, commands, std::max(steps, 2U)};
  return console::measure(console::Machine::psx, piece).step.value_or(console::StepCount{}).mean;
}

}  // namespace topple::cli
