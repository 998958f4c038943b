// A .world file, which places Tiled maps side by side: one by one, or by two numbers in their file names.
#include <deque>
#include <regex>
#include <utility>

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/import/level_source.hpp"
#include "scenes/import/tiled_node.hpp"

namespace topple::scenes::level {
namespace {

struct WorldEntry {
  tiled::Node node;
  std::string link;
  Vec origin;
};

/// A regular expression can take for ever to fail. The matcher reads through this, which ends it after so many steps.
struct MeteredIterator {
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at = nullptr;
  int64_t* steps_left = nullptr;

  reference operator*() const { return *at; }
  MeteredIterator& operator++() { return *this = {at + 1, steps_left}; }
  MeteredIterator& operator--() { return *this = {at - 1, steps_left}; }
  MeteredIterator operator++(int) { return std::exchange(*this, {at + 1, steps_left}); }
  MeteredIterator operator--(int) { return std::exchange(*this, {at - 1, steps_left}); }
  bool operator==(const MeteredIterator& other) const {
    if (steps_left != nullptr && --*steps_left < 0) throw std::regex_error(std::regex_constants::error_complexity);
    return at == other.at;
  }
};

std::regex expression_of(const tiled::Node& pattern) {
  constexpr size_t longest = 200;
  const std::string text = pattern.text("regexp");
  if (text.size() > longest)
    pattern.fail("'regexp' is longer than the limit of " + std::to_string(longest) + " characters");
  // The library copies what has a count, and the matcher recurses through every copy.
  for (const char* repeated : {"){", "}{", "*{", "+{", "?{"}) {
    if (text.find(repeated) != text.npos)
      pattern.fail("in 'regexp', a count in braces may follow only a character or a set");
  }
  std::regex expression(text);
  if (expression.mark_count() != 2) pattern.fail("'regexp' must capture two numbers, x and y");
  return expression;
}

void add_matches(const tiled::Node& pattern, const std::vector<std::string>& names, int64_t& steps_left,
                 std::vector<WorldEntry>& entries) try {
  const std::regex expression = expression_of(pattern);
  for (const std::string& name : names) {
    const MeteredIterator begin{name.data(), &steps_left}, end{name.data() + name.size(), &steps_left};
    std::match_results<MeteredIterator> match;
    if (!std::regex_search(begin, end, match, expression)) continue;
    const auto place = [&](size_t capture, const char* multiplier, const char* offset) {
      const std::optional<double> number = number_in(match.str(capture));
      if (!number || std::abs(*number) > INT32_MAX)
        pattern.fail("'regexp' captures " + in_quotes(match.str(capture)) + " of " + in_quotes(name) +
                     ", which is no place");
      return *number * pattern.number(multiplier, 1) + pattern.number(offset);
    };
    if (entries.size() == limits::linked_files)
      pattern.fail("more than the limit of " + std::to_string(limits::linked_files) + " maps");
    entries.push_back({pattern, name, {place(1, "multiplierX", "offsetX"), place(2, "multiplierY", "offsetY")}});
  }
} catch (const std::regex_error&) {
  pattern.fail("the regular expression " + in_quotes(pattern.text("regexp")) +
               (steps_left < 0 ? " takes too long to match" : " cannot be read"));
}

std::vector<WorldEntry> entries_of(const tiled::Node& world, const Path& path, Source& source) {
  constexpr size_t most_patterns = 64;
  std::vector<WorldEntry> entries;
  for (const tiled::Node& map : world.children(nullptr, "maps"))
    entries.push_back({map, std::string(map.json()->at("fileName").text()), {map.number("x"), map.number("y")}});
  if (entries.size() > limits::linked_files)
    world.fail("more than the limit of " + std::to_string(limits::linked_files) + " maps");
  const std::vector<tiled::Node> patterns = world.children(nullptr, "patterns");
  if (patterns.size() > most_patterns)
    world.fail("more than the limit of " + std::to_string(most_patterns) + " patterns");
  const std::vector<std::string> names =
      patterns.empty() ? std::vector<std::string>() : source.list(path.parent_path());
  auto steps_left = static_cast<int64_t>(100'000 + 2000 * names.size() * patterns.size());
  for (const tiled::Node& pattern : patterns) add_matches(pattern, names, steps_left, entries);
  if (entries.empty())
    world.fail(patterns.empty() ? "the world has no maps" : "no file beside the world matches its patterns");
  return entries;
}

}  // namespace

Level read_tiled_world(JsonValue root, const Path& path, Source& source) {
  const std::vector<WorldEntry> entries = entries_of(tiled::Node(root), path, source);
  std::vector<std::vector<std::string>> names;
  for (const WorldEntry& entry : entries) {
    const Path map = linked_path(path, entry.link);
    names.push_back({excerpt(text_of(map.stem())), text_of(map.filename()), entry.link});
  }
  const std::vector<bool> chosen = source.choose_levels(names);
  std::deque<std::string> contents;
  std::vector<MapFile> files;
  for (size_t i = 0; i < entries.size(); ++i) {
    if (!chosen[i]) continue;
    const WorldEntry& entry = entries[i];
    const Path map = linked_path(path, entry.link);
    contents.push_back(source.read(map, entry.node, "the map " + in_quotes(entry.link)));
    files.push_back({names[i].front(), map, contents.back(), entry.origin});
  }
  return read_tiled_maps(files, source);
}

}  // namespace topple::scenes::level
