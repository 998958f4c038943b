#include "app/console/host/console.hpp"

#include <algorithm>

#include "app/console/host/advice.hpp"
#include "app/console/host/boot_block.hpp"
#include "app/console/host/elf.hpp"
#include "app/console/host/emulators.hpp"
#include "app/console/host/game_image.hpp"
#include "app/console/host/image.hpp"
#include "app/console/host/installed.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
#include "app/console/kit/src/job.hpp"
#include "app/console/kit/src/replay.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

/// The largest scene that fits a console takes an emulator a second or two a step.
constexpr std::chrono::seconds guest_patience{60};
/// Room for the job's header and the rounding of each block.
constexpr size_t job_slack = 256;
constexpr uint32_t menu_rehearsal_steps = 120;

Venue venue_of(Machine machine, const std::string& blank, bool played) {
  return {.title = info(machine).title, .free_bytes = free_bytes(machine, blank) - job_slack, .played = played};
}

void advise(Machine machine, const Piece& piece, const Packed& packed, const Teller& tell) {
  if (!tell) return;
  if (const std::string advice = advice_on(machine, piece.scene, packed.workload); !advice.empty()) tell(advice);
}

/// The piece, and then as many of the gallery's console scenes as there is room for.
std::string demo_image(Machine machine, const std::optional<Piece>& piece, const scenes::Progress& progress,
                       scenes::Notes& notes, const Teller& tell) {
  const std::string blank = blank_image(machine);
  const Venue venue = venue_of(machine, blank, true);
  std::vector<Packed> menu;
  if (piece) {
    menu.push_back(rehearse(*piece, venue, progress));
    notes = menu[0].notes;
    advise(machine, *piece, menu[0], tell);
  }
  size_t scene_bytes = piece ? menu[0].job_bytes() : 0;
  size_t world_bytes = piece ? menu[0].world_bytes : 0;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group != "console" || menu.size() == guest::max_menu_scenes) continue;
    if (piece && piece->scene.name == entry.name) continue;
    Packed packed =
        rehearse({.scene = scenes::build_scene(entry.name), .steps = menu_rehearsal_steps}, venue, progress);
    if (scene_bytes + packed.job_bytes() + std::max(world_bytes, packed.world_bytes) > venue.free_bytes) continue;
    scene_bytes += packed.job_bytes();
    world_bytes = std::max(world_bytes, packed.world_bytes);
    menu.push_back(std::move(packed));
  }
  return with_job(machine, blank, make_job(menu, piece ? 0 : guest::job_title));
}

/// Runs an image in the emulator. With `steps`, until the guest has made them and ends; or else until the user closes
/// it.
Transcript emulate(Machine machine, const std::string& image, std::optional<uint32_t> steps,
                   const MeasureOptions& options) {
  if (!options.image.ipl3.empty())
    throw scenes::InputError("a boot block is only for saving: mupen64plus needs the stub");
  const ScratchFolder folder;
  const Launch launch = prepare_launch(machine, finished(machine, image, options.image), folder.path(), options.window);
  size_t told = 0;
  const auto watch = [&](const Transcript& so_far) {
    while (options.tell && told < so_far.messages().size()) options.tell(so_far.messages()[told++]);
    return !options.progress ||
           options.progress(so_far.reports().empty() ? 0 : so_far.reports()[0].steps, steps.value_or(0));
  };
  try {
    return listen_to(launch, steps ? std::optional(guest_patience) : std::nullopt, watch);
  } catch (const EmulatorError& error) {
    if (!has_real_boot_block(machine, image)) throw;
    throw EmulatorError(
        "this ROM was saved with --ipl3, and Debian's mupen64plus cannot run a real boot block; "
        "open the ROM that the kit built. " +
        std::string(error.what()));
  }
}

Report measured(Machine machine, const std::string& image, uint32_t steps, const MeasureOptions& options) {
  const Transcript transcript = emulate(machine, image, steps, options);
  Report report = transcript.reports().empty() ? Report{} : transcript.reports()[0];
  const size_t picture_bytes = options.picture ? size_t{3} * picture_width * picture_height : 0;
  if (transcript.reports().empty() || report.steps != steps || report.picture.size() != picture_bytes) {
    throw EmulatorError("a part of the guest's report was lost" + transcript.last_words());
  }
  if (info(machine).unit == nullptr) {
    report.step.reset();
    report.phase_means = {};
    report.parts.clear();
  }
  return report;
}

void save_finished(Machine machine, const std::string& image, const std::filesystem::path& path,
                   const ImageOptions& options) {
  const bool elf = machine == Machine::dreamcast && (path.extension() == ".elf" || path.extension() == ".ELF");
  const std::string bytes = finished(machine, image, options);
  scenes::save_file(path, elf ? as_elf(bytes) : bytes);
}

uint32_t steps_of_replay(const std::string& text, const std::filesystem::path& path) {
  constexpr uint32_t most = 10'000'000;
  guest::Replay replay({text.data(), text.size()});
  uint32_t steps = 0;
  while (steps <= most && replay.next_line()) steps += replay.steps;
  if (replay.fault == nullptr && steps <= most) return steps;
  throw scenes::InputError(path.string(), "line " + std::to_string(replay.line),
                           replay.fault != nullptr ? replay.fault : "a replay has at most ten million steps");
}

}  // namespace

Report measure(Machine machine, const Piece& piece, const MeasureOptions& options) {
  const std::string blank = blank_image(machine);
  const Packed packed = rehearse(piece, venue_of(machine, blank, false), options.progress);
  advise(machine, piece, packed, options.tell);
  const uint32_t flags = guest::job_measure | (options.window ? guest::job_show : 0) |
                         (options.picture ? guest::job_picture : 0) | (options.phases ? guest::job_phases : 0);
  Report report = measured(machine, with_job(machine, blank, make_job({&packed, 1}, flags)), piece.steps, options);
  report.desktop_hash = packed.hash;
  report.notes = packed.notes;
  return report;
}

scenes::Notes play(Machine machine, const std::optional<Piece>& piece, const scenes::Progress& progress,
                   const ImageOptions& image, const Teller& tell) {
  const auto go_on = [&](auto&&... /*ignored*/) { return !progress || progress(0, 0); };
  scenes::Notes notes;
  emulate(machine, demo_image(machine, piece, go_on, notes, tell), std::nullopt,
          {.window = true, .progress = go_on, .image = image});
  return notes;
}

scenes::Notes save_image(Machine machine, const std::optional<Piece>& piece, const std::filesystem::path& path,
                         const ImageOptions& image, const Teller& tell) {
  scenes::Notes notes;
  save_finished(machine, demo_image(machine, piece, {}, notes, tell), path, image);
  return notes;
}

Report measure_game(Machine machine, const std::filesystem::path& game, const std::filesystem::path& replay,
                    const MeasureOptions& options) {
  const std::string image = game_image(machine, game);
  const std::string text = scenes::read_file(replay, guest::max_replay_bytes);
  const uint32_t steps = steps_of_replay(text, replay);
  if (text.size() + job_slack > free_bytes(machine, image)) {
    throw scenes::InputError(replay.string(), "", "the game leaves no room for a replay this long");
  }
  const uint32_t flags = guest::job_measure | (options.window ? guest::job_show : 0) |
                         (info(machine).unit != nullptr ? guest::job_phases : 0) |
                         (options.picture ? guest::job_picture : 0);
  return measured(machine, with_job(machine, image, make_job(0, text, flags)), steps, options);
}

void play_game(Machine machine, const std::filesystem::path& game, const scenes::Progress& progress,
               const ImageOptions& image, const Teller& tell) {
  emulate(machine, with_job(machine, game_image(machine, game), no_job), std::nullopt,
          {.window = true, .progress = progress, .image = image, .tell = tell});
}

void save_game(Machine machine, const std::filesystem::path& game, const std::filesystem::path& path,
               const ImageOptions& image) {
  save_finished(machine, with_job(machine, game_image(machine, game), no_job), path, image);
}

}  // namespace topple::console
