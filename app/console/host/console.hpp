// Puts a scene into a console's ready-made program, and runs that in an emulator.
// Each call stands alone and blocks, so a window makes it on a thread of its own.
#pragma once

#include <filesystem>
#include <functional>

#include "scenes/recording/recording.hpp"

namespace topple::console {

enum class Machine : uint8_t { psx, n64, dreamcast };

struct MachineInfo {
  Machine machine;
  const char* id;        ///< As the command line spells it.
  const char* title;     ///< Such as "PlayStation".
  const char* emulator;  ///< The program's name.
  const char* suffix;    ///< Of a saved image.
  const char* unit;      ///< Of `Report::step`: "cycles" or "instructions". Null where nothing true can be counted.
  double ticks_per_ms;   ///< Zero unless the unit is cycles.
  const char* keys;      ///< A sentence on which keys work the pad.
};

/// In the order of `Machine`.
std::span<const MachineInfo> machines();
const MachineInfo& info(Machine machine);

/// Why the machine cannot be run here and what to install, or nothing if it can.
std::string why_unavailable(Machine machine);

/// The emulator or the image is missing, or the run crashed, hung or was cut short.
class EmulatorError : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

/// Thrown when `progress` returns false.
class Cancelled : public EmulatorError {
public:
  Cancelled() : EmulatorError("cancelled") {}
};

/// What to play: a scene and, of a recording, its commands.
struct Piece {
  scenes::Scene scene;
  std::vector<scenes::TimedCommand> commands;
  uint32_t steps = 600;  ///< How many to measure, and to try beforehand for range and room.
};

/// How an image is finished.
struct ImageOptions {
  bool pal = false;            ///< 50 Hz, for the PlayStation and the Nintendo 64.
  std::filesystem::path ipl3;  ///< A Nintendo 64 ROM whose boot block replaces the stub, for saving only.
};

/// Throws `InputError` if an option does not suit the machine.
void check_options(Machine machine, const ImageOptions& options);

/// Takes a sentence for the user, at once: advice before the emulator starts, or what a game prints.
using Teller = std::function<void(const std::string&)>;

struct MeasureOptions {
  bool window = false;        ///< Shows each step, at the machine's own pace.
  bool picture = false;       ///< Fills `Report::picture`.
  bool phases = false;        ///< Fills `Report::phase_means`, which adds a few hundred cycles to a step.
  scenes::Progress progress;  ///< Called several times a second.
  ImageOptions image;
  Teller tell;
};

/// Over every step but the first.
struct StepCount {
  double mean = 0;
  uint32_t max = 0;
};

struct Pool {
  std::string name;
  size_t used_bytes = 0, reserved_bytes = 0;
};

/// Something that a game measured with `kit_measure`.
struct MeasuredPart {
  std::string name;
  uint32_t calls = 0;
  StepCount count;  ///< Of one call.
};

inline constexpr int picture_width = 320;
inline constexpr int picture_height = 240;

/// What the emulated machine said.
struct Report {
  uint32_t steps = 0;
  uint64_t hash = 0;
  uint64_t desktop_hash = 0;      ///< Of the same run on this machine, in fixed point.
  std::optional<StepCount> step;  ///< In the machine's `unit`.
  std::array<double, phase_count> phase_means{};
  size_t world_bytes = 0;      ///< The world's whole block, as that machine lays it out.
  size_t available_bytes = 0;  ///< What the machine had free for it.
  std::vector<Pool> pools;
  std::vector<MeasuredPart> parts;
  std::vector<uint8_t> picture;  ///< The last frame, as RGB rows from the top.
  scenes::Notes notes;           ///< What was clamped to suit fixed point.
};

// These throw `InputError`, before any emulator starts, if the scene leaves fixed point's range or does not fit the
// machine's memory; and `EmulatorError`. No process or file outlives them.

/// Runs the piece's steps and reports on them.
Report measure(Machine machine, const Piece& piece, const MeasureOptions& options = {});

/// Opens the demo in the emulator's window, and returns when that is closed. The piece, if there is one, heads the
/// menu and starts at once. `progress` is called several times a second, with zeros.
scenes::Notes play(Machine machine, const std::optional<Piece>& piece, const scenes::Progress& progress = {},
                   const ImageOptions& image = {}, const Teller& tell = {});

/// Saves the image that `play` would run; this needs no emulator. For the Dreamcast, a name that ends in ".elf"
/// gives an ELF and any other a plain 1ST_READ.BIN.
scenes::Notes save_image(Machine machine, const std::optional<Piece>& piece, const std::filesystem::path& path,
                         const ImageOptions& image = {}, const Teller& tell = {});

// The same three for a game that was built with the kit. These throw `InputError` if the file is no image for the
// machine.

/// Plays a replay, as kit/src/replay.hpp describes it. A step's count takes in the pad and the drawing.
Report measure_game(Machine machine, const std::filesystem::path& game, const std::filesystem::path& replay,
                    const MeasureOptions& options = {});
void play_game(Machine machine, const std::filesystem::path& game, const scenes::Progress& progress = {},
               const ImageOptions& image = {}, const Teller& tell = {});
void save_game(Machine machine, const std::filesystem::path& game, const std::filesystem::path& path,
               const ImageOptions& image = {});

/// The folder with kit.cmake and the template. Throws `EmulatorError` if it is missing.
std::filesystem::path kit_folder();

}  // namespace topple::console
