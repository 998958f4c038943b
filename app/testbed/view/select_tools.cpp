// The tools that change what is there: selecting, moving, turning, scaling and dragging handles.
#include <algorithm>

#include "view/tools.hpp"

namespace testbed {

const Handle* Tools::handle_under_pointer() const {
  const Handle* found = nullptr;
  double nearest = 7 * pointer_.metres_per_point;
  for (const Handle& handle : handles_) {
    const double distance = glm::distance(handle.place, pointer_.world);
    if (distance > nearest) continue;
    nearest = distance;
    found = &handle;
  }
  return found;
}

bool Tools::take_handle(Session& session) {
  const Handle* handle = pointer_.shift ? nullptr : handle_under_pointer();
  if (handle == nullptr) return false;
  if (pointer_.control && handle->remove) {
    drag_ = Drag::none;
    session.edit("removal of a vertex", handle->remove);
    return true;
  }
  drag_ = Drag::handle;
  held_handle_ = *handle;
  before_drag_ = session.document().version();
  last_sent_ = pointer_.world;
  refusal_.clear();
  return true;
}

/// The scene follows the pointer. A place that it cannot take, such as one that crosses an outline, is passed over.
void Tools::drag_handle(Session& session) {
  if (pointer_.released && !refusal_.empty()) throw InputError(std::exchange(refusal_, ""));
  if (!pointer_.down || pointer_.world == last_sent_ || (last_sent_ == start_ && !moved())) return;
  last_sent_ = pointer_.world;
  try {
    session.edit("change of " + held_handle_.name, [&](Scene& scene) {
      scene = *before_drag_;
      held_handle_.drag(scene, pointer_.world);
    });
    refusal_.clear();
  } catch (const InputError& error) {
    refusal_ = error.what();
  }
}

bool Tools::work_handles(Session& session, const ToolOptions& options) {
  if (drag_ == Drag::handle) drag_handle(session);
  handles_ = handles_of(session, snapping(options), pointer_.metres_per_point);
  if (tool_ == Tool::joint) {
    // A press on an anchor or a corner begins the next joint there.
    std::erase_if(handles_, [&](const Handle& handle) {
      return session.selection.joint.empty() || handle.name.ends_with("anchor");
    });
  }
  return pointer_.pressed ? take_handle(session) : drag_ == Drag::handle;
}

void Tools::select(Session& session, const ToolOptions& options) {
  Selection& selection = session.selection;
  if (work_handles(session, options)) return;
  if (pointer_.pressed) {
    const Selection hit = pick(session);
    drag_ = hit.empty() ? Drag::frame : Drag::move;
    if (pointer_.shift) {
      selection = {.bodies = selection.bodies};
      for (const std::string& name : hit.bodies) {
        if (selection.bodies.erase(name) == 0) selection.bodies.insert(name);
      }
    } else if (selection.bodies.size() < 2 || hit.bodies.empty() || !selection.bodies.contains(*hit.bodies.begin())) {
      selection = hit;
    }
    inspected_ = !hit.empty();
    // A joint is dragged by the anchor under the pointer, without a click to select it first.
    handles_ = handles_of(session, snapping(options), pointer_.metres_per_point);
    if (!hit.joint.empty()) take_handle(session);
  }
  motion_ = {.shift = moved() ? snapping(options).to_grid(pointer_.world - start_) : Point(0)};
  if (!pointer_.released || !moved()) return;

  if (drag_ == Drag::move) session.move_selection("move", motion_);
  if (drag_ != Drag::frame) return;
  const Bounds frame = Bounds::between(start_, pointer_.world);
  for (const scenes::Body& body : session.document().scene().bodies) {
    if (session.hidden.contains(body.name) || session.locked.contains(body.name)) continue;
    const Bounds box = session.run().figure().bounds_of(session.simulation().find_body(body.name));
    if (frame.contains(box.low) && frame.contains(box.high)) selection.bodies.insert(body.name);
  }
  inspected_ = !selection.empty();
}

void Tools::turn_or_scale(Session& session, const ToolOptions& options) {
  Selection& selection = session.selection;
  if (pointer_.pressed) {
    const Selection hit = pick(session);
    if (!hit.bodies.empty() && !selection.bodies.contains(*hit.bodies.begin())) selection = hit;
    drag_ = selection.bodies.empty() ? Drag::none : Drag::turn;
    motion_ = {.pivot = session.selection_bounds().center()};
  }
  if (drag_ != Drag::turn) return;
  const Point from = start_ - motion_.pivot;
  const Point to = moved() ? pointer_.world - motion_.pivot : from;
  if (tool_ == Tool::turn) {
    const double notch = (options.snap ? 15 : 0.1) * degree;
    motion_.angle = std::round(std::remainder(angle_of(to) - angle_of(from), 360 * degree) / notch) * notch;
  } else {
    // A drag from the very middle would otherwise scale without bound.
    const double least = 10 * pointer_.metres_per_point;
    const double factor = std::max(glm::length(to), least) / std::max(glm::length(from), least);
    const double notch = options.snap ? 0.1 : 0.01;
    motion_.stretch = Point(std::max(std::round(factor / notch), 1.0) * notch);
  }
  const bool changes = motion_.angle != 0 || std::abs(motion_.scale() - 1) > 1e-6;
  if (pointer_.released && changes) session.move_selection(tool_ == Tool::turn ? "rotation" : "scaling", motion_);
}

void Tools::draw_handles(Canvas& canvas, const Session& session, const ToolOptions& options) const {
  joint_handles(session, snapping(options), pointer_.metres_per_point, &canvas);
  if (drag_ == Drag::move && moved()) return;
  const Handle* pointed = handle_under_pointer();
  for (const Handle& handle : handles_) {
    if (handle.adds && &handle != pointed) {
      canvas.ring(handle.place, palette::muted, 3.5);
    } else {
      canvas.knob(handle.place, &handle == pointed ? palette::yellow : handle.color, &handle == pointed ? 5.5 : 4);
    }
  }
}

}  // namespace testbed
