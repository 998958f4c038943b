// The regression recordings and the demo's scenes must end on the desktop's hash on every platform.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "app/console/host/emulators.hpp"
#include "app/console/host/image.hpp"
#include "app/console/host/installed.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
#include "app/console/kit/src/job.hpp"
#include "scenes/format/open.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

struct Repertoire {
  std::vector<std::string> names;
  std::vector<Packed> packed;
  std::string job;

  void add(const std::string& name, const Piece& piece, bool fixed_point = true) {
    names.push_back(name);
    packed.push_back(rehearse(piece, {.title = "test", .free_bytes = 1 << 20, .fixed_point = fixed_point}));
  }
};

Repertoire make_repertoire(bool fixed_point) {
  Repertoire all;
  const std::filesystem::directory_iterator folder(TOPPLE_SOURCE_DIR "/scenes/regression");
  for (const std::filesystem::path& path : std::set<std::filesystem::path>(begin(folder), end(folder))) {
    if (path.extension() != scenes::recording_suffix) continue;
    const scenes::Recording recording = scenes::load_recording(path);
    all.add(path.filename().string(), {recording.scene, recording.commands, recording.steps}, fixed_point);
  }
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group != "console") continue;
    all.add(entry.name, {.scene = scenes::build_scene(entry.name), .steps = 120}, fixed_point);
  }
  all.job = make_job(all.packed, guest::job_measure);
  return all;
}

/// Every kind of shape, joint and command: the gallery's smaller scenes, a file with every key and a Tiled map.
Repertoire make_variety() {
  Repertoire all;
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group == "console" || entry.group == "stress") continue;
    Piece piece{.scene = scenes::build_scene(entry.name), .steps = 45};
    // A packed scene cannot have hooks.
    if (piece.scene.bodies.size() > 50 || !piece.scene.hooks.empty()) continue;
    // A heavy scene would take an emulator minutes.
    const Workload workload = rehearse(piece, {.free_bytes = 1 << 20}).workload;
    if (estimated_milliseconds(Machine::psx, piece.scene.world, workload.busiest()) > 10) piece.steps = 6;
    all.add(entry.name, piece);
  }
  for (const std::string file : {"scenes/fuzz/seeds/scene/everything.json", "app/console/tests/level.tmx"}) {
    scenes::Notes notes;
    all.add(file, {.scene = scenes::open_scene(TOPPLE_SOURCE_DIR "/" + file, {}, notes), .steps = 120});
  }
  all.job = make_job(all.packed, guest::job_measure);
  return all;
}

const Repertoire& repertoire(const std::string& number) {
  static std::map<std::string, Repertoire> made;
  if (!made.contains(number)) made[number] = make_repertoire(number == "fixed");
  return made[number];
}

void expect_desktop_hashes(const Launch& launch, const Repertoire& all) {
  const Transcript transcript = listen_to(launch, std::chrono::minutes(5));
  ASSERT_EQ(transcript.reports().size(), all.packed.size());
  ASSERT_GE(all.packed.size(), 20U);
  for (size_t i = 0; i < all.packed.size(); ++i) {
    EXPECT_EQ(transcript.reports()[i].hash, all.packed[i].hash) << all.names[i];
  }
}

std::string cross_program(const std::string& name) { return TOPPLE_CROSS_DIR "/programs/" + name; }
std::string cross_bytes(const std::string& name) { return scenes::read_file(cross_program(name), 1 << 24); }

Launch launch_in(const ScratchFolder& folder, std::vector<std::string> arguments) {
  const std::filesystem::path program = find_program(arguments[0]);
  if (program.empty()) throw EmulatorError(arguments[0] + " is not installed");
  arguments[0] = program.string();
  return {.arguments = arguments, .folder = folder.path()};
}

class OnConsole : public testing::TestWithParam<Machine> {};

TEST_P(OnConsole, FixedPointGivesTheDesktopsHashes) {
  const ScratchFolder folder;
  const std::string image = with_job(GetParam(), blank_image(GetParam()), repertoire("fixed").job);
  expect_desktop_hashes(prepare_launch(GetParam(), image, folder.path(), false), repertoire("fixed"));
}

TEST_P(OnConsole, EveryFeatureGivesTheDesktopsHashes) {
  static const Repertoire all = make_variety();
  const ScratchFolder folder;
  const std::string image = with_job(GetParam(), blank_image(GetParam()), all.job);
  expect_desktop_hashes(prepare_launch(GetParam(), image, folder.path(), false), all);
}

TEST_P(OnConsole, DrawsWhatItSimulatesInTheMemoryThatWasForetold) {
  Piece piece{.scene = {.view = scenes::Region{{-16, -5}, {16, 5}}}, .steps = 60};
  piece.scene.bodies.push_back({.name = "ball", .position = {8, 5}, .shapes = {{.radius = 2}}});
  const Report report = measure(GetParam(), piece, {.picture = true});
  EXPECT_EQ(report.hash, report.desktop_hash);
  EXPECT_EQ(report.step.has_value(), GetParam() != Machine::dreamcast);
  const auto red_at = [&](size_t x, size_t y) { return report.picture.at(3 * (y * picture_width + x)); };
  EXPECT_GT(red_at(235, 125), 200) << "a second's fall brings the ball to the middle";
  EXPECT_LT(red_at(235, 70), 40);
  const size_t foretold = rehearse(piece, {.free_bytes = 1 << 20}).world_bytes;
  EXPECT_LE(report.world_bytes, foretold);
  EXPECT_NEAR(static_cast<double>(report.available_bytes),
              static_cast<double>(free_bytes(GetParam(), blank_image(GetParam()))), 2048);
}

TEST(Television, PalGivesTheSameHashAndRoundCircles) {
  Piece piece{.scene = {.view = scenes::Region{{-5, -5}, {5, 5}}, .world = {.gravity = {}}}, .steps = 2};
  piece.scene.bodies.push_back({.name = "ball", .shapes = {{.radius = 4}}});
  const auto width_over_height = [&](Machine machine, bool pal) {
    const Report report = measure(machine, piece, {.picture = true, .image = {.pal = pal}});
    EXPECT_EQ(report.hash, report.desktop_hash);
    double width = 0, height = 0;
    for (size_t x = 0; x < picture_width; ++x) width += report.picture.at(3 * (x + size_t{123} * picture_width)) > 200;
    for (size_t y = 30; y < 210; ++y) height += report.picture.at(3 * (157 + y * picture_width)) > 200;
    return width / height;
  };
  EXPECT_NEAR(width_over_height(Machine::psx, false), 1.09, 0.03);
  EXPECT_NEAR(width_over_height(Machine::psx, true), 0.90, 0.03);
  EXPECT_NEAR(width_over_height(Machine::n64, true), 1, 0.03);
}

INSTANTIATE_TEST_SUITE_P(, OnConsole, testing::Values(Machine::psx, Machine::n64, Machine::dreamcast),
                         [](const auto& test) { return std::string(console::info(test.param).id); });

TEST(FloatOnConsole, Nintendo64GivesTheDesktopsHashes) {
  const ScratchFolder folder;
  const std::string image = with_job(Machine::n64, cross_bytes("n64-float"), repertoire("float").job);
  expect_desktop_hashes(prepare_launch(Machine::n64, image, folder.path(), false), repertoire("float"));
}

// GXemul rounds every float towards zero, so the hashes are compared in qemu-sh4.
TEST(FloatOnConsole, DreamcastRunsToTheEnd) {
  const ScratchFolder folder;
  const auto some = std::span(repertoire("float").packed).last(3);
  const std::string job = make_job(some, guest::job_measure);
  const std::string image = with_job(Machine::dreamcast, cross_bytes("dreamcast-float"), job);
  const Launch launch = prepare_launch(Machine::dreamcast, image, folder.path(), false);
  EXPECT_EQ(listen_to(launch, std::chrono::minutes(5)).reports().size(), some.size());
}

TEST(FloatOnConsole, DreamcastsCodeGivesTheDesktopsHashes) {
  const ScratchFolder folder;
  scenes::save_file(folder.path() / "job", repertoire("float").job);
  expect_desktop_hashes(launch_in(folder, {"sh", "-c", "exec qemu-sh4 \"$0\" <job", cross_program("sh4-linux-float")}),
                        repertoire("float"));
}

class Elsewhere : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override { scenes::save_file(folder_.path() / "job", repertoire(GetParam()).job); }

  ScratchFolder folder_;
};

TEST_P(Elsewhere, CortexM4) {
  scenes::save_file(folder_.path() / "image", cross_bytes("cortex-m4-" + GetParam()) + repertoire(GetParam()).job);
  expect_desktop_hashes(launch_in(folder_, {"qemu-system-arm", "-M", "mps2-an386", "-nic", "none", "-display", "none",
                                            "-monitor", "none", "-serial", "none", "-semihosting", "-kernel", "image"}),
                        repertoire(GetParam()));
}

TEST_P(Elsewhere, AArch64) {
  expect_desktop_hashes(launch_in(folder_, {"qemu-aarch64", cross_program("aarch64-" + GetParam()), "job"}),
                        repertoire(GetParam()));
}

TEST_P(Elsewhere, WebAssembly) {
  const std::string script = TOPPLE_SOURCE_DIR "/app/console/guest/ports/wasm/run.js";
  expect_desktop_hashes(launch_in(folder_, {"node", script, cross_program("wasm-" + GetParam()), "job"}),
                        repertoire(GetParam()));
}

#if TOPPLE_TEST_WINDOWS
// Through a pipe, because on a terminal wine rewrites the lines.
TEST_P(Elsewhere, Windows) {
  Launch launch =
      launch_in(folder_, {"sh", "-c", "wine \"$0\" job 2>&1 | cat", cross_program("windows-" + GetParam() + ".exe")});
  launch.environment = {
      {"WINEPREFIX", TOPPLE_CROSS_DIR "/wine"}, {"WINEDEBUG", "-all"}, {"WINEDLLOVERRIDES", "mscoree,mshtml="}};
  expect_desktop_hashes(launch, repertoire(GetParam()));
}
#endif

INSTANTIATE_TEST_SUITE_P(, Elsewhere, testing::Values("fixed", "float"), [](const auto& test) { return test.param; });

}  // namespace
}  // namespace topple::console
