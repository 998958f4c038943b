// `topple block-size`: the bytes that a fixed block needs on a console.
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.hpp"
#include "app/console/host/footprint.hpp"
#include "app/console/host/image.hpp"
#include "topple/topple.hpp"
#include "topple/topple_c.h"

namespace topple::cli {
namespace {

constexpr std::pair<const char*, uint32_t Capacity::*> capacity_fields[] = {
    {"bodies", &Capacity::bodies},       {"shapes", &Capacity::shapes}, {"vertices", &Capacity::vertices},
    {"materials", &Capacity::materials}, {"joints", &Capacity::joints}, {"pairs", &Capacity::pairs},
    {"contacts", &Capacity::contacts},   {"events", &Capacity::events}, {"user-pointers", &Capacity::user_pointers}};

/// A world that is made from C keeps its handle in the block too.
size_t c_handle_bytes() {
  const TpCapacity least{};
  return tp_world_bytes_needed(&least) - World::bytes_needed({});
}

int print_block_size(const Capacity& wanted) {
  const Capacity whole = console::console_capacity(wanted);
  for (const auto& [name, field] : capacity_fields) {
    fmt::print("{:14}{:>7}{}\n", name, whole.*field, wanted.*field == 0 ? "  by default" : "");
  }
  const size_t bytes = console::console_bytes(wanted) + c_handle_bytes();
  fmt::print("{:14}{:>7}\n", "bytes", bytes);
  for (const console::MachineInfo& machine : console::machines()) {
    if (const size_t room = console::memory_bytes(machine.machine); bytes > room)
      spdlog::warn("this does not fit the {}, which has {} bytes for a whole game", machine.title, room);
  }
  return 0;
}

}  // namespace

Subcommand add_block_size_command(CLI::App& app) {
  const auto capacity = std::make_shared<Capacity>();
  CLI::App* command =
      app.add_subcommand("block-size", "Print the bytes that a world of some capacity needs on a console");
  for (const auto& [name, field] : capacity_fields) {
    command->add_option(std::string("--") + name, (*capacity).*field, "That field of the capacity")
        ->check(CLI::Range(field == &Capacity::bodies ? 1 : 0, 32767));
  }
  command->get_option("--bodies")->required();
  return {command, [capacity] { return print_block_size(*capacity); }};
}

}  // namespace topple::cli
