#include "model/basis.hpp"

namespace testbed {

Basis::Basis(const Session& session, std::span<const char* const> free_keys)
    : free_keys_(free_keys), scene_(std::make_shared<const Scene>(scene_of(session))), stamp_(session.stamp()) {}

bool Basis::fits(const Session& session) const {
  if (scene_ && std::exchange(stamp_, session.stamp()) != session.stamp()) fits_ = scene_of(session) == *scene_;
  return fits_;
}

Scene Basis::scene_of(const Session& session) const {
  Scene scene = session.with_tuned_values();
  for (const char* key : free_keys_) scenes::world_key(key).reset(scene.world);
  return scene;
}

}  // namespace testbed
