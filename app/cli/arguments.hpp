// What each sub-command is given, and the function that carries it out and gives the exit status.
#pragma once

#include "app/cli/commands.hpp"
#include "scenes/recording/tune.hpp"

namespace topple::cli {

inline constexpr int status_done = 0;
inline constexpr int status_failed = 1;
inline constexpr int status_bad_input = 2;
inline constexpr int status_interrupted = 130;

struct EngineArguments {
  std::optional<scenes::Number> number;  ///< If absent, a recording's, or float.
  int threads = 1;
  Simd simd = Simd::best;

  scenes::SimulationOptions options_for(const scenes::Recording& recording) const {
    return {number.value_or(recording.number), threads, simd};
  }
};

/// Those asked for, or a recording's, or ten seconds' worth at the usual rate.
inline uint32_t steps_for(std::optional<uint32_t> asked, const scenes::Recording& recording) {
  return asked.value_or(recording.hashes.empty() ? 600 : recording.steps);
}

/// Applies each "key=value", or throws an `InputError` that names the option.
void apply_settings(scenes::Scene& scene, const std::vector<std::string>& assignments, const char* option);

/// Throws if saving `output` would replace the input.
void keep_input(const std::string& input, const std::string& output);
/// Throws, before any long work, if one of these cannot be saved or two are one file. Empty names are passed over.
void check_outputs(const std::vector<std::string>& outputs);
/// A recording's commands become part of the script.
void save_as_scene(const std::string& path, scenes::Recording recording);

int list_scenes();
int print_schema();
int convert_scene(const SceneArgument& scene, const std::string& output);

struct RunArguments {
  SceneArgument scene;
  EngineArguments engine;
  std::optional<uint32_t> steps;
  bool json = false, events = false, profile = false;
  std::string csv, record;
};
int run_scene(const RunArguments& arguments);

struct CheckArguments {
  std::vector<std::string> paths;
  std::vector<std::string> settings;
  EngineArguments engine;
  std::optional<double> tolerance;
  bool expectations_only = false, update = false;
  std::string junit, pictures;
};
int check_recordings(const CheckArguments& arguments);

struct DiffArguments {
  SceneArgument scene;
  std::string other;
  std::array<std::vector<std::string>, 2> variants;
  EngineArguments engine;
  std::optional<uint32_t> steps;
  double tolerance = 0;
  bool json = false;
  std::string csv, picture;
};
int diff_runs(const DiffArguments& arguments);

struct TuneArguments {
  SceneArgument scene;
  EngineArguments engine;
  std::optional<uint32_t> steps;
  scenes::TuneOptions search;
  bool playstation = false, json = false;
  std::string save;
};
int tune_scene(const TuneArguments& arguments);

}  // namespace topple::cli
