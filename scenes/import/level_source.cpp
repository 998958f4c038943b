#include "scenes/import/level_source.hpp"

#include "scenes/format/limits.hpp"
#include "scenes/format/text.hpp"
#include "scenes/model/files.hpp"

namespace topple::scenes::level {

Path linked_path(const Path& from, std::string_view link) {
  std::u8string text(link.begin(), link.end());
  std::ranges::replace(text, u8'\\', u8'/');
  return (from.parent_path() / Path(text)).lexically_normal();
}

std::string text_of(const Path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::string Source::shortened(const InputError& error) { return excerpt(error.what(), 400); }

std::string Source::read(const Path& path) {
  if (++files_read_ > limits::linked_files)
    throw InputError("more than the limit of " + std::to_string(limits::linked_files) + " linked files");
  std::string bytes = files_.read(path);
  if ((bytes_ += bytes.size()) > limits::file_bytes) {
    throw InputError("the level and its files are larger than the limit of " +
                     std::to_string(limits::file_bytes >> 20) + " MB");
  }
  return bytes;
}

std::vector<std::string> Source::list(const Path& folder) const {
  std::vector<std::string> names = files_.list ? files_.list(folder) : std::vector<std::string>();
  std::ranges::sort(names);
  return names;
}

std::vector<bool> Source::choose_levels(const std::vector<std::vector<std::string>>& names) const {
  std::vector<bool> chosen(names.size(), options.levels.empty());
  for (const std::string& wanted : options.levels) {
    std::vector<std::string_view> known;
    bool found = false;
    for (size_t i = 0; i < names.size(); ++i) {
      known.push_back(names[i].front());
      const auto is_wanted = [&](const std::string& name) { return same_word(name, trimmed(wanted)); };
      if (std::ranges::any_of(names[i], is_wanted)) chosen[i] = found = true;
    }
    if (!found) refuse_name("level", wanted, std::move(known));
  }
  return chosen;
}

void refuse_name(const std::string& kind, const std::string& wanted, std::vector<std::string_view> known) {
  std::set<std::string_view> seen;
  std::erase_if(known, [&](std::string_view name) { return !seen.insert(name).second; });
  std::string hint = suggestion(wanted, known);
  if (hint.empty()) {
    for (const std::string_view name : known)
      hint += (hint.empty() ? "; the " + kind + "s are " : ", ") + in_quotes(name);
  }
  throw InputError("there is no " + kind + " named " + in_quotes(wanted) + excerpt(hint, 600));
}

}  // namespace topple::scenes::level
