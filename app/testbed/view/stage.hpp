// The area of the window that shows the scene: its camera, and one view of it or two side by side.
#pragma once

#include "render/renderer.hpp"
#include "view/tools.hpp"

namespace testbed {

struct StageOptions {
  OverlaySettings overlays;
  bool grid = true;
  bool ghost = true;
  bool events = true;
  bool findings = true;
  bool skipped_layers = true;
  bool side_by_side = true;  ///< Of compared variants; otherwise one lies over the other.
};

namespace palette {
inline constexpr std::array variants = {sky, orange};
inline constexpr Color recorded = yellow;
}  // namespace palette

class Stage {
public:
  /// Where the stage is this frame, in window units. Fitting leaves `inset` free for the tools, and half of it for the
  /// hint.
  void place(const Bounds& area, bool split, double scale, double inset = 0);
  /// The camera of the first or second view. They look at the same place.
  Camera camera(int view = 0) const;
  int views() const { return split_ ? 2 : 1; }
  int view_at(Point screen) const { return split_ && screen.x > area_.center().x ? 1 : 0; }
  const Bounds& area() const { return area_; }
  /// Of the first view.
  const OverlayFacts& facts() const { return facts_; }

  /// Shows what the scene asks for, and follows the body that it names.
  void show_start(const Session& session);
  /// Shows the selection, or else all.
  void fit(const Session& session);
  void pan(Point screen_shift);
  void zoom_at(Point screen, double factor);
  void look_at(Point world);
  void track(const Session& session);
  void draw(Renderer& renderer, const Session& session, const Tools& tools, const ToolOptions& tool_options,
            const StageOptions& options, const scenes::PoseSample* recorded, double density);

  /// The name of the body that the view follows, if any.
  std::string followed;
  /// The layer of a level whose skipped parts stand out.
  std::string pointed_layer;

private:
  Camera camera_;
  Bounds area_;
  bool split_ = false;
  double scale_ = 1;
  Bounds framed_;  ///< What stays in view as the area changes size, until the user moves the camera.
  std::optional<Point> followed_at_;
  bool was_editing_ = false;
  double lift_ = 0;  ///< The share of the spare height by which the view is raised.
  Canvas canvas_;
  Painter painter_;
  OverlayFacts facts_;
};

}  // namespace testbed
