#include "scenes/format/json_document.hpp"

#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <utility>

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/error.hpp"

namespace topple::scenes {
namespace {

/// Tells how far the parser has read, which its events do not.
struct TrackingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  const char** last_read;

  reference operator*() const { return *at; }
  TrackingIterator& operator++() {
    *last_read = at++;
    return *this;
  }
  bool operator==(const TrackingIterator& other) const { return at == other.at; }
};

}  // namespace

/// Receives the parser's events.
class JsonDocument::Builder {
public:
  using Kind = JsonValue::Kind;

  explicit Builder(JsonDocument& document) : document_(document), last_read_(document.text_.data()) {}

  void parse() {
    const std::string_view text = document_.text_;
    store("");
    nlohmann::json::sax_parse(TrackingIterator{text.data(), &last_read_},
                              TrackingIterator{text.data() + text.size(), &last_read_}, this,
                              nlohmann::json::input_format_t::json, true, true);
  }

  bool null() { return scalar(Kind::null, 0); }
  bool boolean(bool value) { return scalar(Kind::boolean, value ? 1 : 0); }
  bool number_integer(int64_t value) { return scalar(Kind::number, static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) { return scalar(Kind::number, static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*spelling*/) { return scalar(Kind::number, value); }
  bool string(const std::string& value) {
    add(Kind::text).text = store(value);
    return true;
  }
  bool key(const std::string& value) {
    key_ = store(value);
    return true;
  }
  static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool start_object(size_t /*size*/) { return open(Kind::object); }
  bool start_array(size_t /*size*/) { return open(Kind::list); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(size_t /*position*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
    // The library's text opens with its error's number and, for a syntax error, the place.
    std::string_view said = error.what();
    said.remove_prefix(said.find("] ") + 2);
    if (said.starts_with("parse error")) said.remove_prefix(said.find(": ") + 2);
    if (trimmed(document_.text_).empty()) fail("the file is empty");
    const std::string_view before = document_.text_.substr(0, offset());
    const size_t last = before.find_last_not_of(" \t\r\n");
    const bool closes = !document_.text_.empty() && (*last_read_ == ']' || *last_read_ == '}');
    if (closes && last != std::string_view::npos && before[last] == ',') fail("a comma stands after the last item");
    if (document_.text_.substr(0, 4).find('\0') != std::string_view::npos) fail("not UTF-8 text; save it as UTF-8");
    fail("broken JSON: " + excerpt(said, 200));
  }

private:
  size_t offset() const { return static_cast<size_t>(last_read_ - document_.text_.data()); }

  [[noreturn]] void fail(const std::string& cause) const {
    const size_t column = offset() - (document_.text_.substr(0, offset()).rfind('\n') + 1) + 1;
    throw InputError(document_.source_, line_at(document_.text_, offset()) + ", column " + std::to_string(column),
                     cause);
  }

  uint32_t store(const std::string& text) {
    std::string& strings = document_.strings_;
    const auto start = static_cast<uint32_t>(strings.size());
    const auto size = static_cast<uint32_t>(text.size());
    strings.append(reinterpret_cast<const char*>(&size), sizeof size).append(text);
    return start;
  }

  /// Scenes call their list "bodies", and R.U.B.E. "body".
  void check_length(const Node& list) const {
    const std::string_view key = document_.string_at(list.key);
    if (same_word(key, "bodies") || same_word(key, "body"))
      fail("more than the limit of " + std::to_string(limits::bodies) + " bodies");
    if (list.container.size > limits::objects)
      fail("a list has more than the limit of " + std::to_string(limits::objects) + " objects");
  }

  Node& add(Kind kind) {
    std::vector<Node>& nodes = document_.nodes_;
    if (nodes.size() == limits::values) fail("more than the limit of " + std::to_string(limits::values) + " values");
    if (!open_.empty()) {
      Node& parent = nodes[open_.back()];
      if (++parent.container.size > limits::bodies && kind == Kind::object) check_length(parent);
    }
    return nodes.emplace_back(
        Node{static_cast<uint32_t>(offset()), static_cast<uint32_t>(kind), std::exchange(key_, 0)});
  }

  bool scalar(Kind kind, double value) {
    add(kind).number = value;
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == limits::nesting) fail("nested deeper than the limit of " + std::to_string(limits::nesting));
    add(kind).container = {0, 0};
    open_.push_back(document_.nodes_.size() - 1);
    return true;
  }

  bool close() {
    document_.nodes_[open_.back()].container.end = static_cast<uint32_t>(document_.nodes_.size());
    open_.pop_back();
    return true;
  }

  JsonDocument& document_;
  const char* last_read_;
  uint32_t key_ = 0;
  std::vector<size_t> open_;
};

JsonDocument::JsonDocument(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {
  if (text.size() > limits::file_bytes) {
    throw InputError(source_, "", "larger than the limit of " + std::to_string(limits::file_bytes >> 20) + " MB");
  }
  // Commas and opening brackets bound the number of values, so too many are refused before any is stored.
  const auto values =
      static_cast<size_t>(1 + std::ranges::count_if(text, [](char c) { return c == ',' || c == '[' || c == '{'; }));
  if (values > limits::values) {
    throw InputError(source_, "", "more than the limit of " + std::to_string(limits::values) + " values");
  }
  nodes_.reserve(values);
  Builder(*this).parse();
}

std::string_view JsonDocument::string_at(uint32_t offset) const {
  uint32_t size = 0;
  std::memcpy(&size, strings_.data() + offset, sizeof size);
  return {strings_.data() + offset + sizeof size, size};
}

JsonValue::Kind JsonValue::kind() const { return static_cast<Kind>(document_->nodes_[index_].kind); }
std::string_view JsonValue::key() const { return document_->string_at(document_->nodes_[index_].key); }
uint32_t JsonValue::end() const { return kind() >= Kind::list ? document_->nodes_[index_].container.end : index_ + 1; }

void JsonValue::expect(Kind wanted) const {
  if (kind() == wanted) return;
  static constexpr std::array<const char*, 6> names{"null", "true or false", "a number", "text", "a list", "an object"};
  const JsonDocument::Node& node = document_->nodes_[index_];
  std::string found = names[static_cast<size_t>(kind())];
  if (kind() == Kind::text) found = "the text " + in_quotes(document_->string_at(node.text));
  if (kind() == Kind::number) found = "the number " + figure(node.number);
  if (kind() == Kind::boolean) found = node.number != 0 ? "true" : "false";
  fail(std::string("expected ") + names[static_cast<size_t>(wanted)] + ", found " + found);
}

bool JsonValue::boolean() const {
  expect(Kind::boolean);
  return document_->nodes_[index_].number != 0;
}

double JsonValue::number() const {
  expect(Kind::number);
  return document_->nodes_[index_].number;
}

int64_t JsonValue::whole(int64_t lowest, int64_t highest) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(lowest) || value > static_cast<double>(highest)) {
    fail("must be a whole number from " + std::to_string(lowest) + " to " + std::to_string(highest) + ", not " +
         figure(value));
  }
  return static_cast<int64_t>(value);
}

std::string_view JsonValue::text() const {
  expect(Kind::text);
  return document_->string_at(document_->nodes_[index_].text);
}

JsonValue::Children JsonValue::children() const {
  return {{{document_, index_ + 1}}, {{document_, end()}}, document_->nodes_[index_].container.size};
}

JsonValue::Children JsonValue::items() const {
  expect(Kind::list);
  return children();
}

JsonValue::Children JsonValue::members() const {
  expect(Kind::object);
  return children();
}

JsonValue JsonValue::Children::operator[](size_t index) const {
  Iterator at = first;
  while (index-- > 0) ++at;
  return *at;
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  for (const JsonValue member : members()) {
    if (same_word(member.key(), key) && member.kind() != Kind::null) return member;
  }
  return std::nullopt;
}

JsonValue JsonValue::at(std::string_view key) const {
  const std::optional<JsonValue> member = find(key);
  if (!member) fail("the key " + in_quotes(key) + " is missing");
  return *member;
}

std::string JsonValue::place() const {
  std::string path;
  for (JsonValue parent = document_->root(); parent.index_ != index_;) {
    size_t position = 0;
    Children::Iterator child = parent.children().first;
    for (; (*child).end() <= index_; ++child) ++position;
    if (parent.kind() == Kind::list) {
      path += "[" + std::to_string(position) + "]";
    } else {
      path += (path.empty() ? "" : ".") + excerpt((*child).key());
    }
    parent = *child;
  }
  return line_at(document_->text_, document_->nodes_[index_].offset) + (path.empty() ? "" : ", " + path);
}

void JsonValue::fail(const std::string& cause) const { throw InputError(document_->source_, place(), cause); }

}  // namespace topple::scenes
