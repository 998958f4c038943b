#include "topple/game_loop.hpp"

#include "math/angle.hpp"
#include "model/access.hpp"

TOPPLE_API_BEGIN

Pose interpolate(const Pose& from, const Pose& to, Real blend) {
  const Real turn = nearest<Real>(wrapped(reduced(to.angle) - reduced(from.angle)));
  return {from.position + (to.position - from.position) * blend, from.angle + turn * blend};
}

Result<int> GameLoop::advance(World& world, Real seconds) {
  return advance(world, seconds, [&world] { world.step(); });
}

Result<int> GameLoop::advance(World& world, Real seconds, Callback<void()> step) {
  if (world.error() != Error::none) return world.error();
  if (core_of(world)->locked) return Error::locked;
  if (!is_amount(seconds) || max_steps_ < 1) return Error::invalid_value;
  const int most = min(max_steps_, 10000);
  owed_ += nearest<Real>(min(scaled(seconds) * scaled(world.settings().hertz), scaled(most)));
  int steps = 0;
  for (; owed_ >= Real(1) && steps < most; ++steps) {
    owed_ -= 1;
    if ((owed_ < Real(1) || steps + 1 == most) && !past_.empty()) {
      world.each_body([this](BodyId body, const BodyState& state) {
        if (body.index < past_.size) past_[body.index] = {body.generation, {state.position, state.angle}};
      });
    }
    step();
  }
  return steps;
}

Result<Pose> GameLoop::pose(const World& world, BodyId body) const {
  const Result<BodyState> state = world.state(body);
  if (!state) return state.error;
  const Pose now{state->position, state->angle};
  if (body.index >= past_.size || past_[body.index].generation != body.generation) return now;
  return interpolate(past_[body.index].pose, now, owed_);
}

void GameLoop::forget(BodyId body) {
  if (body.index < past_.size) past_[body.index].generation = 0;
}

TOPPLE_API_END
