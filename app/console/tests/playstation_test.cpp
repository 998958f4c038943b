// What the engine may cost on a PlayStation: symbols, code, memory and cycles. The emulator's counts are exact,
// so none of this depends on how busy this machine is.
#include <gmock/gmock.h>

#include <set>

#include "app/console/host/emulators.hpp"
#include "app/console/host/transcript.hpp"
#include "scenes/model/files.hpp"

namespace topple::console {
namespace {

constexpr size_t kilobyte = 1024;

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
  for (const char* feature :
       {"pulley", "gear", "prismatic", "direct_solver", "cast_ray", "snapshot", "explode", "fluid"}) {
    EXPECT_THAT(all, testing::Contains(testing::HasSubstr(feature)));
    EXPECT_THAT(linked, testing::Not(testing::Contains(testing::HasSubstr(feature))));
  }
}

TEST(PlayStation, ContactsAndRevoluteJointsFitTheCodeBudget) {
  size_t bytes = 0;
  for (const std::string& line :
       output_lines("mipsel-linux-gnu-nm", {"--demangle", "--print-size", "--defined-only", "psx/smallest-game.elf"})) {
    if (line.find("topple::fixed_point::") != std::string::npos) bytes += std::stoul(line.substr(9, 8), nullptr, 16);
  }
  EXPECT_GT(bytes, 16 * kilobyte);
  EXPECT_LE(bytes, 64 * kilobyte);
}

TEST(PlayStation, SmallestGameRunsInASmallBlock) {
  const ScratchFolder folder;
  const std::string image = scenes::read_file(TOPPLE_CROSS_DIR "/psx/smallest-game.exe", 1 << 20);
  const Transcript transcript =
      listen_to(prepare_launch(Machine::psx, image, folder.path(), false), std::chrono::minutes(1));
  EXPECT_LE(transcript.reports().at(0).world_bytes, 24 * kilobyte);
}

}  // namespace
}  // namespace topple::console
