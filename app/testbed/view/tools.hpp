// What the mouse does in the scene. It knows nothing of the window: it gets a pointer in the world.
#pragma once

#include "view/handles.hpp"
#include "view/overlays.hpp"

namespace testbed {

/// From `select` on they edit the scene.
enum class Tool : uint8_t {
  grab,
  shoot,
  spawn,
  blast,
  select,
  turn,
  scale,
  box,
  circle,
  capsule,
  outline,
  chain,
  tiles,
  water,
  character,
  label,
  joint
};

struct ToolInfo {
  const char* name;
  const char* title;
  char key;
  const char* hint;
};

/// In the order of `Tool`.
inline constexpr std::array<ToolInfo, 17> tool_infos{{
    {"grab", "Grab", 'g', "Drag a body to pull it. Click to inspect. Drag the background to pan."},
    {"shoot", "Shoot", 's', "Click a target, or drag from where the shot starts towards where it goes."},
    {"spawn", "Spawn", 'a', "Click to drop a shape, or drag to pour them."},
    {"blast", "Blast", 'x', "Click to set off an explosion."},
    {"select", "Select and move", 'v', "Click to select, drag to move, or drag a frame. Shift adds. Arrows nudge."},
    {"turn", "Rotate", 't', "Drag round the selection to rotate it."},
    {"scale", "Scale", 'z', "Drag away from the middle of the selection to enlarge it, or towards it to shrink it."},
    {"box", "Draw a box", 'b', "Drag from corner to corner, or click for a box of one metre."},
    {"circle", "Draw a circle", 'c', "Drag out from the centre, or click for a circle of one metre."},
    {"capsule", "Draw a capsule", 'u', "Drag from one end to the other."},
    {"outline", "Draw an outline", 'o', "Click each corner. Click the first again, or press Enter, to close it."},
    {"chain", "Draw a chain", 'l', "Click each point. Enter ends it; a click on the first point makes a loop."},
    {"tiles", "Paint tiles", 'i', "Drag to paint tiles. A drag that starts on a tile erases."},
    {"water", "Add water", 'w', "Drag from corner to corner. The top is the surface."},
    {"character", "Place a character", 'y', "Click where it is to start. The arrow keys and Space will steer it."},
    {"label", "Place a label", 'm', "Click where the words go. On a moving body, they move with it."},
    {"joint", "Place a joint", 'j', "Click where two bodies overlap, or drag from one body to another."},
}};

inline constexpr std::array spawn_names{"Box", "Circle", "Capsule", "Polygon", "Mixed"};
inline constexpr std::array joint_tool_names{"Revolute", "Weld", "Distance", "Spring",   "Rope",  "Prismatic", "Wheel",
                                             "Pulley",   "Gear", "Motor",    "Friction", "Mouse", "Filter"};
inline constexpr std::array grab_strength_names{"Gentle", "Firm", "Strong"};
/// As `Grab::strength`.
inline constexpr std::array grab_strengths{50.0, 500.0, 5000.0};

struct ToolOptions {
  int spawn_kind = 4;  ///< Of `spawn_names`.
  int joint_kind = 0;  ///< Of `joint_tool_names`.
  int body_type = static_cast<int>(BodyType::dynamic);
  int grab_strength = 2;     ///< Of `grab_strengths`.
  bool add_to_body = false;  ///< A new shape goes to the selected body instead of making one.
  double tile = 1;           ///< m; of a new tile grid.
  bool snap = true;
  double grid = 0.25;  ///< m
};

struct Pointer {
  Point world{0, 0};
  double metres_per_point = 1;
  Bounds visible;
  bool inside = false, pressed = false, down = false, released = false, shift = false, control = false;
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
  /// Those of the selection, with the tool that selects or the one that places joints.
  const std::vector<Handle>& handles() const { return handles_; }
  /// What the mouse would do where it is.
  std::string hint(const Session& session, const ToolOptions& options) const;
  /// The size of what is being drawn, or how far it is being moved, turned or scaled. Empty at other times.
  std::string measure(const ToolOptions& options) const;
  /// True once after a label has been placed.
  bool take_labelled() { return std::exchange(labelled_, false); }
  /// True once after a click has selected something.
  bool take_inspected() { return std::exchange(inspected_, false); }

private:
  enum class Drag : uint8_t { none, undecided, pan, grab, aim, pour, move, handle, frame, turn, draw };

  void grab(Session& session, const ToolOptions& options);
  void shoot(Session& session);
  void spawn(Session& session, const ToolOptions& options);
  void blast(Session& session) const;
  void select(Session& session, const ToolOptions& options);
  /// Whether a handle has the pointer.
  bool work_handles(Session& session, const ToolOptions& options);
  /// False if the press is not on a handle.
  bool take_handle(Session& session);
  void drag_handle(Session& session);
  void turn_or_scale(Session& session, const ToolOptions& options);
  void paint_tiles(Session& session, const ToolOptions& options);
  void add_water(Session& session, const ToolOptions& options);
  void place_character(Session& session, const ToolOptions& options);
  void place_label(Session& session);
  void draw_handles(Canvas& canvas, const Session& session, const ToolOptions& options) const;
  const Handle* handle_under_pointer() const;
  Snapping snapping(const ToolOptions& options) const {
    return {options.snap, options.grid * metre_, 9 * pointer_.metres_per_point};
  }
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
  std::vector<Handle> handles_;
  Handle held_handle_;
  std::shared_ptr<const Scene> before_drag_;
  std::string refusal_;  ///< Why the handle's present place is not allowed.
  bool erasing_ = false;
  uint32_t spawned_ = 0;
  bool inspected_ = false;
  bool labelled_ = false;
  double metre_ = 1;  ///< In the scene's units.
};

struct PickedShape {
  std::string body;
  uint32_t shape = 0;
};
/// The bodies at a point that editing can reach: those that move first, and of them the one drawn on top.
std::vector<PickedShape> shapes_at(const Session& session, Point place, double margin);
/// The density of a new shape: what is to the scene's own bodies as 1 kg/m² is to those of a scene in metres.
double usual_density(const Session& session);
/// The joint whose anchor, or whose line, is nearest within `margin`. Empty if there is none.
std::string joint_at(const Session& session, Point place, double margin);

/// The contact that the selection names, if the two shapes still touch.
std::optional<scenes::ContactView> selected_contact(const Session& session);
std::optional<scenes::JointView> selected_joint(const Session& session);

}  // namespace testbed
