// The workbench's jobs on emulated consoles. One runs at a time, beside the window.
#include "workbench.hpp"

namespace testbed {

namespace console = topple::console;

/// A recording goes with its commands. Any other scene starts afresh, with the values that have been tuned.
console::Piece Workbench::piece(int steps) const {
  const scenes::Timeline& timeline = session.run().timeline();
  if (scenes::is_recording(session.document().file())) {
    return {timeline.scene(), timeline.commands(), static_cast<uint32_t>(steps)};
  }
  return {.scene = session.with_tuned_values(), .steps = static_cast<uint32_t>(steps)};
}

void Workbench::start_emulator(console::Machine machine, const std::string& title, const Job::Work& work) {
  emulator.reset();
  emulated = machine;
  emulator = std::make_unique<Job>(title, [work](const scenes::Progress& progress) -> Job::Finish {
    try {
      return work(progress);
    } catch (const console::Cancelled&) {
      return nullptr;
    }
  });
  show(Tab::console);
}

void Workbench::play_on(console::Machine machine) {
  const console::MachineInfo& info = console::info(machine);
  start_emulator(machine, printed("Playing in %s", info.emulator),
                 [this, machine, played = piece(600)](const scenes::Progress& progress) -> Job::Finish {
                   console::play(machine, played, progress, {},
                                 [this](const std::string& advice) { notices.send(advice); });
                   return nullptr;
                 });
  session.set_paused(true);
}

void Workbench::measure_on(console::Machine machine, int steps) {
  start_emulator(machine, printed("Measuring on the %s", console::info(machine).title),
                 [this, machine, measured = piece(steps),
                  basis = Basis(session)](const scenes::Progress& progress) -> Job::Finish {
                   const ConsoleResult result{
                       machine, console::measure(machine, measured, {.phases = true, .progress = progress}),
                       measured.scene.world.hertz, basis};
                   return [this, result] { console_result = result; };
                 });
}

void Workbench::save_image_for(console::Machine machine) {
  const console::MachineInfo& info = console::info(machine);
  const auto accept = [this, machine, saved = piece(600)](const Path& path) {
    task = std::make_unique<Job>("Packing the image", [=, this](const scenes::Progress&) -> Job::Finish {
      console::save_image(machine, saved, path, {}, [this](const std::string& advice) { notices.send(advice); });
      return [=, this] { notices.post(Notice::Level::news, "Saved " + utf8(path)); };
    });
  };
  file_request = {printed("Save an image for the %s", info.title), true, suggested(info.suffix), {info.suffix}, accept};
}

}  // namespace testbed
