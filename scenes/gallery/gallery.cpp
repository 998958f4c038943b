#include "scenes/gallery/gallery.hpp"

#include "scenes/format/fields.hpp"
#include "scenes/format/text.hpp"
#include "scenes/gallery/builder.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes {
namespace {

struct Catalogue {
  std::vector<GalleryEntry> entries;
  std::vector<void (*)(built_in::Builder&)> builds;

  Catalogue() {
    add("showpieces", built_in::showpieces());
    add("stacking", built_in::stacking_scenes());
    add("shapes", built_in::shape_scenes());
    add("joints", built_in::joint_scenes());
    add("continuous", built_in::continuous_scenes());
    add("sensors", built_in::sensor_scenes());
    add("vehicles", built_in::vehicle_scenes());
    add("game", built_in::game_scenes());
    add("hard", built_in::hard_scenes());
    add("stress", built_in::stress_scenes());
    add("stress", built_in::stress_game_scenes());
    add("console", built_in::console_scenes());
  }

  void add(const char* group, const std::vector<built_in::Recipe>& recipes) {
    for (const built_in::Recipe& recipe : recipes) {
      entries.push_back({recipe.name, group, recipe.description, recipe.parameters});
      builds.push_back(recipe.build);
    }
  }
};

const Catalogue& catalogue() {
  static const Catalogue all;
  return all;
}

bool names_match(std::string_view typed, std::string_view name) {
  return std::ranges::equal(typed, name, [](char a, char b) { return (a == '-' ? '_' : lower_letter(a)) == b; });
}

const Parameter& parameter_of(const GalleryEntry& entry, std::string_view name) {
  std::string known;
  for (const Parameter& parameter : entry.parameters) {
    if (names_match(name, parameter.name)) return parameter;
    known += (known.empty() ? "" : ", ") + parameter.name;
  }
  throw InputError(entry.name, "",
                   "there is no parameter " + in_quotes(name) + "; this scene has " + (known.empty() ? "none" : known));
}

}  // namespace

const std::vector<GalleryEntry>& gallery() { return catalogue().entries; }

const GalleryEntry* find_in_gallery(std::string_view name) {
  const auto found =
      std::ranges::find_if(gallery(), [&](const GalleryEntry& entry) { return names_match(name, entry.name); });
  return found == gallery().end() ? nullptr : &*found;
}

std::string gallery_suggestion(std::string_view name) {
  std::vector<std::string_view> known;
  for (const GalleryEntry& entry : gallery()) known.push_back(entry.name);
  return suggestion(name, known);
}

Scene build_scene(const std::string& name, const std::map<std::string, double>& parameters) {
  const GalleryEntry* entry = find_in_gallery(name);
  if (entry == nullptr) throw InputError(name, "", "there is no such built-in scene" + gallery_suggestion(name));
  std::map<std::string, double> values;
  for (const Parameter& parameter : entry->parameters) values[parameter.name] = parameter.value;
  for (const auto& [key, value] : parameters) {
    const Parameter& parameter = parameter_of(*entry, key);
    const std::string cause = Range{parameter.lowest, parameter.highest, false, parameter.whole}.complaint(value);
    if (!cause.empty()) throw InputError(entry->name, "parameter " + in_quotes(parameter.name), cause);
    values[parameter.name] = value;
  }
  built_in::Builder builder(std::move(values));
  builder.scene.name = entry->name;
  builder.scene.description = entry->description;
  catalogue().builds[static_cast<size_t>(entry - gallery().data())](builder);
  return std::move(builder.scene);
}

}  // namespace topple::scenes
