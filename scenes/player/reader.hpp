// Reads the engine's definitions from packed commands. scenes/packing/writer.cpp writes them in the same order.
#pragma once

#include "scenes/player/bytes.hpp"
#include "topple/fields.hpp"
#include "topple/topple.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {

inline Real real_from_bits(uint32_t bits) {
#if TOPPLE_FIXED
  return Real::from_raw(static_cast<int32_t>(bits));
#else
  return __builtin_bit_cast(Real, bits);
#endif
}

/// Joint options, of which a change may leave two as they are.
struct JointChange {
  JointOptions options;
  bool has_rest = false;
  bool has_target = false;
};

class Reader : public ByteReader {
public:
  using ByteReader::ByteReader;

  Real real();
  Vec2 vector();
  Pose pose();
  Settings settings();
  Settings all_settings();
  BodyOptions body_options();
  MassData mass();
  /// An outline's points, and a chain's surfaces, go to `room`.
  Geometry geometry(Span<Vec2> room);
  ShapeOptions material();
  Motor motor();
  JointChange joint_options();
  Explosion explosion();
  Fluid fluid();

private:
  class Rows;

  /// A bit for each field that differs from its default, then those fields.
  template <class... Fields> void sparse(Fields&... fields) {
    uint32_t present = count() << 1;
    ((((present >>= 1) & 1) != 0 ? read(fields) : void()), ...);
  }
  void read(Real& field) { field = real(); }
  void read(Vec2& field) { field = vector(); }

  template <class Whole> void read(Whole& field) { field = static_cast<Whole>(word()); }
};

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
