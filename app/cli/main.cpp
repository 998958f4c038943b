// topple: runs, converts, checks, compares and tunes scenes without a window.
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>

#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "scenes/model/files.hpp"

namespace topple::cli {
namespace {

int parse_and_run(int count, char** words) {
  CLI::App app("Topple: 2D physics, from the PlayStation to the desktop", "topple");
  app.set_version_flag("--version", "topple " TOPPLE_VERSION);
  app.require_subcommand(1);
  app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
  std::vector<Subcommand> commands = add_desktop_commands(app);
  commands.push_back(add_console_command(app));
  for (Subcommand& command : add_game_commands(app)) commands.push_back(std::move(command));
  commands.push_back(add_block_size_command(app));

  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      throw scenes::InputError(
          fmt::format("{}; see 'topple {} --help'", error.what(), app.get_subcommands()[0]->get_name()));
    }
    fmt::print(stderr, "{}", app.help());
    if (count < 2) return status_bad_input;
    std::vector<std::string_view> names;
    for (const Subcommand& command : commands) names.emplace_back(command.options->get_name());
    throw scenes::InputError(fmt::format("unknown command '{}'{}", words[1], scenes::suggestion(words[1], names)));
  }
  const int status =
      std::ranges::find_if(commands, [](const Subcommand& each) { return each.options->parsed(); })->run();
  if (std::fflush(stdout) != 0) throw scenes::InputError("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace topple::cli

int main(int count, char** words) {
  using namespace topple::cli;
  try {
    spdlog::set_default_logger(spdlog::stderr_color_mt("topple"));
    spdlog::set_pattern("%n: %^%l%$: %v");
    topple::scenes::clean_up_on_signals();
    return parse_and_run(count, words);
  } catch (const Interrupted&) {
    return status_interrupted;
  } catch (const std::bad_alloc&) {
    spdlog::error("out of memory");
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
  }
  return status_bad_input;
}
