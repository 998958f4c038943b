// What the engine may cost on a PlayStation: symbols, code, memory and cycles. The emulator's counts are exact,
// so none of this depends on how busy this machine is.
#include <gmock/gmock.h>

#include <cstdlib>
#include <iomanip>
#include <map>
#include <random>
#include <set>

#include "app/console/host/emulators.hpp"
#include "app/console/host/footprint.hpp"
#include "app/console/host/rehearsal.hpp"
#include "app/console/host/transcript.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

constexpr size_t kilobyte = 1024;

std::string figure(double value, int places, const char* unit) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(places) << value << " " << unit;
  return text.str();
}
std::string as_time(double cycles) { return figure(cycles / info(Machine::psx).ticks_per_ms, 2, "ms"); }
std::string as_time(const StepCount& count) { return as_time(count.mean) + " | " + as_time(count.max); }
std::string as_size(size_t bytes) { return figure(static_cast<double>(bytes) / kilobyte, 1, "KB"); }

/// Prints the row of the manual's tables that starts with `label`. The target console-renew has it written there too.
void publish(const std::string& label, const std::string& cells) {
  const char* const path = TOPPLE_SOURCE_DIR "/docs/playstation.md";
  std::string page = scenes::read_file(path, 1 << 20);
  const size_t row = page.find("\n| " + label);
  ASSERT_NE(row, std::string::npos) << "The manual has no row for: " << label;
  const size_t start = page.find(" | ", row) + 3;
  page.replace(start, page.find('\n', start) - start, cells + " |");
  std::cout << label << ": " << cells << "\n";
  if (std::getenv("TOPPLE_RENEW_FIGURES") != nullptr) scenes::save_file(path, page);
}

std::vector<std::string> output_lines(const std::string& tool, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), find_program(tool).string());
  Process process({.arguments = arguments, .folder = TOPPLE_CROSS_DIR});
  std::string output;
  while (const auto more = process.read(std::chrono::milliseconds(10))) output += *more;
  std::erase(output, '\r');
  std::istringstream text(output);
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

std::set<std::string> symbols(const std::string& file, const std::string& which) {
  const auto lines = output_lines("mipsel-linux-gnu-nm", {"--just-symbols", "--demangle", "--quiet", which, file});
  return {lines.begin(), lines.end()};
}

TEST(PlayStation, EngineNeedsOnlyMemoryFunctions) {
  const std::set<std::string> defined = symbols("psx/engine/libtopple.a", "--defined-only");
  ASSERT_THAT(defined, testing::Contains(testing::HasSubstr("World::step")));
  for (const std::string& needed : symbols("psx/engine/libtopple.a", "--undefined-only")) {
    if (!defined.contains(needed)) {
      EXPECT_THAT(needed, testing::AnyOf("memcpy", "memmove", "memset", "memcmp"));
    }
  }
}

TEST(PlayStation, UnusedFeaturesAreNotLinked) {
  const std::set<std::string> all = symbols("psx/engine/libtopple.a", "--defined-only");
  const std::set<std::string> linked = symbols("psx/smallest-game.elf", "--defined-only");
  for (const char* feature : {"pulley", "gear", "prismatic", "cast_ray", "snapshot", "explode", "fluid"}) {
    EXPECT_THAT(all, testing::Contains(testing::HasSubstr(feature)));
    EXPECT_THAT(linked, testing::Not(testing::Contains(testing::HasSubstr(feature))));
  }
}

/// With its constants. Aliases of one function count once.
size_t engine_bytes(const std::string& program) {
  std::map<size_t, size_t> sizes;
  for (const std::string& line :
       output_lines("mipsel-linux-gnu-nm", {"--demangle", "--print-size", "--size-sort", "--radix=d", program})) {
    std::istringstream fields(line);
    size_t address = 0;
    if (line.find("topple::fixed_point::") != std::string::npos && fields >> address) fields >> sizes[address];
  }
  size_t bytes = 0;
  for (const auto& [address, size] : sizes) bytes += size;
  return bytes;
}

TEST(PlayStation, ContactsAndRevoluteJointsFitIn72Kilobytes) {
  const size_t bytes = engine_bytes("psx-small/smallest-game.elf");
  EXPECT_GT(bytes, 16 * kilobyte);
  EXPECT_LE(bytes, 72 * kilobyte);
  publish("Code for contacts and revolute joints", as_size(bytes));
}

TEST(PlayStation, TheStepWithEverySwitchTakesATenthOfTheMemoryAtMost) {
  const size_t bytes = engine_bytes("psx/smallest-game.elf");
  EXPECT_LE(bytes, 2048 * kilobyte / 10);
  publish("The same game with every switch on", as_size(bytes));
}

Report run_smallest_game(const std::string& build) {
  const ScratchFolder folder;
  const std::string image = scenes::read_file(TOPPLE_CROSS_DIR "/" + build + "/smallest-game.image", 1 << 20);
  return listen_to(prepare_launch(Machine::psx, image, folder.path(), false), std::chrono::minutes(1)).reports().at(0);
}

TEST(PlayStation, SmallEngineGivesTheWholeOnesBitsInASmallBlock) {
  const Report small = run_smallest_game("psx-small");
  const Report whole = run_smallest_game("psx");
  EXPECT_EQ(small.steps, 300U);
  EXPECT_NE(small.hash, 0U);
  EXPECT_EQ(small.hash, whole.hash);
  EXPECT_LE(std::max(small.world_bytes, whole.world_bytes), 24 * kilobyte);
  // The C API keeps a handle of up to 96 bytes in the block too.
  EXPECT_GE(console_bytes({.bodies = 32}), whole.world_bytes + 96);
  EXPECT_LE(console_bytes({.bodies = 32}), whole.world_bytes + kilobyte);
  EXPECT_LE(small.step.value_or(StepCount{1e9}).mean, 4 * info(Machine::psx).ticks_per_ms);
  publish("An empty world for 32 bodies", as_size(whole.world_bytes));
  publish("`smallest_game.cpp` at `-Os`", as_time(small.step.value_or(StepCount{})));
  publish("`smallest_game.cpp` at `-O2`", as_time(whole.step.value_or(StepCount{})));
}

/// A part of a report, its row in the manual, and the most that its mean may take.
struct PartBudget {
  const char* name;
  const char* label;
  double milliseconds;
};

void expect_parts_within(const Report& report, std::initializer_list<PartBudget> budgets) {
  for (const PartBudget& budget : budgets) {
    const auto part = std::ranges::find(report.parts, budget.name, &MeasuredPart::name);
    ASSERT_NE(part, report.parts.end()) << budget.name << " was not measured";
    EXPECT_LE(part->count.mean / info(Machine::psx).ticks_per_ms, budget.milliseconds) << budget.name;
    publish(budget.label, as_time(part->count));
  }
}

constexpr double moving_budget = 0.6, standing_budget = 0.25, ray_budget = 0.2;

TEST(PlayStationBudget, CharactersAndRays) {
  const ScratchFolder folder;
  const std::string image = scenes::read_file(TOPPLE_CROSS_DIR "/psx/query-costs.image", 1 << 20);
  const Report report =
      listen_to(prepare_launch(Machine::psx, image, folder.path(), false), std::chrono::minutes(1)).reports().at(0);
  expect_parts_within(report, {{"standing still", "A character standing still", standing_budget},
                               {"running", "Running, over the hill too", moving_budget},
                               {"running and jumping", "Running and jumping", moving_budget},
                               {"running with a body", "Running with a kinematic body", moving_budget},
                               {"ray", "A ray of 8 m", ray_budget}});
}

TEST(PlayStationBudget, TheTemplateFromItsStartToTheFlag) {
  std::vector<std::string> messages;
  const Report report = measure_game(Machine::psx, TOPPLE_CROSS_DIR "/psx-template/game.exe",
                                     TOPPLE_SOURCE_DIR "/app/console/kit/template/walkthrough.txt",
                                     {.tell = [&](const std::string& message) { messages.push_back(message); }});
  ASSERT_THAT(messages, testing::Contains("Reached the flag")) << "Build the target console-renew.";
  EXPECT_THAT(messages, testing::Each(testing::StartsWith("Reached")));
  const StepCount frame = report.step.value_or(StepCount{.max = UINT32_MAX});
  constexpr double frame_budget = 1000.0 / 60;
  EXPECT_LE(frame.max / info(Machine::psx).ticks_per_ms, frame_budget);
  publish("The whole frame", as_time(frame));
  expect_parts_within(report, {{"game_draw", "Drawing", frame_budget / 2},
                               {"all physics", "All physics", 4},
                               {"world's step", "The world's step", 4},
                               {"character, moving", "The character, moving", moving_budget},
                               {"character, still", "The character, standing still", standing_budget},
                               {"ray", "The ray for its shadow", ray_budget}});
}

TEST(PlayStation, TheTemplatesCodeTakesAnEighthOfTheMemoryAtMost) {
  const std::string program = "psx-template/game.elf";
  std::map<std::string, size_t> functions;
  for (const std::string& line :
       output_lines("mipsel-linux-gnu-readelf", {"--syms", "--wide", "--sym-base=10", program})) {
    std::istringstream fields(line);
    std::string number, address, type;
    if (size_t size = 0; fields >> number >> address >> size >> type && type == "FUNC") functions[address] = size;
  }
  size_t bytes = 0;
  for (const auto& [address, size] : functions) bytes += size;
  const size_t engine = engine_bytes(program);
  publish("The template's engine", as_size(engine));
  publish("All of the template's code", as_size(bytes));
  publish("The template's image", as_size(std::filesystem::file_size(TOPPLE_CROSS_DIR "/psx-template/game.exe")));
  EXPECT_GT(bytes, engine);
  EXPECT_LE(bytes, 256 * kilobyte);
}

TEST(PlayStation, AdviceIsNearWhatIsMeasured) {
  const std::pair<const char*, scenes::Preset> cases[] = {
      {"car", scenes::Preset::standard},           {"car", scenes::Preset::console},
      {"arch", scenes::Preset::standard},          {"arch", scenes::Preset::console},
      {"loaded_bridge", scenes::Preset::standard}, {"loaded_bridge", scenes::Preset::console}};
  for (const auto& [name, preset] : cases) {
    Piece piece{.scene = scenes::build_scene(name), .steps = 30};
    piece.scene.world.preset = preset;
    const Workload workload = rehearse(piece, {.free_bytes = 1 << 20}).workload;
    const double foreseen = estimated_milliseconds(Machine::psx, piece.scene.world, workload.busiest());
    const double measured =
        measure(Machine::psx, piece).step.value_or(StepCount{}).mean / info(Machine::psx).ticks_per_ms;
    std::cout << name << ": foreseen " << foreseen << " ms, measured " << measured << " ms\n";
    EXPECT_LT(std::max(foreseen / measured, measured / foreseen), 2) << name;
  }
}

/// Walls round a space that stands on the origin.
scenes::Scene walled_scene(double width, double height) {
  scenes::Scene scene{.world = {.preset = scenes::Preset::console, .sleep = false}};
  const auto wall = [&](scenes::Vec at, scenes::Vec size) {
    scene.bodies.push_back(
        {.type = BodyType::static_body, .position = at, .shapes = {{.type = scenes::ShapeKind::box, .size = size}}});
  };
  for (const double y : {-0.5, height + 0.5}) wall({0, y}, {width + 2, 1});
  for (const double side : {-0.5, 0.5}) wall({side * (width + 1), height / 2}, {1, height});
  return scene;
}

scenes::Shape unit_shape(bool round) {
  return round ? scenes::Shape{.radius = 0.5} : scenes::Shape{.type = scenes::ShapeKind::box, .size = {1, 1}};
}

/// From -1 to 1. The standard fixes this generator's numbers, but not those of a distribution.
double spread(std::mt19937& random) { return static_cast<double>(random()) / 0x1p31 - 1; }

/// A quarter of a frame for the mean step, and half for the worst.
Report expect_within_budget(const std::string& label, scenes::Scene scene) {
  scenes::name_unnamed(scene);
  Report report = measure(Machine::psx, {.scene = scene, .steps = 300});
  const StepCount step = report.step.value_or(StepCount{});
  const double ms = info(Machine::psx).ticks_per_ms;
  publish(label, as_time(step));
  EXPECT_EQ(report.hash, report.desktop_hash);
  EXPECT_GT(step.mean, 0.5 * ms);
  EXPECT_LE(step.mean, 4 * ms);
  EXPECT_LE(step.max, 8 * ms);
  return report;
}

TEST(PlayStationBudget, SixtyFourBouncingBodies) {
  scenes::Scene scene = walled_scene(32, 24);
  scene.world.gravity = {0, 0};
  std::mt19937 random(1);
  for (int column = 0; column < 8; ++column) {
    for (int row = 0; row < 8; ++row) {
      scenes::Shape shape = unit_shape(row % 2 == 0);
      shape.restitution = 1;
      shape.friction = 0;
      scene.bodies.push_back({.position = {4.0 * column - 14, 3 * row + 1.5},
                              .velocity = {6 * spread(random), 6 * spread(random)},
                              .fixed_rotation = true,
                              .shapes = {shape}});
    }
  }
  expect_within_budget("64 circles", scene);
}

TEST(PlayStationBudget, PileOfThirtyTwoBalls) {
  scenes::Scene scene = walled_scene(9.3, 12);
  std::mt19937 random(1);
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 8; ++column) {
      scene.bodies.push_back(
          {.position = {1.1 * (column - 3.5) + 0.04 * spread(random), 0.6 + 1.2 * row}, .shapes = {unit_shape(true)}});
    }
  }
  expect_within_budget("A pile of 32 balls", scene);
}

TEST(PlayStationBudget, AwakePyramidOfFifteenBoxes) {
  scenes::Scene scene = walled_scene(16, 12);
  for (int row = 0; row < 5; ++row) {
    for (int column = 0; column < 5 - row; ++column) {
      scene.bodies.push_back({.position = {column - (4 - row) / 2.0, row + 0.53}, .shapes = {unit_shape(false)}});
    }
  }
  expect_within_budget("A pyramid of 15 boxes", scene);
}

TEST(PlayStationBudget, LevelOfSleepersBallsAndAChain) {
  scenes::Scene scene = walled_scene(80, 16);
  scene.world.sleep = true;
  for (int column = 0; column < 56; ++column) {
    for (const double y : {0.5, 1.5})
      scene.bodies.push_back({.position = {1.2 * column - 38, y}, .awake = false, .shapes = {unit_shape(false)}});
  }
  for (int i = 0; i < 12; ++i) {
    scene.bodies.push_back(
        {.position = {39 - 1.2 * (i % 6), (i < 6 ? 5 : 7) + 0.3 * i}, .shapes = {{.radius = 0.4, .restitution = 0.9}}});
  }
  scene.bodies.push_back({.name = "link0", .type = BodyType::static_body, .position = {0, 14}});
  for (int i = 0; i < 4; ++i) {
    const std::string name = "link" + std::to_string(i + 1);
    const scenes::Vec hinge{static_cast<double>(i), 14};
    scene.joints.push_back({.bodies = {scene.bodies.back().name, name}, .anchors = {hinge, hinge}});
    scene.bodies.push_back(
        {.name = name, .position = {i + 0.5, 14}, .shapes = {{.type = scenes::ShapeKind::box, .size = {1, 0.25}}}});
  }
  const size_t bytes = expect_within_budget("A level of 128 bodies", scene).world_bytes;
  EXPECT_LE(bytes, 96 * kilobyte);
  publish("The 128-body level's world", as_size(bytes));
}

}  // namespace
}  // namespace topple::console
