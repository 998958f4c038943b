// Writes scenes, commands and the JSON Schema.
#include <nlohmann/json.hpp>
#include <utility>

#include "scenes/format/fields.hpp"
#include "scenes/format/limits.hpp"
#include "scenes/format/scene_json.hpp"

namespace topple::scenes {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson json_number(double value) {
  const bool whole = std::abs(value) < 1e10 && value == std::floor(value);
  return whole ? OrderedJson(static_cast<int64_t>(value)) : OrderedJson(value);
}

std::string one_line(const OrderedJson& value) {
  return value.dump(-1, ' ', false, OrderedJson::error_handler_t::replace);
}

/// Each visit leaves its value in `result_`.
class ValueWriter : public Fields {
public:
  const OrderedJson& result() const { return result_; }

  void field(const Field& field, bool stated, Visit value) override {
    if (!stated && !field.required) return;
    value();
    object_[field.key] = std::move(result_);
  }
  void object(const char* /*name*/, Visit fields) override {
    OrderedJson outer = std::exchange(object_, OrderedJson::object());
    fields();
    result_ = std::exchange(object_, std::move(outer));
  }
  void list(size_t size, size_t /*least*/, size_t /*most*/, VisitIndex item) override {
    OrderedJson items = OrderedJson::array();
    for (size_t i = 0; i < size; ++i) {
      item(i);
      items.push_back(std::move(result_));
    }
    result_ = std::move(items);
  }
  void variant(const Field& field, Names names, size_t current, VisitIndex fields) override {
    object_[field.key] = names[current];
    fields(current);
  }
  void number(double& value, const Range& /*range*/) override { result_ = json_number(value); }
  void boolean(bool& value) override { result_ = value; }
  void text(std::string& value, Refers /*refers*/) override { result_ = value; }
  void choice(size_t& index, Names names) override { result_ = names[index]; }

private:
  OrderedJson result_, object_;
};

/// Gives each key of the scene, and each item of its lists, a line, so that files diff well.
class SceneWriter final : public ValueWriter {
public:
  std::string finish() { return std::move(text_) + "\n}\n"; }

  void field(const Field& field, bool stated, Visit value) override {
    if (depth_ > 1) return ValueWriter::field(field, stated, value);
    if (!stated && !field.required) return;
    text_ += (text_.empty() ? "{\n  " : ",\n  ") + one_line(field.key) + ": ";
    const size_t before = text_.size();
    value();
    if (text_.size() == before) text_ += one_line(result());
  }
  void object(const char* name, Visit fields) override {
    ++depth_;
    ValueWriter::object(name, fields);
    --depth_;
  }
  void list(size_t size, size_t least, size_t most, VisitIndex item) override {
    if (depth_ > 1 || size == 0) return ValueWriter::list(size, least, most, item);
    for (size_t i = 0; i < size; ++i) {
      item(i);
      text_ += (i == 0 ? "[\n    " : ",\n    ") + one_line(result());
    }
    text_ += "\n  ]";
  }

private:
  std::string text_;
  int depth_ = 0;
};

/// Indents down to the schema of one key, which gets one line.
std::string schema_text(const OrderedJson& value, const std::string& indent) {
  std::string line = one_line(value);
  const bool of_a_key = value.is_object() && value.contains("description") && value["description"].is_string();
  if (!value.is_structured() || of_a_key || line.size() < 100) return line;
  std::string text;
  for (const auto& [key, item] : value.items()) {
    (text += text.empty() ? "\n  " : ",\n  ") += indent;
    if (value.is_object()) text += one_line(key) + ": ";
    text += schema_text(item, indent + "  ");
  }
  return line.front() + text + "\n" + indent + line.back();
}

/// Visits every field and every variant. Each visit leaves a schema in `result_`.
class SchemaWriter final : public Fields {
public:
  std::string finish() const {
    const OrderedJson schema{{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                             {"title", "Topple scene"},
                             {"$ref", result_["$ref"]},
                             {"$defs", definitions_}};
    return schema_text(schema, "") + "\n";
  }

  void field(const Field& field, bool /*stated*/, Visit value) override {
    value();
    if (field.required || !field.has_default) result_.erase("default");
    result_["description"] = *field.unit == '\0' ? field.help : field.help + std::string(" In ") + field.unit + ".";
    object_["properties"][field.key] = std::move(result_);
    if (field.required) object_["required"].push_back(field.key);
  }
  void object(const char* name, Visit fields) override {
    if (!definitions_.contains(name)) {
      OrderedJson outer = std::exchange(object_, OrderedJson{{"type", "object"}});
      fields();
      object_[object_.contains("allOf") ? "unevaluatedProperties" : "additionalProperties"] = false;
      definitions_[name] = std::exchange(object_, std::move(outer));
    }
    result_ = {{"$ref", std::string("#/$defs/") + name}};
  }
  void list(size_t /*size*/, size_t least, size_t most, VisitIndex item) override {
    item(0);
    result_.erase("default");
    result_ = {{"type", "array"}, {"items", result_}, {"minItems", least}, {"maxItems", most}};
  }
  void variant(const Field& key, Names names, size_t current, VisitIndex fields) override {
    field(key, true, [&] { choice(current, names); });
    for (size_t i = 0; i < names.size(); ++i) {
      OrderedJson outer = std::exchange(object_, OrderedJson::object());
      fields(i);
      const OrderedJson chosen{{"properties", {{key.key, {{"const", names[i]}}}}}, {"required", {key.key}}};
      outer["allOf"].push_back({{"if", chosen}, {"then", object_}});
      object_ = std::move(outer);
    }
  }
  void number(double& value, const Range& range) override {
    result_ = {{"type", range.whole ? "integer" : "number"},
               {range.above_lowest ? "exclusiveMinimum" : "minimum", json_number(range.lowest)},
               {"maximum", json_number(range.highest)},
               {"default", json_number(value)}};
  }
  void boolean(bool& value) override { result_ = {{"type", "boolean"}, {"default", value}}; }
  void text(std::string& /*value*/, Refers /*refers*/) override { result_ = {{"type", "string"}}; }
  void choice(size_t& index, Names names) override {
    result_ = {{"enum", std::vector<std::string>(names.begin(), names.end())}, {"default", names[index]}};
  }

private:
  OrderedJson result_, object_, definitions_;
};

}  // namespace

// A walk may write to what it walks, so each of these takes a copy.

std::string to_json(const Scene& scene) {
  Scene copy = scene;
  SceneWriter writer;
  walk(writer, copy);
  return writer.finish();
}

std::string to_json(const TimedCommand& command) {
  TimedCommand copy = command;
  ValueWriter writer;
  walk(writer, copy);
  return one_line(writer.result());
}

std::string scene_schema() {
  Scene blank;
  SchemaWriter writer;
  walk(writer, blank);
  return writer.finish();
}

}  // namespace topple::scenes
