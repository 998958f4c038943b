// Parsed JSON that remembers where each value stood, so that any complaint can name its line and path.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace topple::scenes {

class JsonDocument;

/// A view of one value. Each accessor throws `InputError` if the value is of another kind.
class JsonValue {
public:
  enum class Kind : uint8_t { null, boolean, number, text, list, object };

  Kind kind() const;
  bool boolean() const;
  double number() const;
  int64_t whole(int64_t lowest, int64_t highest) const;
  std::string_view text() const;
  /// The value's key, if it is a member of an object.
  std::string_view key() const;

  /// The items of a list or the members of an object.
  struct Children;
  Children items() const;
  Children members() const;
  /// The member with this key in any letter case, unless it is null.
  std::optional<JsonValue> find(std::string_view key) const;
  /// The same, but it must be there.
  JsonValue at(std::string_view key) const;

  /// Such as "line 4, bodies[2].position".
  std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;

private:
  friend class JsonDocument;
  JsonValue(const JsonDocument* document, uint32_t index) : document_(document), index_(index) {}
  void expect(Kind kind) const;
  Children children() const;
  uint32_t end() const;

  const JsonDocument* document_;
  uint32_t index_;
};

struct JsonValue::Children {
  struct Iterator {
    JsonValue value;
    JsonValue operator*() const { return value; }
    void operator++() { value.index_ = value.end(); }
    bool operator!=(const Iterator& other) const { return value.index_ != other.value.index_; }
  };
  Iterator first, last;
  size_t size;
  Iterator begin() const { return first; }
  Iterator end() const { return last; }
  /// Takes time in proportion to `index`.
  JsonValue operator[](size_t index) const;
};

/// Accepts comments and a byte order mark. `text` must outlive it.
class JsonDocument {
public:
  /// Throws `InputError` for broken JSON and for input past the limits.
  JsonDocument(std::string_view text, std::string source);
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  JsonValue root() const { return {this, 0}; }

private:
  friend class JsonValue;
  class Builder;

  /// Values stand in the order of the text: a container, then all that it holds.
  struct Node {
    uint32_t offset : 29;
    uint32_t kind : 3;
    uint32_t key;  ///< In `strings_`, as is `text`.
    union {
      double number;
      uint32_t text;
      struct {
        uint32_t end, size;
      } container;
    };
  };
  std::string_view string_at(uint32_t offset) const;

  std::string_view text_;
  std::string source_;
  std::vector<Node> nodes_;
  std::string strings_;  ///< Each is a 4-byte length and its bytes.
};

}  // namespace topple::scenes
