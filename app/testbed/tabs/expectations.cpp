// The scene's physical expectations: adding, adjusting and checking them.
#include <algorithm>

#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

using scenes::Expectation;
using Kind = Expectation::Kind;

/// The next of 1, 2, 5, 10, ... with some room above `value`.
double round_bound(double value, double least) {
  const double wanted = std::max(1.5 * value, least);
  const double power = std::pow(10, std::floor(std::log10(wanted)));
  return tidy(power * (wanted <= power ? 1 : wanted <= 2 * power ? 2 : wanted <= 5 * power ? 5 : 10));
}

/// Offers expectations that the run meets as it stands, as far as its recent steps tell.
std::optional<Expectation> new_expectation(const Session& session) {
  std::optional<Expectation> chosen;
  const auto offer = [&](const char* label, const Expectation& expectation, bool enabled = true) {
    if (ImGui::MenuItem(label, nullptr, false, enabled)) chosen = expectation;
    mark(label);
  };
  const Simulation& simulation = session.simulation();
  const Names& selected = session.selection.bodies;
  const bool one = selected.size() == 1 && named(session.document().scene().bodies, *selected.begin()) != nullptr;
  const std::string body = one ? *selected.begin() : "";
  const Point place = one ? point(simulation.body(simulation.find_body(body)).position) : Point(0);
  const Point middle = glm::round(place * 10.0) / 10.0;
  const scenes::Region region{tidy(middle - metre() / 2), tidy(middle + metre() / 2)};
  const std::optional<uint32_t> now = session.run().now() > 0 ? std::optional(session.run().now()) : std::nullopt;
  scenes::Health worst = simulation.health();
  const double energy = worst.energy();
  const uint32_t seen_from = session.run().samples().empty() ? now.value_or(0) : session.run().samples().front().step;
  const std::optional<uint32_t> since = seen_from > 1 ? std::optional(seen_from) : std::nullopt;
  for (const Sample& sample : session.run().samples()) {
    worst.overlap = std::max(worst.overlap, sample.health.overlap);
    worst.joint_error = std::max(worst.joint_error, sample.health.joint_error);
  }
  offer("This body ends here", {.kind = Kind::ends_in, .body = body, .region = region}, one);
  offer("This body stays where it was made", {.kind = Kind::max_drift, .body = body, .bound = 0.1 * metre()}, one);
  offer("This body is asleep by now", {.kind = Kind::asleep, .body = body, .step = now}, one);
  ImGui::Separator();
  offer("All is asleep by now", {.kind = Kind::asleep, .step = now});
  offer("Everything keeps standing", {.kind = Kind::max_drift, .bound = 0.1 * metre()});
  offer("Overlap stays small",
        {.kind = Kind::max_overlap, .bound = round_bound(worst.overlap, 0.02 * metre()), .step = since});
  offer("Joints hold",
        {.kind = Kind::max_joint_error, .bound = round_bound(worst.joint_error, 0.02 * metre()), .step = since});
  offer("Energy does not grow",
        {.kind = Kind::max_energy, .bound = std::ceil(energy + 0.02 * std::abs(energy)), .step = now});
  return chosen;
}

void expectation_fields(Expectation& expectation) {
  const bool at_end = expectation.kind == Kind::ends_in || expectation.kind == Kind::asleep;
  if (expectation.kind == Kind::ends_in) {
    auto& [lower, upper] = expectation.region;
    vector_row("Lower left", lower);
    vector_row("Upper right", upper);
    upper = vec(glm::max(point(lower), point(upper)));
  } else if (expectation.kind == Kind::max_energy) {
    number_row("Bound", expectation.bound, std::max(std::abs(expectation.bound) / 200, 0.01), {0, 0, "J"});
  } else if (!at_end) {
    number_row("Bound", expectation.bound, 0.0005, {0.0001, no_limit, "m"});
  }
  std::optional<double> step = expectation.step;
  optional_row(at_end ? "At step" : "From step", step, 60, {0, no_limit, "", true},
               at_end ? "Otherwise, at the last step." : "Otherwise, from the first step.");
  expectation.step = step ? std::optional(static_cast<uint32_t>(*step)) : std::nullopt;
}

}  // namespace

void expectations_section(Workbench& bench) {
  const std::vector<Expectation> before = bench.session.document().scene().expectations;
  std::vector<Expectation> list = before;
  std::optional<size_t> removed;
  const std::vector<scenes::Verdict> verdicts = bench.verdicts();
  section("Expectations");
  if (list.empty())
    paragraph("What must be true of a run, whatever its exact bits. Recordings and tuning are held to them.");
  for (size_t i = 0; i < list.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const auto verdict = std::ranges::find(verdicts, list[i], &scenes::Verdict::expectation);
    const bool judged = verdict != verdicts.end();
    const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    ImGui::AlignTextToFramePadding();
    paragraph((!judged        ? ""
               : verdict->met ? "Met: "
                              : "Failed: ") +
                  scenes::describe(list[i], bench.session.simulation().settings()),
              !judged        ? palette::text
              : verdict->met ? palette::good
                             : palette::bad,
              Font::body, ImGui::GetContentRegionAvail().x - px(30));
    ImGui::SameLine();
    ImGui::SetCursorPosX(end - px(22));
    if (icon_button(Icon::close, "Remove the expectation", false, 22, palette::muted)) removed = i;
    if (judged && !verdict->met) paragraph(verdict->finding);
    expectation_fields(list[i]);
    gap(5);
    ImGui::PopID();
  }
  if (removed) list.erase(list.begin() + static_cast<ptrdiff_t>(*removed));

  if (shared_button("Expect…", 0, 2)) ImGui::OpenPopup("Expect");
  {
    const Disabled disabled(list.empty() || bench.session.run().end() == 0);
    if (shared_button("Check", 1, 2)) bench.attempt([&] { bench.check_expectations(); });
    tooltip("Replays the run so far, and holds it to them.");
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, px(14, 8));
  if (ImGui::BeginPopup("Expect")) {
    if (const auto added = new_expectation(bench.session)) list.push_back(*added);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  if (list != before) bench.attempt([&] { bench.session.set_expectations(list); });
}

}  // namespace testbed::ui
