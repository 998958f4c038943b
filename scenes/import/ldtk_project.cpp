// An LDtk project: its definitions, its worlds, and where their levels lie.
#include <utility>

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/ldtk.hpp"

namespace topple::scenes {
namespace ldtk {
namespace {

using level::Path;

std::vector<Node> items_of(const Node& node, const char* list) { return node.children(nullptr, list); }
int64_t uid_of(const Node& definition) { return definition.whole("uid", -1, 0, INT32_MAX); }

Definitions::Layer layer_definition(const Node& node) {
  Definitions::Layer layer{.parallax = node.number("parallaxFactorX") != 0 || node.number("parallaxFactorY") != 0};
  std::map<int64_t, std::string> groups;
  for (const Node& group : items_of(node, "intGridValuesGroups"))
    groups[uid_of(group)] = excerpt(group.text("identifier"));
  int64_t place = 0;
  for (const Node& value : items_of(node, "intGridValues")) {
    // Before version 0.8 a value was its place in the list.
    const int64_t number = value.whole("value", ++place, 0, INT32_MAX);
    const std::string name = excerpt(value.text("identifier")),
                      group = groups[value.whole("groupUid", 0, 0, INT32_MAX)];
    layer.values[number] = {name};
    if (!group.empty()) layer.values[number].push_back(group);
  }
  return layer;
}

std::map<int64_t, std::string> telling_tags(const Node& tileset) {
  std::map<int64_t, std::string> tags;
  for (const Node& tag : items_of(tileset, "enumTags")) {
    const std::string name = excerpt(tag.text("enumValueId"));
    const level::Meaning meaning = level::meaning_of(name);
    if (!tag.has("tileIds") || (!is_structure(meaning) && !is_open(meaning))) continue;
    for (const JsonValue id : tag.json()->at("tileIds").items()) {
      // Of a tile's several tags, such as "Solid" and "Lava", the one that speaks of collision counts.
      std::string& known = tags[id.whole(0, INT32_MAX)];
      if (known.empty() || meaning == level::Meaning::collision || level::names_one_way(name)) known = name;
    }
  }
  return tags;
}

/// A level as its project lists it.
struct Listing {
  Node node;
  std::string name, world, layout;
  size_t world_index;
  int64_t depth;
};

std::vector<Listing> list_levels(const Node& project) {
  std::vector<Node> worlds = items_of(project, "worlds");
  if (!items_of(project, "levels").empty()) worlds.insert(worlds.begin(), project);
  std::vector<Listing> levels;
  for (size_t i = 0; i < worlds.size(); ++i) {
    const std::string world = excerpt(worlds[i].text("identifier")), layout = excerpt(worlds[i].text("worldLayout"));
    for (const Node& node : items_of(worlds[i], "levels")) {
      if (levels.size() == limits::levels)
        node.fail("more than the limit of " + std::to_string(limits::levels) + " levels");
      // Projects from before there were worlds have neither a layout nor places.
      levels.push_back({node, excerpt(node.text("identifier")), world, node.has("worldX") ? layout : "LinearHorizontal",
                        i, node.whole("worldDepth", 0, INT32_MIN, INT32_MAX)});
    }
  }
  if (levels.empty()) project.fail("the project has no levels");
  return levels;
}

/// Other worlds and other depths lie over the same ground, so they open only when they are asked for.
std::vector<Listing> choose_levels(const std::vector<Listing>& all, level::Source& source) {
  std::vector<std::vector<std::string>> names;
  for (const Listing& level : all) names.push_back({level.name, level.world, level.world + "/" + level.name});
  const std::vector<bool> named = source.choose_levels(names);
  const auto distance = [](const Listing& level) { return std::pair(level.world_index, std::abs(level.depth)); };
  const Listing& main = *std::ranges::min_element(all, {}, distance);
  std::vector<Listing> chosen;
  for (size_t i = 0; i < all.size(); ++i) {
    const Listing& level = all[i];
    if (source.options.levels.empty() && (level.world_index != main.world_index || level.depth != main.depth)) {
      source.report.add("Skipped levels of other worlds or depths; --level opens them",
                        in_quotes(level.world_index == main.world_index ? level.name : names[i].back()));
    } else if (named[i]) {
      chosen.push_back(level);
    }
  }
  return chosen;
}

level::Map read_listed(const Listing& listing, const Path& project, LevelReader& reader, level::Source& source) {
  const std::string link = listing.node.text("externalRelPath");
  if (listing.node.has("layerInstances") || link.empty()) return reader.read(listing.node);
  const Path path = level::linked_path(project, link);
  const std::string bytes = source.read(path, listing.node, "the level " + in_quotes(link));
  const JsonDocument document(bytes, path.string());
  return reader.read(Node(document.root()));
}

level::Level read_project(const Node& project, const Path& path, level::Source& source) {
  const Definitions definitions(project);
  LevelReader reader(definitions, source.report);
  level::Level level;
  Vec next;
  for (const Listing& listing : choose_levels(list_levels(project), source)) {
    level::Map& map = level.maps.emplace_back(read_listed(listing, path, reader, source));
    // A linear layout saves no places. Its levels are separate stages, so they stand a little apart.
    const Vec step = map.size + map.tile_size * 2;
    if (same_word(listing.layout, "LinearHorizontal")) {
      map.origin = std::exchange(next, next + Vec{step.x, 0});
    } else if (same_word(listing.layout, "LinearVertical")) {
      map.origin = std::exchange(next, next + Vec{0, step.y});
    } else {
      map.origin = {listing.node.number("worldX"), listing.node.number("worldY")};
    }
  }
  return level;
}

/// The level files of "game.ldtk" are in the folder "game" beside it.
Definitions definitions_for_level_file(const Path& path, level::Source& source) {
  std::error_code error;
  const Path folder = absolute(path, error).lexically_normal().parent_path().filename();
  const Path project = level::linked_path(path, "../" + level::text_of(folder) + ".ldtk");
  std::string bytes;
  try {
    bytes = source.read(project);
  } catch (const InputError& cause) {
    source.report.add("The IntGrid values have no names, as the level's project cannot be read",
                      excerpt(cause.what(), 400));
    return {};
  }
  const JsonDocument document(bytes, project.string());
  return Definitions(Node(document.root()));
}

}  // namespace

Definitions::Definitions(const Node& project)
    : grid_size(static_cast<double>(project.whole("defaultGridSize", 16, 1, 1 << 16))) {
  const Node definitions(project.json()->at("defs"));
  std::vector<double> grids;
  for (const Node& node : items_of(definitions, "layers")) {
    layers[uid_of(node)] = layer_definition(node);
    if (!same_word(node.text("__type"), "Entities"))
      grids.push_back(static_cast<double>(node.whole("gridSize", 16, 1, 1 << 16)));
  }
  // Many projects leave the default alone, and give each layer the size of their tiles.
  if (!grids.empty() && std::ranges::count(grids, grid_size) == 0) grid_size = std::ranges::max(grids);
  for (const Node& node : items_of(definitions, "entities")) {
    entities[uid_of(node)] = {{node.number("width"), node.number("height")},
                              {node.number("pivotX"), node.number("pivotY")},
                              same_word(node.text("renderMode"), "Ellipse")};
  }
  for (const Node& node : items_of(definitions, "tilesets")) tile_tags[uid_of(node)] = telling_tags(node);
}

}  // namespace ldtk

level::Level level::read_ldtk(JsonValue root, const Path& path, Source& source) {
  const ldtk::Node node(root);
  Level level;
  if (node.has("layerInstances")) {
    const ldtk::Definitions definitions = ldtk::definitions_for_level_file(path, source);
    level.maps.push_back(ldtk::LevelReader(definitions, source.report).read(node));
    source.choose_levels({{level.maps[0].name}});
  } else {
    level = ldtk::read_project(node, path, source);
  }
  ldtk::guess_solid(level, source.report);
  return level;
}

}  // namespace topple::scenes
