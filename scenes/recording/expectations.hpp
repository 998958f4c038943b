// Holds a run to a scene's physical expectations.
#pragma once

#include "scenes/simulation/simulation.hpp"

namespace topple::scenes {

struct Verdict {
  Expectation expectation;
  bool met = true;
  /// The worst that was seen: the bounded quantity, metres outside the region, or how many bodies were awake.
  double measured = 0;
  /// 0 is perfect and up to 1 is met; it keeps growing as things get worse.
  double error = 0;
  uint32_t step = 0;    ///< Where it first failed.
  std::string finding;  ///< If not met, a sentence on why.
};

/// A number to four or so digits, for people to read.
std::string rounded_text(double value);
/// What a scene's lengths and energies are counted in: "m" and "J", unless it is drawn in pixels.
const char* length_unit(const WorldSettings& world);
const char* energy_unit(const WorldSettings& world);
/// Such as "'bob' ends in [0, 0] to [2, 1]".
std::string describe(const Expectation& expectation, const WorldSettings& world = {});

class Judge {
public:
  Judge(const std::vector<Expectation>& expectations, uint32_t last_step, uint32_t first_step = 0);
  /// Call at the start and after each step.
  void observe(const Simulation& simulation);
  const std::vector<Verdict>& verdicts() const { return verdicts_; }
  bool all_met() const;
  /// The largest `Verdict::error`.
  double error() const;

private:
  void judge_bodies(Verdict& verdict, const Simulation& simulation);

  uint32_t last_step_;
  uint32_t first_step_;
  std::vector<Verdict> verdicts_;
  std::vector<BodyView> views_;
};

}  // namespace topple::scenes
