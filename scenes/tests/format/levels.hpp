// What the tests of levels share: files in memory, and Tiled maps drawn as text.
#pragma once

#include "scenes/import/import.hpp"
#include "scenes/tests/format/support.hpp"

namespace topple::scenes {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

class LevelTest : public ::testing::Test {
protected:
  Scene open_file(const std::string& path) {
    const auto read = [&](const std::filesystem::path& link) {
      if (!files.contains(link.generic_string())) throw InputError("no such file");
      return files[link.generic_string()];
    };
    const auto list = [&](const std::filesystem::path& folder) {
      std::vector<std::string> names;
      for (const auto& [name, bytes] : files) {
        const std::filesystem::path file = name;
        if (file.parent_path() == folder) names.push_back(file.filename().string());
      }
      return names;
    };
    notes.clear();
    return import_level(files.at(path), path, {read, list}, options, notes, &layers);
  }

  std::string complaint_about(const std::string& path) {
    return refusal([&] { open_file(path); });
  }

  /// Of the level that was opened last.
  std::vector<std::string> solid_layers() const {
    std::vector<std::string> names;
    for (const LevelLayer& layer : layers) {
      if (layer.solid > 0) names.push_back(layer.name);
    }
    return names;
  }

  static const Body& body_named(const Scene& scene, const std::string& name) {
    const auto found = std::ranges::find(scene.bodies, name, &Body::name);
    if (found == scene.bodies.end()) throw std::runtime_error("no body is called " + name);
    return *found;
  }

  std::map<std::string, std::string> files;
  OpenOptions options;
  Notes notes;
  std::vector<LevelLayer> layers;
};

/// Maps of 12 x 6 tiles of 16 pixels.
class DrawnMapTest : public LevelTest {
protected:
  /// The rows end at the bottom of the map. Tiles '1' to '3' are plain, '4' is a ramp, '5' has a shape that fills it,
  /// '6' a round one, and '7' the property `collides`. `tiles` may describe '8' and '9'.
  static std::string drawn(const std::string& name, std::vector<std::string> rows) {
    rows.insert(rows.begin(), 6 - rows.size(), "");
    std::string csv;
    for (std::string& row : rows) {
      row.resize(12, ' ');
      for (const char cell : row) csv += (csv.empty() ? "" : ",") + std::string(1, cell == ' ' ? '0' : cell);
    }
    return "<layer name='" + name + "' width='12' height='6'><data encoding='csv'>" + csv + "</data></layer>";
  }
  static std::string floor_named(const std::string& name) { return drawn(name, {"111111111111"}); }
  static std::string full(const std::string& name) { return drawn(name, std::vector<std::string>(6, "111111111111")); }

  /// In tiles, from the top left.
  static std::string rectangle(int x, int y, int width, int height, const std::string& attributes = "") {
    return "<object x='" + std::to_string(16 * x) + "' y='" + std::to_string(16 * y) + "' width='" +
           std::to_string(16 * width) + "' height='" + std::to_string(16 * height) + "' " + attributes + "/>";
  }
  static std::string shapes(const std::string& name, const std::string& objects) {
    return "<objectgroup name='" + name + "'>" + objects + "</objectgroup>";
  }
  static std::string with_properties(const std::string& list) { return "<properties>" + list + "</properties>"; }

  std::string map_with(const std::string& content) const {
    return "<map width='12' height='6' tilewidth='16' tileheight='16'><tileset firstgid='1'>"
           "<tile id='3'><objectgroup><object y='16'><polygon points='0,0 16,0 16,-16'/></object></objectgroup></tile>"
           "<tile id='4'><objectgroup><object width='16' height='16'/></objectgroup></tile>"
           "<tile id='5'><objectgroup><object width='9' height='9'><ellipse/></object></objectgroup></tile>"
           "<tile id='6'><properties><property name='collides' value='true'/></properties></tile>" +
           tiles + "</tileset>" + content + "</map>";
  }
  Scene open(const std::string& content) {
    files["game/maps/m.tmx"] = map_with(content);
    return open_file("game/maps/m.tmx");
  }
  std::vector<std::string> guess(const std::string& content) {
    open(content);
    return solid_layers();
  }
  size_t solid_count(const std::string& content) {
    open(content);
    size_t count = 0;
    for (const LevelLayer& layer : layers) count += layer.solid;
    return count;
  }

  std::string tiles;
};

}  // namespace topple::scenes
