// Fills a scene from JSON, and says where and why if it cannot.
#include <unordered_map>
#include <utility>

#include "scenes/format/json_document.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/format/text.hpp"
#include "scenes/format/walk.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes {
namespace {

std::string nearest_or_all(std::string_view word, std::span<const std::string_view> known, const char* lead) {
  std::string hint = suggestion(word, known);
  if (!hint.empty()) return hint;
  for (const std::string_view name : known) (hint += hint.empty() ? lead : ", ") += name;
  return hint;
}

class SceneReader final : public Fields {
public:
  struct Reference {
    JsonValue name;
    Refers refers;
  };

  explicit SceneReader(JsonValue root) : at_(root) {}
  const std::vector<Reference>& references() const { return references_; }

  void field(const Field& field, bool /*stated*/, Visit value) override {
    asked_.emplace_back(field.key);
    std::optional<JsonValue> found;
    for (const JsonValue member : at_.members()) {
      if (!same_word(member.key(), asked_.back())) continue;
      if (found) member.fail("the key " + in_quotes(field.key) + " is given twice");
      found = member;
      ++object_.used;
    }
    if (found && (field.required || found->kind() != JsonValue::Kind::null)) {
      descend(*found, value);
    } else if (field.required && object_.missing == nullptr) {
      object_.missing = field.key;
    }
  }

  void object(const char* /*name*/, Visit fields) override {
    const size_t size = at_.members().size;
    const Object outer = std::exchange(object_, {.first_asked = asked_.size()});
    fields();
    // A misspelt key is the likely cause of a missing one or of a broken rule, so it comes first.
    if (object_.used != size) refuse_unknown_key();
    if (object_.missing != nullptr) at_.at(object_.missing);
    if (object_.broken_rule != nullptr) at_.fail(object_.broken_rule);
    asked_.resize(object_.first_asked);
    object_ = outer;
  }

  void list(size_t /*size*/, size_t least, size_t most, VisitIndex item) override {
    const JsonValue::Children items = at_.items();
    if (items.size < least || items.size > most) {
      const char* bound = least == most ? "" : items.size < least ? "at least " : "at most ";
      at_.fail("expected " + (bound + counted(items.size < least ? least : most, "item")) + ", found " +
               std::to_string(items.size));
    }
    size_t index = 0;
    for (const JsonValue value : items) descend(value, [&] { item(index++); });
  }

  void variant(const Field& key, Names names, size_t current, VisitIndex fields) override {
    if (!at_.find(key.key)) {
      const std::array<std::string_view, 1> wanted{key.key};
      for (const JsonValue member : at_.members()) {
        const std::string hint = same_word(member.key(), key.key) ? "" : suggestion(member.key(), wanted);
        if (!hint.empty()) member.fail("unknown key " + in_quotes(member.key()) + hint);
      }
      at_.at(key.key);
    }
    field(key, true, [&] { choice(current, names); });
    fields(current);
  }

  void number(double& value, const Range& range) override {
    value = at_.number() + 0.0;
    if (const std::string cause = range.complaint(value); !cause.empty()) at_.fail(cause);
  }

  void boolean(bool& value) override { value = at_.boolean(); }

  void text(std::string& value, Refers refers) override {
    value = at_.text();
    if (refers != Refers::nothing && !value.empty()) references_.push_back({at_, refers});
  }

  void choice(size_t& index, Names names) override {
    const std::string_view word = at_.text();
    for (index = 0; index < names.size(); ++index) {
      if (same_word(word, names[index])) return;
    }
    const std::vector<std::string_view> known(names.begin(), names.end());
    at_.fail("unknown value " + in_quotes(word) + nearest_or_all(word, known, "; use one of "));
  }

  void require(bool holds, const char* cause) override {
    if (!holds && object_.broken_rule == nullptr) object_.broken_rule = cause;
  }

private:
  struct Object {
    size_t first_asked = 0;
    size_t used = 0;
    const char* missing = nullptr;
    const char* broken_rule = nullptr;
  };

  void descend(JsonValue value, Visit visit) {
    const JsonValue outer = std::exchange(at_, value);
    visit();
    at_ = outer;
  }

  void refuse_unknown_key() const {
    const auto known = std::span(asked_).subspan(object_.first_asked);
    for (const JsonValue member : at_.members()) {
      if (std::ranges::any_of(known, [&](std::string_view key) { return same_word(key, member.key()); })) continue;
      member.fail("unknown key " + in_quotes(member.key()) +
                  nearest_or_all(member.key(), known, "; the keys here are "));
    }
  }

  JsonValue at_;
  Object object_;
  std::vector<std::string_view> asked_;  ///< The keys of each open object, outermost first.
  std::vector<Reference> references_;
};

template <class T> using ByName = std::unordered_map<std::string_view, const T*>;

template <class T> ByName<T> index_by_name(const std::vector<T>& objects, JsonValue root, const char* key) {
  ByName<T> named;
  named.reserve(objects.size());
  for (const T& object : objects) {
    const auto [entry, added] = named.emplace(object.name, &object);
    if (added) continue;
    const JsonValue::Children items = root.at(key).items();
    items[static_cast<size_t>(&object - objects.data())].fail(
        "the name " + in_quotes(object.name) + " is already used at " +
        items[static_cast<size_t>(entry->second - objects.data())].place());
  }
  return named;
}

template <class T> const T& look_up(const ByName<T>& named, JsonValue name, const char* kind) {
  if (const auto found = named.find(name.text()); found != named.end()) return *found->second;
  std::vector<std::string_view> known;
  for (const auto& entry : named) known.push_back(entry.first);
  std::ranges::sort(known);
  name.fail(std::string("there is no ") + kind + " named " + in_quotes(name.text()) + suggestion(name.text(), known));
}

void check_names(const Scene& scene, JsonValue root, const std::vector<SceneReader::Reference>& references) {
  ByName<Body> bodies = index_by_name(scene.bodies, root, "bodies");
  ByName<Joint> joints = index_by_name(scene.joints, root, "joints");
  for (const TimedCommand& entry : scene.script) {
    if (const auto* made = std::get_if<CreateBody>(&entry.command)) bodies.emplace(made->body.name, &made->body);
    if (const auto* made = std::get_if<CreateJoint>(&entry.command)) joints.emplace(made->joint.name, &made->joint);
  }
  for (const SceneReader::Reference& reference : references) {
    if (reference.refers == Refers::body) look_up(bodies, reference.name, "body");
    if (reference.refers == Refers::joint) look_up(joints, reference.name, "joint");
  }
  if (scene.joints.empty()) return;
  const Joint* joint = scene.joints.data();
  for (const JsonValue item : root.at("joints").items()) {
    if (joint++->type != JointType::gear) continue;
    for (const JsonValue name : item.at("joints").items()) {
      const JointType type = look_up(joints, name, "joint").type;
      if (type != JointType::revolute && type != JointType::prismatic) {
        name.fail("a gear needs revolute or prismatic joints, and " + in_quotes(name.text()) + " is neither");
      }
    }
  }
}

}  // namespace

Scene scene_from_json(const JsonValue& root) {
  if (const std::optional<JsonValue> version = root.find("topple");
      version && version->number() > scene_format_version) {
    version->fail("version " + figure(version->number()) + " is newer than this program, which reads version " +
                  figure(scene_format_version));
  }
  Scene scene;
  SceneReader reader(root);
  walk(reader, scene);
  name_unnamed(scene);
  check_names(scene, root, reader.references());
  return scene;
}

Scene scene_from_json(std::string_view text, const std::string& source) {
  return scene_from_json(JsonDocument(text, source).root());
}

std::vector<TimedCommand> commands_from_json(const JsonValue& list) {
  std::vector<TimedCommand> commands;
  SceneReader reader(list);
  walk_list(reader, commands, {});
  return commands;
}

std::vector<TimedCommand> commands_from_json(std::string_view text, const std::string& source) {
  return commands_from_json(JsonDocument(text, source).root());
}

}  // namespace topple::scenes
