// What the name of a layer, a class or an object suggests about its collision.
#pragma once

#include <cstdint>
#include <string_view>

namespace topple::scenes::level {

enum class Meaning : uint8_t {
  none,
  main,       ///< "Main", "World": the level itself, if nothing says more.
  floor,      ///< "Ground": solid when seen from the side, but walked over when seen from above.
  terrain,    ///< "Walls", "Platforms": solid, unless it is only the picture of a collision layer.
  collision,  ///< "Collision", "Solid": made to collide.
  prop,       ///< "Trees", "Doors": solid where it has collision shapes.
  passable,   ///< "Coins", "Ladders", "Water": a player moves through it, with shapes or without.
  scenery,    ///< "Background", "Decoration".
};

Meaning meaning_of(std::string_view name);
/// Of a layer with this name in a group with that meaning.
Meaning meaning_in_group(std::string_view name, Meaning group);
/// Such as "OneWay" or "jump_through".
bool names_one_way(std::string_view name);

constexpr bool is_structure(Meaning meaning) { return meaning >= Meaning::floor && meaning <= Meaning::collision; }
constexpr bool is_open(Meaning meaning) { return meaning >= Meaning::passable; }

}  // namespace topple::scenes::level
