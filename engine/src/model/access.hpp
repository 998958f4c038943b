// What every call checks before it touches a world: handles, the lock and the ranges of numbers.
#pragma once

#include "geometry/ranges.hpp"
#include "model/core.hpp"
#include "model/linked.hpp"

/// Opens and closes the namespace of the API, for the files that define it.
#define TOPPLE_API_BEGIN           \
  namespace topple {               \
  inline namespace TOPPLE_NUMBER { \
  using namespace detail;
#define TOPPLE_API_END \
  }                    \
  }

TOPPLE_BEGIN

/// The `Real` that is nearest to an end of a field's range.
consteval Real range_end(double end) {
  return end >= to_double(unlimited) || end >= 1e12 ? unlimited : end <= -1e12 ? -unlimited : to_real(end);
}
/// Whether a number is in the range that its table gives. Other fields have none.
TOPPLE_INLINE bool fits(Real value, Real lowest, Real highest) { return in_range(value, lowest, highest); }
template <class T> TOPPLE_INLINE bool fits(const T& /*value*/, Real /*lowest*/, Real /*highest*/) { return true; }
#define TOPPLE_FITS(object, name, ...)                                        \
  fits((object).name, range_end(TOPPLE_FIELD_INFO(name, __VA_ARGS__).lowest), \
       range_end(TOPPLE_FIELD_INFO(name, __VA_ARGS__).highest))

bool is_valid(const Pose& pose);
bool is_valid(const Aabb& box);
bool is_valid(const Settings& settings);
bool is_valid(const BodyOptions& options);

/// Null if the handle is stale or there is no world.
Body* find_body(const Core* core, BodyId body);
Shape* find_shape(const Core* core, ShapeId shape);
/// Why the object may not be changed now, if there is a reason.
Error check_change(const Core* core, BodyId body);
Error check_change(const Core* core, ShapeId shape);

/// In the game's units.
BodyState body_state(const Core& core, Index body);
BodyOptions options_of(const Body& body);
/// Leaves all that follows from them, such as the mass, as it is.
void store_options(Body& body, const BodyOptions& options);

TOPPLE_INLINE constexpr uint32_t next_generation(uint32_t generation) {
  return generation + 1 == 0 ? 1 : generation + 1;
}

/// Refuses changes for as long as it lives, so that a callback cannot pull the ground from under a walk.
class ReadLock {
public:
  explicit ReadLock(Core& core) : core_(core) { core.locked.enter(); }
  ReadLock(const ReadLock&) = delete;
  ReadLock& operator=(const ReadLock&) = delete;
  ~ReadLock() { core_.locked.leave(); }

private:
  Core& core_;
};

TOPPLE_END
