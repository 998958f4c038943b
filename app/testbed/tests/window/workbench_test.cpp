// The testbed as a workbench: drawing, rewinding, recording, comparing, tuning, and losing nothing.
#include <gmock/gmock.h>

#include <csignal>

#include "app/console/host/console.hpp"
#include "driver.hpp"

namespace testbed_test {
namespace {

using testing::HasSubstr;

std::string scene_with_balls(int count) {
  Json scene{{"topple", 1}, {"view", {{"lower", {-8, -4}}, {"upper", {8, 8}}}}, {"world", {{"gravity", {0, 0}}}}};
  for (int i = 0; i < count; ++i) {
    scene["bodies"].push_back({{"position", {3 * i, 0}}, {"shapes", {{{"type", "circle"}, {"radius", 1}}}}});
  }
  return scene.dump();
}

TEST_F(Window, ANewUserDrawsRewindsRecordsAndSaves) {
  launch({"--paused", "--number", "fixed"});
  click("File menu");
  click("New scene");
  until_equal("editing", true);
  for (int level = 0; level < 4; ++level) drag(world(0, level), world(1, level + 1));
  until_equal("bodies", 5);
  key("ctrl+z");
  until_equal("bodies", 4);
  key("ctrl+y");
  until_equal("bodies", 5);

  click("Shoot");
  until_steps_pass(10);
  key("p");
  const int shot_at = status()["step"];
  drag(world(-4, 2.5), world(0.5, 2.5));
  key("p");
  until_steps_pass(40);
  click(control("Substeps", 0.3));
  until_steps_pass(10);

  // Back to before the shot, and then on to where the stack is falling.
  click(control("Timeline", 0));
  until_equal("bodies", 5);
  const double steps_across = std::max(status()["end"].get<int>(), 300);
  const Spot start = control("Timeline", 0);
  click(Spot{start.x + 7 + (control("Timeline", 1).x - start.x - 14) * (shot_at + 25) / steps_across, start.y});
  key("comma");
  const int rewound_to = status()["step"];
  EXPECT_NEAR(rewound_to, shot_at + 24, 3);
  click(control("Position iterations", 0.2));
  until_equal("ghost", true);

  click("Inspect tab");
  click("Expect…");
  click("Energy does not grow");
  click("Record");
  until_steps_pass(30);
  click("Record");
  const Json recorded = status();
  enter("fall");
  until("the recording is saved",
        [&](const Json& now) { return now.value("dialog", "open").empty() && !read("fall.topple").empty(); });
  key("ctrl+s");
  enter("stack");
  until_equal("edited", false);
  quit();

  EXPECT_EQ(Json::parse(read("stack.json"))["bodies"].size(), 5);
  EXPECT_THAT(read("fall.topple"), HasSubstr("max_energy"));
  EXPECT_THAT(read("fall.topple"), HasSubstr(recorded["hash"].get<std::string>()));
  const Outcome same = run("topple", {"check", "fall.topple"});
  EXPECT_EQ(same.status, 0) << same.output;
  const Outcome damped = run("topple", {"check", "fall.topple", "--set", "linear_damping=0.5"});
  EXPECT_EQ(damped.status, 1);
  EXPECT_THAT(damped.output, testing::ContainsRegex("step " + std::to_string(rewound_to) + "[^0-9]"));

  const std::string obstacle = why_unavailable(topple::console::Machine::psx);
  if (!obstacle.empty()) GTEST_SKIP() << "not played on the PlayStation: " << obstacle;
  const Outcome played = run("topple", {"console", "psx", "fall.topple", "--headless", "--json"});
  EXPECT_EQ(played.status, 0) << played.output;
  EXPECT_THAT(played.output, HasSubstr(recorded["hash"].get<std::string>()));
}

TEST_F(Window, ComparesTunesAndExports) {
  launch({"pyramid", "--param", "rows=4", "--steps", "40", "--paused", "--tab", "compare"});
  click("Against another setting…");
  click("Differ in Gravity");
  until_equal("step", 40);
  click("Jump there");
  until_equal("step", 1);
  EXPECT_EQ(status()["selection"].size(), 1);
  click("End");

  click("Tune tab");
  click("Search for settings");
  click("Apply");
  until_equal("edited", true);
  EXPECT_LT(std::stoi(status()["world"]["substeps"].get<std::string>()), 6);
  key("ctrl+n");
  until_equal("dialog", "Unsaved edits");
  key("Escape");

  key("Escape");
  key("period");
  key("r");
  for (int i = 0; i < 3; ++i) key("period");
  click("File menu");
  click("Export paths…");
  enter("paths");
  until("the paths are saved", [&](const Json&) { return !read("paths.csv").empty(); });
  EXPECT_EQ(std::ranges::count(read("paths.csv"), '\n'), 1 + 4 * 10);
  until_equal("dialog", "");
  key("F12");
  enter("picture.png");
  EXPECT_TRUE(read("picture.png").starts_with("\x89PNG"));
}

TEST_F(Window, AsksBeforeLosingATunedBodyAndAdoptsAVariant) {
  write("level.json", scene_with_balls(1));
  launch({"level.json", "--steps", "60", "--paused"});
  click("Wake all");
  EXPECT_EQ(status()["undo"], "change of body");
  click(world(0, 0));
  type("Friction", "0.25");
  key("ctrl+n");
  until_equal("dialog", "Unsaved settings");
  click("Cancel");
  click("Compare tab");
  click("Against another setting…");
  click("Differ in Substeps");
  click("Adopt B");
  key("ctrl+s");
  until_equal("edited", false);
  const Json scene = Json::parse(read("level.json"));
  EXPECT_EQ(scene["bodies"][0]["shapes"][0]["friction"], 0.25);
  EXPECT_EQ(scene["world"]["substeps"], 3);
}

TEST_F(Window, AsksBeforeAnotherParameterLosesATunedBody) {
  launch({"pyramid", "--param", "rows=3", "--paused"});
  click(world(0, 0.5));
  type("Friction", "0.25");
  click("Rows");
  until_equal("dialog", "Unsaved settings");
  click("Cancel");
  EXPECT_EQ(status()["bodies"], 7);
}

TEST_F(Window, AsksBeforeLosingEditsAndOffersThemBackAfterACrash) {
  write("level.json", scene_with_balls(1));
  launch({"level.json", "--paused"});
  write("level.json", scene_with_balls(2));
  until_equal("bodies", 2);

  key("c");
  click(world(-4, 3));
  until_equal("bodies", 3);
  write("level.json", scene_with_balls(1));
  until("the change is noticed",
        [](const Json& now) { return now["notice"].dump().find("changed on disk") != std::string::npos; });
  click("List: Other scenes");
  click("scene dominoes");
  until_equal("dialog", "Unsaved edits");
  click("Cancel");
  key("ctrl+q");
  until_equal("dialog", "Unsaved edits");
  key("Escape");

  key("ctrl+shift+s");
  enter("nowhere/level.json");
  control("File problem");
  key("Escape");
  EXPECT_EQ(status()["edited"], true);
  EXPECT_EQ(status()["bodies"], 3);

  testbed->signal(SIGKILL);
  launch({"--paused"});
  click("Restore");
  until_equal("bodies", 3);
  key("ctrl+s");
  until_equal("edited", false);
  EXPECT_EQ(Json::parse(read("level.json"))["bodies"].size(), 3);
  quit();
  launch({"--paused"});
  EXPECT_EQ(status()["dialog"], "");
}

}  // namespace
}  // namespace testbed_test
