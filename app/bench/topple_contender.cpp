#include "contender.hpp"
#include "topple/topple.hpp"

namespace topple::bench {
namespace {

class ToppleRun : public SceneRun {
public:
  ToppleRun(const scenes::Scene& scene, const scenes::SimulationOptions& options)
      : simulation_(scenes::Simulation::create(scene, options)) {}

  void step() override { simulation_->step(); }
  Motion motion(size_t body) const override {
    const scenes::BodyView view = simulation_->body(static_cast<scenes::Slot>(body));
    return {view.position, view.angle, view.velocity, view.angular_velocity};
  }
  size_t memory_bytes() const override { return simulation_->profile().stats.peak_memory_bytes; }

private:
  std::unique_ptr<scenes::Simulation> simulation_;
};

Vec2 to_topple(Vec vector) { return {to_real(vector.x), to_real(vector.y)}; }

class ToppleSandbox : public Sandbox {
public:
  ToppleSandbox(size_t slots, int threads) : pool_(threads), bodies_(slots) { world_.set_scheduler(pool_.scheduler()); }

  void add(size_t slot, Vec position, Vec size, bool round, bool fixed) override {
    bodies_[slot] = *world_.create_body(
        {.type = fixed ? BodyType::static_body : BodyType::dynamic, .position = to_topple(position)});
    world_.create_shape(bodies_[slot], round ? circle(to_real(size.x / 2)) : box(to_topple(size)));
  }
  void destroy(size_t slot) override { world_.destroy(bodies_[slot]); }
  void step() override { world_.step(); }
  bool ray_hits(Vec origin, Vec translation) const override {
    return static_cast<bool>(*world_.cast_ray(to_topple(origin), to_topple(translation)));
  }
  int count_overlaps(Vec center, double radius) const override {
    int count = 0;
    world_.overlap_shape(circle(to_real(radius)), {to_topple(center)}, {}, [&](ShapeId) { return ++count > 0; });
    return count;
  }
  void save() override {
    saved_.resize(world_.snapshot_size());
    world_.snapshot(saved_);
  }
  void restore() override {
    if (const Error error = world_.restore(saved_); error != Error::none) throw std::runtime_error(describe(error));
  }

private:
  ThreadPool pool_;
  World world_;
  std::vector<BodyId> bodies_;
  std::vector<uint8_t> saved_;
};

}  // namespace

Contender topple_contender(scenes::Number number, int threads) {
  const bool floating = number == scenes::Number::floating;
  Contender contender{floating ? "Topple" : "Topple, fixed", [=](const scenes::Scene& scene) {
                        return std::make_unique<ToppleRun>(
                            scene, scenes::SimulationOptions{.number = number, .threads = threads});
                      }};
  if (floating) contender.sandbox = [=](size_t slots) { return std::make_unique<ToppleSandbox>(slots, threads); };
  return contender;
}

}  // namespace topple::bench
