// The guess at what is solid in a Tiled map, and the user's say in it.
#include "scenes/import/level_words.hpp"
#include "scenes/tests/format/levels.hpp"

namespace topple::scenes {
namespace {

using LevelGuess = DrawnMapTest;

TEST(LevelWords, ReadNamesAsTheirAuthorsMeanThem) {
  using enum level::Meaning;
  const std::pair<level::Meaning, std::vector<const char*>> cases[] = {
      {collision,
       {"Collisions", "tree_collision", "tilecollision", "Colisión", "colidables", "blockedLayer", "not walkable"}},
      {terrain, {"MovingPlatforms2", "coin blocks", "WALLS", "semi-solid", "OneWay", "Plateformes"}},
      {floor, {"Ground", "groundlayer", "Main Ground"}},
      {main, {"worldLayer", "Level 1"}},
      {passable, {"ground enemies", "Coins", "CameraBounds", "Water level", "pick-ups"}},
      {scenery,
       {"backGroundObject", "BGWalls", "Wall_shadows", "no collision", "noncollidable", "non colidable", "DÉCOR"}},
      {none, {"Tile Layer 1", "ForeGround", "Starter", "Wallpaper", ""}},
  };
  for (const auto& [meaning, names] : cases) {
    for (const char* name : names) EXPECT_EQ(level::meaning_of(name), meaning) << name;
  }
}

TEST_F(LevelGuess, ShapesOnSlopesAloneDoNotHideTheFloor) {
  for (const char* name : {"Platforms", "Tile Layer 1"})
    EXPECT_EQ(solid_count(drawn(name, {"   4  4", "111111111111"})), 14U) << name;
}

TEST_F(LevelGuess, WhereWholeTilesAreMarkedTheOthersAreNotSolid) {
  EXPECT_EQ(solid_count(drawn("Ground", {" 1 2 3", "555555555555"})), 12U);
  EXPECT_EQ(solid_count(drawn("Ground", {"111111111111", "111111111111", "777777"})), 6U);
  const std::string body = with_properties("<property name='bodyType' value='static'/>");
  EXPECT_EQ(solid_count(shapes("Ground", "<object gid='1'>" + body + "</object><object gid='1'/><object gid='1'/>")),
            1U);
}

TEST_F(LevelGuess, SceneryAndPickupsAreNotSolidForHavingShapes) {
  EXPECT_THAT(guess(drawn("Background", {"4", "", ""}) + floor_named("Ground") + drawn("Coins", {"6", ""}) +
                    drawn("Trees", {"   6", ""})),
              UnorderedElementsAre("Ground", "Trees"));
  EXPECT_THAT(guess(drawn("Sky backdrop", std::vector<std::string>(6, "777777777777")) + floor_named("Ground")),
              ElementsAre("Ground"));
  // Unless there is nothing else.
  EXPECT_THAT(guess(drawn("Background", {"555"})), ElementsAre("Background"));
  EXPECT_THAT(guess(floor_named("Background")), IsEmpty());
}

TEST_F(LevelGuess, APictureOfTheCollisionIsSkipped) {
  const std::string line = "<object y='80'><polyline points='0,0 192,0'/></object>";
  for (const std::string& objects : {rectangle(0, 5, 12, 1), line}) {
    for (const char* name : {"Walls", "Collision", "Object Layer 1"})
      EXPECT_THAT(guess(floor_named("Platforms") + shapes(name, objects)), ElementsAre(name)) << objects;
  }
}

TEST_F(LevelGuess, TrimmingsBesideAPictureOfTheCollisionAreSkipped) {
  EXPECT_THAT(guess(floor_named("a") + drawn("b", {"2 2 2", "", ""}) + shapes("Obstacles", rectangle(0, 5, 12, 1))),
              ElementsAre("Obstacles"));
}

TEST_F(LevelGuess, ALargeImageThatIsCutIntoTilesIsNoWall) {
  std::string ids = "8";
  for (int id = 9; id < 8 + 20 * 10; ++id) ids += "," + std::to_string(id);
  const std::string painting =
      "<layer name='Houses' width='20' height='10' offsety='-160'><data encoding='csv'>" + ids + "</data></layer>";
  EXPECT_THAT(guess(painting + shapes("Ground", rectangle(0, 5, 12, 1))), ElementsAre("Ground"));
}

TEST_F(LevelGuess, AFewCollisionShapesDoNotHideTheFloor) {
  const std::string ends = rectangle(0, 0, 1, 5) + rectangle(11, 0, 1, 5);
  for (const char* name : {"Walls", "Collision"})
    EXPECT_THAT(guess(floor_named("Ground") + shapes(name, ends)), ElementsAre("Ground", name));
  EXPECT_THAT(guess(floor_named("Layer 1") + shapes("Platforms", rectangle(1, 2, 9, 1))),
              ElementsAre("Layer 1", "Platforms"));
  const std::string loose = with_properties("<property name='bodyType' value='dynamic'/>") + rectangle(2, 4, 8, 1);
  EXPECT_THAT(guess(floor_named("Ground") + shapes("Logs", loose)), ElementsAre("Ground", "Logs"));
  EXPECT_THAT(guess(floor_named("Ground") + drawn("Collision", {})), ElementsAre("Ground"));
}

TEST_F(LevelGuess, ThinPlatformsCountBesideACollisionLayer) {
  const Scene scene = open(floor_named("Collision") + floor_named("Ground") + drawn("One-way", {"  111", "", ""}));
  EXPECT_THAT(solid_layers(), ElementsAre("Collision", "One-way"));
  EXPECT_THAT(body_named(scene, "One-way").shapes.at(0).one_way, IsAt(0, 1));
}

TEST_F(LevelGuess, TheTerrainIsFoundWhateverItsName) {
  for (const char* name : {"main", "Ebene 1"}) {
    EXPECT_THAT(guess(drawn("platform", {"  1", "", ""}) + drawn("door", {"1", ""}) + floor_named(name)),
                ElementsAre(name, "platform"));
  }
  const std::string hills = drawn("a", {"  222222", " 22222222", "2222222222", ""});
  const std::string ledge = drawn("c", {"        1111", "", "", "", ""});
  EXPECT_THAT(guess(full("z") + hills + floor_named("b") + ledge + drawn("d", {"1  2   3", ""})),
              ElementsAre("b", "c"));
  EXPECT_THAT(guess(hills + floor_named("Ground")), ElementsAre("Ground"));
}

TEST_F(LevelGuess, LayersOfNamelessShapesStandTogetherButActorsDoNot) {
  const std::string ground = shapes("Ground", rectangle(0, 5, 12, 1)), tubes = shapes("Tubes", rectangle(2, 3, 2, 2));
  const std::string toads = shapes("Toads", rectangle(5, 4, 1, 1) + rectangle(7, 4, 1, 1) + rectangle(9, 4, 1, 1));
  EXPECT_THAT(guess(ground + tubes + toads + shapes("Coins", rectangle(0, 0, 3, 1))),
              UnorderedElementsAre("Ground", "Tubes"));
  // Where there is a picture, it shows which shapes are things to stand on.
  EXPECT_THAT(guess(drawn("Graphics", {"  22", "  22", "111111111111"}) + ground + tubes +
                    shapes("Wind", rectangle(6, 0, 4, 4))),
              UnorderedElementsAre("Ground", "Tubes"));
}

TEST_F(LevelGuess, AnObjectsClassOrNameCounts) {
  EXPECT_EQ(
      solid_count(shapes("Collision", rectangle(0, 5, 9, 1, "name='start'") + rectangle(3, 0, 1, 5, "class='Ladder'"))),
      1U);
  EXPECT_EQ(solid_count(floor_named("Ground") + shapes("Things", rectangle(3, 2, 2, 1, "type='platform'") +
                                                                     rectangle(1, 4, 1, 1, "name='Bob'"))),
            13U);
  EXPECT_EQ(
      solid_count(floor_named("Ground") + shapes("Things", rectangle(3, 2, 1, 3, "type='Boundary' name='Checkpoint'"))),
      12U);
  EXPECT_THAT(guess(floor_named("Ground") + shapes("Bounds", rectangle(0, 0, 12, 6))), ElementsAre("Ground"));
}

TEST_F(LevelGuess, AFloorThatIsSeenFromAboveIsNotSolid) {
  const std::string walls = drawn("Walls", {"22222222", "2      2", "2      2", "2      2", "22222222"});
  EXPECT_THAT(guess(full("Ground") + walls), ElementsAre("Walls"));
  EXPECT_THAT(guess(drawn("Floor", {" 111111", " 111111", " 111111", ""}) + walls), ElementsAre("Walls"));
  EXPECT_THAT(guess(floor_named("Floor") + drawn("Walls", {"2", "2", ""})), ElementsAre("Floor", "Walls"));
}

TEST_F(LevelGuess, ALayerThatFillsTheMapHasTilesForEmptySpace) {
  const auto sky_over = [](const std::string& bottom) {
    std::vector<std::string> rows(5, "111111111111");
    rows.push_back(bottom);
    return drawn("Tiles", rows);
  };
  EXPECT_EQ(solid_count(sky_over("222222333333")), 12U);
  EXPECT_THAT(notes, Contains(HasSubstr("commonest tile is empty space")));
  tiles = "<tile id='7'>" + with_properties("<property name='walkable' value='true'/>") + "</tile>";
  EXPECT_EQ(solid_count(sky_over("888888888888")), 60U);
  for (const std::string mark : {"<property name='blocked' value=''/>", "<property name='type' value='WALL'/>"}) {
    tiles = "<tile id='7'>" + with_properties(mark) + "</tile>";
    EXPECT_EQ(solid_count(sky_over("222222228888")), 4U) << mark;
  }
}

TEST_F(LevelGuess, SkippedLayersAreListedLargestFirstWithTheirOutlines) {
  std::string doors;
  for (int i = 0; i < 25; ++i) doors += drawn("door" + std::to_string(i), {"1", ""});
  open(doors + shapes("Water", rectangle(2, 1, 4, 2) + rectangle(8, 1, 1, 1)) +
       drawn("Clouds", {" 111", " 111", "", ""}) + floor_named("Ground"));
  EXPECT_THAT(notes,
              Contains(AllOf(HasSubstr("not solid: 6 tiles of 'Clouds', 2 objects of 'Water', 1 tile of 'door0'"),
                             HasSubstr("and 7 smaller layers"))));
  ASSERT_EQ(layers.size(), 28U);
  EXPECT_THAT(layers[0].outlines,
              UnorderedElementsAre(ElementsAre(IsAt(1, 2), IsAt(4, 2)), ElementsAre(IsAt(1, 4), IsAt(4, 4)),
                                   ElementsAre(IsAt(1, 2), IsAt(1, 4)), ElementsAre(IsAt(4, 2), IsAt(4, 4))));
  EXPECT_THAT(layers[1].outlines.at(0), ElementsAre(IsAt(2, 3), IsAt(6, 3), IsAt(6, 5), IsAt(2, 5), IsAt(2, 3)));
  EXPECT_EQ(layers.back().name, "Ground");
  EXPECT_THAT(layers.back().outlines, IsEmpty());
}

TEST_F(LevelGuess, AnOverrideChangesOneLayerAndLeavesTheGuess) {
  const std::string content = floor_named("Ground") + shapes("Ground", rectangle(0, 5, 12, 1)) +
                              "<group name='Extras'>" + drawn("Clouds", {"11", "", ""}) + drawn("Coins", {"1", ""}) +
                              "</group>";
  EXPECT_THAT(guess(content), ElementsAre("Ground#2"));
  options.layer_overrides = {{"clouds", true}};
  EXPECT_THAT(guess(content), ElementsAre("Clouds", "Ground#2"));
  options.layer_overrides = {{"Extras", true}, {"Clouds", false}, {"Ground#1", true}, {"Ground#2", false}};
  EXPECT_THAT(guess(content), ElementsAre("Ground#1", "Coins"));
  options.layer_overrides = {{"Cloud", true}};
  EXPECT_THAT(refusal([&] { open(content); }), HasSubstr("no layer named 'Cloud'; did you mean 'Clouds'?"));
}

}  // namespace
}  // namespace topple::scenes
