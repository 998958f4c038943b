// A scene and its recordings, as release 0.1.0 wrote them, still open. Never write these files anew.
#include <fstream>
#include <iterator>

#include "scenes/format/scene_json.hpp"
#include "scenes/recording/check.hpp"
#include "scenes/tests/yard.hpp"

namespace topple::scenes::yard {
namespace {

std::string released_path(const std::string& name) { return TOPPLE_SOURCE_DIR "/scenes/tests/released/" + name; }

Scene released_scene() {
  std::ifstream file(released_path("scene.json"));
  return scene_from_json(std::string{std::istreambuf_iterator<char>(file), {}}, "scene.json");
}

TEST(ReleasedFiles, TheSceneOpensWhole) {
  const Scene scene = released_scene();
  EXPECT_EQ(scene.name, "porch");
  EXPECT_EQ(scene.world.substeps, 8);
  EXPECT_EQ(scene.world.position_iterations, 3);
  ASSERT_EQ(scene.bodies.size(), 5U);
  EXPECT_EQ(scene.bodies[2].name, "crate");
  EXPECT_EQ(scene.bodies[2].position.y, 1.5);
  EXPECT_EQ(scene.bodies[4].shapes.at(0).radius, 0.5);
  ASSERT_EQ(scene.joints.size(), 1U);
  EXPECT_EQ(scene.joints[0].bodies[1], "sign");
  EXPECT_EQ(scene.expectations.size(), 1U);
  EXPECT_TRUE(scene_from_json(to_json(scene), "again") == scene);
}

TEST(ReleasedFiles, TheRecordingsOpenWholeAndPass) {
  for (const Number number : {Number::floating, Number::fixed}) {
    Recording recording =
        load_recording(released_path(number == Number::fixed ? "recording_fixed.topple" : "recording_float.topple"));
    EXPECT_EQ(recording.number, number);
    EXPECT_EQ(recording.physics, 1);
    EXPECT_TRUE(recording.scene == released_scene());
    EXPECT_EQ(recording.hashes.size(), 61U);
    ASSERT_FALSE(recording.samples.empty());
    EXPECT_EQ(recording.samples.back().step, 60U);
    EXPECT_EQ(recording.samples.back().poses.size(), 4U);

    const CheckResult by_expectations = check(recording);
    EXPECT_EQ(by_expectations.mode, CheckOptions::Mode::expectations);
    EXPECT_TRUE(by_expectations.passed());
    recording.scene.expectations.clear();
    const CheckResult by_poses = check(recording);
    EXPECT_EQ(by_poses.mode, CheckOptions::Mode::tolerance);
    EXPECT_TRUE(by_poses.passed());
  }
}

}  // namespace
}  // namespace topple::scenes::yard
