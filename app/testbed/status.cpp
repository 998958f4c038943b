#include "status.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "ui/widgets.hpp"

namespace testbed {

void write_status(const Path& path, const Workbench& bench, const FrameCount& count) {
  const Session& session = bench.session;
  const Run& run = session.run();
  const Camera camera = bench.stage.camera();
  const Point origin = camera.to_screen({0, 0});
  nlohmann::json json;
  json["version"] = 1;
  json["frames"] = count.frames;
  json["calm_frames"] = count.calm_frames;
  json["draw_calls"] = count.draw_calls;
  json["scene"] = session.document().origin().name;
  json["edited"] = session.document().edited();
  json["editing"] = session.editing();
  json["paused"] = session.paused();
  json["recording"] = session.recording_from().has_value();
  json["typing"] = ImGui::GetIO().WantTextInput;
  json["step"] = run.now();
  json["end"] = run.end();
  json["hash"] = scenes::hash_text(run.simulation().hash());
  json["bodies"] = run.simulation().profile().stats.bodies;
  json["ghost"] = run.ghost() != nullptr;
  json["selection"] = session.selection.bodies;
  json["joint"] = session.selection.joint;
  json["undo"] = session.undo_label(-1);
  json["scale"] = ui::px(100) / 100;
  json["position"] = nullptr;
  if (const Bounds box = session.selection_bounds(); !box.empty())
    json["position"] = std::array{box.center().x, box.center().y};
  json["findings"] = nlohmann::json::array();
  for (const Finding& finding : run.findings()) json["findings"].push_back(finding.text);
  json["verdicts"] = nlohmann::json::array();
  for (const scenes::Verdict& verdict : bench.verdicts()) json["verdicts"].push_back(verdict.met);
  json["review"] = nullptr;
  if (const scenes::CheckResult* result = bench.review.result()) {
    json["review"] = {{"passed", result->passed()}, {"differences", bench.review.differences()}};
    if (result->first_difference) json["review"]["first_difference"] = *result->first_difference;
  }
  json["origin"] = std::array{origin.x, origin.y};
  json["zoom"] = camera.zoom;
  json["dialog"] = bench.question       ? bench.question->title
                   : bench.task         ? bench.task->title()
                   : bench.file_request ? bench.file_request->title
                                        : "";
  json["notice"] = bench.notices.shown().empty() ? "" : bench.notices.shown().back().text;
  for (const scenes::WorldKey& key : scenes::world_keys())
    json["world"][key.name] = scenes::to_text(key.get(run.simulation().settings()));
  json["controls"] = nlohmann::json::object();
  for (const auto& [name, place] : ui::marks())
    json["controls"][name] = std::array{place.low.x, place.low.y, place.high.x, place.high.y};
  for (const Handle& handle : bench.tools.handles()) {
    const Point place = camera.to_screen(handle.place);
    json["controls"]["handle " + handle.name] = std::array{place.x, place.y, place.x, place.y};
  }

  // It is rewritten every frame, so it does without the flush to disk that users' files get.
  Path draft = path;
  draft += ".new";
  std::ofstream(draft) << json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
  std::filesystem::rename(draft, path);
}

}  // namespace testbed
