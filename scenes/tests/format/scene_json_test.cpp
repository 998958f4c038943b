#include <rapidcheck/gtest.h>

#include <set>

#include "scenes/format/limits.hpp"
#include "scenes/tests/format/support.hpp"

namespace topple::scenes {
namespace {

Scene parsed(const std::string& text) { return scene_from_json(text, "s.json"); }
std::string complaint_about(const std::string& text) {
  return refusal([&] { parsed(text); });
}
std::string with_bodies(const std::string& bodies, const std::string& rest = "") {
  return R"({"topple": 1, "bodies": [)" + bodies + "]" + rest + "}";
}
std::string with_shape(const std::string& shape) { return with_bodies(R"({"shapes": [)" + shape + "]}"); }
std::string with_joint(const std::string& joint) {
  return with_bodies(R"({"name": "ground"}, {"name": "bob"})", R"(, "joints": [)" + joint + "]");
}

TEST(SceneJson, ReadsValuesAndFillsInDefaults) {
  const Scene scene = parsed(with_bodies(
      R"({"name": "ground", "type": "static"}, {"position": [3, 5], "shapes": [{"type": "circle", "radius": 0.5}]})",
      R"(, "joints": [{"type": "revolute", "bodies": ["ground", "body1"], "anchor": [0, 5]}],
           "script": [{"step": 60, "action": "impulse", "body": "body1", "value": [2, 0]}])"));
  EXPECT_EQ(scene.world, WorldSettings());
  EXPECT_EQ(scene.bodies[0].type, BodyType::static_body);
  EXPECT_EQ(scene.bodies[1], (Body{.name = "body1", .position = {3, 5}, .shapes = {{.radius = 0.5}}}));
  EXPECT_EQ(scene.joints[0], (Joint{.name = "joint0", .bodies = {"ground", "body1"}, .anchors = {{{0, 5}, {0, 5}}}}));
  EXPECT_EQ(scene.script[0], (TimedCommand{60, Impulse{"body1", {2, 0}}}));
}

TEST(SceneJson, EveryKeyAndActionSurvivesARoundTrip) {
  const Scene scene = parsed(source_file("scenes/fuzz/seeds/scene/everything.json"));
  EXPECT_EQ(parsed(to_json(scene)), scene);
  EXPECT_EQ(scene.bodies[0].shapes[0].tiles, (std::vector<uint8_t>{1, 1, 1, 1, 0, 0}));
  std::set<size_t> actions;
  for (const TimedCommand& entry : scene.script) {
    actions.insert(entry.command.index());
    EXPECT_EQ(commands_from_json("[" + to_json(entry) + "]", ""), std::vector{entry});
  }
  EXPECT_EQ(actions.size(), std::variant_size_v<Command>);
}

RC_GTEST_PROP(SceneJson, NumbersSurviveExactly, (int32_t digits, uint32_t divisor)) {
  const double value = digits / (divisor + 0.3);
  const Scene scene{.bodies = {{.name = "a", .position = {value, 1e-300 * value}}}};
  RC_ASSERT(parsed(to_json(scene)) == scene);
}

TEST(SceneJson, TakesFilesAsPeopleSaveThem) {
  EXPECT_EQ(parsed("\xef\xbb\xbf// A ball\r\n{\"Topple\": 1.0, /* one */ \"world\": null,\r\n"
                   "\"BODIES\": [{\"Shapes\": [{\"type\": \"Circle\", \"radius\": 5e-1}]}]}\r\n"),
            parsed(with_shape(R"({"type": "circle", "radius": 0.5})")));
}

TEST(SceneJson, NamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(complaint_about(with_shape("\n{\"type\": \"circle\",\n\"radus\": 1}")),
            "s.json: line 3, bodies[0].shapes[0].radus: unknown key 'radus'; did you mean 'radius'?");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "the file is empty"},
      {"{\n\"topple\": 1\n\"bodies\": []}", "line 3, column 8: broken JSON"},
      {with_bodies("{},"), "a comma stands after the last item"},
      {std::string("\xff\xfe{\0}\0", 6), "save it as UTF-8"},
      {"[]", "expected an object, found a list"},
      {R"({"bodies": []})", "the key 'topple' is missing"},
      {R"({"topple": 2, "things": []})", "version 2 is newer"},
      {with_bodies("", R"(, "world": {"substep": 2})"), "did you mean 'substeps'?"},
      {with_bodies("", R"(, "world": {"substeps": 2.5})"), "world.substeps: must be a whole number"},
      {with_bodies("", R"(, "world": {"hertz": 0})"), "world.hertz: must be at least 1, not 0"},
      {with_bodies(R"({"angle": "1"})"), "bodies[0].angle: expected a number, found the text '1'"},
      {with_bodies(R"({"angle": 1, "angle": 2})"), "given twice"},
      {with_bodies(R"({"angle": 1e999})"), "number overflow"},
      {with_bodies(R"({"position": [1, 2, 3]})"), "expected 2 items, found 3"},
      {with_bodies(R"({"type": "dinamic"})"), "did you mean 'dynamic'?"},
      {with_bodies("{\"name\": \"a\"},\n{\"name\": \"a\"}"),
       "line 2, bodies[1]: the name 'a' is already used at line 1"},
      {with_shape(R"({"tpye": "box"})"), "did you mean 'type'?"},
      {with_shape(R"({"type": "box"})"), "the key 'size' is missing"},
      {with_shape(R"({"type": "circle", "radius": -1})"), "must be more than 0, not -1"},
      {with_shape(R"({"type": "circle", "radius": 1, "mask": 4294967296})"), "must be at most 4294967295"},
      {with_shape(R"({"type": "tile_grid", "size": [1, 1], "tiles": ["#", "##"]})"), "equally long"},
      {with_joint(R"({"type": "weld", "bodies": ["ground", "bbo"], "anchor": [0, 0]})"),
       "joints[0].bodies[1]: there is no body named 'bbo'; did you mean 'bob'?"},
      {with_joint(R"({"type": "weld", "bodies": ["bob", "bob"], "anchor": [0, 0]})"), "two different bodies"},
      {with_joint(R"({"type": "weld", "bodies": ["ground", "bob"]})"), "the key 'anchor' is missing"},
      {with_joint(R"({"type": "revolute", "bodies": ["ground", "bob"], "anchor": [0, 0], "limit": [1, 0]})"),
       "above the upper"},
      {with_joint(
           R"({"name": "g", "type": "gear", "joints": ["g", "h"]}, {"name": "h", "type": "filter", "bodies": ["ground", "bob"]})"),
       "needs revolute or prismatic joints"},
      {with_bodies("", R"(, "script": [{"step": 1, "action": "destroy", "body": "x"}])"),
       "script[0].body: there is no body"},
  };
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(complaint_about(text), AllOf(HasSubstr("s.json: line"), HasSubstr(cause))) << text;
}

TEST(SceneJson, RefusesWhatPassesALimit) {
  EXPECT_THAT(complaint_about(std::string(100000, '[')), HasSubstr("nested deeper than the limit of 64"));
  EXPECT_THAT(complaint_about(std::string(limits::values, ',')), HasSubstr("limit of 16000000 values"));
  EXPECT_THAT(complaint_about(with_bodies(repeated("{},", limits::bodies) + "{}")), HasSubstr("limit of 500000"));
}

TEST(SceneJson, TheSchemaFileIsUpToDate) {
  EXPECT_TRUE(scene_schema() == source_file("docs/scene.schema.json")) << "Run: topple schema > docs/scene.schema.json";
}

}  // namespace
}  // namespace topple::scenes
