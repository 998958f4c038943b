#include "scenes/recording/compare.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace topple::scenes {
namespace {

/// Calls `visit(slot in a, name, in a, in b)` for each body that exists in either run.
template <class Visit>
void each_match(const Simulation& a, const Simulation& b, std::array<std::vector<BodyView>, 2>& views, Visit visit) {
  a.bodies(views[0]);
  b.bodies(views[1]);
  std::vector<bool> matched(views[1].size());
  for (Slot slot = 0; slot < views[0].size(); ++slot) {
    if (!views[0][slot].exists) continue;
    const std::string& name = a.body_definition(slot).name;
    const bool in_line = slot < views[1].size() && views[1][slot].exists && b.body_definition(slot).name == name;
    const Slot other = in_line ? slot : b.find_body(name);
    if (other != no_slot) matched[other] = true;
    visit(slot, name, views[0][slot], other == no_slot ? BodyView{} : views[1][other]);
  }
  for (Slot slot = 0; slot < views[1].size(); ++slot) {
    if (!matched[slot] && views[1][slot].exists)
      visit(no_slot, b.body_definition(slot).name, BodyView{}, views[1][slot]);
  }
}

std::optional<Difference> differing_field(const BodyView& a, const BodyView& b, double tolerance) {
  const auto flag = [](bool value) { return value ? 1.0 : 0.0; };
  if (a.exists != b.exists) return Difference{.field = "exists", .values = {flag(a.exists), flag(b.exists)}};
  const std::array<std::tuple<const char*, double, double>, 6> fields{
      {{"x", a.position.x, b.position.x},
       {"y", a.position.y, b.position.y},
       {"angle", a.angle, b.angle},
       {"vx", a.velocity.x, b.velocity.x},
       {"vy", a.velocity.y, b.velocity.y},
       {"angular_velocity", a.angular_velocity, b.angular_velocity}}};
  for (const auto& [name, first, second] : fields) {
    const double gap = std::string_view(name) == "angle" ? angle_between(first, second) : std::abs(first - second);
    if (gap > tolerance) return Difference{.field = name, .values = {first, second}};
  }
  if (tolerance == 0 && a.awake != b.awake)
    return Difference{.field = "awake", .values = {flag(a.awake), flag(b.awake)}};
  return std::nullopt;
}

}  // namespace

double distance_between(Vec a, Vec b) { return std::hypot(a.x - b.x, a.y - b.y); }

double angle_between(double a, double b) { return std::abs(std::remainder(a - b, 2 * std::numbers::pi)); }

void Pace::follow(const Simulation& first, const Simulation& second, const std::function<void()>& step_second) {
  lag += 1 / first.settings().hertz;
  double spent = 0;
  int steps = 0;
  // A command that has just changed the first run's rate is still to reach the second.
  const double next_hertz = same_rate ? first.settings().hertz : second.settings().hertz;
  for (bool due = lag > 0.5 / next_hertz; due; due = lag > 0.5 / second.settings().hertz) {
    step_second();
    spent += second.step_ms();
    ++steps;
    lag -= 1 / second.settings().hertz;
  }
  step_ms = (steps > 0 ? spent / steps : second.step_ms()) * second.settings().hertz / first.settings().hertz;
  if (std::abs(lag) < 1e-9) lag = 0;
  same_rate = first.settings().hertz == second.settings().hertz;
}

uint32_t retimed(uint32_t step, double from_hertz, double to_hertz) {
  return static_cast<uint32_t>(std::min(std::round(step * to_hertz / from_hertz), 4e9));
}

void retime(std::vector<TimedCommand>& commands, double from_hertz, double to_hertz) {
  for (TimedCommand& entry : commands) entry.step = retimed(entry.step, from_hertz, to_hertz);
}

void Comparison::observe(const Simulation& a, const Simulation& b, const std::optional<Pace>& pace) {
  const uint32_t step = a.steps();
  while (!samples_.empty() && samples_.back().step >= step) samples_.pop_back();
  if (first_ && first_->step >= step) first_.reset();

  ComparisonSample sample{step, 0, {a.step_ms(), pace ? pace->step_ms : b.step_ms()}, {a.health(), b.health()}};
  each_match(a, b, views_, [&](Slot slot, const std::string& name, const BodyView& in_a, BodyView in_b) {
    if (pace && pace->lag != 0) {
      in_b.position = in_b.position + in_b.velocity * pace->lag;
      in_b.angle += in_b.angular_velocity * pace->lag;
    }
    if (in_a.exists && in_b.exists)
      sample.distance = std::max(sample.distance, distance_between(in_a.position, in_b.position));
    if (first_) return;
    first_ = differing_field(in_a, in_b, tolerance_);
    if (first_) first_ = Difference{step, slot, name, first_->field, first_->values};
  });
  samples_.push_back(sample);

  // Float and fixed point never share a hash, even where every field is equal.
  const bool comparable = (a.options().number == Number::floating) == (b.options().number == Number::floating);
  if (!first_ && tolerance_ == 0 && comparable && a.hash() != b.hash())
    first_ = Difference{.step = step, .field = "hash"};
}

void keep_furthest(std::vector<Offset>& offsets, size_t count) {
  std::erase_if(offsets, [](const Offset& offset) { return offset.distance == 0 && offset.angle == 0; });
  std::ranges::stable_sort(offsets, std::greater{}, [](const Offset& o) { return std::pair(o.distance, o.angle); });
  offsets.resize(std::min(count, offsets.size()));
}

std::vector<Offset> furthest_off(const Simulation& a, const Simulation& b, size_t count) {
  std::array<std::vector<BodyView>, 2> views;
  std::vector<Offset> offsets;
  each_match(a, b, views, [&](Slot, const std::string& name, const BodyView& in_a, const BodyView& in_b) {
    offsets.push_back(in_a.exists == in_b.exists ? Offset{name, distance_between(in_a.position, in_b.position),
                                                          angle_between(in_a.angle, in_b.angle)}
                                                 : Offset{name, std::numeric_limits<double>::infinity()});
  });
  keep_furthest(offsets, count);
  return offsets;
}

}  // namespace topple::scenes
