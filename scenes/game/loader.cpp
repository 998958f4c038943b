#include "scenes/game/loader.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

Stage load_scene(World& world, const std::string& name_or_path, const LoadOptions& options) {
  Notes unread;
  Notes& notes = options.notes != nullptr ? *options.notes : unread;
  const Scene scene = open_scene(name_or_path, options.open, notes);
  try {
    {
      World empty;
      const Notes clamped = Stage(empty, scene).state().packer.notes();
      notes.insert(notes.end(), clamped.begin(), clamped.end());
    }
    return {world, scene, options.contact_events};
  } catch (const InputError& error) {
    throw error.in_file(name_or_path);
  }
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
