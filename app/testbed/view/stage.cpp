#include "view/stage.hpp"

#include <numbers>

#include "scenes/packing/pack.hpp"

namespace testbed {
namespace {

void draw_trail(Canvas& canvas, const Run::Trail& trail, uint32_t now) {
  std::optional<std::pair<uint32_t, Point>> last;
  for (const auto& [step, place] : trail) {
    if (last && last->first + 1 == step)
      canvas.line(last->second, place, step <= now ? palette::yellow : palette::slate);
    last = {step, place};
  }
}

void draw_ripples(Canvas& canvas, const Run& run) {
  // More would hide the scene.
  constexpr size_t most_ripples = 40;
  const std::deque<Happening>& all = run.happenings();
  for (size_t i = all.size() - std::min(all.size(), most_ripples); i < all.size(); ++i) {
    const auto& [step, type, place] = all[i];
    const double age = static_cast<double>(run.now() - step) / Run::happening_steps;
    const Color color = type == topple::EventType::sensor_begin ? palette::yellow
                        : type == topple::EventType::sensor_end ? palette::sky
                                                                : palette::bad;
    canvas.arc(place, canvas.metres(6 + 16 * age), 0, 2 * std::numbers::pi, color.faded(1 - age), 1.5);
  }
}

void draw_surroundings(Canvas& canvas, const Scene& scene) {
  for (const scenes::FluidRegion& fluid : scene.fluids) {
    canvas.area(bounds(fluid.region), {palette::blue.faded(0.3), palette::sky.faded(0.5)});
  }
  for (const scenes::Expectation& expectation : scene.expectations) {
    if (expectation.kind != scenes::Expectation::Kind::ends_in) continue;
    canvas.area(bounds(expectation.region), {palette::green.faded(0.12), palette::green.faded(0.8)});
  }
}

void draw_skipped_layers(Canvas& canvas, const Document& document, const std::string& pointed) {
  for (const scenes::LevelLayer& layer : document.layers()) {
    const Color color = layer.name == pointed ? palette::yellow : palette::slate.faded(0.28);
    for (const std::vector<scenes::Vec>& line : layer.outlines) {
      for (size_t i = 1; i < line.size(); ++i) canvas.line(point(line[i - 1]), point(line[i]), color, 1);
    }
  }
}

}  // namespace

void Stage::place(const Bounds& area, bool split, double scale, double inset) {
  area_ = camera_.area = area;
  split_ = split;
  scale_ = scale;
  if (split) camera_.area.high.x = std::round(area.center().x - scale);
  if (framed_.empty()) return;

  Camera inner = camera_;
  inner.area = camera_.area.grown(-0.04 * glm::min(camera_.area.size().x, camera_.area.size().y));
  inner.area = {inner.area.low + Point(inset, 0), inner.area.high - Point(0, inset / 2)};
  inner.fit(framed_);
  // Things stand on the ground and fly upwards, so most of any spare height goes above them.
  const double spare = std::max(inner.area.size().y / inner.zoom - framed_.size().y, 0.0);
  camera_.center = inner.center + Point(0, lift_ * spare) - Point(inset / 2, inset / 4) / inner.zoom;
  camera_.zoom = inner.zoom;
}

Camera Stage::camera(int view) const {
  Camera camera = camera_;
  if (view == 1) camera.area = {{area_.high.x - camera_.area.size().x, area_.low.y}, area_.high};
  return camera;
}

void Stage::show_start(const Session& session) {
  framed_ = bounds(scenes::view_of(session.document().scene()));
  followed = session.document().scene().follow;
  lift_ = session.document().scene().world.gravity.y < 0 ? 0.3 : 0;
  followed_at_.reset();
}

void Stage::fit(const Session& session) {
  lift_ = 0;
  const Figure& figure = session.run().figure();
  const Bounds box = session.selection_bounds();
  framed_ = box.empty() ? figure.bounds_of_all() : box.grown(glm::length(box.size()));
  if (!framed_.empty()) framed_ = framed_.grown(0.03 * glm::length(framed_.size()) + 0.1);
}

void Stage::pan(Point screen_shift) {
  framed_ = {};
  camera_.pan(screen_shift);
}

void Stage::zoom_at(Point screen, double factor) {
  framed_ = {};
  camera_.zoom_at(screen - (camera(view_at(screen)).area.low - camera_.area.low), factor);
}

void Stage::look_at(Point world) {
  framed_ = {};
  camera_.center = world;
}

void Stage::track(const Session& session) {
  const Figure& figure = session.run().figure();
  const Slot slot = followed.empty() ? no_slot : session.simulation().find_body(followed);
  // Editing goes to the body once, and then leaves the view alone so that the body can be dragged.
  if (std::exchange(was_editing_, session.editing()) && session.editing()) return;
  if (!figure.exists(slot)) return;
  // The body roams the middle of the view freely, so that its every bump does not shake the picture.
  const Point place = figure.placement(slot).position;
  if (std::exchange(followed_at_, place) == place && session.paused()) return;
  const Point slack = camera_.visible().size() * Point(0.08, 0.2);
  // What there is to see lies above the ground, so the body does not rise past the middle.
  const Point headroom(0, 0.7 * lift_ * camera_.visible().size().y);
  const Point shift = glm::clamp(camera_.center, place - slack + headroom, place + slack) - camera_.center;
  camera_.center += shift;
  if (!framed_.empty()) framed_ = {framed_.low + shift, framed_.high + shift};
}

void Stage::draw(Renderer& renderer, const Session& session, const Tools& tools, const ToolOptions& tool_options,
                 const StageOptions& options, const scenes::PoseSample* recorded, double density) {
  const Run& run = session.run();
  const Run::Second* second = run.second();
  for (int view = 0; view < views(); ++view) {
    canvas_.begin(camera(view), density, scale_, session.metre());
    if (view == 1 && second != nullptr) {
      painter_.draw(canvas_, second->timeline.simulation(), second->figure, options.overlays, {palette::variants[1]});
    } else {
      if (options.skipped_layers) draw_skipped_layers(canvas_, session.document(), pointed_layer);
      if (run.ghost() != nullptr && options.ghost) draw_ghost(canvas_, *run.ghost(), palette::ghost.faded(0.6));
      const std::optional<Color> tint = second != nullptr ? std::optional(palette::variants[0]) : std::nullopt;
      facts_ = painter_.draw(canvas_, run.simulation(), run.figure(), options.overlays,
                             {tint, session.editing() ? &session.hidden : nullptr, session.editing()});
      for (const scenes::Walker& walker : session.document().scene().characters) {
        if (session.editing() && session.hidden.contains(walker.body)) continue;
        draw_face(canvas_, run.figure(), run.simulation().find_body(walker.body));
      }
      if (recorded != nullptr) {
        const double strength = recorded->step == run.now() ? 1 : 0.3;
        draw_poses(canvas_, run.simulation(), run.figure(), *recorded, palette::recorded.faded(strength));
      }
      if (second != nullptr && !split_) draw_ghost(canvas_, second->figure, palette::variants[1]);
      for (const auto& [body, trail] : run.trails()) draw_trail(canvas_, trail, run.now());
      if (options.events) draw_ripples(canvas_, run);
      if (options.overlays.has(Overlay::rays)) {
        draw_rays(canvas_, run.simulation(), tools.pointer().inside ? tools.pointer().world : camera_.center);
      }
      tools.draw(canvas_, session, tool_options);
    }
    draw_surroundings(canvas_, session.document().scene());
    renderer.draw(canvas_, options.grid);
  }
}

}  // namespace testbed
