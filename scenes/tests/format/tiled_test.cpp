#include "scenes/tests/format/levels.hpp"

namespace topple::scenes {
namespace {

/// Maps of 2 x 2 tiles of 16 pixels. Tile 1 is plain, tile 2 a ramp, and tile 3 a slab in the top half.
class Tiled : public ::testing::Test {
protected:
  static std::string map_of(const std::string& layers) {
    return "<map orientation='orthogonal' width='2' height='2' tilewidth='16' tileheight='16'>\n"
           "<tileset firstgid='1' source='sets/t.tsx'/>\n" +
           layers + "</map>";
  }
  static std::string tiles(const std::string& name, const std::string& csv) {
    return "<layer name='" + name + "' width='2' height='2'><data encoding='csv'>" + csv + "</data></layer>";
  }
  static std::string objects(const std::string& list) {
    return "<objectgroup name='Collision'>" + list + "</objectgroup>";
  }
  static std::string property(const std::string& name, const std::string& value) {
    return "<properties><property name='" + name + "' value='" + value + "'/></properties>";
  }

  Scene open(const std::string& bytes) {
    const auto read_linked = [&](const std::filesystem::path& path) {
      if (!files.contains(path.generic_string())) throw InputError("no such file");
      return files[path.generic_string()];
    };
    return import_tiled(bytes, "m.tmx", read_linked, options, notes);
  }
  Body only_body(const std::string& layers) { return open(map_of(layers)).bodies.at(0); }
  std::vector<std::string> names_in(const std::string& layers) {
    std::vector<std::string> names;
    for (const Body& body : open(map_of(layers)).bodies) names.push_back(body.name);
    return names;
  }
  std::string complaint(const std::string& layers) {
    return refusal([&] { open(map_of(layers)); });
  }

  OpenOptions options;
  Notes notes;
  std::map<std::string, std::string> files{
      {"sets/t.tsx",
       "<tileset tilewidth='16' tileheight='16'>"
       "<tile id='1'><objectgroup><object y='16'><polygon points='0,0 16,0 16,-8'/></object></objectgroup></tile>"
       "<tile id='2'><objectgroup><object width='16' height='8'/></objectgroup></tile></tileset>"}};
};

TEST_F(Tiled, ListsMisspeltKeysAndPropertiesWithTheNearestRightOnes) {
  only_body(objects("<object width='8' height='8' rotaton='9'>" + property("frction", "1") + "</object>"));
  EXPECT_THAT(notes, AllOf(Contains("Skipped unknown keys: 'rotaton' (did you mean 'rotation'?)"),
                           Contains(HasSubstr("'frction' (did you mean 'friction'?)"))));
}

TEST_F(Tiled, AVeryWideLayerBecomesGridsThatTheEngineTakes) {
  std::string row = "1";
  for (int i = 1; i < 40000; ++i) row += ",1";
  const Scene scene = open(map_of("<layer width='40000' height='1'><data encoding='csv'>" + row + "</data></layer>"));
  EXPECT_EQ(scene.bodies.at(0).shapes.size(), 2U);
  EXPECT_NO_THROW(Simulation::create(scene));
}

TEST_F(Tiled, RefusesElementsOfAnyKindThatAreNestedTooDeep) {
  std::string nest;
  for (int depth = 1; depth < 64; ++depth) nest.insert(0, "<a>").append("</a>");
  EXPECT_EQ(complaint(nest), "accepted");
  EXPECT_EQ(complaint("<a>" + nest + "</a>"), "m.tmx: line 3: nested deeper than the limit of 64");
  // Before it is parsed, which would find it unclosed.
  for (int depth = 0; depth < 200000; ++depth) nest += "<a>";
  EXPECT_EQ(complaint(nest), "m.tmx: line 3: nested deeper than the limit of 64");
}

TEST_F(Tiled, WholeTilesBecomeOneGrid) {
  const Body level = only_body(tiles("Tile Layer 1", "1,0,\r\n1,1"));
  EXPECT_EQ(level.type, BodyType::static_body);
  ASSERT_EQ(level.shapes.size(), 1U);
  EXPECT_THAT(level.position + level.shapes[0].center, IsAt(0, 0));
  EXPECT_THAT(level.shapes[0].tiles, ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(notes, AllOf(Contains(HasSubstr("Guessed 16 pixels per metre")),
                           Contains(HasSubstr("3 tiles of 'Tile Layer 1'"))));
}

TEST_F(Tiled, EveryEncodingGivesOneScene) {
  const Scene plain = open(map_of(tiles("solid", "1,0,2147483650,536870914")));
  for (const std::string data : {
           "><tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='536870914'/>",
           " encoding='base64'>\n   AQAAAAAAAAACAACAAgAAIA==\r\n  ",
           " encoding='base64' compression='zlib'>eJxjZIAAJgaGBiBWAAAC2ACm",
           " encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkgAAmBoYGIFYAAGiFdyAQAAAA",
           " encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAAAAAACAACAAgAAIBK7ZDU=",
       }) {
    EXPECT_EQ(open(map_of("<layer name='solid' width='2' height='2'><data" + data + "</data></layer>")), plain) << data;
  }
  EXPECT_EQ(
      open(R"({"height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "source": "sets\\t.tsx"}],
                     "layers": [{"type": "tilelayer", "name": "solid", "width": 2, "height": 2, "data": [1, 0, 2147483650, 536870914]}]})"),
      plain);
}

TEST_F(Tiled, FlipsApplyToCollisionShapes) {
  const auto ramp = [&](uint32_t flags) {
    return only_body(tiles("a", std::to_string(flags << 28 | 2) + ",0,0,0")).shapes.at(0).points;
  };
  EXPECT_THAT(ramp(0), ElementsAre(IsAt(0, -1), IsAt(1, -1), IsAt(1, -0.5)));
  EXPECT_THAT(ramp(1), ElementsAre(IsAt(0, -1), IsAt(1, -1), IsAt(1, -0.5)));
  EXPECT_THAT(ramp(8), ElementsAre(IsAt(1, -1), IsAt(0, -1), IsAt(0, -0.5)));
  EXPECT_THAT(ramp(4), ElementsAre(IsAt(0, 0), IsAt(1, 0), IsAt(1, -0.5)));
  // Diagonal and horizontal together are a quarter turn clockwise.
  EXPECT_THAT(ramp(2 | 8), ElementsAre(IsAt(0, 0), IsAt(0, -1), IsAt(0.5, -1)));
}

TEST_F(Tiled, SlabsInARowJoin) {
  EXPECT_THAT(only_body(tiles("a", "3,3,0,0")).shapes,
              ElementsAre(Shape{.type = ShapeKind::box, .center = {1, -0.25}, .size = {2, 0.5}}));
}

TEST_F(Tiled, ABoxSlidesOverTilesSlabsAndLayers) {
  const auto strip = [](int x, const std::string& id) {
    return "<layer name='solid'><data encoding='csv'><chunk x='" + std::to_string(x) + "' y='2' width='8' height='1'>" +
           repeated(id + ",", 8) + "</chunk></data></layer>";
  };
  Scene scene = open(map_of(strip(-8, "1") + strip(0, "3") + strip(8, "1")));
  scene.bodies.push_back({.name = "it",
                          .position = {-7, 0.5},
                          .velocity = {10, 0},
                          .shapes = {{.type = ShapeKind::box, .size = {1, 1}, .friction = 0}}});
  const auto simulation = Simulation::create(scene);
  run_steps(*simulation, 120);
  EXPECT_NEAR(place_of(*simulation, "it").x, 13, 0.05);
  EXPECT_NEAR(place_of(*simulation, "it").y, 0.5, 0.02);
}

TEST_F(Tiled, DistantChunksGetSmallGrids) {
  const Body level = only_body(
      "<layer><data encoding='csv'><chunk x='-9000' y='-9000' width='1' height='1'>1</chunk>"
      "<chunk x='9000' y='9000' width='2' height='1'>1,1</chunk></data></layer>");
  ASSERT_EQ(level.shapes.size(), 2U);
  EXPECT_THAT(level.position + level.shapes[0].center, IsAt(-9000, 9001));
  EXPECT_EQ(level.shapes[1].tiles.size(), 2U);
}

TEST_F(Tiled, ObjectsTurnClockwiseAboutTheirPosition) {
  const Body plank = only_body(objects("<object x='16' y='0' width='32' height='16' rotation='90'/>"));
  EXPECT_THAT(plank.position, IsAt(0.5, 1));
  EXPECT_NEAR(plank.angle, -1.5707963, 1e-6);
  EXPECT_THAT(only_body(objects("<object gid='1' x='0' y='32' width='32' height='16'/>")).position, IsAt(1, 0.5));
  files["sets/t.tsx"] =
      "<tileset tilewidth='16' tileheight='16' objectalignment='top'><tileoffset x='4' y='0'/></tileset>";
  const Body sign =
      only_body("<group offsetx='16'>" + objects("<object gid='1' y='32' width='32' height='16'/>") + "</group>");
  EXPECT_THAT(sign.position + sign.shapes[0].center, IsAt(1.5, -0.5));
}

TEST_F(Tiled, EachKindOfObjectHasItsShapeOrANote) {
  std::vector<ShapeKind> kinds;
  const Scene scene = open(map_of(
      objects("<object width='16' height='16'><ellipse/></object><object width='32' height='16'><ellipse/></object>"
              "<object width='32' height='16'><capsule/></object><object><polyline points='0,0 9,0 9,9'/></object>"
              "<object><polygon points='0,0 9,0 4,2 9,9 0,9'/></object><object name='bow'><polygon points='0,0 9,9 9,0 "
              "0,9'/></object>"
              "<object width='16'/><object name='spawn'><point/></object><object "
              "name='sign'><text>Hi</text></object><object name='dot'/>")));
  for (const Body& body : scene.bodies) kinds.push_back(body.shapes.at(0).type);
  using enum ShapeKind;
  EXPECT_THAT(kinds, ElementsAre(circle, polygon, capsule, chain, polygon, chain, segment));
  for (const char* part : {"'spawn', 'sign'", "no size: 'dot'", "hollow outlines: 'bow'"})
    EXPECT_THAT(notes, Contains(HasSubstr(part)));
  EXPECT_NO_THROW(Simulation::create(scene));
}

TEST_F(Tiled, AnInstanceOverridesItsTemplate) {
  files["parts/crate.tx"] =
      "<template><tileset firstgid='7' source='../sets/t.tsx'/><object name='crate' gid='9' width='32' "
      "height='32'><properties>"
      "<property name='bodyType' value='Dynamic'/><property name='density' value='2'/><property name='friction' "
      "value='0.1'/>"
      "<property name='score' value='5'/></properties></object></template>";
  const Body crate = only_body("<objectgroup><object template='parts/crate.tx' y='32' width='16'>" +
                               property("Density", "3") + "</object></objectgroup>");
  EXPECT_EQ(crate.name, "crate");
  EXPECT_EQ(crate.type, BodyType::dynamic);
  EXPECT_THAT(
      crate.shapes,
      ElementsAre(Shape{.type = ShapeKind::box, .center = {0, 0.5}, .size = {1, 1}, .density = 3, .friction = 0.1}));
  EXPECT_THAT(notes, Contains(HasSubstr("'score'")));
}

TEST_F(Tiled, GuessesWhatIsSolidUnlessItIsTold) {
  const std::string full = "1,1,1,1", scenery = tiles("Background", full) + tiles("Trees", full);
  EXPECT_THAT(names_in(scenery), ElementsAre("Trees"));
  EXPECT_THAT(names_in(scenery + tiles("MainGround", full)), ElementsAre("MainGround"));
  EXPECT_THAT(names_in(scenery + tiles("Ground", full) + tiles("collisions", full)), ElementsAre("collisions"));
  EXPECT_THAT(names_in(scenery + tiles("Ramps", "2,0,0,0")), ElementsAre("Ramps"));
  EXPECT_THAT(names_in(scenery + replaced(tiles("x", full), "<data", property("collidable", "true") + "<data")),
              ElementsAre("x"));
  EXPECT_THAT(notes, Contains(HasSubstr("4 tiles of 'Trees'")));

  options = {.pixels_per_metre = 32, .solid_layers = {"background"}};
  EXPECT_THAT(names_in(scenery + tiles("collisions", full)), UnorderedElementsAre("Background"));
  EXPECT_THAT(only_body(scenery).shapes[0].size, IsAt(0.5, 0.5));
  options.solid_layers = {"Tress"};
  EXPECT_THAT(complaint(scenery), HasSubstr("did you mean 'Trees'?"));
}

TEST_F(Tiled, NamesTheFileThePlaceAndTheCause) {
  EXPECT_EQ(complaint("\n" + tiles("a", "1,1,1")), "m.tmx: line 4, <data>: expected 4 tiles, found 3");
  EXPECT_THAT(complaint("<layer>"), HasSubstr("m.tmx: line 3: broken XML"));
  EXPECT_THAT(complaint(tiles("a", "1,x,1,1")), HasSubstr("tile 2 is 'x'"));
  EXPECT_THAT(complaint(objects("<object x='1,5'/>")), HasSubstr("<object>: 'x' must be a number, not '1,5'"));
  EXPECT_THAT(complaint("<tileset firstgid='9' source='gone.tsx'/>"),
              HasSubstr("the tileset 'gone.tsx' cannot be read"));
  files["a.tx"] = "<template><object template='sets/../b.tx'/></template>";
  files["b.tx"] = "<template>\n<object template='a.tx'/></template>";
  EXPECT_EQ(complaint(objects("<object template='a.tx'/>")),
            "b.tx: line 2, <object>: the template 'a.tx' includes itself");
  EXPECT_THAT(refusal([&] { open(replaced(map_of(""), "orthogonal", "isometric")); }), HasSubstr("only orthogonal"));
  EXPECT_THAT(refusal([&] { open(files["sets/t.tsx"]); }), HasSubstr("not a Tiled map"));
}

TEST_F(Tiled, RefusesWhatPassesALimit) {
  const std::string four_tiles = "><data encoding='base64' compression='zlib'>eJxjZIAAJgaGBiBWAAAC2ACm</data></layer>";
  EXPECT_THAT(complaint("<layer width='100000' height='100000'" + four_tiles), HasSubstr("limit of 16777216 tiles"));
  EXPECT_THAT(complaint("<layer width='1' height='1'" + four_tiles), HasSubstr("does not hold the layer's 1 tile"));
  EXPECT_THAT(complaint(repeated("<group>", 50000) + repeated("</group>", 50000)), HasSubstr("nested deeper"));
}

}  // namespace
}  // namespace topple::scenes
