// `topple run`.
#include <ostream>

#include "app/cli/arguments.hpp"
#include "app/cli/meter.hpp"
#include "app/cli/output.hpp"
#include "scenes/model/files.hpp"
#include "scenes/recording/paths.hpp"
#include "scenes/recording/speed_cap.hpp"

namespace topple::cli {
namespace {

class Run {
public:
  Run(const RunArguments& arguments, scenes::Recording input) : arguments_(arguments), recording_(std::move(input)) {
    scenes::SimulationOptions options = arguments.engine.options_for(recording_);
    options.contact_events = arguments.events;
    options.profile = arguments.profile;
    const uint32_t steps = steps_for(arguments.steps, recording_);
    if (!arguments.record.empty() && steps > scenes::most_recorded_steps) {
      throw scenes::InputError("", "--record",
                               fmt::format("at most {} steps can be recorded", scenes::most_recorded_steps));
    }
    std::erase_if(recording_.commands, [&](const scenes::TimedCommand& entry) { return entry.step >= steps; });
    recording_ = {std::move(recording_.scene), options.number, 0, steps, std::move(recording_.commands)};
    simulation_ = scenes::Simulation::create(recording_.scene, options);
  }

  void play(std::ostream* csv) {
    Meter meter(arguments_.scene.name);
    if (csv != nullptr) scenes::write_paths_header(*csv);
    while (true) {
      if (csv != nullptr) scenes::write_paths_rows(*csv, *simulation_);
      if (!arguments_.record.empty()) scenes::note_step(recording_, *simulation_);
      if (simulation_->steps() == recording_.steps || (csv != nullptr && csv->fail())) break;
      meter.report_or_stop(simulation_->steps(), recording_.steps);
      scenes::step_with(*simulation_, recording_.commands);
      tally();
    }
  }

  void finish() const {
    log_notes(arguments_.scene.name, simulation_->notes());
    log_notes(arguments_.scene.name, cap_watch_.warnings());
    if (!arguments_.record.empty()) scenes::save_recording(arguments_.record, recording_);
    arguments_.json ? print_json() : print_text();
  }

private:
  void tally() {
    step_ms_ += simulation_->step_ms();
    if (simulation_->steps() > 1) worst_ms_ = std::max(worst_ms_, simulation_->step_ms());
    if (arguments_.profile) {
      const scenes::Profile profile = simulation_->profile();
      for (size_t i = 0; i < phase_count; ++i) phase_ms_.at(i) += profile.phase_ms.at(i);
    }
    cap_watch_.observe(*simulation_);
    if (!arguments_.events) return;
    std::vector<scenes::EventView> events;
    simulation_->events(events);
    for (const scenes::EventView& event : events) events_.emplace_back(simulation_->steps(), event);
  }

  Json event_json(uint32_t step, const scenes::EventView& event) const {
    Json out{{"step", step},
             {"type", scenes::event_type_names.at(static_cast<size_t>(event.type))},
             {"bodies", Json::array()}};
    for (const scenes::Slot body : event.bodies) {
      if (body != scenes::no_slot) out["bodies"].push_back(simulation_->body_definition(body).name);
    }
    if (event.joint != scenes::no_slot) out["joint"] = simulation_->joint_definition(event.joint).name;
    if (event.type == EventType::hit) {
      out["point"] = {event.point.x, event.point.y};
      out["normal"] = {event.normal.x, event.normal.y};
      out["speed"] = event.speed;
      out["impulse"] = event.impulse;
    }
    return out;
  }

  /// The lists can be long, so they are printed an item at a time.
  void print_json() const {
    Json head{{"steps", simulation_->steps()},
              {"hash", scenes::hash_text(simulation_->hash())},
              {"step_ms", step_ms_},
              {"worst_step_ms", worst_ms_},
              {"memory_bytes", simulation_->profile().stats.peak_memory_bytes}};
    for (size_t i = 0; arguments_.profile && i < phase_count; ++i)
      head["phase_ms"][name_of(static_cast<Phase>(i))] = phase_ms_.at(i);
    std::string text = json_text(head);
    text.pop_back();
    fmt::print("{},\"bodies\":[", text);
    const char* comma = "";
    for (scenes::Slot slot = 0; slot < simulation_->body_slots(); ++slot) {
      const scenes::BodyView body = simulation_->body(slot);
      if (!body.exists || body.type == BodyType::static_body) continue;
      const Json item{{"name", simulation_->body_definition(slot).name},
                      {"position", {body.position.x, body.position.y}},
                      {"angle", body.angle},
                      {"velocity", {body.velocity.x, body.velocity.y}},
                      {"angular_velocity", body.angular_velocity},
                      {"awake", body.awake}};
      fmt::print("{}{}", std::exchange(comma, ","), json_text(item));
    }
    fmt::print("],\"events\":[");
    comma = "";
    for (const auto& [step, event] : events_)
      fmt::print("{}{}", std::exchange(comma, ","), json_text(event_json(step, event)));
    fmt::print("]}}\n");
  }

  void print_text() const {
    for (const auto& [step, event] : events_) {
      const Json item = event_json(step, event);
      fmt::print("step {:<5} {:13} {}\n", step, item["type"].get<std::string>(), json_text(item["bodies"]));
    }
    const Stats stats = simulation_->profile().stats;
    const double steps = std::max(simulation_->steps(), 1U);
    fmt::print("steps    {} in {}\n", simulation_->steps(),
               scenes::number_names.at(static_cast<size_t>(recording_.number)));
    fmt::print("hash     {}\n", scenes::hash_text(simulation_->hash()));
    fmt::print("bodies   {}, of which {} awake; {} joints, {} contacts\n", stats.bodies, stats.awake_bodies,
               stats.joints, stats.contacts);
    fmt::print("memory   {} bytes at most\n", stats.peak_memory_bytes);
    fmt::print("time     {:.4f} ms a step, {:.4f} ms at worst after the first\n", step_ms_ / steps, worst_ms_);
    for (size_t i = 0; arguments_.profile && i < phase_count; ++i) {
      fmt::print("  {:13} {:.4f} ms\n", name_of(static_cast<Phase>(i)), phase_ms_.at(i) / steps);
    }
  }

  const RunArguments& arguments_;
  scenes::Recording recording_;
  std::unique_ptr<scenes::Simulation> simulation_;
  scenes::SpeedCapWatch cap_watch_;
  double step_ms_ = 0;
  double worst_ms_ = 0;  ///< Past the first step, which builds what the others reuse.
  std::array<double, phase_count> phase_ms_{};
  std::vector<std::pair<uint32_t, scenes::EventView>> events_;
};

}  // namespace

int run_scene(const RunArguments& arguments) {
  for (const std::string& output : {arguments.csv, arguments.record}) keep_input(arguments.scene.name, output);
  check_outputs({arguments.csv, arguments.record});
  scenes::Recording input = arguments.scene.load();
  try {
    Run run(arguments, std::move(input));
    if (arguments.csv.empty()) {
      run.play(nullptr);
    } else {
      scenes::save_file(arguments.csv, [&](std::ostream& csv) { run.play(&csv); });
    }
    run.finish();
  } catch (const scenes::InputError& error) {
    throw error.in_file(arguments.scene.name);
  }
  return status_done;
}

}  // namespace topple::cli
