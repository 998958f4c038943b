// Replays each fuzzer's seeds, and every input with which it has found a fault.
#include "scenes/fuzz/targets.hpp"
#include "scenes/tests/format/support.hpp"

namespace topple::fuzz {
namespace {

TEST(FuzzTargets, TakeTheirSeedsAndFindings) {
  for (const Target& target : targets) {
    std::vector<std::string> inputs = target.seeds();
    EXPECT_FALSE(inputs.empty()) << target.name;
    for (const std::string& finding : files_in(std::string("findings/") + target.name)) inputs.push_back(finding);
    for (const std::string& input : inputs) EXPECT_NO_THROW(target.feed(input)) << target.name;
  }
}

}  // namespace
}  // namespace topple::fuzz
