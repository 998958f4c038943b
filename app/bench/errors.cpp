// How far each engine is from the right answer in the gallery's hard scenes.
#include <algorithm>
#include <cmath>
#include <complex>

#include "bench.hpp"
#include "scenes/gallery/gallery.hpp"

namespace topple::bench {
namespace {

double size_of(Vec vector) { return std::hypot(vector.x, vector.y); }

/// One contender's run of one scene.
class Trial {
public:
  Trial(const Contender& contender, const char* name)
      : scene_(scenes::build_scene(name)), run_(contender.run(scene_)) {}

  Trial& after(int steps) {
    for (int i = 0; i < steps; ++i) run_->step();
    return *this;
  }
  /// The largest that the measure gets in the next steps.
  template <class Measure> double worst(int steps, Measure measure) {
    double result = 0;
    for (int i = 0; i < steps; ++i) result = std::max(result, measure(after(1)));
    return result;
  }

  Motion now(const std::string& body) const { return run_->motion(index_of(body)); }
  Vec start(const std::string& body) const { return scene_.bodies[index_of(body)].position; }
  /// The dynamic bodies, in the scene's order.
  std::vector<Motion> movers() const {
    std::vector<Motion> result;
    for (size_t i = 0; i < scene_.bodies.size(); ++i) {
      if (scene_.bodies[i].type == BodyType::dynamic) result.push_back(run_->motion(i));
    }
    return result;
  }
  /// The mean distance between the two ends of a joint.
  double joint_gap() const {
    double gaps = 0;
    for (const scenes::Joint& joint : scene_.joints) {
      gaps += size_of(carried(joint.bodies[0], joint.anchors[0]) - carried(joint.bodies[1], joint.anchors[1]));
    }
    return gaps / static_cast<double>(scene_.joints.size());
  }

private:
  size_t index_of(const std::string& name) const {
    const auto found = std::find_if(scene_.bodies.begin(), scene_.bodies.end(),
                                    [&](const scenes::Body& body) { return body.name == name; });
    if (found == scene_.bodies.end()) throw std::runtime_error("The scene has no body called " + name);
    return static_cast<size_t>(found - scene_.bodies.begin());
  }
  /// Where the body has taken a point of the starting scene.
  Vec carried(const std::string& body, Vec point) const {
    const Vec arm = point - start(body);
    const Motion motion = now(body);
    const auto turned =
        std::complex(arm.x, arm.y) * std::polar(1.0, motion.angle - scene_.bodies[index_of(body)].angle);
    return motion.position + Vec{turned.real(), turned.imag()};
  }

  scenes::Scene scene_;
  std::unique_ptr<SceneRun> run_;
};

double per_cent_off(double value, double right) { return 100 * std::abs(value / right - 1); }

double stretch(Trial& trial) {
  return 100 * trial.worst(600, [](const Trial& now) { return now.joint_gap(); });
}

double squared_speeds(const Trial& trial) {
  double sum = 0;
  for (const Motion& disc : trial.movers()) sum += std::pow(size_of(disc.velocity), 2);
  return sum;
}

/// Of a body that is let go `fall` above its lowest point, by the highest that it gets in the minute's last 5 s.
double height_lost(Trial& trial, const char* body, double fall) {
  const double bottom = trial.start(body).y - fall;
  return per_cent_off(trial.after(3300).worst(300, [&](const Trial& now) { return now.now(body).position.y - bottom; }),
                      fall);
}

struct HardCase {
  const char* scene;
  const char* error;
  double (*measure)(Trial&);
};

constexpr HardCase hard_cases[] = {
    {"heavy_on_light", "mm that the 1000:1 load is off its place",
     [](Trial& trial) {
       return 1000 * size_of(trial.after(300).now("load").position - Vec{0, 3});
     }},
    {"tower", "mm that the 41st box is off its place",
     [](Trial& trial) {
       return 1000 * size_of(trial.after(1200).now("top").position - Vec{0, 40.5});
     }},
    {"wrecking_ball", "% of stretch at 1000:1, at worst", stretch},
    {"loaded_bridge", "% of stretch at 200:1, at worst", stretch},
    {"cantilever", "mm of sag at the tip of 12 m, at worst",
     [](Trial& trial) {
       return 1000 * trial.worst(300, [](const Trial& now) { return std::abs(now.movers().end()[-2].position.y - 4); });
     }},
    {"welded_windmill", "% by which the spin changes in 10 s",
     [](Trial& trial) {
       const double spin = trial.after(60).now("hub").spin;
       return trial.worst(600, [&](const Trial& now) { return per_cent_off(now.now("hub").spin, spin); });
     }},
    {"tile_seams", "% of speed lost on seams",
     [](Trial& trial) {
       const double speed = trial.now("slider").velocity.x;
       return trial.worst(180, [&](const Trial& now) { return per_cent_off(now.now("slider").velocity.x, speed); });
     }},
    {"newtons_cradle", "m/s of the quickest ball that should stand",
     [](Trial& trial) {
       const std::vector<Motion> balls = trial.after(90).movers();
       double quickest = 0;
       for (size_t i = 0; i + 1 < balls.size(); ++i) quickest = std::max(quickest, size_of(balls[i].velocity));
       return quickest;
     }},
    {"perpetual_motion", "% by which a bounce changes in 60 s",
     [](Trial& trial) { return height_lost(trial, "ball", 5); }},
    {"perpetual_motion", "% by which a swing changes in 60 s",
     [](Trial& trial) { return height_lost(trial, "pendulum", 3.5); }},
    {"elastic_gas", "% by which the energy changes in 20 s",
     [](Trial& trial) {
       const double before = squared_speeds(trial);
       return per_cent_off(squared_speeds(trial.after(1200)), before);
     }},
    {"bullets_meet", "pairs of six that pass through each other",
     [](Trial& trial) {
       const std::vector<Motion> shots = trial.after(150).movers();
       double passed = 0;
       for (size_t i = 0; i + 1 < shots.size(); i += 2) passed += shots[i].position.x > shots[i + 1].position.x ? 1 : 0;
       return passed;
     }},
    {"moved_support", "mm that a box hangs above the floor",
     [](Trial& trial) { return 1000 * std::abs(trial.after(400).movers().front().position.y - 0.5); }},
    {"far_from_origin", "% of a slow puck's way lost, 20 km out",
     [](Trial& trial) { return per_cent_off(trial.after(600).now("puck").position.x - trial.start("puck").x, 0.5); }},
};

}  // namespace

std::vector<std::string> hard_scene_names() {
  std::vector<std::string> names;
  for (const HardCase& hard : hard_cases) {
    if (names.empty() || names.back() != hard.scene) names.emplace_back(hard.scene);
  }
  return names;
}

void measure_errors(const Contenders& contenders, const Options& options) {
  print_head("Errors in the hard scenes", headings({"Scene", "Error"}, contenders), 2);
  for (const HardCase& hard : hard_cases) {
    if (!options.wants(hard.scene)) continue;
    std::vector<std::string> row{hard.scene, hard.error};
    for (const Contender& contender : contenders) {
      Trial trial(contender, hard.scene);
      row.push_back(figure(hard.measure(trial)));
    }
    print_row(row);
  }
}

}  // namespace topple::bench
