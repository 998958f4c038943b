// A file chooser, since SDL2 has none.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

struct Browser {
  struct Entry {
    bool is_file;
    std::string order, name;
    auto operator<=>(const Entry&) const = default;
  };

  Path folder;
  std::vector<Entry> entries;
  std::string name;
  std::string problem;
  Path to_replace;  ///< The file that the user has been asked about.
  bool focus = true;
};

bool has_suffix(const Path& path, const std::vector<std::string>& suffixes) {
  return std::ranges::find(suffixes, lower_case(utf8(path.extension()))) != suffixes.end();
}

void browse(Browser& browser, const Path& folder, const FileRequest& request) {
  std::error_code error;
  const Path normal = (folder / "").lexically_normal().parent_path();
  std::filesystem::directory_iterator entry(normal, error);
  browser.problem = error ? utf8(normal) + ": " + error.message() : "";
  browser.focus = true;
  if (error && !browser.folder.empty()) return;
  browser.folder = normal;
  browser.entries.clear();
  for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = utf8(entry->path().filename());
    const bool is_file = !entry->is_directory(error);
    if (name.starts_with('.') || (is_file && !has_suffix(entry->path(), request.suffixes))) continue;
    browser.entries.push_back({is_file, lower_case(name), name});
  }
  std::ranges::sort(browser.entries);
}

/// A path as it is pasted or typed: perhaps padded, quoted, or starting from the home folder.
Path typed_path(const Browser& browser) {
  const char* padding = " \t\r\n\"'";
  const size_t first = browser.name.find_first_not_of(padding);
  if (first == std::string::npos) return {};
  std::string name = browser.name.substr(first, browser.name.find_last_not_of(padding) - first + 1);
  const char* home = SDL_getenv("HOME");
  if (home != nullptr && (name == "~" || name.starts_with("~/"))) name.replace(0, 1, home);
  return browser.folder / path_from(name);
}

void confirm(Workbench& bench, Browser& browser) {
  const FileRequest request = *bench.file_request;
  Path path = typed_path(browser);
  browser.focus = true;
  if (path.empty()) return;
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) {
    browser.name = request.saving ? utf8(request.suggestion.filename()) : "";
    return browse(browser, path, request);
  }
  if (request.saving && !has_suffix(path, request.suffixes)) path += request.suffixes[0];
  if (request.saving && std::filesystem::exists(path, error) && std::exchange(browser.to_replace, path) != path) {
    browser.problem = utf8(path.filename()) + " exists already. Replace it?";
    return;
  }
  bench.file_request.reset();
  try {
    request.accept(path);
    bench.preferences.folder = utf8(path.parent_path());
  } catch (const std::exception& failure) {
    log_message(Notice::Level::error, failure.what());
    bench.file_request = request;
    bench.file_request->fresh = false;
    browser.problem = failure.what();
    browser.to_replace.clear();
  }
}

/// Returns whether an entry was double-clicked.
bool entry_list(Browser& browser, std::optional<Path>& go_to) {
  bool chosen = false;
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(browser.entries.size()), px(23));
  while (clipper.Step()) {
    for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
      const Browser::Entry& entry = browser.entries[i];
      if (list_item("entry " + entry.name, entry.name, entry.name == browser.name,
                    entry.is_file ? Icon::file : Icon::folder)) {
        if (entry.is_file) browser.name = entry.name;
      }
      if (!ImGui::IsItemHovered() || !ImGui::IsMouseDoubleClicked(0)) continue;
      chosen = entry.is_file;
      if (!entry.is_file) go_to = browser.folder / path_from(entry.name);
    }
  }
  if (browser.entries.empty()) text("  Nothing of this kind is here.", palette::muted);
  return chosen;
}

}  // namespace

Deed file_dialog(Workbench& bench, bool enter, bool escape) {
  static Browser browser;
  FileRequest& request = *bench.file_request;
  if (std::exchange(request.fresh, false)) {
    browser = {.name = utf8(request.suggestion.filename())};
    browse(browser, request.suggestion.parent_path(), request);
    if (!request.problem.empty()) browser.problem = request.problem;
  }
  const float width = px(560);
  text(request.title, palette::text, Font::title);
  gap(6);
  std::optional<Path> go_to;
  if (icon_button(Icon::up, "Parent folder", false, 24)) go_to = browser.folder.parent_path();
  tooltip("The folder above");
  ImGui::SameLine();
  std::string folder = utf8(browser.folder);
  ImGui::SetNextItemWidth(width - px(32));
  if (settled_text_field("Folder", folder)) go_to = path_from(folder);
  const bool in_folder_field = ImGui::IsItemDeactivated();

  ImGui::PushStyleColor(ImGuiCol_ChildBg, packed(palette::backdrop));
  ImGui::BeginChild("Entries", {width, std::min(px(276), ImGui::GetIO().DisplaySize.y - px(240))});
  ImGui::PopStyleColor();
  bool confirmed = entry_list(browser, go_to) || (enter && !in_folder_field);
  ImGui::EndChild();

  // A field that keeps its identity stays scrolled to the end of the last long path, so each name gets a new one.
  static int names = 0;
  if (!ImGui::IsAnyMouseDown() && !ImGui::IsWindowAppearing() && std::exchange(browser.focus, false)) {
    ++names;
    ImGui::SetKeyboardFocusHere();
  }
  ImGui::SetNextItemWidth(width - px(208));
  ImGui::PushID(names);
  text_field("File name", browser.name, "File name or path", ImGuiInputTextFlags_AutoSelectAll);
  ImGui::PopID();
  if (ImGui::IsItemEdited() && !confirmed) {
    browser.problem.clear();
    browser.to_replace.clear();
  }
  ImGui::SameLine(0, px(8));
  const bool cancelled = button("Cancel", px(96)) || escape;
  ImGui::SameLine(0, px(8));
  confirmed = button(!request.saving              ? "Open"
                     : browser.to_replace.empty() ? "Save"
                                                  : "Replace",
                     px(96), true) ||
              confirmed;
  if (!browser.problem.empty()) {
    paragraph(browser.problem, browser.to_replace.empty() ? palette::bad : palette::warning, Font::body, width);
    mark("File problem");
  }

  if (cancelled) return [&bench] { bench.file_request.reset(); };
  if (go_to) browse(browser, *go_to, request);
  return confirmed ? [&bench] { confirm(bench, browser); } : Deed();
}

}  // namespace testbed::ui
