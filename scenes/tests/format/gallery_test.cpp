#include "scenes/gallery/gallery.hpp"

#include <set>

#include "scenes/tests/format/soundness.hpp"

namespace topple::scenes {
namespace {

Scene opened(const std::string& argument) {
  Notes notes;
  return open_scene(argument, {}, notes);
}

/// The benchmark's scenes are tried small.
Scene small_version(const GalleryEntry& entry) {
  return opened(entry.name + (entry.group == "stress" ? ":scale=0.05" : ""));
}

std::vector<std::string> gallery_names() {
  std::vector<std::string> names;
  for (const GalleryEntry& entry : gallery()) names.push_back(entry.name);
  return names;
}

class EachScene : public ::testing::TestWithParam<std::string> {
protected:
  const GalleryEntry& entry = *find_in_gallery(GetParam());
};

TEST_P(EachScene, SurvivesBeingSaved) {
  const Scene scene = small_version(entry);
  EXPECT_TRUE(scene_from_json(to_json(scene), entry.name) == scene);
}

TEST_P(EachScene, CanBeMadeAtBothEndsOfEachParameter) {
  for (const Parameter& parameter : entry.parameters) {
    for (const double value : {parameter.lowest, parameter.highest}) {
      std::map<std::string, double> values{{parameter.name, value}};
      if (entry.group == "stress") values["scale"] = parameter.name == "scale" ? std::min(value, 0.1) : 0.01;
      EXPECT_EQ(refusal([&] { Simulation::create(build_scene(entry.name, values)); }), "accepted")
          << parameter.name << " = " << value;
    }
  }
}

TEST_P(EachScene, RunsSoundlyAndAlikeOnAnyThreadsAndLanes) {
  const Scene scene = small_version(entry);
  for (const Number number : {Number::floating, Number::fixed}) {
    SCOPED_TRACE(number_names[static_cast<size_t>(number)]);
    const auto plain = Simulation::create(scene, {.number = number});
    const auto threaded = Simulation::create(scene, {.number = number, .threads = 2});
    const auto narrow = Simulation::create(scene, {.number = number, .simd = Simd::off});
    for (Simulation* simulation : {plain.get(), threaded.get(), narrow.get()}) run_steps(*simulation, 100);
    EXPECT_EQ(threaded->hash(), plain->hash());
    EXPECT_EQ(narrow->hash(), plain->hash());
    // Long enough for whatever has left its room to fall out of reach. Only `smash` has no walls.
    run_steps(*plain, 260);
    expect_sound(scene, *plain, entry.name == "smash" ? 500 : 75, entry.group == "console" ? 0.15 : 0.05);
  }
}

INSTANTIATE_TEST_SUITE_P(Gallery, EachScene, ::testing::ValuesIn(gallery_names()),
                         [](const auto& test) { return test.param; });

TEST(Gallery, BeginsWithTheShowpiecesAndRepeatsNoName) {
  const std::vector<std::string> names = gallery_names();
  EXPECT_EQ(gallery().front().group, "showpieces");
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
}

TEST(Gallery, TheManualListsEveryScene) {
  const std::string page = source_file("docs/gallery.md");
  for (const std::string& name : gallery_names()) EXPECT_NE(page.find("`" + name + "`"), page.npos) << name;
}

TEST(Gallery, TakesParametersAndExplainsMistakes) {
  EXPECT_EQ(opened("Pyramid:rows=3").bodies.size(), 7U);
  EXPECT_EQ(opened("card-house").name, "card_house");
  const auto complaint = [](const std::string& argument) { return refusal([&] { opened(argument); }); };
  EXPECT_THAT(complaint("pyramdi"), HasSubstr("did you mean 'pyramid'?"));
  EXPECT_THAT(complaint("pyramid:row=3"), HasSubstr("this scene has rows"));
  EXPECT_THAT(complaint("pyramid:rows=2.5"), HasSubstr("whole number"));
  EXPECT_THAT(complaint("pyramid:rows"), HasSubstr("NAME=NUMBER"));
  EXPECT_THAT(complaint("absent.json"), HasSubstr("absent.json: cannot open"));
}

TEST(Gallery, TheBenchmarksGamesAreShuffledAndFollowTheirSeed) {
  const Scene scene = opened("castles:scale=0.1");
  EXPECT_EQ(scene, opened("castles:scale=0.1,seed=1"));
  EXPECT_NE(scene.bodies, opened("castles:scale=0.1,seed=2").bodies);
  // Bodies are named by the order in which the scene's function made them.
  size_t in_place = 0;
  for (size_t i = 0; i < scene.bodies.size(); ++i)
    in_place += scene.bodies[i].name == "body" + std::to_string(i) ? 1 : 0;
  EXPECT_LT(in_place, scene.bodies.size() / 10);
}

TEST(Gallery, StructuresStandAndFallAsleep) {
  for (const char* name : {"pyramid", "card_house", "arch", "overhang", "tower"}) {
    SCOPED_TRACE(name);
    const Scene scene = opened(name);
    const auto simulation = Simulation::create(scene);
    run_steps(*simulation, 600);
    expect_sound(scene, *simulation, 0.35, 0.01);
    EXPECT_EQ(simulation->profile().stats.awake_bodies, 0U);
  }
}

TEST(Gallery, TheLastDominoFalls) {
  const auto simulation = Simulation::create(opened("dominoes"));
  run_steps(*simulation, 900);
  EXPECT_LT(simulation->body(simulation->find_body("domino23")).angle, -1.4);
}

TEST(Gallery, TheWaiterDropsNothing) {
  const auto simulation = Simulation::create(opened("waiter"));
  run_steps(*simulation, 1500);
  for (Slot slot = 0; slot < simulation->body_slots(); ++slot) {
    if (simulation->body(slot).type != BodyType::dynamic) continue;
    EXPECT_GT(simulation->body(slot).position.y, 4);
  }
}

TEST(Gallery, TheShowpiecesDoWhatTheySay) {
  const auto after = [](const char* name, int steps, uint32_t keys = 0) {
    auto simulation = Simulation::create(opened(name));
    simulation->apply(SetKeys{keys});
    run_steps(*simulation, steps);
    return simulation;
  };
  const auto fallen = [](const Simulation& simulation) {
    int count = 0;
    for (Slot slot = 0; slot < simulation.body_slots(); ++slot) {
      count += simulation.body(slot).position.y < simulation.body_definition(slot).position.y - 1 ? 1 : 0;
    }
    return count;
  };
  EXPECT_GT(fallen(*after("wrecking_yard", 400)), 40);
  EXPECT_GT(fallen(*after("siege", 400)), 5);
  EXPECT_GT(place_of(*after("monster_truck", 1300, key_bit(Key::right)), "truck").x, 140);
  EXPECT_GT(place_of(*after("chain_reaction", 1200), "gate").y, 11.5);
}

TEST(Gallery, HooksSortByMassAndSpeed) {
  const auto simulation = Simulation::create(opened("hooks"));
  run_steps(*simulation, 720);
  for (Slot slot = 0; slot < simulation->body_slots(); ++slot) {
    const Body& made = simulation->body_definition(slot);
    const Vec now = simulation->body(slot).position;
    if (made.type != BodyType::dynamic) continue;
    const bool light = simulation->mass(slot).mass < 1;
    if (made.position.x < -4.5) {
      EXPECT_EQ(now.y < 7, light) << made.name;
    } else if (made.position.x < 4.5) {
      EXPECT_EQ(now.y<7, made.position.y> 11) << made.name;
    } else {
      EXPECT_EQ(now.x < 9, light) << made.name;
    }
  }
}

TEST(Gallery, TheCarDrivesOverTheHillsAndTheBridge) {
  const auto simulation = Simulation::create(opened("car"));
  simulation->apply(SetKeys{key_bit(Key::right)});
  while (simulation->steps() < 1200 && place_of(*simulation, "car").x < 120) simulation->step();
  EXPECT_GE(place_of(*simulation, "car").x, 120);
}

TEST(Gallery, ThePlayerJumpsUpTheOneWayShelves) {
  const auto simulation = Simulation::create(opened("platformer"));
  const auto hold = [&](uint32_t keys, int steps) {
    simulation->apply(SetKeys{keys});
    run_steps(*simulation, steps);
  };
  hold(key_bit(Key::left), 55);
  for (int jump = 0; jump < 4; ++jump) {
    hold(key_bit(Key::jump), 50);
    hold(0, 50);
  }
  EXPECT_NEAR(place_of(*simulation, "player").y, 9.8, 0.05);
}

}  // namespace
}  // namespace topple::scenes
