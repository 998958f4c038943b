#include "scenes/fuzz/targets.hpp"

#include <cstdio>
#include <cstdlib>
#include <set>

#include "scenes/format/limits.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/import/import.hpp"
#include "scenes/model/files.hpp"
#include "scenes/packing/pack.hpp"
#include "scenes/recording/recording.hpp"

namespace topple::fuzz {
namespace {

using scenes::InputError;
using scenes::Scene;

void expect_round_trip(const Scene& scene) {
  try {
    // Text, not scenes, is compared, because a name that is not UTF-8 is mended on the way out.
    const std::string text = to_json(scene);
    if (to_json(scenes::scene_from_json(text, "written")) != text)
      report_fault("a scene changed on its way through JSON");
  } catch (const InputError& error) {
    report_fault(error.what());
  }
}

void feed_scene(std::string_view input) try {
  const Scene scene = scenes::scene_from_json(input, "input");
  expect_round_trip(scene);
  scenes::Notes notes;
  for (const bool fixed_point : {false, true}) pack(scene, {.fixed_point = fixed_point}, notes);
} catch (const InputError&) {
}

/// Form feeds part the input into files. The first is the level, and a link to "2.tsx" leads to the third. Every folder
/// holds them all, named as "1.tiled-project" or "2_0.tmx", so that projects and a world's patterns find them.
void feed_import(std::string_view input) try {
  std::vector<std::string_view> files;
  for (size_t start = 0; start <= input.size(); start += files.back().size() + 1) {
    files.push_back(input.substr(start, input.find('\f', start) - start));
  }
  const auto read_linked = [&](const std::filesystem::path& path) {
    const auto index = static_cast<size_t>(path.filename().string().c_str()[0] - '0');
    if (index >= files.size()) throw InputError("no such file");
    return std::string(files[index]);
  };
  const auto list = [&](const std::filesystem::path&) {
    std::vector<std::string> names;
    for (size_t i = 1; i < std::min<size_t>(files.size(), 10); ++i)
      names.push_back(std::to_string(i) +
                      (files[i].find("propertyTypes") == files[i].npos ? "_0.tmx" : ".tiled-project"));
    return names;
  };
  std::vector<scenes::LevelLayer> layers;
  scenes::Notes notes;
  const bool is_rube = !scenes::looks_like_xml(files[0]) && scenes::JsonDocument(files[0], "input").root().find("body");
  Scene scene = is_rube ? import_rube(scenes::JsonDocument(files[0], "input").root(), notes)
                        : scenes::import_level(files[0], "0.tmx", {read_linked, list}, {}, notes, &layers);
  check_values(scene);
  expect_round_trip(scene);
} catch (const InputError&) {
}

void feed_recording(std::string_view input) try {
  const scenes::Recording recording = scenes::recording_from_text(input, "input");
  const std::string text = to_text(recording);
  try {
    if (to_text(scenes::recording_from_text(text, "written")) != text)
      report_fault("a recording changed on its way through text");
  } catch (const InputError& error) {
    report_fault(error.what());
  }
} catch (const InputError&) {
}

/// Small scenes that between them have every kind of shape and joint, and many commands.
std::vector<Scene> seed_scenes() {
  std::vector<Scene> all;
  for (const char* name :
       {"mended_shapes", "pulleys", "gears", "ropes", "motor_joint", "friction_joint", "filter_joint", "events",
        "lander", "buoyancy", "body_changes", "buggy", "platformer", "cantilever", "one_way", "bullets"}) {
    Scene& scene = all.emplace_back(scenes::build_scene(name));
    scene.script.resize(std::min<size_t>(scene.script.size(), 8));
    for (scenes::TimedCommand& entry : scene.script) entry.step /= 100;
  }
  return all;
}

std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds = files_in("seeds/scene");
  for (const Scene& scene : seed_scenes()) seeds.push_back(to_json(scene));
  return seeds;
}

std::vector<std::string> recording_seeds() {
  std::vector<std::string> seeds;
  for (const Scene& scene : seed_scenes()) {
    scenes::Recording recording{
        .scene = scene, .steps = 4, .commands = {{1, scenes::SetKeys{3}}, {2, scenes::SetWorld{"substeps", 2}}}};
    refresh(recording);
    seeds.push_back(to_text(recording));
  }
  return seeds;
}

template <bool saved> std::vector<std::string> binary_seeds() {
  std::vector<std::string> seeds;
  scenes::Notes notes;
  for (const Scene& scene : seed_scenes()) {
    for (const bool fixed_point : {false, true}) {
      const std::vector<uint8_t> bytes = pack(scene, {.fixed_point = fixed_point}, notes);
      const std::string packed(bytes.begin(), bytes.end());
      seeds.push_back(!saved ? packed : fixed_point ? saved_world_of<true>(packed) : saved_world_of<false>(packed));
    }
  }
  return seeds;
}

template <auto in_float, auto in_fixed> void feed_both(std::string_view input) {
  in_float(input);
  in_fixed(input);
}

}  // namespace

const std::array<Target, 5> targets{{
    {"scene", feed_scene, scene_seeds},
    {"import", feed_import, [] { return files_in("seeds/import"); }},
    {"recording", feed_recording, recording_seeds},
    {"packed", feed_both<feed_packed<false>, feed_packed<true>>, binary_seeds<false>},
    {"saved_world", feed_both<feed_saved_world<false>, feed_saved_world<true>>, binary_seeds<true>},
}};

std::vector<std::string> files_in(const std::string& folder) {
  std::error_code absent;
  const std::filesystem::directory_iterator entries(TOPPLE_FUZZ_DIR "/" + folder, absent);
  std::vector<std::string> files;
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(entries), end(entries))) {
    files.push_back(scenes::read_file(path, scenes::limits::file_bytes));
  }
  return files;
}

void report_fault(const char* fault) {
  std::fprintf(stderr, "fault: %s\n", fault);
  std::abort();
}

}  // namespace topple::fuzz
