// Making a world, and what applies to all of it.
#include "graph/sleep.hpp"
#include "model/access.hpp"
#include "model/memory.hpp"

TOPPLE_BEGIN

namespace {

/// The widest lanes that this build and this processor have, up to `simd`.
int lanes_for([[maybe_unused]] Simd simd) {
#if TOPPLE_EIGHT_LANES
  if (simd == Simd::best && __builtin_cpu_supports("avx2")) return 8;
#endif
  return TOPPLE_FOUR_LANES && simd != Simd::off ? 4 : 1;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

World::World(const WorldDef& def) {
  if (!is_valid(def.settings)) {
    error_ = Error::invalid_value;
  } else if (!is_linked(def.settings, def.direct_solver)) {
    error_ = Error::not_linked;
  } else {
    core_ = make_core(def, error_);
  }
  if (core_ == nullptr) return;
  core_->settings = def.settings;
  core_->fast_memory = def.fast_memory;
  core_->direct_solver = def.direct_solver;
  core_->lanes = lanes_for(Simd::best);
}

World::World(World&& other) noexcept : core_(other.core_), error_(other.error_) {
  other.core_ = nullptr;
  other.error_ = Error::stale_handle;
}

World& World::operator=(World&& other) noexcept {
  if (this == &other) return *this;
  if (core_ != nullptr) release_core(*core_);
  core_ = other.core_;
  error_ = other.error_;
  other.core_ = nullptr;
  other.error_ = Error::stale_handle;
  return *this;
}

World::~World() {
  if (core_ != nullptr) release_core(*core_);
}

size_t World::bytes_needed(const Capacity& capacity) { return block_bytes(capacity); }

uint32_t World::step_count() const { return core_ != nullptr ? core_->step_count : 0; }

Settings World::settings() const { return core_ != nullptr ? core_->settings : Settings{}; }

Error World::set_settings(const Settings& settings) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  if (!is_valid(settings)) return Error::invalid_value;
  if (!is_linked(settings, core.direct_solver)) return Error::not_linked;
  const bool wakes = !(settings.gravity == core.settings.gravity) || (core.settings.sleep && !settings.sleep);
  core.settings = settings;
  core.scratch.any_effort = true;
  for (Index body = 0; wakes && body < core.bodies.size; ++body) {
    if (core.bodies[body].has(Body::alive)) wake(core, body);
  }
  return Error::none;
}

void World::set_scheduler(const Scheduler& scheduler) {
  if (core_ == nullptr || core_->locked) return;
  core_->scheduler = scheduler;
  core_->scheduler.workers = scheduler.run == nullptr ? 1 : clamp(scheduler.workers, 1, 64);
}

void World::set_simd(Simd simd) {
  if (core_ != nullptr && !core_->locked) core_->lanes = lanes_for(simd);
}

void World::set_clock(Clock clock) {
  if (core_ != nullptr && !core_->locked) core_->clock = clock;
}

void World::set_hooks(const Hooks& hooks) {
  if (core_ != nullptr && !core_->locked) core_->hooks = hooks;
}

TOPPLE_API_END
