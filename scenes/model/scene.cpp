#include "scenes/model/scene.hpp"

#include <algorithm>
#include <unordered_set>

namespace topple::scenes {
namespace {

template <class Object> void name_by_place(std::vector<Object>& objects, const std::string& stem) {
  if (std::ranges::none_of(objects, [](const Object& object) { return object.name.empty(); })) return;
  std::unordered_set<std::string> taken;
  for (const Object& object : objects) taken.insert(object.name);
  for (size_t i = 0; i < objects.size(); ++i) {
    if (!objects[i].name.empty()) continue;
    const std::string plain = stem + std::to_string(i);
    std::string name = plain;
    for (int copy = 2; taken.contains(name); ++copy) name = plain + "_" + std::to_string(copy);
    objects[i].name = name;
  }
}

}  // namespace

void name_unnamed(Scene& scene) {
  name_by_place(scene.bodies, "body");
  name_by_place(scene.joints, "joint");
}

const char* action_of(const Command& command) {
  return std::visit([](const auto& alternative) { return alternative.action; }, command);
}

}  // namespace topple::scenes
