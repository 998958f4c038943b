// The host's side, with shell scripts in place of emulators.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "app/console/host/image.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using namespace std::chrono_literals;

Launch shell(const std::string& script) { return {.arguments = {"/bin/sh", "-c", script}, .folder = "/"}; }

Piece row_of_balls(int count) {
  Piece piece{.steps = 5};
  for (int i = 0; i < count; ++i) {
    const int row = i / 100;
    piece.scene.bodies.push_back({.position = {2.0 * (i % 100), 2.0 * row}, .shapes = {{.radius = 0.5}}});
  }
  scenes::name_unnamed(piece.scene);
  return piece;
}

TEST(Transcript, ReadsLinesThatComeInPiecesAmongOtherMessages) {
  const std::string output =
      "Booting as me@home\r\nCore: IS64: @memory 10 20\r\n@step ffff\n@step a 1 2\n@step 14 3 4\n"
      "@pool 1 2 new pairs\n@pixels 27c00 1001f\n@hash 1 fedcba98\n@end\n";
  Transcript transcript;
  for (const char letter : output) transcript.feed({&letter, 1});
  ASSERT_TRUE(transcript.ended());
  const Report& report = transcript.reports().at(0);
  EXPECT_EQ(report.world_bytes, 16U);
  EXPECT_EQ(report.steps, 3U);
  EXPECT_EQ(report.step.value_or(StepCount{}).mean, 15);
  EXPECT_EQ(report.step.value_or(StepCount{}).max, 20U);
  EXPECT_EQ(report.phase_means[1], 3);
  EXPECT_EQ(report.pools.at(0).name, "new pairs");
  EXPECT_THAT(report.picture, testing::ElementsAre(255, 0, 0, 255, 0, 0, 0, 0, 255));
  EXPECT_EQ(report.hash, 0x1fedcba98U);
}

TEST(Listening, NamesEachWayThatARunFails) {
  const auto failure = [](const char* script, const char* words) {
    EXPECT_THAT([&] { listen_to(shell(script), 60s); }, ThrowsMessage<EmulatorError>(HasSubstr(words))) << script;
  };
  failure("echo @crash 10 80012344; sleep 99", "crashed at address 80012344");
  failure("echo @error no room; sleep 99", "stopped: no room");
  failure("echo no such plugin; exit 1", "ended before the guest did; it last said: no such plugin");
  failure("echo @memory 1 2; kill -9 $$", "killed by signal 9");
  failure("echo @memory 1 2; echo @hash zz", "garbled");
  EXPECT_THAT([] { listen_to(shell("sleep 99"), 100ms); }, ThrowsMessage<EmulatorError>(HasSubstr("hung")));
}

TEST(Listening, AWindowThatTheUserClosesIsNoFailure) {
  EXPECT_EQ(listen_to(shell("echo @memory 1 2"), std::nullopt).reports().size(), 1U);
}

TEST(Listening, CancellingLeavesNoProcessOrFolder) {
  std::filesystem::path path;
  int id = 0;
  {
    const ScratchFolder folder;
    path = folder.path();
    Launch launch = shell("echo $$ >id; echo @memory 1 2; exec sleep 99");
    launch.folder = path;
    EXPECT_THROW(listen_to(launch, 60s, [](const Transcript& so_far) { return so_far.reports().empty(); }), Cancelled);
    id = std::stoi(scenes::read_file(path / "id", 99));
  }
  EXPECT_NE(kill(id, 0), 0);
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(ScratchFolderDeathTest, GoesWhenItsOwnerIsKilled) {
  const ScratchFolder parent;
  const auto die = [&] {
    setenv("TMPDIR", parent.path().c_str(), 1);
    const ScratchFolder folder;
    scenes::save_file(folder.path() / "settings", "sound 0");
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(die(), testing::KilledBySignal(SIGKILL), "");
  for (int tries = 0; tries < 1000 && !std::filesystem::is_empty(parent.path()); ++tries) {
    std::this_thread::sleep_for(10ms);
  }
  EXPECT_TRUE(std::filesystem::is_empty(parent.path()));
}

TEST(Image, HeaderCountsTheJob) {
  const std::string psx = with_job(Machine::psx, std::string(0x1000, 0), "job");
  EXPECT_EQ(psx.size(), 0x1800U);
  EXPECT_EQ(psx.substr(0x1c, 4), std::string("\0\x10\0\0", 4));
  EXPECT_EQ(psx.substr(0x1000, 3), "job");
  const std::string n64 = with_job(Machine::n64, std::string(0x2000, 0), "job");
  EXPECT_EQ(n64.substr(0x10, 4), std::string("\0\0\x20\0", 4));
}

TEST(Rehearsal, RefusesWhatDoesNotFitWithTheBodyAndTheFigure) {
  const Venue venue{.title = "PlayStation", .free_bytes = 100'000};
  EXPECT_LT(rehearse(row_of_balls(20), venue).world_bytes, venue.free_bytes);
  for (const int count : {400, 5000}) {
    EXPECT_THAT([&] { rehearse(row_of_balls(count), venue); },
                ThrowsMessage<scenes::InputError>(
                    AllOf(HasSubstr("body 'body"), HasSubstr(std::to_string(count) + " bodies"), HasSubstr("98 KB"))));
  }
}

TEST(Rehearsal, RefusesInTheStepInWhichMemoryRunsOut) {
  Piece piece = row_of_balls(200);
  const Venue venue{.free_bytes = rehearse(piece, {.free_bytes = 1 << 20}).world_bytes};
  for (scenes::Body& body : piece.scene.bodies) body.shapes[0].radius = 2.5;
  piece.steps = 600;
  int steps = 0;
  const auto count = [&](uint64_t /*done*/, uint64_t /*total*/) { return ++steps > 0; };
  EXPECT_THAT([&] { rehearse(piece, venue, count); }, ThrowsMessage<scenes::InputError>(HasSubstr("contacts need")));
  EXPECT_LE(steps, 1);
}

TEST(Rehearsal, RefusesWhatFixedPointCannotHold) {
  Piece piece = row_of_balls(2);
  piece.scene.bodies[1].position.x = 70'000;
  EXPECT_THAT(([&] { rehearse(piece, {.free_bytes = 1'000'000}); }),
              ThrowsMessage<scenes::InputError>(AllOf(HasSubstr(piece.scene.bodies[1].name), HasSubstr("70000"))));
}

}  // namespace
}  // namespace topple::console
