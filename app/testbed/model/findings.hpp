// What is going wrong in a run now, in words, with the setting that helps.
#pragma once

#include "model/figure.hpp"

namespace testbed {

struct Finding {
  enum class Kind : uint8_t { joint_error, overlap, speed_cap, kept_awake, lost_bounce };
  struct Remedy {
    std::string key;
    scenes::WorldValue value;
  };

  Kind kind = Kind::joint_error;
  std::string text;
  std::string body;
  std::string joint;  ///< Empty unless it is about one.
  std::optional<Remedy> remedy;
  uint32_t seen = 0;  ///< The last step at which it was true.
  bool over = false;  ///< A later look did not find it.
};

/// Looks at a run as it steps. It keeps one finding of each kind, the worst, until that has been untrue for a while.
class Watch {
public:
  void observe(const Simulation& simulation, const Figure& figure);
  const std::vector<Finding>& findings() const { return findings_; }

private:
  /// Lists the finding once its kind has been seen at every look for `seconds`, so that a passing blow is not news.
  void note(Finding::Kind kind, std::optional<Finding> finding, double seconds, const Simulation& simulation);

  std::vector<Finding> findings_;
  std::array<std::optional<uint32_t>, 5> since_;
};

}  // namespace testbed
