// Holds a scene that was made in code to the format's ranges and rules.
#include "scenes/format/fields.hpp"
#include "scenes/format/scene_json.hpp"
#include "scenes/format/text.hpp"

namespace topple::scenes {
namespace {

class SceneChecker final : public Fields {
public:
  void field(const Field& field, bool stated, Visit value) override {
    if (!stated && !field.required) return;
    path_.push_back({field.key});
    value();
    path_.pop_back();
  }
  void object(const char* /*name*/, Visit fields) override { fields(); }
  void list(size_t size, size_t least, size_t most, VisitIndex item) override {
    if (size < least) fail("needs at least " + counted(least, "item"));
    if (size > most) fail("has more than the limit of " + counted(most, "item"));
    for (size_t i = 0; i < size; ++i) {
      path_.push_back({nullptr, i});
      item(i);
      path_.pop_back();
    }
  }
  void variant(const Field& /*field*/, Names /*names*/, size_t current, VisitIndex fields) override { fields(current); }
  void number(double& value, const Range& range) override {
    if (const std::string cause = range.complaint(value); !cause.empty()) fail(cause);
  }
  void boolean(bool& /*value*/) override {}
  void text(std::string& value, Refers /*refers*/) override {
    if (path_.size() == 3 && path_[2].key != nullptr && same_word(path_[2].key, "name")) path_[1].name = &value;
  }
  void choice(size_t& /*index*/, Names /*names*/) override {}
  void require(bool holds, const char* cause) override {
    if (!holds) fail(cause);
  }

private:
  struct Step {
    const char* key = nullptr;
    size_t index = 0;
    const std::string* name = nullptr;  ///< Of a body or joint, which tells a user more than its index.
  };

  [[noreturn]] void fail(const std::string& cause) const {
    std::string place;
    for (const Step& step : path_) {
      if (step.key != nullptr) {
        (place += place.empty() ? "" : ".") += step.key;
      } else {
        place += "[" + (step.name != nullptr ? in_quotes(*step.name) : std::to_string(step.index)) + "]";
      }
    }
    throw InputError("", place, cause);
  }

  std::vector<Step> path_;
};

}  // namespace

void check_values(Scene& scene) {
  SceneChecker checker;
  walk(checker, scene);
}

}  // namespace topple::scenes
