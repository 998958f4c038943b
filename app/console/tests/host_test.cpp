// The host's side, with shell scripts in place of emulators.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "app/console/host/boot_block.hpp"
#include "app/console/host/elf.hpp"
#include "app/console/host/game_image.hpp"
#include "app/console/host/image.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
#include "app/console/kit/ports/desktop/recorder.hpp"
#include "app/console/kit/src/replay.hpp"
#include "scenes/gallery/gallery.hpp"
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
      "@pool 1 2 new pairs\n@part 2 1 0 9 my ray\n@say Hello, you\n@pixels 27c00 1001f\n@hash 1 fedcba98\n@end\n";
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
  EXPECT_EQ(report.parts.at(0).name, "my ray");
  EXPECT_EQ(report.parts.at(0).count.mean, 0x1p31);
  EXPECT_THAT(transcript.messages(), testing::ElementsAre("Hello, you"));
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

TEST(Image, ADreamcastsElfHasTheProgramAsASegmentAndAsANamedSection) {
  const std::string program(64, 'p');
  const std::string elf = as_elf(program);
  const auto word = [&](size_t place) {
    return guest::word_at(reinterpret_cast<const uint8_t*>(&elf.at(place + 3) - 3), 0);
  };
  const uint32_t segment = word(28), sections = word(32), count = word(48) & 0xffff, names = word(48) >> 16;
  EXPECT_EQ(elf.substr(word(segment + 4), word(segment + 16)), program);
  ASSERT_LT(names, count);
  EXPECT_EQ(sections + 40 * count, elf.size());
  const uint32_t text = sections + 40;
  EXPECT_STREQ(&elf.at(word(sections + 40 * names + 16) + word(text)), ".text");
  EXPECT_EQ(word(text + 12), 0x8c010000);
  EXPECT_EQ(elf.substr(word(text + 16), word(text + 20)), program);
}

TEST(Image, ABootBlockReplacesTheStubAndKeepsTheHeader) {
  const ScratchFolder folder;
  const ImageOptions options{.ipl3 = folder.path() / "ipl3.z64"};
  const std::string rom(0x2000, 'r'), block = 'a' + std::string(0xfbf, 'b'),
                                      header = "\x80\x37\x12\x40" + std::string(60, 'h');
  for (const std::string& file : {block, header + block}) {
    scenes::save_file(options.ipl3, file);
    EXPECT_EQ(finished(Machine::n64, rom, options), rom.substr(0, 0x40) + block + rom.substr(0x1000));
  }
  EXPECT_THROW(finished(Machine::psx, rom, options), scenes::InputError);
  scenes::save_file(options.ipl3, header + block + "a second stage");
  EXPECT_THAT([&] { finished(Machine::n64, rom, options); },
              ThrowsMessage<scenes::InputError>(HasSubstr("ipl3_compat")));
}

TEST(Image, ABlankBootBlockOrTheStubIsRefusedAndAnUnknownOneDoubted) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "ipl3.bin";
  const auto doubt = [&](std::string block) {
    block.resize(0xfc0, block.back());
    scenes::save_file(path, block);
    return doubt_about_boot_block(path);
  };
  for (const char fill : {'\0', '\xff'})
    EXPECT_THAT([&] { doubt({fill}); }, ThrowsMessage<scenes::InputError>(HasSubstr("blank")));
  EXPECT_THAT(([&] {
                doubt({"\x40\x80\xe0\0\x40\x80\xe8\0\x3c\x08\x80\0", 12});
              }),
              ThrowsMessage<scenes::InputError>(HasSubstr("stub")));
  EXPECT_THAT(doubt("some code"), HasSubstr("checksum"));
  EXPECT_EQ(doubt("some code Libdragon IPL3 "), "");
}

TEST(Image, WhatIsNoGameIsRefused) {
  const ScratchFolder folder;
  for (const std::string& bytes : {std::string(), std::string("PS-X EXE"), std::string(0x2000, 'x')}) {
    scenes::save_file(folder.path() / "game", bytes);
    for (const MachineInfo& each : machines()) {
      EXPECT_THROW(game_image(each.machine, folder.path() / "game"), scenes::InputError);
    }
  }
}

/// The least that passes for the kit's work.
std::string image_from_kit(Machine machine) {
  std::string image(0x2000, 0);
  if (machine == Machine::psx) image.replace(0, 8, "PS-X EXE").replace(0x800, 4, "\2\0\0\x10", 4);
  if (machine == Machine::n64) image.replace(0, 4, "\x80\x37\x12\x40").replace(0x20, 6, "TOPPLE");
  if (machine == Machine::dreamcast) image.replace(1, 7, "\xd0\x2b\x40\x09\0TP", 7);
  return with_job(machine, image, "");
}

TEST(Image, AGameOfAnotherLengthThanItsHeaderSaysIsRefused) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "game";
  for (const MachineInfo& each : machines()) {
    for (const size_t length : {0x1800, 0x1fff, 0x2001, 0x3000}) {
      std::string image = image_from_kit(each.machine);
      image.resize(length);
      scenes::save_file(path, image);
      EXPECT_THAT(
          [&] { game_image(each.machine, path); },
          ThrowsMessage<scenes::InputError>(HasSubstr(std::to_string(length) + " bytes where its header says 8192")));
    }
  }
}

TEST(Image, ASavedGameServesAsTheGameAndASavedDemoDoesNot) {
  const ScratchFolder folder;
  const std::filesystem::path built = folder.path() / "built", saved = folder.path() / "saved";
  for (const MachineInfo& each : machines()) {
    const Machine machine = each.machine;
    const std::string job = make_job(0, "30 right", guest::job_measure);
    const std::string replaying = with_job(machine, image_from_kit(machine), job);
    scenes::save_file(built, image_from_kit(machine));
    save_game(machine, built, saved);
    EXPECT_TRUE(with_job(machine, game_image(machine, saved), job) == replaying) << each.id;
    scenes::save_file(saved, with_job(machine, image_from_kit(machine), make_job(1, "a scene", guest::job_title)));
    EXPECT_THAT([&] { game_image(machine, saved); }, ThrowsMessage<scenes::InputError>(HasSubstr("demo")));
  }
}

TEST(Recorder, KeepsEveryEarlierTake) {
  const ScratchFolder folder;
  const std::filesystem::path path = folder.path() / "run.txt";
  const auto record = [&](std::initializer_list<uint32_t> steps) {
    port::Recorder recorder;
    EXPECT_EQ(recorder.start(path), "");
    for (const uint32_t buttons : steps) recorder.add_step(buttons);
    EXPECT_EQ(recorder.save(), "");
    return scenes::read_file(path, 99);
  };
  EXPECT_EQ(record({0, 8, 8, 24}), "1\n2 right\n1 right a\n");
  EXPECT_EQ(record({0, 0}), "1\n2 right\n1 right a\n");
  EXPECT_EQ(record({1}), "1 up\n");
  EXPECT_EQ(record({2}), "1 down\n");
  EXPECT_EQ(scenes::read_file(folder.path() / "run.txt.old1", 99), "1\n2 right\n1 right a\n");
  EXPECT_EQ(scenes::read_file(folder.path() / "run.txt.old2", 99), "1 up\n");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
  EXPECT_THAT(port::Recorder().start(folder.path() / "nowhere" / "run.txt"), HasSubstr("cannot write"));
  EXPECT_THAT(port::Recorder().start(folder.path()), HasSubstr("cannot write"));
}

TEST(Replay, ReadsWhatPeopleTypeAndNamesTheLineOfAFault) {
  const std::string text = "\xef\xbb\xbf# title\r\n\r\n 30\r\n0 b\n5\tRight  A# jump\n2 rigth\n";
  guest::Replay replay({text.data(), text.size()});
  ASSERT_TRUE(replay.next_line());
  EXPECT_EQ(std::pair(replay.steps, replay.buttons), std::pair(30U, 0U));
  ASSERT_TRUE(replay.next_line());
  EXPECT_EQ(std::pair(replay.steps, replay.buttons), std::pair(5U, 8U + 16U));
  EXPECT_FALSE(replay.next_line());
  EXPECT_EQ(replay.line, 6U);
  EXPECT_THAT(replay.fault, HasSubstr("the buttons are"));
  for (const std::string_view line : {"right", "-3", "99999999999"}) {
    guest::Replay bad({line.data(), line.size()});
    EXPECT_FALSE(bad.next_line());
    EXPECT_THAT(bad.fault, HasSubstr("number of steps"));
  }
}

TEST(Advice, IsGivenOnHeavyScenesOnly) {
  const auto advice = [](Machine machine, const std::string& name) {
    const Piece piece{.scene = scenes::build_scene(name), .steps = 30};
    return advice_on(machine, piece.scene, rehearse(piece, {.free_bytes = 1 << 20}).workload);
  };
  EXPECT_THAT(advice(Machine::psx, "car"), AllOf(HasSubstr("slow motion"), HasSubstr("--set preset=console")));
  EXPECT_THAT(advice(Machine::psx, "pyramid"), HasSubstr("210 bodies awake"));
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group == "console") {
      EXPECT_EQ(advice(Machine::psx, entry.name), "") << entry.name;
    }
  }
}

TEST(Advice, CountsTheSubstepsThatPreciseAddsAndTheStepsInASecond) {
  const auto advice = [](uint32_t most_substeps, double hertz) {
    const scenes::Scene scene{.world = {.hertz = hertz, .substeps = 1}};
    Workload workload;
    workload.add_step(
        {.bodies = 30, .awake_bodies = 30, .contacts = 40, .direct_bodies = 30, .most_substeps = most_substeps}, scene);
    return advice_on(Machine::psx, scene, workload);
  };
  EXPECT_EQ(advice(1, 60), "");
  EXPECT_THAT(advice(48, 60), HasSubstr("--set precise=off"));
  EXPECT_THAT(advice(1, 240), HasSubstr("--set hertz=60"));
  EXPECT_EQ(advice(48, 5), "");
}

TEST(Advice, AllowsForDrawing) {
  const auto advice = [](uint32_t shapes) {
    const scenes::Scene scene{.world = {.substeps = 1}};
    Workload workload;
    workload.add_step({.bodies = 30, .awake_bodies = 30, .shapes = shapes, .contacts = 40}, scene);
    return advice_on(Machine::psx, scene, workload);
  };
  EXPECT_EQ(advice(30), "");
  EXPECT_THAT(advice(600), HasSubstr("slow motion"));
  EXPECT_THAT(advice(2000), AllOf(HasSubstr("drawing its 2000"), testing::Not(HasSubstr("bodies awake"))));
}

TEST(Rehearsal, PutsADescriptionIntoTheFontsLetters) {
  Piece piece = row_of_balls(1);
  piece.scene.description = "H\u00f6hle\nof \u00c9t\u00e9 \u6d1e!\xc3";
  EXPECT_EQ(rehearse(piece, {.free_bytes = 1 << 20}).description, "Hohle of Ete ?!?");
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
