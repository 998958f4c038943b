#include "model/differences.hpp"

#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "model/basics.hpp"
#include "scenes/format/scene_json.hpp"

namespace testbed {
namespace {

using Json = nlohmann::json;

/// The body or joint as a file has it.
template <class Object> Json written(const Object& object, std::vector<Object> Scene::*list, const char* key) {
  Scene scene;
  scene.*list = {object};
  return Json::parse(scenes::to_json(scene)).at(key).at(0);
}

/// Such as "density is 4, not 2", for the first key that differs.
std::string first_change(const Json& before, const Json& after) {
  std::set<std::string> keys;
  for (const Json* side : {&before, &after}) {
    for (const auto& item : side->items()) keys.insert(item.key());
  }
  for (const std::string& key : keys) {
    const Json old = before.value(key, Json());
    const Json now = after.value(key, Json());
    if (old == now) continue;
    if (key == "shapes") {
      if (old.size() != now.size()) return "the number of shapes is changed";
      size_t shape = 0;
      while (old[shape] == now[shape]) ++shape;
      return first_change(old[shape], now[shape]) + (old.size() > 1 ? printed(", in shape %zu", shape + 1) : "");
    }
    // A file's radians would not be the degrees that the panels show.
    const bool in_radians =
        key.ends_with("angle") || key.ends_with("angular_velocity") || key == "max_angular_speed" || key == "rest";
    if (in_radians || old.is_structured() || now.is_structured()) return key + " is changed";
    const auto text = [](const Json& value) { return value.is_null() ? "the default" : value.dump(); };
    return key + " is " + text(now) + ", not " + text(old);
  }
  return "it is changed";
}

template <class Object>
void list_differences(const Scene& before, const Scene& after, std::vector<Object> Scene::*list, const char* key,
                      const std::string& kind, std::vector<std::string>& found) {
  // Looking into an object is slow, and only the first few differences are ever shown.
  constexpr size_t most_explained = 20;
  std::map<std::string_view, const Object*> old;
  for (const Object& object : before.*list) old[object.name] = &object;
  for (const Object& object : after.*list) {
    const auto match = old.extract(object.name);
    if (match && *match.mapped() == object) continue;
    std::string words = kind + object.name;
    if (match && found.size() < most_explained) {
      words += ": " + first_change(written(*match.mapped(), list, key), written(object, list, key));
    } else {
      words += match ? " is changed" : " is new";
    }
    found.push_back(words);
  }
  for (const auto& [name, object] : old) found.push_back(kind + object->name + " is gone");
}

}  // namespace

std::vector<std::string> differences_between(const scenes::Recording& file, const scenes::Recording& replay) {
  const Scene& before = file.scene;
  const Scene& after = replay.scene;
  std::vector<std::string> found;
  if (file.number != replay.number) found.emplace_back("the number type is changed");
  for (const scenes::WorldKey& key : scenes::world_keys()) {
    const scenes::WorldValue old = key.get(before.world);
    const scenes::WorldValue now = key.get(after.world);
    if (old != now) found.push_back(key.name + (" is " + scenes::to_text(now)) + ", not " + scenes::to_text(old));
  }
  list_differences(before, after, &Scene::bodies, "bodies", "body ", found);
  list_differences(before, after, &Scene::joints, "joints", "joint ", found);
  if (before.fluids != after.fluids) found.emplace_back("the water is changed");
  if (before.controls != after.controls) found.emplace_back("the keys are changed");
  if (before.characters != after.characters) found.emplace_back("a character is changed");
  if (before.hooks != after.hooks) found.emplace_back("a hook is changed");
  if (before.script != after.script) found.emplace_back("the script is changed");
  return found;
}

}  // namespace testbed
