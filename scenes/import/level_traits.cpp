#include "scenes/import/level_traits.hpp"

#include "scenes/format/fields.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes::level {
namespace {

struct Spelling {
  std::string_view word;
  Trait trait;
  Range range;
};

// What no engine could take is a number of the game's own.
constexpr Range some_amount{0, 32767}, some_factor{-1000, 1000};
constexpr Range yes_or_no{0, 1, false, true}, bits{INT32_MIN, UINT32_MAX, false, true};
constexpr Range some_scale{0.001, 1e6};
constexpr Spelling spellings[] = {
    {"solid", Trait::solid, yes_or_no},
    {"isSolid", Trait::solid, yes_or_no},
    {"collidable", Trait::solid, yes_or_no},
    {"isCollidable", Trait::solid, yes_or_no},
    {"collide", Trait::solid, yes_or_no},
    {"collides", Trait::solid, yes_or_no},
    {"collider", Trait::solid, yes_or_no},
    {"collision", Trait::solid, yes_or_no},
    {"hasCollision", Trait::solid, yes_or_no},
    {"blocked", Trait::solid, yes_or_no},
    {"walkable", Trait::walkable, yes_or_no},
    {"passable", Trait::walkable, yes_or_no},
    {"bodyType", Trait::body_type, {0, 2, false, true}},
    {"sensor", Trait::sensor, yes_or_no},
    {"isSensor", Trait::sensor, yes_or_no},
    {"oneWay", Trait::one_way, yes_or_no},
    {"fixedRotation", Trait::fixed_rotation, yes_or_no},
    {"bullet", Trait::bullet, yes_or_no},
    {"density", Trait::density, {0, 1e9}},
    {"friction", Trait::friction, some_amount},
    {"restitution", Trait::restitution, some_amount},
    // A larger `bounce` is the speed that a game's trampoline gives.
    {"bounce", Trait::restitution, {0, 2}},
    {"rollingResistance", Trait::rolling_resistance, some_amount},
    {"surfaceSpeed", Trait::surface_speed, some_factor},
    {"linearDamping", Trait::linear_damping, some_amount},
    {"angularDamping", Trait::angular_damping, some_amount},
    {"gravityScale", Trait::gravity_scale, some_factor},
    {"categoryBits", Trait::category, bits},
    {"maskBits", Trait::mask, bits},
    {"groupIndex", Trait::group, {INT32_MIN, INT32_MAX, false, true}},
    {"pixelsPerMetre", Trait::pixels_per_metre, some_scale},
    {"pixelsPerMeter", Trait::pixels_per_metre, some_scale},
    {"ppm", Trait::pixels_per_metre, some_scale},
};

bool takes_yes_or_no(const Spelling& spelling) { return spelling.range.highest == 1; }

std::optional<double> value_of(const Spelling& spelling, const Property& property) {
  // The flags of an enum are bits, whatever the game calls them.
  const bool is_bits = spelling.trait == Trait::category || spelling.trait == Trait::mask;
  if (property.kind != Property::Kind::plain && !(is_bits && property.kind == Property::Kind::choice))
    return std::nullopt;
  const std::string word = squeezed(property.text);
  if (spelling.trait == Trait::body_type) {
    for (size_t i = 0; i < body_type_names.size(); ++i) {
      const std::string name = body_type_names[i];
      if (word == name || word == name + "body" || word == "b2" + name + "body") return static_cast<double>(i);
    }
  } else if (takes_yes_or_no(spelling)) {
    if (word == "true" || word == "yes") return 1;
    if (word == "false" || word == "no") return 0;
  }
  return number_in(property.text);
}

std::string misfit_of(const Spelling& spelling, const Property& property) {
  if (property.kind == Property::Kind::choice) return "is a number of the enum " + in_quotes(property.custom_type);
  const std::string expected = spelling.trait == Trait::body_type ? "static, kinematic or dynamic"
                               : takes_yes_or_no(spelling)        ? "true or false"
                                                                  : "a number";
  return "must be " + expected + (property.kind == Property::Kind::plain ? ", not " + in_quotes(property.text) : "");
}

/// Games have many words of their own, and "direction" is no slip for "friction", so only a near miss gets a hint.
void skip_unknown(const std::string& name, ImportReport& report) {
  const char* reason = "Skipped properties that mean nothing to physics";
  if (!report.is_first(reason, name)) return;
  std::vector<std::string_view> known;
  for (const Spelling& spelling : spellings) {
    // Another first letter makes another word: "locked" is no slip for "blocked".
    if (!name.empty() && lower_letter(name[0]) == spelling.word[0]) known.push_back(spelling.word);
  }
  const size_t slips = name.size() < 5 ? 0 : name.size() < 12 ? 1 : 2;
  report.add(reason, report.is_full(reason) ? "" : with_hint(name, suggestion(name, known, slips)));
}

}  // namespace

std::string squeezed(std::string_view name) {
  std::string word;
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-') word += lower_letter(c);
  }
  return word;
}

std::optional<double> Traits::operator[](Trait trait) const {
  const auto found = values_.find(trait);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

Traits Traits::over(const Traits& base) const {
  Traits both = *this;
  both.values_.insert(base.values_.begin(), base.values_.end());
  return both;
}

std::optional<bool> Traits::says_solid() const {
  if (values_.empty()) return std::nullopt;
  const Traits& self = *this;
  if (self[Trait::sensor] == 1) return true;
  if (self[Trait::solid]) return self[Trait::solid] == 1;
  if (self[Trait::body_type] || self[Trait::one_way] == 1 || self[Trait::walkable] == 0) return true;
  return std::nullopt;
}

void take_property(const Property& property, Traits& traits, ImportReport& report) {
  const std::string word = squeezed(property.name);
  const Spelling* spelling =
      std::ranges::find_if(spellings, [&](const Spelling& s) { return same_word(s.word, word); });
  if (spelling == std::end(spellings)) return skip_unknown(property.name, report);
  const std::optional<double> value = value_of(*spelling, property);
  const std::string cause = value ? spelling->range.complaint(*value) : misfit_of(*spelling, property);
  if (cause.empty()) return traits.set(spelling->trait, *value);
  const char* reason = "Skipped properties that seem to be the game's own, as their values do not fit";
  if (report.is_first(reason, property.name)) report.add(reason, in_quotes(property.name) + " (" + cause + ")");
}

}  // namespace topple::scenes::level
