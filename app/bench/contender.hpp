// What the benchmark asks of an engine.
#pragma once

#include <functional>
#include <memory>

#include "scenes/simulation/simulation.hpp"

namespace topple::bench {

using scenes::Vec;

struct Motion {
  Vec position;
  double angle = 0;
  Vec velocity;
  double spin = 0;
};

/// A scene that is being run.
class SceneRun {
public:
  virtual ~SceneRun() = default;
  virtual void step() = 0;
  /// Of the body at this place in the scene's list.
  virtual Motion motion(size_t body) const = 0;
  virtual size_t memory_bytes() const = 0;
};

/// A world that is used through the engine's own calls, as a game uses it.
class Sandbox {
public:
  virtual ~Sandbox() = default;
  /// Adds a body with a box or a disc, which `slot` then names.
  virtual void add(size_t slot, Vec position, Vec size, bool round, bool fixed) = 0;
  virtual void destroy(size_t slot) = 0;
  virtual void step() = 0;
  virtual bool ray_hits(Vec origin, Vec translation) const = 0;
  /// The shapes that overlap a disc.
  virtual int count_overlaps(Vec center, double radius) const = 0;
  virtual void save() = 0;
  virtual void restore() = 0;
};

struct Contender {
  std::string name;
  std::function<std::unique_ptr<SceneRun>(const scenes::Scene&)> run;
  /// Takes the number of slots. Empty if the contender takes no part in those measurements.
  std::function<std::unique_ptr<Sandbox>(size_t)> sandbox;
};

Contender topple_contender(scenes::Number number, int threads);
/// Only in a build that found Box2D.
Contender box2d_contender(int threads);

}  // namespace topple::bench
