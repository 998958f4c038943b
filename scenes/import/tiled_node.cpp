#include "scenes/import/tiled_node.hpp"

#include <cctype>

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/import.hpp"

namespace topple::scenes {

bool looks_like_xml(std::string_view bytes) {
  const size_t first = bytes.find_first_not_of(std::string_view("\xef\xbb\xbf\xff\xfe \t\r\n\0", 10));
  return first != bytes.npos && bytes[first] == '<';
}

namespace tiled {
namespace {

constexpr double most_pixels = 1e9;

std::string spelt_out(JsonValue value) {
  switch (value.kind()) {
    case JsonValue::Kind::boolean: return value.boolean() ? "true" : "false";
    case JsonValue::Kind::number: return figure(value.number());
    case JsonValue::Kind::text: return std::string(value.text());
    default: return "";
  }
}

using PropertyKind = level::Property::Kind;

/// The members of an object, which is how JSON holds the value of a class.
std::vector<level::Property> untyped_properties(JsonValue object) {
  std::vector<level::Property> found;
  for (const JsonValue member : object.members()) {
    level::Property& property = found.emplace_back(level::Property{std::string(member.key()), spelt_out(member)});
    if (member.kind() == JsonValue::Kind::list) property.kind = PropertyKind::other;
    if (member.kind() != JsonValue::Kind::object) continue;
    property.kind = PropertyKind::group;
    property.members = untyped_properties(member);
  }
  return found;
}

level::Property property_of(const Node& node) {
  level::Property property{.name = node.text("name"),
                           .text = node.has("value") ? node.text("value") : node.element().child_value(),
                           .custom_type = node.text("propertytype")};
  const std::string type = level::squeezed(node.text("type"));
  if (type == "class") {
    property.kind = PropertyKind::group;
    property.members =
        node.json() && node.has("value") ? untyped_properties(node.json()->at("value")) : node.properties();
  } else if (type == "int" && !property.custom_type.empty()) {
    property.kind = PropertyKind::choice;
  } else if (type == "object" || type == "file" || type == "color" || type == "list") {
    property.kind = PropertyKind::other;
  }
  return property;
}

bool is_marker(std::string_view name) {
  return same_word(name, "blocked") || same_word(name, "solid") || same_word(name, "collidable");
}

/// Where the nesting passes the limit, if it goes on to be so deep that parsing it would take much memory.
/// Only a rough count, since comments may hold tags; `NestingGauge` has the last word on shallower files.
size_t start_of_abyss(std::string_view bytes) {
  constexpr size_t abyss = 100000;
  size_t depth = 0;
  size_t start = 0;
  for (size_t i = 0; i + 1 < bytes.size(); ++i) {
    if (bytes[i] == '<' && std::isalpha(static_cast<unsigned char>(bytes[i + 1])) != 0) {
      if (depth == limits::nesting) start = i;
      if (++depth == abyss) return start;
    } else if (depth != 0 && (bytes[i] == '<' ? bytes[i + 1] == '/' : bytes[i] == '/' && bytes[i + 1] == '>')) {
      --depth;
    }
  }
  return bytes.npos;
}

struct NestingGauge : pugi::xml_tree_walker {
  pugi::xml_node too_deep;

  bool for_each(pugi::xml_node& node) override {
    if (node.type() == pugi::node_element && static_cast<size_t>(depth()) >= limits::nesting) too_deep = node;
    return too_deep.empty();
  }
};

}  // namespace

File::File(std::string_view bytes, std::string source) : bytes_(bytes), source_(std::move(source)) {
  if (!looks_like_xml(bytes)) {
    json_ = std::make_unique<JsonDocument>(bytes, source_);
    return;
  }
  if (static_cast<size_t>(std::ranges::count_if(bytes, [](char c) { return c == '<' || c == '='; })) > limits::values) {
    throw InputError(source_, "", "more than the limit of " + std::to_string(limits::values) + " tags and attributes");
  }
  const std::string too_deep = "nested deeper than the limit of " + std::to_string(limits::nesting);
  if (const size_t start = start_of_abyss(bytes); start != bytes.npos)
    fail(static_cast<ptrdiff_t>(start), "", too_deep);
  const pugi::xml_parse_result result = xml_.load_buffer(bytes.data(), bytes.size());
  if (!result) fail(result.offset, "", std::string("broken XML: ") + result.description());
  if (NestingGauge gauge; !xml_.traverse(gauge)) fail(gauge.too_deep.offset_debug(), "", too_deep);
}

void File::fail(ptrdiff_t offset, const std::string& within, const std::string& cause) const {
  throw InputError(source_, line_at(bytes_, static_cast<size_t>(std::max<ptrdiff_t>(offset, 0))) + within, cause);
}

void Node::fail(const std::string& cause) const {
  if (json_) json_->fail(cause);
  file_->fail(element_.offset_debug(), ", <" + excerpt(element_.name()) + ">", cause);
}

bool Node::has(const char* key) const {
  return json_ ? json_->find(key).has_value() : !element_.attribute(key).empty();
}

std::string Node::text(const char* key) const {
  if (!json_) return element_.attribute(key).value();
  return has(key) ? spelt_out(json_->at(key)) : "";
}

double Node::number(const char* key, double absent) const {
  if (!has(key)) return absent;
  const std::optional<double> value = json_ ? json_->at(key).number() : number_in(element_.attribute(key).value());
  if (!value) fail(in_quotes(key) + " must be a number, not " + in_quotes(text(key)));
  if (std::abs(*value) > UINT32_MAX) fail(in_quotes(key) + " is out of range: " + figure(*value));
  return *value;
}

int64_t Node::whole(const char* key, int64_t absent, int64_t lowest, int64_t highest) const {
  const double value = number(key, static_cast<double>(absent));
  if (value != std::floor(value) || value < static_cast<double>(lowest) || value > static_cast<double>(highest)) {
    if (!has(key)) fail(in_quotes(key) + " is missing");
    fail(in_quotes(key) + " must be a whole number from " + std::to_string(lowest) + " to " + std::to_string(highest) +
         ", not " + figure(value));
  }
  return static_cast<int64_t>(value);
}

std::vector<std::string_view> Node::keys() const {
  std::vector<std::string_view> found;
  for (const pugi::xml_attribute attribute : element_.attributes()) found.emplace_back(attribute.name());
  if (!json_) return found;
  for (const JsonValue member : json_->members()) found.push_back(member.key());
  return found;
}

std::string Node::kind() const { return json_ ? text("type") : element_.name(); }

bool Node::marked(const char* name) const {
  return json_ ? has(name) && text(name) != "false" : !element_.child(name).empty();
}

std::optional<Node> Node::child(const char* name) const {
  if (!marked(name)) return std::nullopt;
  return json_ ? Node(json_->at(name)) : Node(file_, element_.child(name));
}

std::vector<Node> Node::children(const char* tag, const char* list) const {
  std::vector<Node> found;
  const auto add = [&](const Node& node) {
    if (found.size() == limits::objects)
      fail("holds more than the limit of " + std::to_string(limits::objects) + " objects");
    found.push_back(node);
  };
  if (json_ && has(list)) {
    for (const JsonValue item : json_->at(list).items()) add(Node(item));
  }
  for (const pugi::xml_node element : element_.children()) {
    if (element.type() == pugi::node_element && (tag == nullptr || same_word(element.name(), tag)))
      add({file_, element});
  }
  return found;
}

std::vector<Vec> Node::points(const char* name) const {
  std::vector<Vec> points;
  if (json_) {
    for (const Node& point : children(name, name)) points.push_back({point.number("x"), point.number("y")});
    return points;
  }
  const Node shape = *child(name);
  for (std::string_view rest = trimmed(shape.element_.attribute("points").value()); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(' '));
    const size_t comma = pair.find(',');
    const auto x = number_in(pair.substr(0, comma)), y = number_in(comma == pair.npos ? "" : pair.substr(comma + 1));
    if (!x || !y || std::max(std::abs(*x), std::abs(*y)) > most_pixels)
      shape.fail("expected a point as x,y, found " + in_quotes(pair));
    if (points.size() == limits::objects)
      shape.fail("more than the limit of " + std::to_string(limits::objects) + " points");
    points.push_back({*x, *y});
    rest = trimmed(rest.substr(pair.size()));
  }
  return points;
}

std::vector<level::Property> Node::properties() const {
  if (!marked("properties")) return {};
  // Before 1.2, Tiled wrote them as one object.
  if (json_ && json_->at("properties").kind() == JsonValue::Kind::object)
    return untyped_properties(json_->at("properties"));
  std::vector<level::Property> found;
  for (const Node& node : (json_ ? *this : *child("properties")).children("property", "properties")) {
    level::Property& property = found.emplace_back(property_of(node));
    // Some games only ask whether a tile has the property.
    if (property.kind == level::Property::Kind::plain && property.text.empty() && is_marker(property.name))
      property.text = "true";
  }
  return found;
}

std::vector<level::Property> Node::members_as_properties() const { return untyped_properties(*json_); }

std::vector<level::Property> Node::members() const {
  std::vector<level::Property> found;
  for (const Node& node : children(nullptr, "members")) found.push_back(property_of(node));
  return found;
}

}  // namespace tiled
}  // namespace topple::scenes
