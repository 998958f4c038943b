// Loads a scene into a game's own world. Link topple::game; TOPPLE_FIXED picks the number type, as for the engine.
//
//   topple::World world;
//   topple::scenes::Stage level = topple::scenes::load_scene(world, "level.json");
//   const topple::BodyId door = level.body("door");
//   level.prepare_step();
//   world.step();
#pragma once

#include "scenes/format/open.hpp"
#include "scenes/simulation/typed/stage.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

struct LoadOptions {
  OpenOptions open;
  bool contact_events = false;  ///< For every shape.
  Notes* notes = nullptr;       ///< Gets what was guessed, skipped or clamped.
};

/// Takes whatever `open_scene` does. Throws `InputError`; a scene that cannot be used leaves the world as it was,
/// unless it is a fixed block that runs out of room.
Stage load_scene(World& world, const std::string& name_or_path, const LoadOptions& options = {});

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
