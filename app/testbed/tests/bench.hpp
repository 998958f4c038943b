// A session on a small pyramid, without a window, and a folder for the files that a test writes.
#pragma once

#include <gmock/gmock.h>

#include <random>

#include "model/exports.hpp"
#include "model/session.hpp"
#include "scenes/model/files.hpp"

namespace testbed {

class Bench : public testing::Test {
protected:
  void SetUp() override {
    std::filesystem::create_directories(folder);
    session.open({"pyramid", {.parameters = {{"rows", 3}}}});
    top = session.document().scene().bodies.back().name;
  }
  void TearDown() override { std::filesystem::remove_all(folder); }

  void steps(int count) {
    for (int i = 0; i < count; ++i) session.step_once();
  }
  void catch_up() {
    while (session.run().catching_up()) session.advance(0);
  }
  void set(const char* assignment) {
    scenes::WorldSettings settings = session.simulation().settings();
    scenes::apply_setting(settings, assignment);
    session.set_world(settings);
  }
  void add_ball() {
    session.end_gesture();
    session.edit("ball", [](Scene& scene) {
      add_body(scene, {.name = "ball", .position = {0, 9}, .shapes = {{.radius = 1}}});
    });
  }
  void tune_friction(double friction) {
    const scenes::Body before = session.present_body(session.simulation().find_body(top));
    scenes::Body after = before;
    after.shapes[0].friction = friction;
    session.change_body(before, after);
  }
  double friction() const { return session.present_body(session.simulation().find_body(top)).shapes[0].friction; }
  void reopen_as_recording() {
    const auto always = [](uint64_t, uint64_t) { return true; };
    save_excerpt(folder / "a.topple", session.run().excerpt(0, session.run().end()), always);
    session.open({utf8(folder / "a.topple")});
  }
  uint64_t hash() const { return session.simulation().hash(); }

  Path folder = std::filesystem::temp_directory_path() / printed("topple-session-%08x", std::random_device()());
  Session session{{}};
  std::string top;
};

}  // namespace testbed
