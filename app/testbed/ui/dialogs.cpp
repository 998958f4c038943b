// What takes the user's whole attention: questions, progress and help.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

void modal(const char* name, bool open, const std::function<void()>& contents) {
  if (open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
  ImGui::SetNextWindowPos(im(at(ImGui::GetIO().DisplaySize) / 2.0), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(22, 18));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1.F);
  ImGui::PushStyleColor(ImGuiCol_PopupBg, packed(palette::panel));
  const bool shown = ImGui::BeginPopupModal(
      name, nullptr, ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleColor();
  ImGui::PopStyleVar(2);
  if (!shown) return;
  open ? contents() : ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

Deed ask(Workbench& bench, bool enter, bool escape) {
  const Question& question = *bench.question;
  const float width = px(400);
  ImGui::Dummy({width, 0});
  text(question.title, palette::text, Font::title);
  paragraph(question.text, palette::muted, Font::body, width);
  gap(14);
  const size_t count = question.answers.size();
  std::optional<size_t> chosen = enter ? std::optional<size_t>(0) : escape ? std::optional(count - 1) : std::nullopt;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + width - px(104.0 * static_cast<double>(count) - 8));
  for (size_t i = count; i-- > 0;) {
    if (button(question.answers[i].label.c_str(), px(96), i == 0)) chosen = i;
    if (i > 0) ImGui::SameLine(0, px(8));
  }
  if (!chosen) return {};
  return [&bench, deed = question.answers[*chosen].deed] {
    bench.question.reset();
    if (deed) deed();
  };
}

void key_line(std::string_view what, std::string_view keys) {
  const double right = ImGui::GetCursorScreenPos().x + px(206);
  text(what, palette::muted, Font::small);
  text_at({right, ImGui::GetItemRectMin().y}, {1, 0}, keys, palette::text, Font::small);
}

void key_group(const std::string& group) {
  ImGui::Dummy(px(206, 4));
  text(group, palette::accent, Font::strong);
  for (const Action& item : actions()) {
    if (item.group == group && item.key.key != SDLK_UNKNOWN) key_line(item.label, shortcut_text(item.key));
  }
  if (group == "Play") {
    key_line("Steer a vehicle or walker", "Arrows");
    key_line("Jump, or else pause", "Space");
  } else if (group == "Edit") {
    key_line("Nudge; by 1 cm", "Arrows; Shift");
  } else if (group == "Mouse") {
    key_line("Remove a vertex", "Ctrl+click");
    key_line("Use the tool", "Left button");
    key_line("Pan", "Right or middle drag");
    key_line("Zoom at the cursor", "Wheel");
    key_line("Type a slider's value", "Ctrl+click");
    key_line("Open a file", "Drop it here");
  }
}

void help(Workbench& bench) {
  text("Keys and mouse", palette::text, Font::title);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(30, 4));
  ImGui::BeginChild("Keys", {px(3 * 206 + 2 * 30 + 20), std::min(px(640), ImGui::GetIO().DisplaySize.y - px(130))});
  for (const auto& column : {std::array{"Play", "Mouse"}, std::array{"Tools", "File"}, std::array{"Edit", "View"}}) {
    ImGui::BeginGroup();
    for (const char* group : column) key_group(group);
    ImGui::EndGroup();
    ImGui::SameLine();
  }
  ImGui::EndChild();
  ImGui::PopStyleVar();
  gap(10);
  if (button("Close", px(96), true)) bench.help_shown = false;
}

}  // namespace

void job_progress(Job& job, const char* stop_label) {
  ImGui::ProgressBar(static_cast<float>(job.share()), {ImGui::GetContentRegionAvail().x - px(80), 0});
  ImGui::SameLine();
  if (button(stop_label, px(72))) job.cancel();
}

void dialogs(Workbench& bench, const Input& input) {
  const auto pressed = [&](SDL_Keycode key) {
    return std::ranges::any_of(input.presses,
                               [key](const KeyPress& press) { return press.key == key && !press.repeat; });
  };
  // A key that has just opened a dialog must not answer it too.
  static bool was_blocked = false;
  const bool enter = was_blocked && (pressed(SDLK_RETURN) || pressed(SDLK_KP_ENTER));
  const bool escape = was_blocked && pressed(SDLK_ESCAPE);
  was_blocked = bench.blocked();

  Deed deed;
  const bool asking = bench.question.has_value();
  modal("Question", asking, [&] { deed = ask(bench, enter, escape); });
  modal("Task", !asking && bench.task, [&] {
    text(bench.task->title(), palette::text, Font::title);
    ImGui::Dummy(px(400, 4));
    job_progress(*bench.task);
    if (escape) bench.task->cancel();
  });
  modal("File", !asking && !bench.task && bench.file_request, [&] { deed = file_dialog(bench, enter, escape); });
  modal("Help", !bench.blocked() && bench.help_shown, [&] { help(bench); });
  if (deed) bench.attempt(deed);
}

}  // namespace testbed::ui
