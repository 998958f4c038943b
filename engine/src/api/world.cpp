// Making a world, and what applies to all of it.
#include "graph/sleep.hpp"
#include "model/access.hpp"
#include "model/memory.hpp"
#include "model/units.hpp"

TOPPLE_BEGIN

namespace {

/// The widest lanes that this build and this processor have, up to `simd`.
int lanes_for([[maybe_unused]] Simd simd) {
#if TOPPLE_EIGHT_LANES
  if (simd == Simd::best && __builtin_cpu_supports("avx2")) return 8;
#endif
  return TOPPLE_FOUR_LANES && simd != Simd::off ? 4 : 1;
}

bool is_unit(Real units) { return in_range(units, Real(0.001), 10000); }

/// The settings as a world keeps them: in metres, and with defaults in place of zeros that stand for them.
TOPPLE_RARE Settings kept_form(Settings settings) {
  if (settings.units_per_metre == Real(0)) settings.units_per_metre = 1;
  if (TOPPLE_UNITS && settings.units_per_metre != Real(1) && is_unit(settings.units_per_metre))
    Conversion{settings.units_per_metre}.apply(settings, Dimension::nested);
  if (settings.sleep_threshold == Real(0)) settings.sleep_threshold = Settings{}.sleep_threshold;
  return settings;
}

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

World::World(const WorldDef& def) {
#if TOPPLE_UNITS || TOPPLE_SLEEP
  const Settings settings = kept_form(def.settings);
#else
  const Settings& settings = def.settings;
#endif
  if (!is_valid(settings)) {
    error_ = Error::invalid_value;
  } else if (!is_linked(settings, def.direct_solver)) {
    error_ = Error::not_linked;
  } else {
    core_ = make_core(def, error_);
  }
  if (core_ == nullptr) return;
  core_->settings = settings;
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

Settings World::settings() const { return core_ != nullptr ? in_units(core_, core_->settings) : Settings{}; }

Error World::set_settings(const Settings& given) {
  if (core_ == nullptr) return error_;
  Core& core = *core_;
  if (core.locked) return Error::locked;
  const Settings settings = kept_form(given);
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

Error World::set_units_per_metre(Real units) {
  if (core_ == nullptr) return error_;
  if (core_->locked) return Error::locked;
  if (!TOPPLE_UNITS && units != Real(1)) return Error::not_linked;
  if (!is_unit(units)) return Error::invalid_value;
  core_->settings.units_per_metre = units;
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
