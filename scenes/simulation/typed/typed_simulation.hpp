// `Simulation` for this build's number type.
#pragma once

#include "scenes/simulation/simulation.hpp"
#include "scenes/simulation/typed/stage.hpp"
#include "topple/thread_pool.hpp"

namespace topple::scenes {
inline namespace TOPPLE_NUMBER {

class TypedSimulation final : public Simulation {
public:
  TypedSimulation(const Scene& scene, const SimulationOptions& options);

  void step() override;
  void apply(const Command& command) override { stage_.apply(command); }
  uint32_t steps() const override { return stage_.state().steps; }
  uint64_t hash() const override { return world_.hash(); }
  const WorldSettings& settings() const override { return packer().settings(); }
  const SimulationOptions& options() const override { return options_; }
  void set_threads(int threads) override;
  void set_simd(Simd simd) override;
  const Notes& notes() const override { return packer().notes(); }

  void bodies(std::vector<BodyView>& out) const override;
  BodyView body(Slot body) const override;
  Mass mass(Slot body) const override;
  void parts(std::vector<PartView>& out) const override;
  uint64_t geometry_version() const override { return stage_.state().geometry_version; }
  void contacts(std::vector<ContactView>& out) const override;
  void joints(std::vector<JointView>& out) const override;
  void debug_shapes(uint32_t layers, const std::optional<Region>& region, double marker_size,
                    std::vector<DebugShapeView>& out) const override;
  void islands(std::vector<uint32_t>& out) const override;
  void events(std::vector<EventView>& out) const override;
  void pools(std::vector<PoolUsage>& out) const override;
  Capacity capacity_used() const override { return world_.capacity_used(); }
  Profile profile() const override;
  double step_ms() const override { return step_ms_; }
  Health health() const override;
  std::optional<Pick> pick(Vec point, double radius) const override;
  std::optional<RayHit> cast_ray(Vec origin, Vec translation) const override;

  const Body& body_definition(Slot body) const override { return packer().bodies()[body]; }
  const Joint& joint_definition(Slot joint) const override { return packer().joints()[joint]; }
  bool has_shape(Slot body, uint32_t index) const override { return world_.exists(stage_.player().shape(body, index)); }
  uint32_t body_slots() const override { return packer().bodies().size(); }
  Slot find_body(const std::string& name) const override { return packer().bodies().find(name); }
  Slot find_joint(const std::string& name) const override { return packer().joints().find(name); }

  std::shared_ptr<const Snapshot> snapshot() const override;
  void restore(const Snapshot& snapshot) override;

private:
  const Packer& packer() const { return stage_.state().packer; }
  // From the world's units to the scene's, and back.
  double shown(Real value, Dimension dimension = Dimension::length) const {
    return to_double(value) * packer().units().factor(dimension);
  }
  Vec shown(Vec2 vector, Dimension dimension = Dimension::length) const {
    return to_model(vector) * packer().units().factor(dimension);
  }
  Vec2 to_engine(Vec vector) const;
  BodyView view_of_state(const BodyState& state) const;
  Slot slot_of(BodyId body) const;
  void report_overflow() const;

  SimulationOptions options_;
  std::unique_ptr<ThreadPool> pool_;
  World world_;
  Stage stage_;
  double step_ms_ = 0;
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::scenes
