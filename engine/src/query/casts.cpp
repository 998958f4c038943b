// Ray and shape casts.
#include "query/query.hpp"

TOPPLE_BEGIN

namespace {

using HitVisitor = Callback<bool(const CastHit&)>;

class Cast {
public:
  Cast(const Core& core, const Probe& probe, const Polar<Unit, Real>& way, const QueryFilter& filter)
      : core_(core),
        probe_(probe),
        filter_(filter),
        length_(way.length),
        path_(probe.box(), way.direction, way.length) {}

  CastHit closest() {
    // Only a cast that starts inside a shape can meet an inner edge first, so that test waits until it matters.
    bool may_start_inside = false;
    for (bool careful = false;; careful = true, path_.shorten(length_)) {
      Index found = none;
      Touch best;
      path_.each_part_by_nearness(core_, [&](Index part) {
        Touch touch;
        if (!meets(part, touch)) {
          may_start_inside = may_start_inside || may_hold_start(core_.shapes[part]);
          return true;
        }
        const bool loses_tie = found != none && touch.distance >= best.distance && part >= found;
        if (loses_tie || (careful && is_buried(part, touch))) return true;
        found = part;
        best = touch;
        path_.shorten(touch.distance);
        return true;
      });
      if (found == none) return {};
      if (careful || !may_start_inside || !is_buried(found, best)) return hit(found, best);
    }
  }

  TOPPLE_NOINLINE void each_hit(const HitVisitor& visit) const {
    path_.each_part(core_, [&](Index part) {
      Touch touch;
      return !meets(part, touch) || is_buried(part, touch) || visit(hit(part, touch));
    });
  }

private:
  TOPPLE_INLINE bool meets(Index index, Touch& touch) const {
    const Shape& part = core_.shapes[index];
    return sees(core_, filter_, part) &&
           cast_probe(probe_, path_.direction(), path_.length(), probe_of(core_, part), touch);
  }

  bool may_hold_start(const Shape& part) const {
    // An awake shape may have left its padded box.
    return part.has(Shape::seamed) && (core_.activity[part.body].slot != 0 || overlap(part.box, path_.start()));
  }

  /// Whether the hit was reached through another part of the same shape.
  TOPPLE_NOINLINE bool is_buried(Index index, const Touch& touch) const {
    const Shape& part = core_.shapes[index];
    if (!part.has(Shape::seamed) || part.count == 2) return false;
    const Real back = min(touch.distance, Real(0.002) + rough_length(half(touch.point)) * Unit(1e-6));
    const Point before = touch.point - along(path_.direction(), back);
    return !each_part_near(core_, {before, before}, [&](Index other) {
      const Shape& sibling = core_.shapes[other];
      return other == index || sibling.owner != part.owner ||
             nearest_touch(point_probe(before), probe_of(core_, sibling)).distance >= -back * Unit(0.02);
    });
  }

  CastHit hit(Index part, const Touch& touch) const {
    CastHit found{shape_id(core_, part), body_id(core_, core_.shapes[part].body), vec2(touch.point), vec2(touch.normal),
                  nearest<Real>(share_of(touch.distance, length_))};
    to_units(&core_, found.point);
    return found;
  }

  const Core& core_;
  const Probe& probe_;
  const QueryFilter& filter_;
  Real length_;
  Path path_;
};

/// The closest hit, or with a visitor every hit.
Result<CastHit> run_cast(Core& core, const Probe& probe, Vec2 translation, const QueryFilter& filter,
                         const HitVisitor* visit) {
  to_metres(&core, translation);
  if (!is_in_reach(probe.frame.origin, translation)) return Error::invalid_value;
  const auto way = polar(point(translation));
  if (way.length <= Real(TOPPLE_FIXED ? 0 : 1e-12)) return CastHit{};
  prepare_search(core);
  Cast cast(core, probe, way, filter);
  if (visit == nullptr) return cast.closest();
  const ReadLock lock(core);
  cast.each_hit(*visit);
  return CastHit{};
}

Result<CastHit> run_shape_cast(Core& core, const Geometry& geometry, const Pose& pose, Vec2 translation,
                               const QueryFilter& filter, const HitVisitor* visit) {
  QueryShape shape;
  if (const Error error = shape.set(core, geometry, pose); error != Error::none) return error;
  return run_cast(core, shape.probe(), translation, filter, visit);
}

struct FirstHit {
  CastHit& hit;
  bool operator()(const CastHit& found) const {
    hit = found;
    return false;
  }
};

}  // namespace

TOPPLE_END

TOPPLE_API_BEGIN

Result<CastHit> World::cast_ray(Vec2 origin, Vec2 translation, const QueryFilter& filter) const {
  if (core_ == nullptr) return error_;
  to_metres(core_, origin);
  return run_cast(*core_, point_probe(point(origin)), translation, filter, nullptr);
}

Result<CastHit> World::cast_ray_any(Vec2 origin, Vec2 translation, const QueryFilter& filter) const {
  Result<CastHit> result = CastHit{};
  result.error = cast_ray_all(origin, translation, filter, FirstHit{result.value});
  return result;
}

Error World::cast_ray_all(Vec2 origin, Vec2 translation, const QueryFilter& filter,
                          Callback<bool(const CastHit&)> visit) const {
  if (core_ == nullptr) return error_;
  to_metres(core_, origin);
  return run_cast(*core_, point_probe(point(origin)), translation, filter, &visit).error;
}

Result<CastHit> World::cast_shape(const Geometry& geometry, const Pose& pose, Vec2 translation,
                                  const QueryFilter& filter) const {
  if (core_ == nullptr) return error_;
  return run_shape_cast(*core_, geometry, pose, translation, filter, nullptr);
}

Result<CastHit> World::cast_shape_any(const Geometry& geometry, const Pose& pose, Vec2 translation,
                                      const QueryFilter& filter) const {
  Result<CastHit> result = CastHit{};
  result.error = cast_shape_all(geometry, pose, translation, filter, FirstHit{result.value});
  return result;
}

Error World::cast_shape_all(const Geometry& geometry, const Pose& pose, Vec2 translation, const QueryFilter& filter,
                            Callback<bool(const CastHit&)> visit) const {
  if (core_ == nullptr) return error_;
  return run_shape_cast(*core_, geometry, pose, translation, filter, &visit).error;
}

TOPPLE_API_END
