#include "scenes/import/level.hpp"

#include "scenes/format/text.hpp"

namespace topple::scenes::level {
namespace {

/// What is known of a tile or an object.
struct Signs {
  const Traits& traits;
  bool shaped;
  Meaning of_class, of_name;
};

bool follows_rule(Solid rule, const Signs& signs) {
  if (rule == Solid::none) return false;
  if (const std::optional<bool> said = signs.traits.says_solid()) return *said;
  const Meaning meaning = signs.of_class == Meaning::none ? signs.of_name : signs.of_class;
  switch (rule) {
    case Solid::marked:
      return (is_structure(meaning) && !is_open(signs.of_name)) || (signs.shaped && !is_open(meaning));
    case Solid::likely: return !is_open(meaning);
    // A platform in a collision layer may well be called "start".
    case Solid::most: return !is_open(signs.of_class);
    default: return rule == Solid::all;
  }
}

}  // namespace

std::optional<Stamp> stamp_of(const Palette& palette, uint32_t id) {
  auto entry = palette.upper_bound(id & id_bits);
  if (entry == palette.begin()) return std::nullopt;
  const auto& [first, tileset] = *--entry;
  const auto described = tileset->tiles.find((id & id_bits) - first);
  return Stamp{tileset.get(), described == tileset->tiles.end() ? &tileset->plain : &described->second,
               (id & 0x80000000) != 0, (id & 0x40000000) != 0, (id & 0x20000000) != 0};
}

bool Layer::is_solid(const Object& object) const {
  const bool shaped = object.stamp && !object.stamp->tile->shapes.empty();
  return follows_rule(solid.value_or(Solid::none), {object.traits, shaped, object.type_meaning, object.name_meaning});
}

bool Layer::is_solid(uint32_t id, const Tile& tile) const {
  // A tile of the class "floor" may be one that is seen from above.
  const Meaning of_class = tile.meaning == Meaning::floor ? Meaning::none : tile.meaning;
  const Solid rule = air.contains(id & id_bits) ? Solid::stated : solid.value_or(Solid::none);
  return follows_rule(rule, {tile.traits, !tile.shapes.empty(), of_class, Meaning::none});
}

void guess_one_way(Layer& layer, ImportReport& report) {
  if (layer.traits[Trait::one_way] || is_open(layer.meaning) || !std::ranges::any_of(layer.names, names_one_way))
    return;
  layer.traits.set(Trait::one_way, 1);
  const char* reason = "Guessed from their names that these layers are one-way";
  if (report.is_first(reason, layer.names[0])) report.add(reason, in_quotes(layer.names[0]));
}

}  // namespace topple::scenes::level
