// A recording: a scene, the commands given while it ran, and what came of them.
#pragma once

#include <filesystem>
#include <functional>

#include "scenes/simulation/simulation.hpp"

namespace topple::scenes {

struct PoseSample {
  struct Entry {
    std::string body;
    Vec position;
    double angle = 0;
    bool operator==(const Entry&) const = default;
  };
  uint32_t step = 0;
  std::vector<Entry> poses;  ///< Of the bodies that are not static; of a large scene, an even selection.
  bool operator==(const PoseSample&) const = default;
};

/// A step's hash and poses are those straight after it, before the commands that carry its number.
struct Recording {
  Scene scene;  ///< With the settings at the start, and the expectations.
  Number number = Number::floating;
  uint32_t start = 0;  ///< Where the stretch of interest begins. Earlier steps are replayed, but not compared.
  uint32_t steps = 0;
  std::vector<TimedCommand> commands;  ///< In order.
  std::vector<uint64_t> hashes;        ///< For each step from `start` to `steps`, both included.
  std::vector<PoseSample> samples;
  int physics = physics_revision;  ///< The revision that made the hashes and samples.

  bool operator==(const Recording&) const = default;
};

/// Recordings' names end so.
inline constexpr const char* recording_suffix = ".topple";

/// Over two days at 60 Hz. A file with more hashes would be too large to open.
inline constexpr uint32_t most_recorded_steps = 12'000'000;
inline constexpr uint32_t steps_per_sample = 30;

/// Told of work done out of a total. Returning false cancels.
using Progress = std::function<bool(uint64_t done, uint64_t total)>;

/// Readers throw `InputError` for a damaged or newer recording.
Recording recording_from_text(std::string_view text, const std::string& source);
std::string to_text(const Recording& recording);
Recording load_recording(const std::filesystem::path& path);
/// Atomic. Throws `InputError`.
void save_recording(const std::filesystem::path& path, const Recording& recording);
/// Whether this names a file that is meant as a recording, sound or not.
bool is_recording(const std::filesystem::path& path);

/// Replays the scene and commands, and replaces the hashes and samples with what comes. False if cancelled.
bool refresh(Recording& recording, const Progress& progress = {});
/// Adds the simulation's present hash, and its poses if they are due. Call it for each step from `start` to `steps`.
void note_step(Recording& recording, const Simulation& simulation);

/// The present poses of the bodies that a recording samples.
PoseSample sample_poses(const Simulation& simulation);
/// A sample from the poses of all the bodies that are not static.
PoseSample select_poses(uint32_t step, const std::vector<PoseSample::Entry>& poses);

}  // namespace topple::scenes
