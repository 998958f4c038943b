#include "model/run.hpp"

#include <algorithm>

namespace testbed {

namespace {

uint64_t next_history() {
  static uint64_t last = 0;
  return ++last;
}

}  // namespace

Run::Run(const Scene& scene, const scenes::SimulationOptions& options)
    : timeline_(scene, options), history_(next_history()) {
  capture(false);
}

Run::Run(const scenes::Recording& recording, const scenes::SimulationOptions& options)
    : timeline_(recording, options), history_(next_history()) {
  capture(false);
}

void Run::step() {
  const std::span<const scenes::TimedCommand> replayed = timeline_.due();
  const bool arriving = now() + 1 == target_;
  if (now() == end()) history_ = next_history();
  timeline_.step();
  with_second([&] { follow_with_second(replayed); });
  capture(true);
  take_sample();
  note_happenings();
  watch_.observe(simulation(), figure_);
  if (arriving) settle();
}

void Run::follow_with_second(std::span<const scenes::TimedCommand> replayed) {
  scenes::Timeline& second = second_->timeline;
  auto& moments = second_->moments;
  if (now() < moments.size()) {
    while (second.now() < moments[now()].first) second.step();
    return;
  }
  second.apply_due();
  for (const scenes::TimedCommand& entry : replayed) give_second(entry.command);
  scenes::Pace pace = moments.back().second;
  pace.follow(simulation(), second.simulation(), [&] { second.step(); });
  moments.emplace_back(second.now(), pace);
  second_->comparison.observe(simulation(), second.simulation(), pace);
}

void Run::with_second(const std::function<void()>& work) {
  try {
    if (second_) work();
  } catch (const InputError& error) {
    stop_comparing();
    capture(false);
    throw InputError(std::string("The comparison ended, because variant B failed: ") + error.what());
  }
}

/// Applies the commands of the present step if it is the last, so that the picture shows what the user did there.
void Run::settle() {
  const std::span<const scenes::TimedCommand> due = timeline_.due();
  if (now() < end() || due.empty()) return;
  timeline_.apply_due();
  with_second([&] {
    if (second_->timeline.has_future()) return second_->timeline.apply_due();
    for (const scenes::TimedCommand& entry : due) give_second(entry.command);
  });
  capture(false);
}

void Run::give_second(const scenes::Command& command) {
  const auto* change = std::get_if<scenes::SetWorld>(&command);
  const auto& own = second_->variant.settings;
  const bool overridden = change != nullptr && own.contains(change->key);
  second_->timeline.apply(overridden ? scenes::SetWorld{change->key, own.at(change->key)} : command);
}

void Run::seek(uint32_t step) {
  target_ = std::min(step, end());
  const uint32_t known = second_ ? std::min(target_, static_cast<uint32_t>(second_->moments.size() - 1)) : target_;
  timeline_.seek(known);
  happenings_.clear();
  watch_ = {};
  if (second_) second_->timeline.seek(second_->moments[known].first);
  while (!samples_.empty() && samples_.back().step > known) samples_.pop_back();
  if (!samples_.empty() && samples_.back().step < known) samples_.clear();  // a plot has no gaps
  capture(false);
  settle();
}

void Run::rewrite(uint32_t step, std::vector<scenes::TimedCommand> commands, uint32_t end) {
  const std::optional<Variant> variant = second_ ? std::optional(second_->variant) : std::nullopt;
  stop_comparing();
  timeline_.rewrite(step, std::move(commands), end);
  history_ = next_history();
  for (auto& [body, trail] : trails_) trail.erase(trail.upper_bound(step), trail.end());
  seek(step);
  target_ = end;
  if (variant) compare(*variant);
}

void Run::apply(const scenes::Command& command) {
  const bool branching = timeline_.has_future();
  timeline_.apply(command);
  history_ = next_history();
  target_ = now();
  if (branching) {
    for (auto& [body, trail] : trails_) trail.erase(trail.upper_bound(now()), trail.end());
  }
  with_second([&] {
    auto& moments = second_->moments;
    moments.resize(now() + 1);
    if (second_->timeline.has_future()) {
      // A slower variant gathers the commands of several steps into one, and a new future drops them all.
      const auto& commands = timeline_.commands();
      for (const scenes::TimedCommand& entry : commands) {
        if (entry.step < now() && moments[entry.step].first == moments.back().first) give_second(entry.command);
      }
    }
    give_second(command);
  });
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
  const double hertz = timeline_.scene().world.hertz;
  scenes::retime(scene.script, hertz, scene.world.hertz);
  const scenes::Pace pace{.same_rate = scene.world.hertz == hertz};
  scenes::SimulationOptions options = simulation().options();
  options.number = variant.number.value_or(options.number);
  second_ = std::make_unique<Second>(
      Second{variant, {std::move(scene), options}, scenes::Comparison(), Figure(), {{0, pace}}});

  const uint32_t present = std::max(now(), target_);
  seek(0);
  second_->comparison.observe(simulation(), second_->timeline.simulation());
  target_ = present;
}

void Run::stop_comparing() { second_.reset(); }

const std::vector<IslandEffort>& Run::efforts(bool running) const {
  const uint32_t patience = running && figure_.bodies().size() > 2000 ? 30 : 1;
  if (captures_since_efforts_ >= patience) {
    efforts_ = island_efforts(simulation(), figure_);
    captures_since_efforts_ = 0;
  }
  return efforts_;
}

void Run::capture(bool stepped) {
  ++captures_since_efforts_;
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
