// A scene: what to simulate, as plain data.
#pragma once

#include "scenes/model/command.hpp"
#include "scenes/model/error.hpp"

namespace topple::scenes {

/// Something that must be true of a run, whatever its exact bits.
struct Expectation {
  enum class Kind : uint8_t {
    ends_in,          ///< At `step`, the origin of `body` is in `region`.
    asleep,           ///< At `step`, `body` sleeps; without a body, every dynamic one.
    max_overlap,      ///< From `step` on, no overlap is deeper than `bound` m.
    max_joint_error,  ///< From `step` on, no joint is further apart than `bound` m.
    max_energy,       ///< From `step` on, kinetic plus potential energy is at most `bound` J.
    max_drift,        ///< From `step` on, `body`, or every dynamic one, is within `bound` m of where it was made.
  };
  Kind kind = Kind::asleep;
  std::string body;
  Region region;
  double bound = 0;
  std::optional<uint32_t> step;  ///< If absent: the last step for the first two kinds, the first for the rest.

  bool operator==(const Expectation&) const = default;
};

/// As files spell them, in the order of their enums.
inline constexpr std::array<const char*, 6> expectation_names{"ends_in",         "asleep",     "max_overlap",
                                                              "max_joint_error", "max_energy", "max_drift"};
inline constexpr std::array<const char*, 3> body_type_names{"static", "kinematic", "dynamic"};
inline constexpr std::array<const char*, 7> shape_kind_names{"circle",  "box",   "capsule",  "segment",
                                                             "polygon", "chain", "tile_grid"};
inline constexpr std::array<const char*, 11> joint_type_names{
    "revolute", "weld", "prismatic", "wheel", "distance", "mouse", "pulley", "gear", "motor", "friction", "filter"};
inline constexpr std::array<const char*, 3> hook_names{"pass_lighter", "pass_faster", "sort_by_mass"};
inline constexpr std::array<const char*, 5> key_names{"left", "right", "up", "down", "jump"};
inline constexpr std::array<const char*, 8> event_type_names{"contact_begin", "contact_end", "hit",  "sensor_begin",
                                                             "sensor_end",    "sleep",       "wake", "joint_break"};

struct Scene {
  std::string name;
  std::string description;     ///< A line on what to try.
  std::optional<Region> view;  ///< What a window shows first; without it, all the bodies.
  std::string follow;          ///< A body that the view follows, if any.
  WorldSettings world;
  std::vector<Body> bodies;
  std::vector<Joint> joints;
  std::vector<FluidRegion> fluids;
  std::vector<Control> controls;
  std::vector<Walker> characters;
  std::vector<TimedCommand> script;  ///< In any order; entries of one step keep theirs.
  std::vector<Expectation> expectations;
  std::vector<Hook> hooks;
  std::vector<Label> labels;
  std::vector<std::string> layers;  ///< Names for the bits of categories and masks, from the lowest.

  bool operator==(const Scene&) const = default;
};

/// Names each body and joint that has no name, as "body7" or "joint7" by its place, avoiding those that are taken.
void name_unnamed(Scene& scene);

}  // namespace topple::scenes
