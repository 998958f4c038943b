// Tiled's custom properties, its projects and its worlds.
#include "scenes/tests/format/levels.hpp"

namespace topple::scenes {
namespace {

class TiledProperties : public DrawnMapTest {
protected:
  Body object_with(const std::string& attributes, const std::string& properties = "") {
    return open(shapes("Collision", "<object width='16' height='16' " + attributes + ">" + with_properties(properties) +
                                        "</object>"))
        .bodies.at(0);
  }

  const std::string project = R"({"folders": ["."], "propertyTypes": [
    {"name": "Kind", "type": "enum", "storageType": "int", "values": ["Static", "Dynamic", "Boss"]},
    {"name": "Teams", "type": "enum", "storageType": "int", "values": ["a", "b", "c"], "valuesAsFlags": true},
    {"name": "Ice", "type": "class", "members": [{"name": "friction", "type": "float", "value": 0.05}]},
    {"name": "Loop", "type": "class", "members": [{"name": "body", "type": "class", "propertyType": "Loop", "value": {}}]},
    {"name": "Sled", "type": "class", "members": [
      {"name": "material", "type": "class", "propertyType": "Ice", "value": {"bounce": 0.5}}]},
    {"name": "Crate", "type": "class", "members": [
      {"name": "bodyType", "type": "int", "propertyType": "Kind", "value": 1},
      {"name": "density", "type": "float", "value": 3}]}]})";
};

TEST_F(TiledProperties, AGamesOwnAreSkippedWithANote) {
  const Body plain = object_with("");
  for (const std::string property :
       {"name='bounce' type='bool' value='true'", "name='bounce' type='int' value='600'",
        "name='bullet' value='fireball'", "name='sensor' type='object' value='1'",
        "name='sensor' type='class' propertytype='Radar'", "name='density' value='-1'",
        "name='gravityScale' value='5000'", "name='bodyType' value='slim'",
        "name='friction' type='color' value='#ff0000'", "name='bodyType' type='int' propertytype='Build' value='1'"}) {
    EXPECT_EQ(object_with("", "<property " + property + "/>"), plain) << property;
    EXPECT_THAT(notes, Contains(HasSubstr("seem to be the game's own"))) << property;
  }
  object_with("", "<property name='direction' value='left'/><property name='destiny' value='1'/>");
  EXPECT_THAT(notes, Contains("Skipped properties that mean nothing to physics (2): 'direction', 'destiny'"));
  object_with("", "<property name='locked' value='true'/>");
  EXPECT_THAT(notes, Contains("Skipped properties that mean nothing to physics: 'locked'"));
}

TEST_F(TiledProperties, ClassesTakeTheirDefaultsFromTheProjectAbove) {
  EXPECT_EQ(object_with("type='Crate'").type, BodyType::static_body);
  EXPECT_THAT(notes, Contains(HasSubstr("no .tiled-project was found that defines them: 'Crate'")));

  files["game/Game.Tiled-Project"] = project;
  const Body crate = object_with("type='Crate'");
  EXPECT_EQ(crate.type, BodyType::dynamic);
  EXPECT_EQ(crate.shapes.at(0).density, 3);
  EXPECT_EQ(object_with("class='Crate'", "<property name='density' value='7'/>").shapes.at(0).density, 7);
  EXPECT_EQ(object_with("type='Loop'").type, BodyType::static_body);
  const Shape sled = object_with("type='Sled'").shapes.at(0);
  EXPECT_EQ(sled.friction, 0.05);
  EXPECT_EQ(sled.restitution, 0.5);

  tiles = "<tile id='7' type='Crate'>" + with_properties("<property name='density' value='5'/>") + "</tile>";
  EXPECT_EQ(object_with("gid='8'").type, BodyType::dynamic);
  EXPECT_EQ(object_with("gid='8' type='Crate'").shapes.at(0).density, 5);
  EXPECT_EQ(open(replaced(floor_named("Ground"), "<layer", "<layer class='Ice'")).bodies.at(0).shapes.at(0).friction,
            0.05);
}

TEST_F(TiledProperties, AnEnumsNumberIsReadByItsName) {
  files["game/maps/game.tiled-project"] = project;
  const auto type_of = [&](const std::string& number) {
    return object_with("", "<property name='bodyType' type='int' propertytype='Kind' value='" + number + "'/>").type;
  };
  EXPECT_EQ(type_of("1"), BodyType::dynamic);
  EXPECT_EQ(type_of("2"), BodyType::static_body);
  EXPECT_THAT(notes, Contains(HasSubstr("not 'Boss'")));
  EXPECT_EQ(object_with("", "<property name='maskBits' type='int' propertytype='Teams' value='2'/>").shapes.at(0).mask,
            2U);
}

TEST_F(TiledProperties, AProjectMustHoldTheMapOrBeNamed) {
  files["game/other.tiled-project"] = replaced(project, R"(["."])", R"(["menus"])");
  files["game/maps/broken.tiled-project"] = "{\n oops";
  EXPECT_EQ(object_with("type='Crate'").type, BodyType::static_body);
  EXPECT_THAT(notes, Contains(HasSubstr("cannot be read: game/maps/broken.tiled-project: line 2")));
  options.tiled_project = "game/other.tiled-project";
  EXPECT_EQ(object_with("type='Crate'").type, BodyType::dynamic);
  options.tiled_project = "game/maps/broken.tiled-project";
  EXPECT_THAT(refusal([&] { object_with(""); }), HasSubstr("broken.tiled-project: line 2"));
}

TEST_F(TiledProperties, TilesOfOldJsonMapsHaveThemToo) {
  files["old.json"] = R"({"height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "tileproperties": {"1": {"collides": "true"}}}],
    "layers": [{"type": "tilelayer", "name": "a", "width": 3, "height": 1, "data": [1, 2, 1]}]})";
  EXPECT_THAT(open_file("old.json").bodies.at(0).shapes.at(0).tiles, ElementsAre(1));
}

TEST_F(TiledProperties, MarkersAndOpenPartsOfATileDoNotCollide) {
  const std::string light =
      "<object width='8' height='8'>" + with_properties("<property name='solid' value='false'/>") + "</object>";
  tiles = "<tile id='7'><objectgroup><object x='8' y='4'><point/></object></objectgroup></tile>";
  EXPECT_THAT(open(drawn("Collision", {"1881"})).bodies.at(0).shapes.at(0).tiles, ElementsAre(1, 1, 1, 1));
  tiles = "<tile id='7'><objectgroup><object y='8' width='16' height='8'/>" + light + "</objectgroup></tile>" +
          "<tile id='8'><objectgroup>" + light + "</objectgroup></tile>";
  EXPECT_THAT(open(drawn("Collision", {"89"})).bodies.at(0).shapes,
              ElementsAre(Shape{.type = ShapeKind::box, .center = {0.5, -5.75}, .size = {1, 0.5}}));
}

TEST_F(TiledProperties, SidesOfZeroAreTakenAsTheyAreDrawn) {
  const Scene scene = open(shapes(
      "Collision",
      "<object width='64'><capsule/></object><object height='32'><ellipse/></object><object gid='1' width='32'/>"));
  ASSERT_EQ(scene.bodies.size(), 3U);
  EXPECT_THAT(scene.bodies[0].shapes.at(0).points, ElementsAre(IsAt(-2, 0), IsAt(2, 0)));
  EXPECT_THAT(scene.bodies[1].shapes.at(0).points, ElementsAre(IsAt(0, -1), IsAt(0, 1)));
  EXPECT_THAT(scene.bodies[2].shapes.at(0).size, IsAt(2, 1));
}

class TiledWorld : public DrawnMapTest {
protected:
  TiledWorld() {
    files["w/hill.tmx"] = map_with(floor_named("Ground") + drawn("Clouds", {"1", ""}));
    files["w/room_-1_2.tmx"] = map_with(floor_named("Ground"));
    files["w/deep/cave.tmx"] = map_with(shapes("Collision", rectangle(0, 5, 2, 1, "name='step'")));
  }
  Scene open_world(const std::string& keys) {
    files["w/all.world"] = R"({"type": "world",)" + keys + "}";
    return open_file("w/all.world");
  }
  std::string complaint(const std::string& keys) {
    return refusal([&] { open_world(keys); });
  }

  const std::string two_maps =
      R"("maps": [{"fileName": "hill.tmx", "x": -192, "y": 0}, {"fileName": "deep\\cave.tmx", "x": 0, "y": 32}])";
};

TEST_F(TiledWorld, PlacesItsMapsAndGuessesForEach) {
  const Scene scene = open_world(two_maps);
  const Body& hill = body_named(scene, "hill/Ground");
  EXPECT_THAT(hill.position + hill.shapes.at(0).center, IsAt(0, 2));
  EXPECT_THAT(body_named(scene, "cave/step").position, IsAt(13, 0.5));

  options = {.layer_overrides = {{"Clouds", true}}};
  EXPECT_EQ(open_world(two_maps).bodies.size(), 3U);
  options = {.levels = {"Cave"}};
  EXPECT_THAT(open_world(two_maps).bodies.at(0).position, IsAt(1, 0.5));
  options = {.levels = {"moon"}};
  EXPECT_THAT(complaint(two_maps), HasSubstr("no level named 'moon'; the levels are 'hill', 'cave'"));
}

TEST_F(TiledWorld, PlacesMapsByTheNumbersInTheirNames) {
  const Scene scene = open_world(R"("maps": [{"fileName": "hill.tmx"}], "patterns": [
    {"regexp": "room_(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 192, "multiplierY": 96, "offsetX": 16}])");
  EXPECT_THAT(body_named(scene, "room_-1_2/Ground").position - body_named(scene, "hill/Ground").position,
              IsAt(-11, -12));
}

TEST_F(TiledWorld, NamesTheFileThePlaceAndTheCause) {
  const auto pattern = [&](const std::string& text) {
    return complaint(R"("patterns": [{"regexp": ")" + text + "\"}]");
  };
  EXPECT_EQ(complaint(R"("maps": [{"fileName": "gone.tmx"}])"),
            "w/all.world: line 1, maps[0]: the map 'gone.tmx' cannot be read: no such file");
  EXPECT_THAT(complaint(R"("maps": [{"fileName": "all.world"}])"), HasSubstr("not a Tiled map"));
  EXPECT_THAT(complaint(R"("maps": [])"), HasSubstr("has no maps"));
  EXPECT_THAT(complaint(R"("maps": [)" + repeated(R"({"fileName": ""},)", 4096) + R"({"fileName": ""}])"),
              HasSubstr("limit of 4096 maps"));
  EXPECT_THAT(pattern("(x)(y)"), HasSubstr("no file beside the world matches"));
  EXPECT_THAT(pattern("(x"), HasSubstr("patterns[0]: the regular expression '(x' cannot be read"));
  EXPECT_THAT(pattern("(1)"), HasSubstr("must capture two numbers"));
  EXPECT_THAT(pattern("(h)(i)"), HasSubstr("captures 'h' of 'hill.tmx'"));
  EXPECT_THAT(pattern("((){999}){99}"), HasSubstr("a count in braces"));
  files["w/" + repeated("a", 60)] = "";
  EXPECT_THAT(pattern("((a+)+)b"), HasSubstr("takes too long"));
}

}  // namespace
}  // namespace topple::scenes
