#include "scenes/recording/timeline.hpp"

#include <algorithm>

namespace topple::scenes {
namespace {

constexpr uint32_t steps_per_keyframe = 30;
constexpr size_t most_keyframes = 2048;

template <class Keyframes> size_t bytes_in(const Keyframes& keyframes) {
  size_t bytes = 0;
  for (const auto& keyframe : keyframes) bytes += keyframe.snapshot->bytes();
  return bytes;
}

/// Drops keyframes, never the first, so that the gaps grow with the distance from `focus`.
template <class Keyframes> void thin_to(Keyframes& keyframes, size_t budget, uint32_t focus) {
  for (size_t bytes = bytes_in(keyframes);
       keyframes.size() > 1 && (bytes > budget || keyframes.size() > most_keyframes);) {
    size_t victim = keyframes.size() - 1;
    double least_missed = 1e300;
    for (size_t i = 1; i + 1 < keyframes.size(); ++i) {
      const double gap = keyframes[i + 1].step - keyframes[i - 1].step;
      const double missed = gap / (std::abs(static_cast<double>(keyframes[i].step) - focus) + 1);
      if (missed >= least_missed) continue;
      least_missed = missed;
      victim = i;
    }
    bytes -= keyframes[victim].snapshot->bytes();
    keyframes.erase(keyframes.begin() + static_cast<ptrdiff_t>(victim));
  }
}

template <class... Kinds> bool is_any(const Command& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

template <class... Kinds> const Command* last_of(const std::vector<TimedCommand>& commands) {
  const auto found =
      std::find_if(commands.rbegin(), commands.rend(), [](auto& entry) { return is_any<Kinds...>(entry.command); });
  return found == commands.rend() ? nullptr : &found->command;
}

size_t count_before(const std::vector<TimedCommand>& commands, uint32_t step) {
  return static_cast<size_t>(std::ranges::lower_bound(commands, step, {}, &TimedCommand::step) - commands.begin());
}

/// Applies the present step's commands from `applied` on, then steps.
void advance(Simulation& simulation, const std::vector<TimedCommand>& commands, size_t& applied) {
  while (applied < commands.size() && commands[applied].step <= simulation.steps()) {
    simulation.apply(commands[applied++].command);
  }
  simulation.step();
}

/// What a step throws was reported when it was first made. Passing that way again, it must not bar the road.
template <class Step> void replay_until(const Simulation& simulation, uint32_t target, const Step& step) {
  while (simulation.steps() < target) {
    try {
      step();
    } catch (const InputError&) {
      continue;
    }
  }
}

SimulationOptions with_number(SimulationOptions options, Number number) {
  options.number = number;
  return options;
}

}  // namespace

Timeline::Timeline(Scene scene, const SimulationOptions& options, size_t budget_bytes)
    : scene_(std::move(scene)), budget_(budget_bytes), simulation_(Simulation::create(scene_, options)) {
  remember();
}

Timeline::Timeline(const Recording& recording, SimulationOptions options, size_t budget_bytes)
    : Timeline(recording.scene, with_number(options, recording.number), budget_bytes) {
  commands_ = recording.commands;
  end_ = recording.steps;
  while (now() < recording.start) step();
}

size_t Timeline::memory_bytes() const { return bytes_in(keyframes_) + (ghost_ ? bytes_in(ghost_->keyframes) : 0); }

std::span<const TimedCommand> Timeline::due() const {
  return std::span(commands_).subspan(applied_, std::max(count_before(commands_, now() + 1), applied_) - applied_);
}

const Timeline::Keyframe& Timeline::latest(const std::vector<Keyframe>& keyframes, uint32_t step) {
  return *std::prev(std::ranges::upper_bound(keyframes, step, {}, &Keyframe::step));
}

void Timeline::remember() {
  end_ = std::max(end_, now());
  if (hashes_.size() == now()) hashes_.push_back(simulation_->hash());
  if (now() % steps_per_keyframe != 0) return;
  const auto place = std::ranges::lower_bound(keyframes_, now(), {}, &Keyframe::step);
  if (place != keyframes_.end() && place->step == now()) return;
  keyframes_.insert(place, {now(), simulation_->snapshot()});
  thin();
}

void Timeline::thin() {
  size_t left = budget_;
  if (ghost_) {
    thin_to(ghost_->keyframes, budget_ / 4, ghost_->from);
    left -= std::min(left, bytes_in(ghost_->keyframes));
  }
  thin_to(keyframes_, left, now());
}

void Timeline::step() {
  const uint32_t before = now();
  try {
    advance(*simulation_, commands_, applied_);
  } catch (const InputError&) {
    if (now() != before) remember();
    throw;
  }
  remember();
}

void Timeline::apply(const Command& command) {
  simulation_->apply(command);
  const bool branches = has_future();
  if (branches) branch();
  commands_.push_back({now(), command});
  applied_ = commands_.size();
  if (!branches) return;

  // The commands that let go of the mouse and the keys went with the old future.
  const Command* hand = last_of<Grab, Release>(commands_);
  if (hand != nullptr && is_any<Grab>(*hand) && !is_any<Grab, DragTo>(command)) apply(Release{});
  const Command* keys = last_of<SetKeys>(commands_);
  if (keys != nullptr && std::get<SetKeys>(*keys).keys != 0 && !is_any<SetKeys>(command)) apply(SetKeys{});
}

void Timeline::branch() {
  if (now() < end_) {
    const auto first = keyframes_.begin() + (&latest(keyframes_, now()) - keyframes_.data());
    ghost_ = Ghost{now(), end_, commands_, {first, keyframes_.end()}, nullptr};
  }
  commands_.resize(applied_);
  hashes_.resize(now() + 1);
  std::erase_if(keyframes_, [&](const Keyframe& keyframe) { return keyframe.step > now(); });
  end_ = now();
  thin();
}

void Timeline::seek(uint32_t step) {
  step = std::min(step, end_);
  const Keyframe& keyframe = latest(keyframes_, step);
  if (now() < keyframe.step || now() > step || applied_ > count_before(commands_, step)) {
    simulation_->restore(*keyframe.snapshot);
    applied_ = count_before(commands_, now());
  }
  replay_until(*simulation_, step, [&] { this->step(); });
}

void Timeline::apply_due() {
  while (!due().empty()) simulation_->apply(commands_[applied_++].command);
}

void Timeline::rewrite(uint32_t step, std::vector<TimedCommand> commands, uint32_t end) {
  seek(step);
  branch();
  ghost_.reset();
  commands_ = std::move(commands);
  end_ = std::max(end, now());
}

void Timeline::set_threads(int threads) { simulation_->set_threads(threads); }

void Timeline::set_simd(Simd simd) { simulation_->set_simd(simd); }

std::unique_ptr<Simulation> Timeline::twin() const {
  SimulationOptions options = simulation_->options();
  options.threads = 1;
  return Simulation::create(scene_, options);
}

const Simulation* Timeline::ghost() {
  if (!ghost_ || now() < ghost_->from || now() > ghost_->end) return nullptr;
  const bool fresh = !ghost_->simulation;
  if (fresh) ghost_->simulation = twin();
  Simulation& ghost = *ghost_->simulation;
  const Keyframe& keyframe = latest(ghost_->keyframes, now());
  if (fresh || ghost.steps() > now() || ghost.steps() < keyframe.step) ghost.restore(*keyframe.snapshot);
  size_t applied = count_before(ghost_->commands, ghost.steps());
  replay_until(ghost, now(), [&] { advance(ghost, ghost_->commands, applied); });
  return &ghost;
}

Recording Timeline::record(uint32_t from, uint32_t to) const {
  to = std::min(to, end_);
  from = std::min(from, to);
  Recording recording{scene_, simulation_->options().number, from, to, commands_};
  recording.commands.resize(count_before(commands_, to));

  const auto replay = twin();
  replay->restore(*latest(keyframes_, from).snapshot);
  size_t applied = count_before(commands_, replay->steps());
  for (uint32_t step = from; step <= to; ++step) {
    replay_until(*replay, step, [&] { advance(*replay, commands_, applied); });
    note_step(recording, *replay);
    if (step < hashes_.size()) recording.hashes.back() = hashes_[step];
  }
  return recording;
}

}  // namespace topple::scenes
