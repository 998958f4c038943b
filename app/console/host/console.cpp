#include "app/console/host/console.hpp"

#include <algorithm>

#include "app/console/guest/job.hpp"
#include "app/console/host/emulators.hpp"
#include "app/console/host/image.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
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

/// The piece, and then as many of the gallery's console scenes as there is room for.
std::string demo_image(Machine machine, const std::optional<Piece>& piece, const scenes::Progress& progress,
                       scenes::Notes& notes) {
  const std::string blank = blank_image(machine);
  const Venue venue = venue_of(machine, blank, true);
  std::vector<Packed> menu;
  if (piece) {
    menu.push_back(rehearse(*piece, venue, progress));
    notes = menu[0].notes;
  }
  size_t scene_bytes = piece ? menu[0].bytes.size() : 0;
  size_t world_bytes = piece ? menu[0].world_bytes : 0;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group != "console" || menu.size() == guest::max_menu_scenes) continue;
    if (piece && piece->scene.name == entry.name) continue;
    Packed packed =
        rehearse({.scene = scenes::build_scene(entry.name), .steps = menu_rehearsal_steps}, venue, progress);
    if (scene_bytes + packed.bytes.size() + std::max(world_bytes, packed.world_bytes) > venue.free_bytes) continue;
    scene_bytes += packed.bytes.size();
    world_bytes = std::max(world_bytes, packed.world_bytes);
    menu.push_back(std::move(packed));
  }
  return with_job(machine, blank, make_job(menu, piece ? 0 : guest::job_menu));
}

}  // namespace

Report measure(Machine machine, const Piece& piece, const MeasureOptions& options) {
  const std::string blank = blank_image(machine);
  const Packed packed = rehearse(piece, venue_of(machine, blank, false), options.progress);
  const uint32_t flags = guest::job_measure | (options.window ? guest::job_show : 0) |
                         (options.picture ? guest::job_picture : 0) | (options.phases ? guest::job_phases : 0);
  const std::string image = with_job(machine, blank, make_job({&packed, 1}, flags));

  const ScratchFolder folder;
  const Transcript transcript = listen_to(
      prepare_launch(machine, image, folder.path(), options.window), guest_patience, [&](const Transcript& so_far) {
        return !options.progress ||
               options.progress(so_far.reports().empty() ? 0 : so_far.reports()[0].steps, piece.steps);
      });
  Report report = transcript.reports().empty() ? Report{} : transcript.reports()[0];
  const size_t picture_bytes = options.picture ? size_t{3} * picture_width * picture_height : 0;
  if (report.pools.empty() || report.steps != piece.steps || report.picture.size() != picture_bytes) {
    throw EmulatorError("a part of the guest's report was lost" + transcript.last_words());
  }
  report.desktop_hash = packed.hash;
  report.notes = packed.notes;
  if (info(machine).unit == nullptr) {
    report.step.reset();
    report.phase_means = {};
  }
  return report;
}

scenes::Notes play(Machine machine, const std::optional<Piece>& piece, const scenes::Progress& progress) {
  const auto go_on = [&](auto&&... /*ignored*/) { return !progress || progress(0, 0); };
  scenes::Notes notes;
  const std::string image = demo_image(machine, piece, go_on, notes);
  const ScratchFolder folder;
  listen_to(prepare_launch(machine, image, folder.path(), true), std::nullopt, go_on);
  return notes;
}

scenes::Notes save_image(Machine machine, const std::optional<Piece>& piece, const std::filesystem::path& path) {
  scenes::Notes notes;
  const std::string image = demo_image(machine, piece, {}, notes);
  const bool elf = machine == Machine::dreamcast && (path.extension() == ".elf" || path.extension() == ".ELF");
  scenes::save_file(path, elf ? as_elf(image) : image);
  return notes;
}

}  // namespace topple::console
