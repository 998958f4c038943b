// Sorts awake boxes into horizontal strips a few boxes high, and along each strip.
#include "collision/bounds.hpp"
#include "math/radix_sort.hpp"

#if !TOPPLE_COMPACT
TOPPLE_BEGIN

namespace {

/// Strips further apart than this share a number, which only costs a few more box tests.
constexpr int most_strip_bits = 12;

struct Entry {
  uint32_t key;
  uint32_t tag;  ///< Twice the proxy's place, plus 1 in its lowest strip.
};

/// In 1/1024 m, from zero up. Only the order has to be kept.
TOPPLE_INLINE uint32_t on_grid(Real coordinate) {
#if TOPPLE_FIXED
  return static_cast<uint32_t>((coordinate.raw >> 6) + (1 << 25));
#else
  return static_cast<uint32_t>(static_cast<int32_t>(clamp(coordinate * 1024, -1e9F, 1e9F)) + (1 << 30));
#endif
}

struct Layout {
  uint32_t left, bottom;
  int x_shift, x_bits, y_shift, y_bits;

  TOPPLE_INLINE uint32_t column(Real x) const { return (on_grid(x) - left) >> x_shift; }
  TOPPLE_INLINE uint32_t strip(Real y) const { return (on_grid(y) - bottom) >> y_shift; }
};

Layout choose_layout(const Pool<Proxy>& proxies) {
  Box all = proxies[0].box;
  uint64_t heights = 0;
  for (const Proxy& proxy : proxies) {
    all = merged(all, proxy.box);
    heights += on_grid(proxy.box.upper.y) - on_grid(proxy.box.lower.y);
  }
  Layout layout{on_grid(all.lower.x), on_grid(all.lower.y)};
  const auto mean_height = static_cast<uint32_t>(heights / proxies.size);
  layout.y_shift = min(bits_for(mean_height) + 1, 31);
  layout.y_bits = min(bits_for(layout.strip(all.upper.y)), most_strip_bits);
  const int width_bits = bits_for(on_grid(all.upper.x) - layout.left);
  layout.x_bits = clamp(width_bits - layout.y_shift + 4, 0, min(width_bits, 30 - layout.y_bits));
  layout.x_shift = width_bits - layout.x_bits;
  return layout;
}

}  // namespace

bool build_strips(Core& core, Strips& strips) {
  const Layout layout = choose_layout(core.proxies);
  const uint32_t strip_mask = (1U << layout.y_bits) - 1;
  const auto further_strips = [&](const Box& box) {
    return min(layout.strip(box.upper.y) - layout.strip(box.lower.y), strip_mask);
  };
  uint32_t count = core.proxies.size;
  for (const Proxy& proxy : core.proxies) count += further_strips(proxy.box);

  // Two buffers of entries and eleven arrays. The odd stride keeps the arrays out of each other's cache sets.
  const uint32_t stride = (count + most_lanes + 15) / 16 * 16 | 16;
  if (!claim(core, core.scratch.lane_memory, 15 * stride / 8 + 1)) return false;
  auto* entries = reinterpret_cast<Entry*>(core.scratch.lane_memory.begin());
  Entry* spare = entries + stride;
  auto* key = reinterpret_cast<int32_t*>(spare + stride);
  int32_t* last_key = key + stride;
  int32_t* tag = last_key + stride;
  Real* sides[8];
  for (size_t k = 0; k < 8; ++k) sides[k] = reinterpret_cast<Real*>(tag + (k + 1) * stride);

  Entry* next = entries;
  for (uint32_t place = 0; place < core.proxies.size; ++place) {
    const Box& box = core.proxies[place].box;
    const uint32_t lowest = layout.strip(box.lower.y);
    const uint32_t column = layout.column(box.lower.x);
    for (uint32_t k = 0, last = further_strips(box); k <= last; ++k) {
      *next++ = {((lowest + k) & strip_mask) << layout.x_bits | column, 2 * place + (k == 0 ? 1 : 0)};
    }
  }
  radix_sort(entries, spare, count, layout.x_bits + layout.y_bits, [](const Entry& entry) { return entry.key; });

  parallel_for(core, count, 512, [&](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (uint32_t i = begin; i < end; ++i) {
      const Entry entry = entries[i];
      const Proxy& proxy = core.proxies[entry.tag >> 1];
      const Box boxes[2] = {proxy.box, old_box(core, entry.tag >> 1)};
      key[i] = static_cast<int32_t>(entry.key);
      last_key[i] =
          static_cast<int32_t>(entry.key >> layout.x_bits << layout.x_bits | layout.column(proxy.box.upper.x));
      tag[i] = static_cast<int32_t>(2 * proxy.shape + (entry.tag & 1));
      for (size_t k = 0; k < 2; ++k) {
        sides[4 * k][i] = boxes[k].lower.x;
        sides[4 * k + 1][i] = boxes[k].lower.y;
        sides[4 * k + 2][i] = boxes[k].upper.x;
        sides[4 * k + 3][i] = boxes[k].upper.y;
      }
    }
  });
  for (uint32_t i = count; i < count + most_lanes; ++i) {
    key[i] = INT32_MAX;
    for (Real* side : sides) side[i] = 0;
  }
  strips = {
      count, key, last_key, tag, {sides[0], sides[1], sides[2], sides[3]}, {sides[4], sides[5], sides[6], sides[7]}};
  return true;
}

TOPPLE_END
#endif
