// Runs every R.U.B.E. export, Tiled map or world and LDtk project below the folder that TOPPLE_REAL_FILES names.
#include <set>

#include "scenes/tests/format/soundness.hpp"

namespace topple::scenes {
namespace {

TEST(RealFiles, OpenAndRunSoundly) {
  const char* folder = std::getenv("TOPPLE_REAL_FILES");
  if (folder == nullptr) GTEST_SKIP() << "TOPPLE_REAL_FILES is not set";
  const std::set<std::string> extensions{".json", ".tmx", ".tmj", ".world", ".ldtk"};
  int tried = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    if (!extensions.contains(path.extension().string())) continue;
    SCOPED_TRACE(path.string());
    Notes notes;
    const Scene scene = open_scene(path.string(), {}, notes);
    EXPECT_FALSE(scene.bodies.empty());
    EXPECT_TRUE(scene_from_json(to_json(scene), "") == scene);
    for (const Number number : {Number::floating, Number::fixed}) {
      const auto simulation = Simulation::create(scene, {.number = number});
      run_steps(*simulation, 600);
      expect_sound(scene, *simulation, 100, 0.05);
    }
    ++tried;
  }
  EXPECT_GT(tried, 0);
}

}  // namespace
}  // namespace topple::scenes
