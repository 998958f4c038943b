// A scene's `hooks`, as the callbacks that a game would write.
#pragma once

#include <memory>

#include "scenes/simulation/typed/stage.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

class SceneHooks {
public:
  /// Takes over the world's hooks. The result must live as long as the world is stepped. Throws `InputError`.
  static std::shared_ptr<const SceneHooks> install(World& world, const Scene& scene, const Stage& stage,
                                                   const SceneUnits& units);

private:
  struct Rule {
    Hook::Kind kind;
    BodyId body;
    double value;
  };

  bool filter(ShapeId a, ShapeId b) const;
  void pre_solve(const ContactState& contact, ContactChange& change) const;

  const World* world_ = nullptr;
  std::vector<Rule> rules_;
  std::vector<BodyId> walkers_;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
