// Whole jobs, done with the mouse and keys alone: a car, a catapult, a level to walk, and a bridge under test.
#include <gmock/gmock.h>

#include "driver.hpp"

namespace testbed_test {
namespace {

using testing::HasSubstr;

double x_of(const Json& status) { return status["position"][0]; }
double y_of(const Json& status) { return status["position"][1]; }

TEST_F(Window, BuildsACarWithSuspensionAndDrivesIt) {
  launch({"--paused"});
  key("ctrl+n");
  drag(world(-6, 1), world(-3, 2));
  key("v");
  drag(control("handle right"), world(-2, 1.5));
  key("c");
  drag(world(-5.25, 0.75), world(-4.5, 0.75));
  key("ctrl+c");
  move(world(-2.75, 0.75));
  key("ctrl+v");
  key("j");
  click("Joint type");
  click("Joint type: Wheel");
  for (const double x : {-5.2, -2.8}) {
    drag(world(-4, 1.75), world(x, 0.7));
    click("Drive both ways");
  }
  click("body box1");
  key("Up");
  EXPECT_NEAR(y_of(status()), 1.75, 1e-3);
  click("Colour");
  click("Colour 3");
  key("ctrl+s");
  enter("car");
  until_equal("edited", false);
  const Json car = Json::parse(read("car.json"));
  EXPECT_EQ(car["joints"][1]["anchor"], Json({-2.75, 0.75}));
  EXPECT_EQ(car["bodies"][1]["color"], "#2bbf96");

  key("space");
  hold("Right", "the car has driven off", [](const Json& now) { return x_of(now) > 2; });
  EXPECT_NEAR(y_of(status()), 1.6, 0.3);
  key("p");
  const int step = status()["step"];
  key("b");
  until_equal("step", 0);
  click("Back to the run");
  until_equal("step", step);
}

TEST_F(Window, BuildsACatapultWithALimitedArm) {
  launch({"--paused"});
  key("ctrl+n");
  key("u");
  drag(world(-8, 1), world(-3, 1));
  click("Add to body");
  drag(world(-8, 1), world(-8, 2));
  click("Add to body");
  key("j");
  click(world(-3, 1));
  click("Limit");
  key("v");
  drag(control("handle lower limit"), world(-6, 5));
  type("Upper", "0");
  click("Add a key");
  type("Space speed", "-200");
  key("c");
  click(world(-7.25, 1.75));
  key("ctrl+s");
  enter("catapult");
  until_equal("edited", false);
  const Json limit = Json::parse(read("catapult.json"))["joints"][0]["limit"];
  EXPECT_NEAR(limit[0].get<double>(), -0.9, 0.1);
  EXPECT_EQ(limit[1], 0);

  key("p");
  hold("space", "the stone flies", [](const Json& now) { return x_of(now) > 3; });
  EXPECT_GT(y_of(status()), 4);
}

TEST_F(Window, ReshapesMirrorsAndFurnishesAScene) {
  launch({"--paused"});
  key("ctrl+n");
  key("o");
  for (const Spot corner : {world(-8, 1), world(-4, 1), world(-4, 5), world(-8, 1)}) click(corner);
  key("v");
  drag(control("handle new vertex 4"), world(-8, 3));
  key("ctrl+m");
  key("i");
  drag(world(0.5, 0.5), world(3.5, 0.5));
  key("w");
  drag(world(5, 0), world(8, 2));
  key("m");
  click(world(0, 8));
  enter("100%s ##");

  click("Lock ground");
  key("ctrl+a");
  EXPECT_EQ(status()["selection"], Json::array({"outline1", "tiles1"}));
  type("Friction", "0.25");
  click("Add a layer");
  click("Layer 2");
  enter("debris");
  click("In Layer 2");
  click("Hide outline1");
  key("ctrl+f");
  enter("til");
  EXPECT_FALSE(status()["controls"].contains("body outline1"));
  key("ctrl+s");
  enter("yard");
  until_equal("edited", false);

  const Json scene = Json::parse(read("yard.json"));
  const Json outline = scene["bodies"][1]["shapes"][0];
  EXPECT_EQ(outline["points"], Json::parse("[[2, -2], [-2, -2], [-2, 2], [2, 0]]"));
  EXPECT_EQ(outline["friction"], 0.25);
  EXPECT_EQ(scene["bodies"][2]["shapes"][0]["tiles"], Json({"####"}));
  EXPECT_EQ(scene["bodies"][2]["shapes"][0]["category"], 3);
  EXPECT_FALSE(scene["bodies"][0]["shapes"][0].contains("friction"));
  EXPECT_EQ(scene["layers"], Json::array({"", "debris"}));
  EXPECT_EQ(scene["fluids"][0]["region"]["upper"], Json({8, 2}));
  EXPECT_EQ(scene["labels"][0]["text"], "100%s ##");
}

TEST_F(Window, MovesAJointToAnotherBodyAndKeepsARunAsAScript) {
  launch({"--paused"});
  key("ctrl+n");
  click(world(-4, 3));
  click(world(0, 3));
  click(world(4, 3));
  key("ctrl+x");
  until_equal("bodies", 3);
  key("j");
  click(world(0, 3));
  click("First body");
  click("First body: box1");
  key("F1");
  key("a");
  key("Escape");
  EXPECT_EQ(status()["editing"], true);

  key("x");
  click(world(-2, 0.5));
  click("Edit menu");
  click("Keep the run as a script");
  key("ctrl+s");
  enter("pair");
  until_equal("edited", false);
  const Json scene = Json::parse(read("pair.json"));
  EXPECT_EQ(scene["joints"][0]["bodies"], Json::array({"box1", "box2"}));
  EXPECT_EQ(scene["script"][0]["action"], "explode");

  key("ctrl+f");
  enter("loaded bridge");
  until_equal("scene", "loaded_bridge");
}

TEST_F(Window, GivesAnEdgeItsOwnSurfaceAndTypesAScript) {
  launch({"--paused"});
  key("ctrl+n");
  key("l");
  for (const Spot corner : {world(-6, 4), world(0, 2), world(6, 4)}) click(corner);
  key("Return");
  click("Inspect tab");
  click("Edges differ");
  type("Edge speed", "2");
  key("ctrl+m");
  key("Escape");
  click("Add an entry");
  const auto retype = [&](const std::string& entry) {
    click("Entry 1");
    key("ctrl+a");
    enter(entry);
  };
  retype(R"({"step": 9, "action": "destroy", "body": "nobody"})");
  EXPECT_THAT(status()["notice"].get<std::string>(), HasSubstr("nobody"));
  retype(R"({"step": 9, "action": "destroy", "body": "chain1"})");
  key("ctrl+s");
  enter("belt");
  until_equal("edited", false);

  const Json scene = Json::parse(read("belt.json"));
  EXPECT_EQ(scene["bodies"][1]["shapes"][0]["surfaces"], Json::parse(R"([{"surface_speed": -2}, {}])"));
  EXPECT_EQ(scene["script"], Json::parse(R"([{"step": 9, "action": "destroy", "body": "chain1"}])"));
}

TEST_F(Window, MakesAnImportedLevelWalkable) {
  // The floor is in a layer whose name says that it is only to be seen.
  write("cave.tmx",
        R"(<map version="1.10" orientation="orthogonal" width="12" height="4" tilewidth="16" tileheight="16">
    <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
    <layer name="background" width="12" height="4"><data encoding="csv">
      0,0,0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0,0,0,0,0, 0,1,1,1,1,1,1,1,1,1,1,0</data></layer>
    <layer name="collision" width="12" height="4"><data encoding="csv">
      1,0,0,0,0,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,0,0,0,0,1, 1,0,0,0,0,0,0,0,0,0,0,1</data></layer>
    </map>)");
  launch({"cave.tmx", "--paused", "--pixels-per-metre", "16"});
  key("y");
  click(world(3, 2.5));
  key("p");
  until("the character falls out of the level", [](const Json& now) { return y_of(now) < -1; });
  click("Solid background");
  EXPECT_EQ(status()["dialog"], "");
  hold("Right", "it has walked to the far wall", [](const Json& now) { return x_of(now) > 10.5; });
  EXPECT_NEAR(y_of(status()), 1.75, 0.05);
}

TEST_F(Window, TunesASaggingBridgeRecordsItBreaksItAndFindsWhy) {
  launch({"loaded_bridge", "--set", "precise=off"});
  const auto stretching = [](const Json& now) { return now["findings"].dump().find("stretches") != std::string::npos; };
  until("a joint stretches", stretching);
  key("p");
  ASSERT_TRUE(stretching(status()));
  click("Finding 1");
  EXPECT_NE(status()["joint"], "");
  click("Remedy");
  until("precise is on", [](const Json& now) { return now["world"]["precise"] == "true"; });
  control("Error");
  control("Cost");
  control("Effort 1");
  key("ctrl+z");
  EXPECT_EQ(status()["world"]["precise"], "false");
  click("Precise");
  click("Keep the tuned values");
  until_equal("edited", true);

  key("r");
  click("Record");
  until_steps_pass(60);
  key("p");
  click("Inspect tab");
  key("Escape");
  key("Escape");
  click("Expect…");
  click("Joints hold");
  click("Check");
  until_equal("verdicts", {true});
  key("period");
  until_equal("verdicts", Json::array());
  click("Record");
  enter("bridge");
  until("the recording is saved",
        [&](const Json& now) { return now.value("dialog", "open").empty() && !read("bridge.topple").empty(); });
  key("ctrl+o");
  enter("bridge.topple");
  click("Discard");
  until("it passes", [](const Json& now) { return now["review"].is_object() && now["review"]["passed"]; });

  key("e");
  click("World tab");
  click("Precise");
  key("e");
  const Json failed =
      until("it fails", [](const Json& now) { return now["review"].is_object() && !now["review"]["passed"]; });
  EXPECT_EQ(failed["review"]["differences"], Json({"precise is false, not true"}));
  click("Show the first difference");
  until_equal("step", failed["review"]["first_difference"]);
  click("Show the unmet expectation");
  click("Accept the new result");
  click("Accept");
  until("it passes again", [](const Json& now) { return now["review"].is_object() && now["review"]["passed"]; });
  EXPECT_EQ(run("topple", {"check", "bridge.topple"}).status, 0);
  EXPECT_THAT(read("bridge.topple"), HasSubstr("\"precise\":false"));
}

}  // namespace
}  // namespace testbed_test
