// What the mouse does in the scene. It knows nothing of the window: it gets a pointer in the world.
#pragma once

#include "model/session.hpp"
#include "view/overlays.hpp"

namespace testbed {

/// From `select` on they edit the scene.
enum class Tool : uint8_t { grab, shoot, spawn, blast, select, turn, box, circle, outline, chain, joint };

struct ToolInfo {
  const char* name;
  const char* title;
  char key;
  const char* hint;
};

/// In the order of `Tool`.
inline constexpr std::array<ToolInfo, 11> tool_infos{{
    {"grab", "Grab", 'g', "Drag a body to pull it. Click to inspect. Drag the background to pan."},
    {"shoot", "Shoot", 's', "Click a target, or drag from where the shot starts towards where it goes."},
    {"spawn", "Spawn", 'a', "Click to drop a shape, or drag to pour them."},
    {"blast", "Blast", 'x', "Click to set off an explosion."},
    {"select", "Select and move", 'v', "Drag bodies or joint anchors. Shift adds to the selection; so does a frame."},
    {"turn", "Rotate", 't', "Drag round the selection to rotate it."},
    {"box", "Draw a box", 'b', "Drag from corner to corner, or click for a box of one metre."},
    {"circle", "Draw a circle", 'c', "Drag out from the centre, or click for a circle of one metre."},
    {"outline", "Draw an outline", 'o', "Click each corner. Click the first again, or press Enter, to close it."},
    {"chain", "Draw a chain", 'l', "Click each point. Enter ends it; a click on the first point makes a loop."},
    {"joint", "Place a joint", 'j', "Click where two bodies overlap, or drag from one body to another."},
}};

inline constexpr std::array spawn_names{"Box", "Circle", "Capsule", "Polygon", "Mixed"};
inline constexpr std::array joint_tool_names{"Revolute", "Weld", "Distance", "Spring", "Rope", "Prismatic", "Wheel"};

struct ToolOptions {
  int spawn_kind = 4;  ///< Of `spawn_names`.
  int joint_kind = 0;  ///< Of `joint_tool_names`.
  int body_type = static_cast<int>(BodyType::dynamic);
  bool snap = true;
  double grid = 0.25;  ///< m
};

struct Pointer {
  Point world{0, 0};
  double metres_per_point = 1;
  Bounds visible;
  bool inside = false, pressed = false, down = false, released = false, shift = false;
  bool contacts_shown = false;
};

class Tools {
public:
  Tool tool() const { return tool_; }
  /// Starts or ends editing to suit the tool.
  void choose(Session& session, Tool tool);
  /// Once a frame. Throws `InputError` if what the user made is refused.
  void update(Session& session, const Pointer& pointer, const ToolOptions& options);
  /// Enter: completes an outline or chain.
  void finish(Session& session, const ToolOptions& options, bool loop = false);
  /// Escape: drops what is half done. False if there was nothing.
  bool cancel();
  /// Backspace: takes back the last corner. False if there was none.
  bool drop_corner();
  /// The selection, and whatever is being drawn or aimed.
  void draw(Canvas& canvas, const Session& session, const ToolOptions& options) const;
  /// Whether the present drag is for moving the view.
  bool panning() const { return drag_ == Drag::pan; }
  const Pointer& pointer() const { return pointer_; }
  /// True once after a click has selected something.
  bool take_inspected() { return std::exchange(inspected_, false); }

private:
  enum class Drag : uint8_t { none, undecided, pan, grab, aim, pour, move, anchor, frame, turn, draw };

  void grab(Session& session);
  void shoot(Session& session);
  void spawn(Session& session, const ToolOptions& options);
  void blast(Session& session) const;
  void select(Session& session, const ToolOptions& options);
  void turn(Session& session, const ToolOptions& options);
  void draw_shape(Session& session, const ToolOptions& options);
  void add_corner(Session& session, const ToolOptions& options);
  void place_joint(Session& session, const ToolOptions& options);
  void draw_edit_preview(Canvas& canvas, const Session& session, const ToolOptions& options) const;
  Selection pick(const Session& session) const;
  bool moved() const { return glm::distance(pointer_.world, start_) > 4 * pointer_.metres_per_point; }

  Tool tool_ = Tool::grab;
  Drag drag_ = Drag::none;
  Pointer pointer_;
  Point start_{0, 0};
  std::string held_;
  Point held_at_{0, 0};  ///< In the held body's frame.
  Point last_sent_{0, 0};
  Motion motion_;
  std::vector<Point> corners_;
  uint32_t spawned_ = 0;
  bool inspected_ = false;
};

/// The contact that the selection names, if the two shapes still touch.
std::optional<scenes::ContactView> selected_contact(const Session& session);
std::optional<scenes::JointView> selected_joint(const Session& session);

}  // namespace testbed
