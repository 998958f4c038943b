// Custom properties, and the guess at what is solid. Tiled has no standard for either.
#include "scenes/format/fields.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/tiled_map.hpp"
#include "scenes/import/tiled_node.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes::tiled {
namespace {

struct Spelling {
  std::string_view words;  ///< In lower case, each between spaces.
  Trait trait;
  Range range;
};

constexpr Range yes_or_no{0, 1, false, true}, some_amount{0}, bits{INT32_MIN, UINT32_MAX, false, true};
constexpr std::array<Spelling, static_cast<size_t>(Trait::count)> spellings{{
    {" solid collidable collides collide collision ", Trait::solid, yes_or_no},
    {" bodytype ", Trait::body_type, {0, 2, false, true}},
    {" sensor issensor ", Trait::sensor, yes_or_no},
    {" oneway ", Trait::one_way, yes_or_no},
    {" fixedrotation ", Trait::fixed_rotation, yes_or_no},
    {" bullet ", Trait::bullet, yes_or_no},
    {" density ", Trait::density, some_amount},
    {" friction ", Trait::friction, some_amount},
    {" restitution bounce ", Trait::restitution, some_amount},
    {" rollingresistance ", Trait::rolling_resistance, some_amount},
    {" surfacespeed ", Trait::surface_speed, {}},
    {" lineardamping ", Trait::linear_damping, some_amount},
    {" angulardamping ", Trait::angular_damping, some_amount},
    {" gravityscale ", Trait::gravity_scale, {}},
    {" categorybits ", Trait::category, bits},
    {" maskbits ", Trait::mask, bits},
    {" groupindex ", Trait::group, {INT32_MIN, INT32_MAX, false, true}},
    {" pixelspermetre pixelspermeter ppm ", Trait::pixels_per_metre, {0.001, 1e6}},
}};

/// "Body Type" and "body_type" both give " bodytype ".
std::string squeezed(std::string_view name) {
  std::string word = " ";
  for (const char c : name) {
    if (c != ' ' && c != '_' && c != '-') word += lower_letter(c);
  }
  return word + " ";
}

std::optional<double> value_of(const Spelling& spelling, std::string_view text) {
  const std::string word = squeezed(text);
  if (spelling.trait == Trait::body_type) {
    for (size_t i = 0; i < body_type_names.size(); ++i) {
      const std::string name = body_type_names[i];
      if (word == squeezed(name) || word == squeezed(name + "body")) return static_cast<double>(i);
    }
  } else if (spelling.range.highest == 1) {
    if (word == " true " || word == " yes ") return 1;
    if (word == " false " || word == " no ") return 0;
  }
  return number_in(text);
}

/// Whether a word of the layer's name, or of a group's, begins with one of the stems. "Background" has no "ground".
bool is_named(const Layer& layer, std::initializer_list<std::string_view> stems) {
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  for (const std::string_view name : layer.names) {
    for (size_t i = 0; i < name.size(); ++i) {
      const bool begins =
          i == 0 || !is_lower(lower_letter(name[i - 1])) || (is_lower(name[i - 1]) && !is_lower(name[i]));
      if (begins && std::ranges::any_of(
                        stems, [&](std::string_view stem) { return same_word(name.substr(i, stem.size()), stem); }))
        return true;
    }
  }
  return false;
}

bool is_scenery(const Layer& layer) {
  return layer.parallax || is_named(layer, {"back", "bg", "deco", "sky", "cloud", "shad", "no coll", "nocoll", "non"});
}

bool has_marks(const Map& map, const Layer& layer) {
  const auto marked_id = [&](uint32_t id) {
    const std::optional<Stamp> stamp = stamp_of(map.palette, id);
    return stamp && is_solid(Solid::marked, stamp->tile->traits, stamp);
  };
  return std::ranges::any_of(layer.objects,
                             [](const Object& o) { return is_solid(Solid::marked, o.traits, o.stamp); }) ||
         std::ranges::any_of(layer.chunks,
                             [&](const Chunk& chunk) { return std::ranges::any_of(chunk.ids, marked_id); });
}

std::vector<Solid> as_chosen(const Map& map, const std::vector<std::string>& chosen) {
  std::vector<Solid> rules(map.layers.size(), Solid::none);
  for (const std::string& wanted : chosen) {
    std::vector<std::string_view> known;
    bool found = false;
    for (size_t i = 0; i < rules.size(); ++i) {
      for (const std::string& name : map.layers[i].names) {
        known.push_back(name);
        if (!same_word(name, trimmed(wanted))) continue;
        rules[i] = Solid::all;
        found = true;
      }
    }
    if (found) continue;
    std::string hint = suggestion(wanted, known);
    if (hint.empty()) {
      for (const Layer& layer : map.layers)
        hint += (hint.empty() ? "; the layers are " : ", ") + in_quotes(layer.names[0]);
    }
    throw InputError("there is no layer named " + in_quotes(wanted) + excerpt(hint, 600));
  }
  return rules;
}

}  // namespace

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
  const Traits& self = *this;
  if (self[Trait::sensor] == 1) return true;
  if (self[Trait::solid]) return self[Trait::solid] == 1;
  if (self[Trait::body_type] || self[Trait::one_way] == 1) return true;
  return std::nullopt;
}

Traits read_traits(const Node& node, std::set<std::string>& unused) {
  Traits traits;
  for (const auto& [name, text] : node.properties()) {
    const std::string word = squeezed(name);
    const auto spelling =
        std::ranges::find_if(spellings, [&](const Spelling& s) { return s.words.find(word) != s.words.npos; });
    const std::optional<double> value = spelling == spellings.end() ? std::nullopt : value_of(*spelling, text);
    // Games also use such names as "collision" for words of their own.
    if (spelling == spellings.end() || (spelling->trait == Trait::solid && value != 0 && value != 1)) {
      unused.insert(excerpt(name));
      continue;
    }
    const char* expected = spelling->trait == Trait::body_type ? "static, kinematic or dynamic"
                           : spelling->range.highest == 1      ? "true or false"
                                                               : "a number";
    const std::string cause =
        value ? spelling->range.complaint(*value) : std::string("must be ") + expected + ", not " + in_quotes(text);
    if (!cause.empty()) node.fail("the property " + in_quotes(name) + " " + cause);
    traits.set(spelling->trait, *value);
  }
  return traits;
}

bool is_solid(Solid rule, const Traits& traits, const std::optional<Stamp>& stamp) {
  return rule != Solid::none &&
         traits.says_solid().value_or(rule == Solid::all || (stamp && !stamp->tile->shapes.empty()));
}

std::vector<Solid> choose_solid(const Map& map, const std::vector<std::string>& chosen) {
  if (!chosen.empty()) return as_chosen(map, chosen);
  std::vector<Solid> rules;
  std::vector<bool> marked;
  for (const Layer& layer : map.layers) {
    const std::optional<bool> said = layer.traits.says_solid();
    const bool named = !is_scenery(layer) && is_named(layer, {"colli", "solid", "physic", "hitbox"});
    rules.push_back(said.value_or(named) ? Solid::all : said || layer.parallax ? Solid::none : Solid::marked);
    marked.push_back(rules.back() == Solid::marked && has_marks(map, layer));
  }
  // Weaker signs count only where the map has given no stronger ones.
  const auto widen = [&](auto applies) {
    for (size_t i = 0; i < rules.size(); ++i) {
      if (rules[i] == Solid::marked && !marked[i] && !is_scenery(map.layers[i]) && applies(map.layers[i]))
        rules[i] = Solid::all;
    }
  };
  const auto any_whole = [&] { return std::ranges::count(rules, Solid::all) > 0; };
  if (!any_whole()) {
    widen([](const Layer& layer) {
      return is_named(layer, {"ground", "terrain", "platform", "wall", "floor", "obstacle", "block"});
    });
  }
  const bool any_marks = std::count(marked.begin(), marked.end(), true) > 0;
  if (!any_whole() && !any_marks) widen([](const Layer& layer) { return layer.of_tiles; });
  if (!any_whole() && !any_marks) widen([](const Layer&) { return true; });
  return rules;
}

}  // namespace topple::scenes::tiled
