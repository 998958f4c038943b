// One view of Tiled's two spellings: an XML element, or a JSON object.
#pragma once

#include <memory>
#include <pugixml.hpp>

#include "scenes/format/json_document.hpp"
#include "scenes/import/level_traits.hpp"

namespace topple::scenes::tiled {

class File;

/// An XML attribute and a JSON member are both called a key here. Accessors throw `InputError` with the place.
class Node {
public:
  Node(const File* file, pugi::xml_node element) : file_(file), element_(element) {}
  explicit Node(JsonValue object) : json_(object) {}

  bool has(const char* key) const;
  /// Empty if absent. JSON's numbers and booleans are spelt out.
  std::string text(const char* key) const;
  double number(const char* key, double absent = 0) const;
  int64_t whole(const char* key, int64_t absent, int64_t lowest, int64_t highest) const;

  std::vector<std::string_view> keys() const;
  /// The element's tag, or the object's "type".
  std::string kind() const;
  /// Whether there is a child element of this name, or a member that is not false.
  bool marked(const char* name) const;
  std::optional<Node> child(const char* name) const;
  /// The child elements with this tag (any, if it is null), or the items of this list.
  std::vector<Node> children(const char* tag, const char* list) const;
  /// Of a polygon or polyline.
  std::vector<Vec> points(const char* name) const;
  std::vector<level::Property> properties() const;
  /// Each key of a JSON object with its value, which is how Tiled wrote properties before 1.2.
  std::vector<level::Property> members_as_properties() const;
  /// Of a class in a project.
  std::vector<level::Property> members() const;

  pugi::xml_node element() const { return element_; }
  const std::optional<JsonValue>& json() const { return json_; }
  [[noreturn]] void fail(const std::string& cause) const;

private:
  const File* file_ = nullptr;
  pugi::xml_node element_;
  std::optional<JsonValue> json_;
};

/// A parsed map, tileset or template. `bytes` must outlive it.
class File {
public:
  File(std::string_view bytes, std::string source);
  Node root() const { return json_ ? Node(json_->root()) : Node(this, xml_.document_element()); }
  [[noreturn]] void fail(ptrdiff_t offset, const std::string& within, const std::string& cause) const;

private:
  std::string_view bytes_;
  std::string source_;
  pugi::xml_document xml_;
  std::unique_ptr<JsonDocument> json_;
};

/// The `count` tile ids of a layer or a chunk, in any of Tiled's encodings. `format` has the encoding's keys.
std::vector<uint32_t> decode_tiles(const Node& holder, const Node& format, size_t count);

}  // namespace topple::scenes::tiled
