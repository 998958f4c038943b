// Changes to a whole scene, which need no session.
#include <gtest/gtest.h>
#include "model/session.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/gallery/gallery.hpp"

namespace testbed {
namespace {

TEST(Edits, LeaveEveryGallerySceneWhole) {
  for (const scenes::GalleryEntry& entry : scenes::gallery()) {
    if (entry.group == "stress") continue;
    SCOPED_TRACE(entry.name);
    Scene scene = scenes::build_scene(entry.name);
    Names odd;
    for (size_t i = 1; i < std::min<size_t>(scene.bodies.size(), 12); i += 2) odd.insert(scene.bodies[i].name);
    const size_t count = scene.bodies.size();
    rename_body(scene, std::string(scene.bodies[0].name), "renamed");
    move_bodies(scene, duplicate_bodies(scene, odd, {0, 5}), {.angle = 1});
    remove_objects(scene, odd, {});
    EXPECT_EQ(scene.bodies.size(), count);
    // The reader refuses a name that leads nowhere.
    EXPECT_NO_THROW(scenes::scene_from_json(scenes::to_json(scene), entry.name));
  }
}

TEST(Edits, KeysAndLabelsGoAlongWithAMergeAndAMirroring) {
  Scene scene{.bodies = {{.name = "hull"}, {.name = "jet", .position = {2, 0}, .angle = 90 * degree}}};
  scene.controls = {{.key = scenes::Key::up, .body = "jet", .force = {5, 0}}};
  scene.labels = {{"jet", {0, 1}, "jet"}};
  scene.follow = "jet";
  Scene scripted = scene;
  scripted.script = {{5, scenes::Destroy{"jet"}}};
  EXPECT_THROW(merge_bodies(scripted, {"hull", "jet"}), InputError);

  merge_bodies(scene, {"hull", "jet"});
  EXPECT_EQ(scene.controls.at(0).body, "hull");
  EXPECT_EQ(scene.controls[0].force, (scenes::Vec{0, 5}));
  EXPECT_EQ(scene.follow, "hull");
  move_bodies(scene, {"hull"}, {.stretch = {-1, 1}});
  EXPECT_EQ(scene.labels.at(0), (scenes::Label{"jet", {-2, 1}, "hull"}));
}

TEST(Edits, AMirroredCarDrivesAsItsMirrorImage) {
  const auto drive = [](const Scene& scene, scenes::Key key) {
    const auto simulation = Simulation::create(scene);
    simulation->apply(scenes::SetKeys{scenes::key_bit(key)});
    while (simulation->steps() < 100) simulation->step();
    return simulation->body(simulation->find_body("car"));
  };
  const Names parts{"car", "rear_wheel", "front_wheel"};
  Scene scene = blank_scene();
  ASSERT_EQ(paste(scene, copy_of(scenes::build_scene("car"), parts), {0, 0}), parts);
  const scenes::BodyView plain = drive(scene, scenes::Key::right);
  move_bodies(scene, parts, {.stretch = {-1, 1}});
  const scenes::BodyView mirrored = drive(scene, scenes::Key::left);
  EXPECT_GT(plain.position.x, 3);
  EXPECT_NEAR(mirrored.position.x, -plain.position.x, 0.05);
  EXPECT_NEAR(mirrored.angle, -plain.angle, 0.01);
}

}  // namespace
}  // namespace testbed
