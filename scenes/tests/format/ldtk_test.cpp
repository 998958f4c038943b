#include "scenes/tests/format/levels.hpp"

namespace topple::scenes {
namespace {

/// The fuzzer's seed has the level "Hill" inside it and "Cave" in a file of its own, which a second world uses too.
class Ldtk : public LevelTest {
protected:
  Ldtk() {
    const std::string seed = source_file("scenes/fuzz/seeds/import/ldtk.txt");
    project = files["game.ldtk"] = seed.substr(0, seed.find('\f'));
    files["game/1.ldtkl"] = seed.substr(seed.find('\f') + 1);
  }
  Scene open() { return open_file("game.ldtk"); }
  Scene open_changed(const std::string& from, const std::string& to) {
    files["game.ldtk"] = replaced(project, from, to);
    return open();
  }
  std::string complaint(const std::string& from, const std::string& to) {
    return refusal([&] { open_changed(from, to); });
  }
  static Vec corner_of(const Scene& scene, const std::string& name) {
    const Body& body = body_named(scene, name);
    return body.position + body.shapes.at(0).center;
  }

  struct Grid {
    std::string name;
    std::vector<std::string> values;
    std::string cells;  ///< Ten, in two rows.
  };

  /// The solid layers of a project that has these IntGrids.
  std::vector<std::string> guess(const std::vector<Grid>& grids) {
    std::string definitions, instances;
    for (size_t i = 0; i < grids.size(); ++i) {
      const std::string comma = i == 0 ? "" : ",", uid = std::to_string(i);
      std::string values, cells;
      for (const std::string& value : grids[i].values)
        values += (values.empty() ? "" : ",") + (R"({"identifier": ")" + value + "\"}");
      for (const char cell : grids[i].cells) cells += (cells.empty() ? "" : ",") + std::string(1, cell);
      definitions += comma + R"({"uid": )" + uid + R"(, "intGridValues": [)" + values + "]}";
      instances += comma + R"({"__type": "IntGrid", "__gridSize": 16, "__cWid": 5, "__cHei": 2, "layerDefUid": )" +
                   uid + R"(, "__identifier": ")" + grids[i].name + R"(", "intGridCsv": [)" + cells + "]}";
    }
    files["game.ldtk"] = R"({"defs": {"layers": [)" + definitions +
                         R"(]}, "levels": [{"pxWid": 80, "pxHei": 32, "layerInstances": [)" + instances + "]}]}";
    open();
    return solid_layers();
  }

  std::string project;
};

TEST_F(Ldtk, PlacesEachLevelsGridsTilesAndEntities) {
  const Scene scene = open();
  EXPECT_THAT(solid_layers(),
              UnorderedElementsAre("Collisions/dirt", "Collisions/one_way", "Tiles/Solid", "Entities/Ball"));
  EXPECT_THAT(corner_of(scene, "Hill/Collisions/dirt"), IsAt(0, 1));
  EXPECT_THAT(body_named(scene, "Hill/Collisions/dirt").shapes.at(0).tiles, ElementsAre(1, 1));
  EXPECT_THAT(body_named(scene, "Hill/Collisions/one_way").shapes.at(0).one_way, IsAt(0, 1));
  EXPECT_THAT(corner_of(scene, "Cave/Collisions/dirt"), IsAt(3, 0));
  EXPECT_THAT(corner_of(scene, "Cave/Tiles/Solid"), IsAt(3.25, 1));
  EXPECT_EQ(body_named(scene, "Cave/Collisions/dirt").shapes.at(0).friction, 0.1);

  const auto simulation = Simulation::create(scene);
  run_steps(*simulation, 60);
  EXPECT_EQ(body_named(scene, "Hill/Ball1").shapes.at(0).radius, 0.5);
  EXPECT_NEAR(place_of(*simulation, "Hill/Ball1").x, 1.5, 0.02);
  EXPECT_NEAR(place_of(*simulation, "Hill/Ball1").y, 2.5, 0.02);
}

TEST_F(Ldtk, AValueAGroupOrAWholeLayerCanBeChosen) {
  options.solid_layers = {"Collisions/walls"};
  open();
  EXPECT_THAT(solid_layers(), ElementsAre("Collisions/dirt"));
  options = {.solid_layers = {"Collisions"}, .layer_overrides = {{"Collisions/dirt", false}}};
  open();
  EXPECT_THAT(solid_layers(), UnorderedElementsAre("Collisions/water", "Collisions/one_way"));
}

TEST_F(Ldtk, OtherWorldsAndDepthsOpenOnRequest) {
  EXPECT_EQ(open_changed(R"("worldY": 16)", R"("worldY": 16, "worldDepth": -1)").bodies.size(), 3U);
  EXPECT_THAT(notes, Contains(HasSubstr("--level opens them (2): 'Cave', 'Moon/Crater'")));
  for (const char* name : {"cave", "Moon", "Moon/Crater"}) {
    options.levels = {name};
    EXPECT_EQ(open().bodies.size(), 2U) << name;
  }
  options.levels = {"Hil"};
  EXPECT_THAT(complaint_about("game.ldtk"), HasSubstr("did you mean 'Hill'?"));
}

TEST_F(Ldtk, LinearLayoutsPutTheLevelsInARow) {
  const auto second_from_first = [&](const std::string& layout) {
    const Scene scene = open_changed("Free", layout);
    return corner_of(scene, "Cave/Collisions/dirt") - corner_of(scene, "Hill/Collisions/dirt");
  };
  EXPECT_THAT(second_from_first("LinearHorizontal"), IsAt(5, 0));
  EXPECT_THAT(second_from_first("LinearVertical"), IsAt(0, -4));
}

TEST_F(Ldtk, ALevelFileOpensWithItsProjectOrWithout) {
  EXPECT_THAT(corner_of(open_file("game/1.ldtkl"), "Cave/Collisions/dirt"), IsAt(0, 0));
  files.erase("game.ldtk");
  EXPECT_THAT(corner_of(open_file("game/1.ldtkl"), "Cave/Collisions/1"), IsAt(0, 0));
  EXPECT_THAT(notes, Contains(HasSubstr("project cannot be read")));
}

TEST_F(Ldtk, GuessesFromTheNamesAndFromHowMuchIsFilled) {
  EXPECT_THAT(guess({{"Grid", {"grass", "", "ladder"}, "0003011122"}}), ElementsAre("Grid/grass", "Grid/2"));
  EXPECT_THAT(
      guess({{"Collision", {"a"}, "0000011100"}, {"Art", {"stone"}, "0000011111"}, {"Platforms", {"a"}, "1000000000"}}),
      ElementsAre("Collision/a", "Platforms/a"));
  EXPECT_THAT(guess({{"Biome", {"a"}, "1111111111"}, {"Stuff", {"a"}, "0000011100"}}), ElementsAre("Stuff/a"));
  // Seen from above.
  EXPECT_THAT(guess({{"Grid", {"ground", "wall"}, "1111122222"}}), ElementsAre("Grid/wall"));
  EXPECT_THAT(guess({{"Grid", {"floor", "wall"}, "0211102211"}}), ElementsAre("Grid/wall"));
  // A cave in the rock.
  EXPECT_THAT(guess({{"Collision", {"dirt", "stone"}, "1101111222"}}),
              ElementsAre("Collision/dirt", "Collision/stone"));
}

TEST_F(Ldtk, WithoutAnIntGridTheTilesAreGuessedAsInATiledMap) {
  files["game.ldtk"] = R"({"defs": {}, "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 32, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [
      {"__identifier": "Player", "px": [0, 0], "width": 8, "height": 8},
      {"__identifier": "Moving_Platform", "px": [16, 8], "__pivot": [0.5, 0.5], "width": 16, "height": 4}]},
    {"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 16, "gridTiles": [{"px": [16, 16]}, {"px": [0, 16]}, {"px": [0, 16]}]},
    {"__identifier": "Bg", "__type": "AutoLayer", "__gridSize": 16, "autoLayerTiles": [{"px": [0, 0]}]}]}]})";
  EXPECT_THAT(body_named(open(), "A/Moving_Platform1").position, IsAt(1, 1.5));
  EXPECT_THAT(notes, Contains(HasSubstr("solid: 2 tiles of 'Tiles', 1 object of 'Things/Moving_Platform';")));
}

TEST_F(Ldtk, NamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(complaint("[3, 0, 0, 1, 1, 2]", "[3, 0]"),
            "game.ldtk: line 11, levels[0].layerInstances[1].intGridCsv: expected 6 cells, found 2");
  EXPECT_THAT(complaint("[24, 16]", "[24]"), HasSubstr("px: expected two numbers"));
  EXPECT_THAT(complaint("1.ldtkl", "gone.ldtkl"), HasSubstr("levels[1]: the level 'game/gone.ldtkl' cannot be read"));
  EXPECT_THAT(complaint(R"("__cHei": 2)", R"("__cHei": 16000000)"), HasSubstr("limit of 16777216 cells"));
  EXPECT_THAT(complaint(R"("levels": [)", R"("levels": [)" + repeated("{},", 4096)), HasSubstr("limit of 4096 levels"));
  files["game/1.ldtkl"] = replaced(files["game/1.ldtkl"], R"("coordId": 2)", R"("coordId": 4)");
  EXPECT_THAT(complaint("Free", "Free"),
              HasSubstr("game/1.ldtkl: line 4, layerInstances[1].intGrid[0]: 'coordId' must be"));
}

}  // namespace
}  // namespace topple::scenes
