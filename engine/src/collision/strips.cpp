// Sorts awake boxes into horizontal strips a few boxes high, and along each strip.
#include "collision/bounds.hpp"
#include "math/axis.hpp"

#if !TOPPLE_COMPACT
TOPPLE_BEGIN

namespace {

/// Strips further apart than this share a number, which only costs a few more box tests.
constexpr int most_strip_bits = 12;

struct Entry {
  uint32_t key;
  uint32_t tag;  ///< Twice the proxy's place, plus 1 in its lowest strip.
};

/// A few boxes high, by a sample of them.
Real strip_height(const Pool<Proxy>& proxies) {
  constexpr uint32_t samples = 32;
  Real sum = 0;
  for (uint32_t i = 0; i < samples; ++i) {
    const Box& box = proxies[static_cast<uint32_t>(uint64_t{proxies.size} * i / samples)].box;
    sum += min(box.upper.y - box.lower.y, Real(200));
  }
  return sum * Real(3.0 / samples);
}

}  // namespace

bool build_strips(Core& core, Strips& strips) {
  const Span<const Proxy> proxies(core.proxies.begin(), core.proxies.size);
  Box all = proxies[0].box;
  for (const Proxy& proxy : proxies) all = merged(all, proxy.box);
  const Real height = strip_height(core.proxies);
  const Axis rows(all.lower.y, all.upper.y, height, 30);
  const int y_bits = min(rows.bits, most_strip_bits);
  const Axis columns(all.lower.x, all.upper.x, height * Real(1.0 / 8), 30 - y_bits);
  const int x_bits = columns.bits;
  const uint32_t column_mask = (1U << x_bits) - 1;
  const uint32_t strip_mask = (1U << y_bits) - 1;
  const auto further_strips = [=](const Box& box) {
    return min(rows.cell_of(box.upper.y) - rows.cell_of(box.lower.y), strip_mask);
  };
  uint32_t count = core.proxies.size;
  for (const Proxy& proxy : proxies) count += further_strips(proxy.box);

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
  for (uint32_t place = 0; place < proxies.size; ++place) {
    const Box& box = proxies[place].box;
    const uint32_t lowest = rows.cell_of(box.lower.y);
    const uint32_t column = columns.cell_of(box.lower.x);
    const uint32_t further = further_strips(box);
    // The second entry is written whether it is needed or not, since a branch on that could not be predicted.
    next[0] = {(lowest & strip_mask) << x_bits | column, 2 * place + 1};
    next[1] = {((lowest + 1) & strip_mask) << x_bits | column, 2 * place};
    for (uint32_t k = 2; k <= further; ++k) next[k] = {((lowest + k) & strip_mask) << x_bits | column, 2 * place};
    next += further + 1;
  }
  radix_sort(entries, spare, count, x_bits + y_bits, [](const Entry& entry) { return entry.key; });

  const Box* const old_boxes = core.scratch.old_boxes.begin();
  const char8_t* const changes = core.scratch.box_changed.begin();
  Real* const first_side = sides[0];
  constexpr int group = TOPPLE_FOUR_LANES ? 4 : 1;
  for (uint32_t i = count; i < count + group; ++i) entries[i] = entries[0];
  parallel_for(core, (count + group - 1) / group, 512 / group, [=](uint32_t begin, uint32_t end, uint32_t /*task*/) {
    for (size_t first = size_t{begin} * group; first < size_t{end} * group; first += group) {
      const Box *now[group], *before[group];
      TOPPLE_UNROLL
      for (size_t i = 0; i < group; ++i) {
        const Entry entry = entries[first + i];
        const Proxy& proxy = proxies[entry.tag >> 1];
        const Box* const choices[2] = {&proxy.box, old_boxes + (entry.tag >> 1)};
        now[i] = &proxy.box;
        before[i] = choices[changes[entry.tag >> 1]];
        key[first + i] = static_cast<int32_t>(entry.key);
        last_key[first + i] = static_cast<int32_t>((entry.key & ~column_mask) | columns.cell_of(proxy.box.upper.x));
        tag[first + i] = static_cast<int32_t>(2 * proxy.shape + (entry.tag & 1));
      }
      const auto store = [&](const Box* const* boxes, Real* to) TOPPLE_INLINE_LAMBDA {
        const Boxes<group> all = gather<Boxes, group>([&](int i) { return boxes[i]; });
        copy_bytes(to, &all.lower.x, sizeof all.lower.x);
        copy_bytes(to + stride, &all.lower.y, sizeof all.lower.x);
        copy_bytes(to + size_t{2} * stride, &all.upper.x, sizeof all.lower.x);
        copy_bytes(to + size_t{3} * stride, &all.upper.y, sizeof all.lower.x);
      };
      store(now, first_side + first);
      store(before, first_side + size_t{4} * stride + first);
    }
  });
  for (uint32_t i = count; i < count + most_lanes; ++i) {
    key[i] = INT32_MAX;
    for (Real* side : sides) side[i] = 0;
  }
  strips = {count, stride, key, last_key, tag, first_side};
  return true;
}

TOPPLE_END
#endif
