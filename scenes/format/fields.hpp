// The scene format is described once, as a walk over a scene's fields. Reading, writing, checking and the
// JSON Schema are four `Fields` that take the same walk, so they cannot disagree.
#pragma once

#include "scenes/model/scene.hpp"

namespace topple::scenes {

struct Range {
  double lowest = -1e12;
  double highest = 1e12;
  bool above_lowest = false;  ///< Leaves `lowest` itself out.
  bool whole = false;

  /// Why the value is not in the range, or nothing.
  std::string complaint(double value) const;
};

/// What a name in a field stands for.
enum class Refers : uint8_t { nothing, body, joint };

struct Field {
  const char* key;
  const char* help;
  Range range;  ///< Of each number in the field.
  bool required = false;
  Refers refers = Refers::nothing;
  bool has_default = true;  ///< Whether leaving the field out means some value that could be written.
  const char* unit = "";    ///< If the help does not give it.
};

using Names = std::span<const char* const>;
using Visit = Callback<void()>;
using VisitIndex = Callback<void(size_t)>;

class Fields {
public:
  virtual ~Fields() = default;

  /// Visits the field's value if it is there. `stated` tells whether the scene's value needs writing.
  virtual void field(const Field& field, bool stated, Visit value) = 0;
  virtual void object(const char* name, Visit fields) = 0;
  /// Visits the items in order; the scene has `size` of them.
  virtual void list(size_t size, size_t least, size_t most, VisitIndex item) = 0;
  /// A required field that decides which further fields the object has.
  virtual void variant(const Field& field, Names names, size_t current, VisitIndex fields) = 0;

  virtual void number(double& value, const Range& range) = 0;
  virtual void boolean(bool& value) = 0;
  virtual void text(std::string& value, Refers refers) = 0;
  virtual void choice(size_t& index, Names names) = 0;

  /// A rule among the current object's fields, which is judged once they are all read.
  virtual void require(bool /*holds*/, const char* /*cause*/) {}
};

inline constexpr int scene_format_version = 1;

void walk(Fields& fields, Scene& scene);
void walk(Fields& fields, TimedCommand& command);

}  // namespace topple::scenes
