#include "scenes/import/tiled_project.hpp"

#include <utility>

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/tiled_node.hpp"

namespace topple::scenes::tiled {
namespace {

using level::Path;
using level::Property;
using level::Traits;

bool is_inside(const Path& file, const Path& folder) {
  std::error_code error;
  const Path way =
      absolute(file, error).lexically_normal().lexically_relative(absolute(folder, error).lexically_normal());
  return !way.empty() && *way.begin() != "..";
}

bool holds_map(JsonValue project, const Path& path, const Path& map) {
  if (!project.find("folders") || project.at("folders").items().size == 0) return true;
  for (const JsonValue folder : project.at("folders").items()) {
    if (is_inside(map, level::linked_path(path, folder.text()))) return true;
  }
  return false;
}

/// Only the members of such a property speak of physics. Those of a "weapon" may well include a "bullet".
bool is_physical(const Property& group) {
  constexpr std::array words{"physics", "body", "rigidbody", "fixture", "collider", "material", "filter"};
  const std::string word = level::squeezed(group.name);
  return std::ranges::any_of(words, [&](const char* each) { return word == each; });
}

}  // namespace

Project::Project(level::Source& source, Path map) : source_(source), map_(std::move(map)) {
  if (source.options.tiled_project.empty()) return;
  searched_ = true;
  read(source.options.tiled_project, false);
}

bool Project::read(const Path& path, bool if_it_holds_map) {
  const std::string bytes = source_.read(path);
  const JsonDocument document(bytes, path.string());
  const JsonValue root = document.root();
  if (!root.find("folders") && !root.find("propertyTypes")) root.fail("this is not a Tiled project");
  if (if_it_holds_map && !holds_map(root, path, map_)) return false;
  const std::vector<Node> types = Node(root).children(nullptr, "propertyTypes");
  for (const Node& node : types) {
    Type type{.members = node.members()};
    for (size_t i = 0; i < type.members.size(); ++i) type.places[type.members[i].name] = i;
    if (node.has("values") && !node.marked("valuesAsFlags")) {
      for (const JsonValue value : node.json()->at("values").items()) type.values.emplace_back(value.text());
    }
    types_.try_emplace(node.text("name"), std::move(type));
  }
  if (!types.empty()) source_.report.add("Took classes and enums from", in_quotes(level::text_of(path.filename())));
  return true;
}

void Project::search() {
  constexpr int most_folders = 8;
  constexpr std::string_view suffix = ".tiled-project";
  Path beside = map_;
  bool found = false;
  for (int i = 0; i < most_folders && !found; ++i) {
    for (const std::string& name : source_.list(beside.parent_path())) {
      if (name.size() < suffix.size() || !same_word(name.substr(name.size() - suffix.size()), suffix)) continue;
      try {
        found = read(level::linked_path(beside, name), true) || found;
      } catch (const InputError& error) {
        // The map does not name this file, so it is not to blame for it.
        source_.report.add("Skipped projects that cannot be read", excerpt(error.what(), 400));
      }
    }
    const Path above = level::linked_path(beside, "../map");
    if (above.parent_path() == beside.parent_path()) break;
    beside = above;
  }
}

Project::Type* Project::find_type(const std::string& name) {
  if (name.empty()) return nullptr;
  if (!std::exchange(searched_, true)) search();
  const auto found = types_.find(name);
  return found == types_.end() ? nullptr : &found->second;
}

const Traits& Project::defaults_of(const std::string& class_name) {
  Type* type = find_type(class_name);
  if (type == nullptr) {
    const char* reason = "These classes give no properties, as no .tiled-project was found that defines them";
    if (!class_name.empty() && source_.report.is_first(reason, class_name))
      source_.report.add(reason, in_quotes(class_name));
    return no_traits_;
  }
  if (!type->defaults) {
    // Set first, so that a class that holds itself comes to an end.
    type->defaults.emplace();
    type->defaults = traits_of(type->members);
  }
  return *type->defaults;
}

Traits Project::traits_of_group(const Property& group) {
  if (++depth_ > limits::nesting)
    throw InputError("classes are nested deeper than the limit of " + std::to_string(limits::nesting));
  std::vector<Property> members = group.members;
  // JSON gives the members' values without their types.
  if (const Type* type = find_type(group.custom_type)) {
    for (Property& member : members) {
      const auto place = type->places.find(member.name);
      if (place == type->places.end()) continue;
      const Property& declared = type->members[place->second];
      member.custom_type = declared.custom_type;
      if (member.kind == Property::Kind::plain) member.kind = declared.kind;
    }
  }
  const Traits traits = traits_of(members).over(defaults_of(group.custom_type));
  --depth_;
  return traits;
}

Traits Project::traits_of(const std::vector<Property>& properties) {
  Traits traits;
  for (const Property& property : properties) {
    if (property.kind == Property::Kind::group && is_physical(property)) {
      traits = traits.over(traits_of_group(property));
      continue;
    }
    Property plain{property.name, property.text, property.kind, property.custom_type};
    if (same_word(plain.name, "type") && level::squeezed(plain.custom_type) == "bodytype") plain.name = "bodyType";
    if (const Type* type = plain.kind == Property::Kind::choice ? find_type(plain.custom_type) : nullptr) {
      const double index = number_in(plain.text).value_or(-1);
      if (index >= 0 && index < static_cast<double>(type->values.size()))
        plain = {plain.name, type->values[static_cast<size_t>(index)]};
    }
    take_property(plain, traits, source_.report);
  }
  return traits;
}

}  // namespace topple::scenes::tiled
