#include "scenes/simulation/typed/scene_hooks.hpp"

#include <algorithm>

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

std::shared_ptr<const SceneHooks> SceneHooks::install(World& world, const Scene& scene, const Stage& stage,
                                                      const SceneUnits& units) {
  const auto hooks = std::make_shared<SceneHooks>();
  hooks->world_ = &world;
  for (const Walker& walker : scene.characters) hooks->walkers_.push_back(stage.body(walker.body));
  for (const Hook& hook : scene.hooks) {
    const BodyId body = stage.body(hook.body);
    if (!world.exists(body)) throw InputError("", "hooks", "the scene starts with no body '" + hook.body + "'");
    const Dimension dimension = hook.kind == Hook::Kind::pass_faster ? Dimension::length : Dimension::mass;
    hooks->rules_.push_back({hook.kind, body, units.to_world(hook.value, dimension)});
    const uint32_t slot = world.options(body)->user_data;
    for (uint32_t index = 0; const ShapeId shape = stage.player().shape(slot, index); ++index) {
      ShapeOptions options = *world.options(shape);
      options.hooks = true;
      world.set_options(shape, options);
    }
  }
  world.set_hooks(
      {.filter = [](void* self, ShapeId a, ShapeId b) { return static_cast<SceneHooks*>(self)->filter(a, b); },
       .pre_solve = [](void* self, const ContactState& contact,
                       ContactChange& change) { static_cast<SceneHooks*>(self)->pre_solve(contact, change); },
       .context = hooks.get()});
  return hooks;
}

bool SceneHooks::filter(ShapeId a, ShapeId b) const {
  const BodyId first = *world_->body_of(a);
  const BodyId second = *world_->body_of(b);
  return std::ranges::none_of(rules_, [&](const Rule& rule) {
    if (rule.kind != Hook::Kind::pass_lighter || (rule.body != first && rule.body != second)) return false;
    const BodyId other = rule.body == first ? second : first;
    return world_->state(other)->type == BodyType::dynamic && to_double(world_->mass(other)->mass) < rule.value;
  });
}

void SceneHooks::pre_solve(const ContactState& contact, ContactChange& change) const {
  // This replaces the player's own hook, which keeps a character's kinematic body from crushing things.
  for (const BodyId walker : walkers_) {
    if (walker == contact.body_a || walker == contact.body_b) change.enabled = false;
  }
  for (const Rule& rule : rules_) {
    if (rule.body != contact.body_a && rule.body != contact.body_b) continue;
    const BodyId other = rule.body == contact.body_a ? contact.body_b : contact.body_a;
    if (rule.kind == Hook::Kind::pass_faster) {
      const Vec v = to_model(world_->state(other)->velocity);
      if (v.x * v.x + v.y * v.y > rule.value * rule.value) change.enabled = false;
    } else if (rule.kind == Hook::Kind::sort_by_mass && to_double(world_->mass(other)->mass) < rule.value) {
      change.surface_speed = -change.surface_speed;
    }
  }
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
