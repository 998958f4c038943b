// The classes and enums of a .tiled-project. A map saves only the properties that differ from its classes' defaults.
#pragma once

#include "scenes/import/level_source.hpp"

namespace topple::scenes::tiled {

class Project {
public:
  /// Unless the options name a project, it is looked for from `map` upwards, once a class or an enum needs it.
  Project(level::Source& source, level::Path map);

  /// What the properties say, with the names of enum values and the members of physical classes resolved.
  level::Traits traits_of(const std::vector<level::Property>& properties);
  /// Empty for a class that the project does not define.
  const level::Traits& defaults_of(const std::string& class_name);

private:
  struct Type {
    std::vector<level::Property> members;  ///< Of a class.
    std::map<std::string, size_t> places;  ///< Of the members, by name.
    std::vector<std::string> values;       ///< Of an enum that holds one value at a time.
    std::optional<level::Traits> defaults;
  };

  Type* find_type(const std::string& name);
  void search();
  /// Reads a project's types. With `if_it_holds_map`, only where one of its folders holds the map.
  bool read(const level::Path& path, bool if_it_holds_map);
  level::Traits traits_of_group(const level::Property& group);

  level::Source& source_;
  level::Path map_;
  bool searched_ = false;
  size_t depth_ = 0;
  std::map<std::string, Type> types_;
  level::Traits no_traits_;
};

}  // namespace topple::scenes::tiled
