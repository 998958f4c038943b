// `topple check`.
#include <spdlog/spdlog.h>

#include <pugixml.hpp>

#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "app/cli/output.hpp"
#include "app/cli/picture.hpp"
#include "scenes/model/files.hpp"
#include "scenes/recording/check.hpp"

namespace topple::cli {
namespace {

namespace fs = std::filesystem;

struct Outcome {
  enum Kind : uint8_t { passed, updated, skipped, failed, unreadable };
  fs::path path;
  Kind kind = passed;
  std::vector<std::string> findings;
  double seconds = 0;
};
constexpr std::array outcome_names{"passed", "updated", "skipped", "FAILED", "unreadable"};

std::vector<fs::path> find_recordings(const std::vector<std::string>& names) {
  std::vector<fs::path> all;
  for (const std::string& name : names) {
    std::error_code error;
    if (!fs::is_directory(name, error)) {
      all.emplace_back(name);
      continue;
    }
    std::vector<fs::path> found;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(name)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (!hidden && !entry.is_directory(error) && scenes::is_recording(entry.path())) found.push_back(entry.path());
    }
    if (found.empty()) throw scenes::InputError(name, "", "there is no recording in this folder");
    std::ranges::sort(found);
    all.insert(all.end(), found.begin(), found.end());
  }
  return all;
}

std::vector<std::string> findings_of(const scenes::Recording& recording, const scenes::CheckResult& result) {
  std::vector<std::string> findings;
  if (result.first_difference) findings.push_back(fmt::format("first differs at step {}", *result.first_difference));
  const auto add_offsets = [&](size_t sample, const std::vector<scenes::Offset>& offsets) {
    findings.push_back(fmt::format("furthest off at step {}: {}", recording.samples[sample].step,
                                   offsets_text(offsets, recording.scene.world)));
  };
  if (result.sample) add_offsets(*result.sample, result.offsets);
  const size_t last = recording.samples.size() - 1;
  if (result.sample != last && !result.last_offsets.empty()) add_offsets(last, result.last_offsets);
  for (const scenes::Verdict& verdict : result.verdicts) {
    if (!verdict.met)
      findings.push_back(fmt::format("expected that {}, but {}", describe(verdict.expectation, recording.scene.world),
                                     verdict.finding));
  }
  return findings;
}

std::string revision_note(const scenes::Recording& recording, scenes::CheckOptions::Mode mode, bool updating) {
  return fmt::format("made by revision {} of the physics, and this is revision {}: judged by its {}{}",
                     recording.physics, physics_revision,
                     mode == scenes::CheckOptions::Mode::expectations ? "expectations" : "sampled poses",
                     updating ? "" : "; --update records it anew");
}

/// Shows the end, where a difference is plainest, unless the runs have met again by then.
void picture_both_runs(const fs::path& path, const scenes::Recording& recording, const scenes::CheckResult& result) {
  const scenes::PoseSample& sample =
      result.sample && result.last_offsets.empty() ? recording.samples[*result.sample] : recording.samples.back();
  const auto simulation = scenes::Simulation::create(recording.scene, {recording.number});
  while (simulation->steps() < sample.step) scenes::step_with(*simulation, recording.commands);
  const PictureLayer replayed(fmt::format("the replay, at step {}", sample.step), *simulation);
  PictureLayer recorded("the recording", *simulation);
  recorded.bodies.assign(recorded.bodies.size(), {});
  for (const scenes::PoseSample::Entry& pose : sample.poses) {
    const scenes::Slot slot = simulation->find_body(pose.body);
    if (slot == scenes::no_slot) continue;
    recorded.bodies[slot] = {.position = pose.position, .angle = pose.angle, .type = BodyType::dynamic, .exists = true};
  }
  save_comparison(path.string(), replayed, recorded);
}

/// Recordings of one name from different folders get different pictures.
fs::path picture_path(const std::string& folder, const fs::path& recording, const std::vector<Outcome>& earlier) {
  const auto namesakes =
      std::ranges::count_if(earlier, [&](const Outcome& o) { return o.path.stem() == recording.stem(); });
  return fs::path(folder) /
         (recording.stem().string() + (namesakes > 0 ? fmt::format("-{}", namesakes + 1) : "") + ".png");
}

Outcome check_one(const CheckArguments& arguments, const fs::path& path, const std::vector<Outcome>& earlier) {
  using Mode = scenes::CheckOptions::Mode;
  Meter meter(path.filename().string());
  const scenes::Progress progress = [&](uint64_t done, uint64_t total) { return meter.report_or_stop(done, total); };
  scenes::Recording recording = scenes::load_recording(path);
  apply_settings(recording.scene, arguments.settings, "--set");
  recording.number = arguments.engine.number.value_or(recording.number);
  if (arguments.expectations_only && recording.scene.expectations.empty()) {
    return {path, Outcome::skipped, {"it has no expectations"}};
  }

  const Mode mode = arguments.expectations_only ? Mode::expectations
                    : arguments.tolerance       ? Mode::tolerance
                                                : Mode::exact;
  const scenes::CheckResult result = scenes::check(
      recording, {mode, arguments.tolerance.value_or(0), arguments.engine.threads, arguments.engine.simd, progress});
  log_notes(path.string(), result.warnings);
  Outcome outcome{path, result.passed() ? Outcome::passed : Outcome::failed, findings_of(recording, result)};
  if (recording.physics != physics_revision) {
    outcome.findings.push_back(revision_note(recording, result.mode, arguments.update));
  }
  if (!result.passed() && !arguments.pictures.empty()) {
    const fs::path picture = picture_path(arguments.pictures, path, earlier);
    picture_both_runs(picture, recording, result);
    outcome.findings.push_back("picture: " + picture.string());
  }
  if (arguments.update && !result.expectations_met()) {
    outcome.findings.emplace_back("not updated, because an expectation is not met");
  } else if (arguments.update && scenes::refresh(recording, progress) && recording != scenes::load_recording(path)) {
    scenes::save_recording(path, recording);
    outcome.kind = Outcome::updated;
  }
  return outcome;
}

/// XML cannot hold control characters or broken UTF-8.
std::string fit_for_xml(const std::string& text) {
  auto valid = Json::parse(json_text(text)).get<std::string>();
  std::ranges::replace_if(
      valid, [](unsigned char letter) { return letter < ' ' && letter != '\n'; }, ' ');
  return valid;
}

void save_junit(const std::string& path, const std::vector<Outcome>& outcomes) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  suite.append_attribute("name") = "topple check";
  suite.append_attribute("tests") = outcomes.size();
  suite.append_attribute("failures") = std::ranges::count(outcomes, Outcome::failed, &Outcome::kind);
  suite.append_attribute("errors") = std::ranges::count(outcomes, Outcome::unreadable, &Outcome::kind);
  suite.append_attribute("skipped") = std::ranges::count(outcomes, Outcome::skipped, &Outcome::kind);
  for (const Outcome& outcome : outcomes) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "recordings";
    test.append_attribute("name") = fit_for_xml(outcome.path.generic_string()).c_str();
    test.append_attribute("time") = fmt::format("{:.3f}", outcome.seconds).c_str();
    if (outcome.kind == Outcome::passed || outcome.kind == Outcome::updated) continue;
    pugi::xml_node detail = test.append_child(outcome.kind == Outcome::skipped  ? "skipped"
                                              : outcome.kind == Outcome::failed ? "failure"
                                                                                : "error");
    detail.append_attribute("message") = fit_for_xml(outcome.findings.front()).c_str();
    detail.text() = fit_for_xml(fmt::format("{}", fmt::join(outcome.findings, "\n"))).c_str();
  }
  scenes::save_file(path, [&](std::ostream& out) { document.save(out, "  "); });
}

int sum_up(const std::vector<Outcome>& outcomes) {
  std::array<size_t, outcome_names.size()> counts{};
  for (const Outcome& outcome : outcomes) ++counts.at(outcome.kind);
  std::vector<std::string> parts;
  for (size_t kind = 0; kind < counts.size(); ++kind) {
    if (counts.at(kind) > 0) parts.push_back(fmt::format("{} {}", counts.at(kind), outcome_names.at(kind)));
  }
  fmt::print("{}\n", fmt::join(parts, ", "));
  if (counts[Outcome::unreadable] > 0) return status_bad_input;
  if (counts[Outcome::skipped] == outcomes.size()) throw scenes::InputError("there were no expectations to check");
  return counts[Outcome::failed] > 0 ? status_failed : status_done;
}

}  // namespace

int check_recordings(const CheckArguments& arguments) {
  scenes::Scene trial;
  apply_settings(trial, arguments.settings, "--set");
  const std::vector<fs::path> paths = find_recordings(arguments.paths);
  for (const fs::path& path : paths) keep_input(path.string(), arguments.junit);
  if (!arguments.pictures.empty()) {
    std::error_code error;
    fs::create_directories(arguments.pictures, error);
    if (error) throw scenes::InputError(arguments.pictures, "", "cannot make this folder: " + error.message());
    check_outputs({picture_path(arguments.pictures, paths.at(0), {}).string()});
  }
  check_outputs({arguments.junit});

  std::vector<Outcome> outcomes;
  for (const fs::path& path : paths) {
    const auto start = std::chrono::steady_clock::now();
    Outcome outcome;
    try {
      outcome = check_one(arguments, path, outcomes);
      fmt::print("{:8} {}\n", outcome_names.at(outcome.kind), path.string());
      for (const std::string& finding : outcome.findings) fmt::print("  {}\n", finding);
      std::fflush(stdout);
    } catch (const scenes::InputError& error) {
      outcome = {path, Outcome::unreadable, {error.in_file(path.string()).what()}};
      spdlog::error("{}", outcome.findings.front());
    }
    outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    outcomes.push_back(outcome);
  }
  if (!arguments.junit.empty()) save_junit(arguments.junit, outcomes);
  return sum_up(outcomes);
}

}  // namespace topple::cli
