// The testbed as a place to watch and play.
#include <gmock/gmock.h>
#include <stb_image.h>

#include <set>

#include "driver.hpp"

namespace testbed_test {
namespace {

using testing::HasSubstr;

struct Picture {
  int width = 0, height = 0;
  std::vector<uint8_t> rgb;

  explicit Picture(const Path& path) {
    uint8_t* pixels = stbi_load(path.c_str(), &width, &height, nullptr, 3);
    if (pixels == nullptr) throw std::runtime_error(path.string() + " is no picture");
    rgb.assign(pixels, pixels + size_t{3} * width * height);
    stbi_image_free(pixels);
  }
  int red(int x, int y) const { return rgb[(static_cast<size_t>(y) * width + x) * 3]; }
};

TEST_F(Window, ANewcomerKnocksThePyramidOverAndTunesIt) {
  launch({});
  EXPECT_EQ(status()["scene"], "wrecking_yard");
  click("scene pyramid");
  until_steps_pass(5);
  click("Play or pause");
  until_equal("paused", true);
  const int paused_at = status()["step"];
  key("period");
  EXPECT_EQ(status()["step"], paused_at + 1);

  for (const char* overlay : {"1", "2", "3", "4"}) key(overlay);
  click(control("Tree depth", 0.3));
  click(control("Velocity iterations", 0.99));
  click(control("Linear damping", 0.5));
  EXPECT_EQ(status()["world"]["velocity_iterations"], "16");
  EXPECT_NEAR(std::stod(status()["world"]["linear_damping"].get<std::string>()), 2.5, 0.2);
  click("Reset Linear damping");
  EXPECT_EQ(status()["world"]["linear_damping"], "0");
  EXPECT_LE(status()["draw_calls"], 3);

  key("space");
  move(world(0.3, 0.5));
  xdotool({"mousedown", "1"});
  move(world(9, 6));
  until_steps_pass(45);
  xdotool({"mouseup", "1"});
  key("p");
  const Json pulled = status();
  const Outcome untouched = run("topple", {"run", "pyramid", "--json", "--steps", pulled["step"].dump()});
  EXPECT_NE(Json::parse(untouched.output)["hash"], pulled["hash"]);

  key("s");
  click(world(0, 3));
  key("a");
  click(world(-4, 8));
  EXPECT_EQ(status()["bodies"], pulled["bodies"].get<int>() + 2);
  key("r");
  EXPECT_EQ(status()["step"], 0);
  EXPECT_EQ(status()["bodies"], pulled["bodies"]);
  EXPECT_EQ(status()["world"]["velocity_iterations"], "16");
  quit();
}

TEST_F(Window, FindsScenesMovesTheViewAndRemembersTheLayout) {
  launch({"--paused"});
  key("ctrl+f");
  enter("card ho");
  until_equal("scene", "card_house");
  key("p");

  const Spot held = world(1, 1);
  const double zoom = status()["zoom"];
  move(held);
  xdotool({"click", "4"});
  EXPECT_GT(status()["zoom"], zoom);
  EXPECT_NEAR(world(1, 1).x, held.x, 1);
  EXPECT_NEAR(world(1, 1).y, held.y, 1);
  drag(held, {held.x - 60, held.y + 20}, "3");
  EXPECT_NEAR(world(1, 1).x, held.x - 60, 2);

  key("F1");
  click("Close");
  click("View tab");
  click("AABB tree");
  drag(control("Library edge"), {300, 300});
  quit();

  launch({"--paused"});
  EXPECT_NEAR(control("Stage", 0).x, 300, 3);
  EXPECT_TRUE(status()["controls"].contains("Tree depth"));
  EXPECT_TRUE(status()["controls"].contains("Only that level"));
}

TEST_F(Window, AFindingHoldsStillUnderThePointerAndGivesASceneItsUnit) {
  write("pixels.json", R"({"topple": 1, "world": {"gravity": [0, 0]}, "bodies": [
    {"name": "puck", "velocity": [900, 0], "shapes": [{"type": "circle", "radius": 16}]}],
    "script": [{"step": 2, "action": "set_velocity", "body": "puck", "value": [0, 0]}]})");
  launch({"pixels.json", "--paused", "--steps", "1"});
  const Spot line = control("Finding 1");
  click(line);
  control("Remedy");
  key("p");
  until_equal("findings", Json::array());
  EXPECT_NEAR(control("Finding 1").y, line.y, 10);
  click("Remedy");
  until("the unit is set", [](const Json& now) { return now["world"]["units_per_metre"] == "32"; });
  EXPECT_EQ(status()["edited"], true);
}

TEST_F(Window, ASmallWindowKeepsAStage) {
  launch({"--paused", "--size", "800x500"});
  const auto shown = [&](const char* name) { return status()["controls"].contains(name); };
  EXPECT_GT(control("Stage", 1).x - control("Stage", 0).x, 440);
  EXPECT_TRUE(shown("World tab") && shown("Fit to view") && !shown("Search"));
}

TEST_F(Window, TakesItsScaleFromTheDesktop) {
  write("resources", "Xft.dpi: 144\n");
  launch({"--paused", "--size", "800x480"});
  EXPECT_EQ(status()["scale"], 1.5);
}

TEST_F(Window, EscapeClosesAMenuAndAnErrorCanBeDismissed) {
  launch({"--paused"});
  click("File menu");
  control("New scene");
  key("Escape");
  EXPECT_FALSE(status()["controls"].contains("New scene"));
  key("ctrl+v");
  EXPECT_THAT(status()["notice"].get<std::string>(), HasSubstr("clipboard"));
  click("Dismiss");
  until_equal("notice", "");
}

TEST_F(Window, ABadFileLeavesTheSceneRunning) {
  write("bad.json", R"({"topple": 1, "bodies": [{"shapes": [{"type": "circle", "radius": "big"}]}]})");
  launch({"dominoes"});
  key("ctrl+o");
  enter("bad.json");
  control("File problem");
  key("Escape");
  until_steps_pass(5);
  EXPECT_EQ(status()["scene"], "dominoes");
  EXPECT_THAT(read("testbed.log"), testing::AllOf(HasSubstr("bad.json"), HasSubstr("radius")));
}

TEST_F(Window, ScreenshotsShowTheStepAndEachOverlay) {
  write("ball.json", R"({"topple": 1, "view": {"lower": [-5, -10], "upper": [5, 2]},
                         "bodies": [{"shapes": [{"type": "circle", "radius": 1}]}]})");
  const auto shoot = [&](Words arguments) {
    arguments.insert(arguments.end(), {"--no-ui", "--size", "320x240", "--screenshot", "shot.png"});
    const Outcome outcome = run("topple-testbed", arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.output;
    return Picture(folder / "shot.png");
  };
  // After 54 steps the ball has fallen 4 m, to the middle of the view.
  EXPECT_LT(shoot({"ball.json"}).red(155, 115), 45);
  const Picture fallen = shoot({"ball.json", "--steps", "54"});
  EXPECT_EQ(fallen.width, 320);
  EXPECT_GT(fallen.red(155, 115), 100);

  std::set<std::vector<uint8_t>> pictures{shoot({"bridge", "--steps", "90"}).rgb};
  for (const char* overlay :
       {"aabb-tree", "contacts", "islands", "sleep", "joints", "centers", "velocities", "rays", "debug-draw"}) {
    EXPECT_TRUE(pictures.insert(shoot({"bridge", "--steps", "90", "--overlay", overlay}).rgb).second) << overlay;
  }
  EXPECT_FALSE(std::filesystem::exists(folder / "settings"));
}

TEST_F(Window, SaysWhyItCannotStart) {
  const auto refusal = [&](const Words& arguments, const Words& environment = {}) {
    const Outcome outcome = run("topple-testbed", arguments, environment);
    EXPECT_EQ(outcome.status, 2) << outcome.output;
    return outcome.output;
  };
  EXPECT_THAT(refusal({}, {"DISPLAY", "XDG_RUNTIME_DIR=" + folder.string()}), HasSubstr("no display"));
  EXPECT_THAT(refusal({}, {"MESA_GL_VERSION_OVERRIDE=2.1"}), HasSubstr("OpenGL 3.3"));
  EXPECT_THAT(refusal({"missing.json"}), HasSubstr("missing.json"));
  EXPECT_THAT(refusal({"--overlay", "contacts,trees"}), HasSubstr("aabb-tree"));
  EXPECT_THAT(refusal({"--steps", "-1"}), HasSubstr("--steps"));
  EXPECT_THAT(refusal({"--no-ui", "--screenshot", "nowhere/shot.png"}), HasSubstr("shot.png"));
}

}  // namespace
}  // namespace testbed_test
