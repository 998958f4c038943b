// Loads a scene into a game's own world, throws a ball into it, and leaves a recording for the testbed.
#include <iostream>

#include "scenes/format/open.hpp"
#include "scenes/game/recorder.hpp"

int main(int argc, char** argv) try {
  using namespace topple;
  if (argc != 3) throw std::runtime_error("usage: load_and_record SCENE RECORDING");

  // A game that records nothing calls scenes::load_scene(world, path), from scenes/game/loader.hpp, instead.
  World world;
  scenes::Notes notes;
  scenes::Recorder recorder(world, scenes::open_scene(argv[1], {}, notes));

  const BodyId ball = *recorder.create_body({.position = {-20, 3}, .velocity = {30, 0}}, "ball");
  recorder.create_shape(ball, circle(1), {.density = 5});
  for (int i = 0; i < 120; ++i) recorder.step();

  recorder.save(argv[2]);
  std::cout << "Recorded " << world.step_count() << " steps of " << world.stats().bodies << " bodies.\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
