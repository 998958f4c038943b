// The selected joint's anchors, axis, limits and rest pose: how they are drawn, and what dragging them does.
#include <algorithm>

#include "view/handles.hpp"

namespace testbed {
namespace {

using scenes::Joint;

constexpr Color limit_color = palette::green;
constexpr Color rest_color = palette::orange;
constexpr Color axis_color = palette::pink;

/// How a joint's coordinate lies in the world: along a line, or round a circle.
struct Scale {
  std::function<Point(double value, double aside)> place;  ///< `aside` is in points.
  /// The value at a point, snapped. Of angles a whole turn apart, the nearest to `old`.
  std::function<double(Point, double old)> value;
  bool round = false;
};

Scale linear_scale(Point zero, Point along, const Snapping& snapping, double unit) {
  return {[=](double value, double aside) { return zero + along * value + left_of(along) * aside * unit; },
          [=](Point place, double /*old*/) { return snapping.length(glm::dot(place - zero, along)); }};
}

double snapped_angle(double angle, const Snapping& snapping) {
  const double notch = (snapping.on ? 5 : 0.1) * degree;
  return std::round(angle / notch) * notch;
}

Scale angular_scale(Point center, double zero, const Snapping& snapping, double unit) {
  return {[=](double value, double aside) { return center + direction_of(zero + value) * (44 + aside) * unit; },
          [=](Point place, double old) {
            return snapped_angle(old + std::remainder(angle_of(place - center) - zero - old, 360 * degree), snapping);
          },
          true};
}

class JointHandles {
public:
  JointHandles(const Session& session, const Joint& joint, const Snapping& snapping, double unit, Canvas* canvas)
      : session_(session), joint_(joint), snap_(snapping), unit_(unit), canvas_(canvas) {}

  std::vector<Handle> make() {
    using enum JointType;
    if (joint_.type == gear || joint_.type == filter) return {};
    const Point a = point(joint_.anchors[0]);
    const Point b = point(joint_.anchors[1]);
    if (joint_.type == revolute) {
      // Angles are shown where the second body would point.
      const Point arm = point(session_.simulation().body(session_.simulation().find_body(joint_.bodies[1])).center) - b;
      const double pointing = glm::length(arm) > 1e-3 ? angle_of(arm) : 0;
      add_range(angular_scale(b, pointing - joint_.start_angle, snap_, unit_), 0);
    } else if (joint_.type == prismatic || joint_.type == wheel) {
      const Point along = glm::normalize(point(joint_.axis));
      add_axis(a, along);
      add_range(linear_scale(a, along, snap_, unit_), 0);
    } else if (joint_.type == distance) {
      add_range(linear_scale(a, a == b ? Point(1, 0) : glm::normalize(b - a), snap_, unit_), glm::distance(a, b));
    }
    add_anchors();
    if (joint_.type == mouse) {
      add("target", point(joint_.target.value_or(joint_.anchors[1])), rest_color,
          [snap = snap_](Joint& joint, Point to) { joint.target = tidy(snap.to_grid(to)); });
    }
    return std::move(handles_);
  }

private:
  void add(const char* name, Point place, Color color, const std::function<void(Joint&, Point)>& change) {
    handles_.push_back({name, place, color, [change, joint = joint_.name](Scene& scene, Point to) {
                          change(*named(scene.joints, joint), to);
                        }});
  }

  void add_anchors() {
    const bool two = has_two_anchors(joint_.type) || joint_.anchors[0] != joint_.anchors[1];
    for (size_t i = 0; i < (two ? 2U : 1U); ++i) {
      add(!two     ? "anchor"
          : i == 0 ? "first anchor"
                   : "second anchor",
          point(joint_.anchors[i]), palette::white,
          [i, two, snap = snap_, &session = session_](Joint& joint, Point to) {
            joint.anchors[i] = tidy(snap.to_feature(session, to));
            if (!two) joint.anchors[1] = joint.anchors[0];
          });
      if (joint_.type != JointType::pulley) continue;
      add(i == 0 ? "first wheel" : "second wheel", point(joint_.ground_anchors[i]), palette::white,
          [i, snap = snap_](Joint& joint, Point to) { joint.ground_anchors[i] = tidy(snap.to_grid(to)); });
    }
  }

  void add_axis(Point anchor, Point along) {
    const Point tip = anchor + along * 64.0 * unit_;
    if (canvas_ != nullptr) {
      canvas_->dashes(anchor - along * 64.0 * unit_, anchor, axis_color);
      canvas_->arrow(anchor, tip - along * 5.0 * unit_, axis_color, 1.5);
    }
    add("axis", tip, axis_color, [anchor, snap = snap_](Joint& joint, Point to) {
      const Point axis = direction_of(snapped_angle(angle_of(to - anchor), snap));
      joint.axis = tidy(axis);
    });
  }

  void add_range(const Scale& scale, double usual_rest) {
    const double least = joint_.type == JointType::distance ? 0 : -std::numeric_limits<double>::infinity();
    const double foot = scale.round ? -44 : 0;
    if (const auto& limit = joint_.limit) {
      // A limit of many turns, or none to speak of, is drawn only so far.
      const double shown = std::min(limit->upper - limit->lower, scale.round ? 360 * degree : 1e4);
      if (canvas_ != nullptr) {
        constexpr int pieces = 48;
        std::vector<Point> bounds{scale.place(limit->lower, foot)};
        for (int i = 0; i <= pieces; ++i) bounds.push_back(scale.place(limit->lower + shown * i / pieces, 14));
        // A dark edge keeps it in sight over a body of the same colour.
        for (const auto& [color, width] : {std::pair(palette::backdrop, 4.0), std::pair(limit_color, 1.75)}) {
          canvas_->path(bounds, color, width);
          canvas_->line(scale.place(limit->upper, 14), scale.place(limit->upper, foot), color, width);
        }
      }
      add("lower limit", scale.place(limit->lower, 14), limit_color, [scale, least](Joint& joint, Point to) {
        joint.limit->lower = std::min(std::max(scale.value(to, joint.limit->lower), least), joint.limit->upper);
      });
      add("upper limit", scale.place(limit->upper, 14), limit_color, [scale](Joint& joint, Point to) {
        joint.limit->upper = std::max(scale.value(to, joint.limit->upper), joint.limit->lower);
      });
    }
    if (!joint_.spring) return;
    const double rest = joint_.rest.value_or(usual_rest);
    if (canvas_ != nullptr) canvas_->line(scale.place(rest, foot), scale.place(rest, -16), rest_color, 1.5);
    add("rest", scale.place(rest, -16), rest_color,
        [scale, rest, least](Joint& joint, Point to) { joint.rest = std::max(scale.value(to, rest), least); });
  }

  const Session& session_;
  const Joint& joint_;
  Snapping snap_;
  double unit_;
  Canvas* canvas_;
  std::vector<Handle> handles_;
};

}  // namespace

std::vector<Handle> joint_handles(const Session& session, const Snapping& snapping, double unit, Canvas* canvas) {
  const Joint* joint = named(session.document().scene().joints, session.selection.joint);
  return joint == nullptr ? std::vector<Handle>() : JointHandles(session, *joint, snapping, unit, canvas).make();
}

}  // namespace testbed
