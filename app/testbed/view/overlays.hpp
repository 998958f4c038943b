// What can be drawn over a scene to show the engine's insides.
#pragma once

#include <bitset>

#include "model/edits.hpp"
#include "model/figure.hpp"
#include "scenes/recording/recording.hpp"

namespace testbed {

enum class Overlay : uint8_t { tree, contacts, islands, sleep, joints, centers, velocities, direct, rays, debug_draw };

struct OverlayInfo {
  const char* name;  ///< On the command line and in the preferences.
  const char* title;
  const char* tooltip;
};

/// In the order of `Overlay`.
inline constexpr std::array<OverlayInfo, 10> overlay_infos{{
    {"aabb-tree", "AABB tree", "The boxes of the trees that the engine searches, coloured by depth."},
    {"contacts", "Contacts", "Where shapes touch, along which normal, and how hard. Click a point to inspect it."},
    {"islands", "Islands", "Bodies that touch or are joined share a colour. An island sleeps and wakes as one."},
    {"sleep", "Sleep", "Which bodies are awake, about to sleep, or asleep."},
    {"joints", "Joints", "Each joint's bodies, axis, limits and force."},
    {"centers", "Centres of mass", "Each moving body's centre of mass and its own axes."},
    {"velocities", "Velocities", "Where each body will be in a quarter of a second, and how far it will turn."},
    {"direct", "Solver effort", "How many sub-steps each island gets, and which error makes that more than usual."},
    {"rays", "Ray casts", "A fan of the engine's ray casts from the pointer, with the normal of each hit."},
    {"debug-draw", "Debug draw", "The shapes, joints and contacts as World::debug_draw gives them to a game."},
}};
/// The first so many have the keys 1 to 9.
inline constexpr size_t overlays_with_keys = 9;

/// Throws an `InputError` that lists the names.
Overlay overlay_named(const std::string& name);

struct OverlaySettings {
  static constexpr int any_depth = 64;

  std::bitset<overlay_infos.size()> shown;
  int tree_depth = any_depth;                   ///< The deepest level that is drawn.
  bool one_level = false;                       ///< Leaves out the levels above it.
  std::array<bool, 3> trees{true, true, true};  ///< By `TreeKind`.

  bool has(Overlay overlay) const { return shown[static_cast<size_t>(overlay)]; }
};

/// What drawing found, for the legends.
struct OverlayFacts {
  int deepest = 0;
  size_t tree_nodes = 0, contact_points = 0, islands = 0, asleep = 0, direct = 0, joints = 0;
  int most_substeps = 0;
  double largest_impulse = 0;  ///< N s
  double largest_force = 0;    ///< N
};

namespace palette {
inline constexpr Color awake = orange;
inline constexpr Color drowsy = rgb(0xe9e6d8);
inline constexpr Color asleep = blue;
inline constexpr Color contact = white;
inline constexpr Color deep_contact = vermilion;
inline constexpr Color normal = green;
inline constexpr Color impulse = yellow;
inline constexpr Color joint = rgb(0xcfd6e4);
inline constexpr Color ghost = rgb(0xd9c7ff);
}  // namespace palette

/// Overlap beyond this is marked, m.
inline constexpr double deep_overlap = 0.02;

/// Draws a simulation with its overlays. It keeps its buffers between frames.
class Painter {
public:
  struct Look {
    std::optional<Color> tint;      ///< In place of the bodies' own colours.
    const Names* hidden = nullptr;  ///< Bodies to leave out.
    bool editing = false;           ///< Static bodies that touch are drawn apart, and every joint is drawn.
  };

  OverlayFacts draw(Canvas& canvas, const Simulation& simulation, const Figure& figure, const OverlaySettings& settings,
                    const Look& look);

private:
  void draw_bodies(Canvas& canvas, const Simulation& simulation, const Figure& figure, const OverlaySettings& settings,
                   const Look& look);
  void draw_tree(Canvas& canvas, const Simulation& simulation, const OverlaySettings& settings);
  void draw_centers(Canvas& canvas, const Simulation& simulation, const Figure& figure);
  void draw_debug_shapes(Canvas& canvas, const Simulation& simulation, const Figure& figure);
  void draw_contacts(Canvas& canvas, const Simulation& simulation, const Figure& figure);
  void draw_joints(Canvas& canvas, const Simulation& simulation, const Figure& figure, bool editing);
  void draw_joint_details(Canvas& canvas, const Simulation& simulation, const Figure& figure);
  /// Fills `island_parts_` and `islands_`.
  void read_islands(const Simulation& simulation, const Figure& figure);
  bool is_hidden(Slot body) const { return body < hidden_.size() && hidden_[body]; }

  std::vector<bool> hidden_;  ///< By slot.
  OverlayFacts facts_;
  std::vector<size_t> islands_;             ///< By slot, counted from 0.
  std::vector<Figure::Part> island_parts_;  ///< In the order of their bodies.
  std::vector<scenes::JointView> joints_;
  std::vector<scenes::DebugShapeView> debug_shapes_;
};

void draw_rays(Canvas& canvas, const Simulation& simulation, Point origin);
/// The bodies that can move, as translucent outlines.
void draw_ghost(Canvas& canvas, const Figure& figure, Color color);
/// The same for the poses that a recording holds.
void draw_poses(Canvas& canvas, const Simulation& simulation, const Figure& figure, const scenes::PoseSample& sample,
                Color color);
/// Eyes, which tell the player's character from the scenery and look where it goes.
void draw_face(Canvas& canvas, const Figure& figure, Slot body);
/// One body's outline, in strokes that lie over all shapes.
void draw_outline(Canvas& canvas, std::span<const Figure::Part> parts, const Placement& placement, Color color,
                  double width);

}  // namespace testbed
