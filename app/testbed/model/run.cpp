#include "model/run.hpp"

#include <algorithm>

namespace testbed {

Run::Run(const Scene& scene, const scenes::SimulationOptions& options) : timeline_(scene, options) { capture(false); }

Run::Run(const scenes::Recording& recording, const scenes::SimulationOptions& options) : timeline_(recording, options) {
  capture(false);
}

void Run::step() {
  if (second_) step_second();
  const bool unseen = second_ && second_->timeline.now() == second_->timeline.end();
  timeline_.step();
  if (unseen) second_->comparison.observe(simulation(), second_->timeline.simulation());
  capture(true);
  take_sample();
  note_happenings();
}

void Run::step_second() {
  scenes::Timeline& second = second_->timeline;
  try {
    if (second.now() == second.end() && now() < end()) {
      const auto& commands = timeline_.commands();
      auto due = std::ranges::lower_bound(commands, now(), {}, &scenes::TimedCommand::step);
      for (; due != commands.end() && due->step == now(); ++due) give_second(due->command);
    }
    second.step();
  } catch (const InputError& error) {
    stop_comparing();
    throw InputError(std::string("The comparison ended, because variant B failed: ") + error.what());
  }
}

void Run::give_second(const scenes::Command& command) {
  const auto* change = std::get_if<scenes::SetWorld>(&command);
  const auto& own = second_->variant.settings;
  const bool overridden = change != nullptr && own.contains(change->key);
  second_->timeline.apply(overridden ? scenes::SetWorld{change->key, own.at(change->key)} : command);
}

void Run::seek(uint32_t step) {
  target_ = std::min(step, end());
  const uint32_t known = second_ ? std::min(target_, second_->timeline.end()) : target_;
  timeline_.seek(known);
  happenings_.clear();
  if (second_) second_->timeline.seek(known);
  while (!samples_.empty() && samples_.back().step > known) samples_.pop_back();
  if (!samples_.empty() && samples_.back().step < known) samples_.clear();  // a plot has no gaps
  capture(false);
}

void Run::apply(const scenes::Command& command) {
  const bool branching = now() < end();
  timeline_.apply(command);
  target_ = now();
  if (branching) {
    for (auto& [body, trail] : trails_) trail.erase(trail.upper_bound(now()), trail.end());
  }
  try {
    if (second_) give_second(command);
  } catch (const InputError& error) {
    stop_comparing();
    capture(false);
    throw InputError(std::string("The comparison ended, because variant B failed: ") + error.what());
  }
  // These come with every frame of a drag and move nothing, so the blend between steps carries on.
  const bool still =
      std::holds_alternative<scenes::DragTo>(command) || std::holds_alternative<scenes::SetWorld>(command);
  if (branching || !still) capture(false);
}

void Run::set_blend(double blend) {
  figure_.set_blend(blend);
  ghost_.set_blend(blend);
  if (second_) second_->figure.set_blend(blend);
}

void Run::set_threads(int threads) {
  timeline_.set_threads(threads);
  if (second_) second_->timeline.set_threads(threads);
}

void Run::set_simd(topple::Simd simd) {
  timeline_.set_simd(simd);
  if (second_) second_->timeline.set_simd(simd);
}

void Run::set_expectations(const std::vector<scenes::Expectation>& expectations) {
  timeline_.set_expectations(expectations);
}

scenes::WorldSettings Run::chosen_settings() const {
  scenes::WorldSettings settings = timeline_.scene().world;
  for (const auto& [step, command] : timeline_.commands()) {
    const auto* change = std::get_if<scenes::SetWorld>(&command);
    if (change == nullptr || step > now()) continue;
    const scenes::WorldKey& key = scenes::world_key(change->key);
    change->value ? key.set(settings, *change->value) : key.reset(settings);
  }
  return settings;
}

scenes::Recording Run::excerpt(uint32_t from, uint32_t to) const {
  scenes::Recording recording{
      .scene = timeline_.scene(), .number = simulation().options().number, .start = from, .steps = to};
  std::ranges::copy_if(timeline_.commands(), std::back_inserter(recording.commands),
                       [to](const scenes::TimedCommand& command) { return command.step < to; });
  return recording;
}

void Run::drop_ghost() {
  timeline_.drop_ghost();
  has_ghost_ = false;
}

void Run::set_trail(Slot body, bool drawn) {
  if (drawn) {
    trails_[body];
  } else {
    trails_.erase(body);
  }
}

void Run::compare(const Variant& variant) {
  Scene scene = timeline_.scene();
  for (const auto& [key, value] : variant.settings) scenes::world_key(key).set(scene.world, value);
  scenes::SimulationOptions options = simulation().options();
  options.number = variant.number.value_or(options.number);
  second_ = std::make_unique<Second>(Second{variant, {std::move(scene), options}, scenes::Comparison()});

  const uint32_t present = std::max(now(), target_);
  seek(0);
  second_->comparison.observe(simulation(), second_->timeline.simulation());
  target_ = present;
}

void Run::stop_comparing() { second_.reset(); }

void Run::capture(bool stepped) {
  figure_.capture(simulation(), stepped);
  if (second_) second_->figure.capture(second_->timeline.simulation(), stepped);
  const Simulation* ghost = timeline_.ghost();
  if (ghost != nullptr) ghost_.capture(*ghost, stepped && has_ghost_);
  has_ghost_ = ghost != nullptr;

  for (auto& [body, trail] : trails_) {
    if (figure_.exists(body)) trail[now()] = point(figure_.bodies()[body].center);
    if (trail.size() > trail_steps) trail.erase(trail.begin());
  }
}

void Run::note_happenings() {
  using enum topple::EventType;
  while (!happenings_.empty() && happenings_.front().step + happening_steps <= now()) happenings_.pop_front();
  std::vector<scenes::EventView> events;
  simulation().events(events);
  for (const scenes::EventView& event : events) {
    const bool shown = event.type == sensor_begin || event.type == sensor_end || event.type == joint_break;
    if (!shown || !figure_.exists(event.bodies[1])) continue;
    happenings_.push_back({now(), event.type, point(figure_.bodies()[event.bodies[1]].center)});
  }
}

void Run::take_sample() {
  // Health visits every contact, which a large scene can only afford now and then.
  const bool due = samples_.empty() || figure_.bodies().size() < 2000 || now() % 8 == 0;
  samples_.push_back({now(), simulation().profile(), due ? simulation().health() : samples_.back().health});
  if (samples_.size() > plotted_steps) samples_.pop_front();
}

}  // namespace testbed
