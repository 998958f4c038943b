#include "scenes/recording/expectations.hpp"

#include <algorithm>
#include <charconv>

#include "scenes/recording/compare.hpp"

namespace topple::scenes {
namespace {

using Kind = Expectation::Kind;

/// The error of an expectation that could not be judged at all.
constexpr double hopeless = 1000;

std::string point_text(Vec point) { return "[" + rounded_text(point.x) + ", " + rounded_text(point.y) + "]"; }

bool is_of_one_moment(Kind kind) { return kind == Kind::ends_in || kind == Kind::asleep; }

void fail(Verdict& verdict, uint32_t step, double error, const std::string& finding) {
  verdict.error = std::max(verdict.error, error);
  if (!verdict.met) return;
  verdict.met = false;
  verdict.step = step;
  verdict.finding = finding + " at step " + std::to_string(step);
}

void hold_to_bound(Verdict& verdict, uint32_t step, bool first, double value, const std::string& what,
                   const char* unit) {
  const double bound = verdict.expectation.bound;
  verdict.measured = first ? value : std::max(verdict.measured, value);
  // Energy may be negative, so the error is the excess in parts of the bound. For a positive one it is the ratio.
  const double error = std::max(0.0, 1 + (value - bound) / std::max(std::abs(bound), 1e-6));
  verdict.error = std::max(verdict.error, error);
  if (!(value <= bound)) fail(verdict, step, error, what + " " + rounded_text(value) + " " + unit);
}

void hold_to_region(Verdict& verdict, uint32_t step, Vec position) {
  const Region& region = verdict.expectation.region;
  const Vec nearest{std::max(region.lower.x, std::min(position.x, region.upper.x)),
                    std::max(region.lower.y, std::min(position.y, region.upper.y))};
  verdict.measured = distance_between(position, nearest);
  if (verdict.measured == 0) return;
  const double size = std::max(distance_between(region.lower, region.upper) / 2, 1e-6);
  fail(verdict, step, 1 + verdict.measured / size, "'" + verdict.expectation.body + "' is at " + point_text(position));
}

}  // namespace

std::string rounded_text(double value) {
  std::array<char, 32> digits{};
  const int precision = std::abs(value) >= 1e4 ? 7 : 4;
  return {
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::general, precision).ptr};
}

const char* length_unit(const WorldSettings& world) { return world.units_per_metre == 1 ? "m" : "px"; }

const char* energy_unit(const WorldSettings& world) { return world.units_per_metre == 1 ? "J" : "kg px²/s²"; }

std::string describe(const Expectation& e, const WorldSettings& world) {
  const std::string bound =
      rounded_text(e.bound) + " " + (e.kind == Kind::max_energy ? energy_unit(world) : length_unit(world));
  const std::string who = e.body.empty() ? "every body" : "'" + e.body + "'";
  std::string when;
  if (e.step) when = (is_of_one_moment(e.kind) ? " at step " : " from step ") + std::to_string(*e.step);
  switch (e.kind) {
    case Kind::ends_in:
      return who + (e.step ? " is in " : " ends in ") + point_text(e.region.lower) + " to " +
             point_text(e.region.upper) + when;
    case Kind::asleep: return who + " is asleep" + (e.step ? when : " at the end");
    case Kind::max_overlap: return "overlap stays within " + bound + when;
    case Kind::max_joint_error: return "joint error stays within " + bound + when;
    case Kind::max_energy: return "energy stays below " + bound + when;
    default: return who + " stays within " + bound + " of its start" + when;
  }
}

Judge::Judge(const std::vector<Expectation>& expectations, uint32_t last_step, uint32_t first_step)
    : last_step_(last_step), first_step_(first_step) {
  for (const Expectation& expectation : expectations) {
    verdicts_.push_back({expectation});
    if (expectation.step > last_step) fail(verdicts_.back(), last_step, hopeless, "the run ends too soon,");
  }
}

void Judge::observe(const Simulation& simulation) {
  const uint32_t now = simulation.steps();
  std::optional<Health> health;
  for (Verdict& verdict : verdicts_) {
    const Kind kind = verdict.expectation.kind;
    const uint32_t from = verdict.expectation.step.value_or(is_of_one_moment(kind) ? last_step_ : first_step_);
    if (now < from || (is_of_one_moment(kind) && now > from)) continue;
    if (is_of_one_moment(kind) || kind == Kind::max_drift) {
      judge_bodies(verdict, simulation);
      continue;
    }
    if (!health) health = simulation.health();
    const bool first = now == from;
    const char* length = length_unit(simulation.settings());
    if (kind == Kind::max_overlap) hold_to_bound(verdict, now, first, health->overlap, "overlap is", length);
    if (kind == Kind::max_joint_error)
      hold_to_bound(verdict, now, first, health->joint_error, "joint error is", length);
    if (kind == Kind::max_energy)
      hold_to_bound(verdict, now, first, health->energy(), "energy is", energy_unit(simulation.settings()));
  }
}

void Judge::judge_bodies(Verdict& verdict, const Simulation& simulation) {
  const Expectation& expectation = verdict.expectation;
  const uint32_t now = simulation.steps();
  const bool everyone = expectation.body.empty() && expectation.kind != Kind::ends_in;
  const Slot first = everyone ? 0 : simulation.find_body(expectation.body);
  if (everyone) {
    simulation.bodies(views_);
  } else {
    views_.assign(1, simulation.body(first));
    if (!views_[0].exists) return fail(verdict, now, hopeless, "there is no body '" + expectation.body + "'");
  }
  if (expectation.kind == Kind::ends_in) return hold_to_region(verdict, now, views_[0].position);

  const Body* worst = nullptr;
  double drift = 0;
  double awake = 0;
  double judged = 0;
  for (Slot i = 0; i < views_.size(); ++i) {
    const BodyView& view = views_[i];
    if (everyone && (view.type != BodyType::dynamic || !view.enabled)) continue;
    const Body& body = simulation.body_definition(first + i);
    ++judged;
    if (expectation.kind == Kind::asleep) {
      if (view.awake && awake++ == 0) worst = &body;
    } else if (const double distance = distance_between(view.position, body.position); !(distance <= drift)) {
      drift = distance;
      worst = &body;
    }
  }
  const std::string who = "'" + (worst != nullptr ? worst->name : expectation.body) + "'";
  if (expectation.kind == Kind::max_drift)
    return hold_to_bound(verdict, now, false, drift, who + " has moved", length_unit(simulation.settings()));
  verdict.measured = awake;
  if (awake > 0) {
    fail(verdict, now, 1 + awake / judged,
         who + (awake > 1 ? " and " + rounded_text(awake - 1) + " more are awake" : " is awake"));
  }
}

bool Judge::all_met() const { return std::ranges::all_of(verdicts_, &Verdict::met); }

double Judge::error() const {
  double worst = 0;
  for (const Verdict& verdict : verdicts_) worst = std::max(worst, verdict.error);
  return worst;
}

}  // namespace topple::scenes
