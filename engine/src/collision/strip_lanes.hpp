// Sorts awake boxes into horizontal strips a few boxes high, and along each strip.
#pragma once

#include "collision/bounds.hpp"
#include "math/axis.hpp"

#if !TOPPLE_COMPACT
TOPPLE_BEGIN

template <int W> class StripBuilder {
public:
  TOPPLE_FLATTEN static bool build(Core& core, Strips& strips) {
    const Span<const Proxy> proxies(core.proxies.begin(), core.proxies.size);
    Box all = proxies[0].box;
#pragma GCC unroll 4
    for (const Proxy& proxy : proxies) all = merged(all, proxy.box);
    const StripBuilder builder(core, all, strip_height(core.proxies));
    const uint32_t count = builder.count_entries();

    // Two buffers of entries and eleven arrays. The odd stride keeps the arrays out of each other's cache sets.
    const uint32_t stride = (count + 2 * most_lanes + 15) / 16 * 16 | 16;
    const uint32_t chunks = 15 * stride / 8 + 1;
    // The joints' room is idle until the solve, and spares a world of many joints and few contacts its own.
    Pool<Chunk>& room =
        chunks <= core.scratch.prepared_joints.capacity ? core.scratch.prepared_joints : core.scratch.lane_memory;
    room.size = 0;
    if (!reserve(core, room, chunks)) return false;
    auto* entries = reinterpret_cast<Entry*>(room.begin());
    Entry* spare = entries + stride;
    auto* const key = reinterpret_cast<int32_t*>(spare + stride);
    int32_t* const last_key = key + stride;
    int32_t* const tag = last_key + stride;
    strips = {count, stride, proxies.data, key, last_key, tag, reinterpret_cast<Real*>(tag + stride)};

    builder.list_entries(entries);
    radix_sort(entries, spare, count, builder.columns_.bits + builder.row_bits_, [](Entry entry) { return entry.key; });
    // The sweep reads up to a bundle past the last that has an entry.
    for (uint32_t i = count; i < count + 2 * W; ++i) entries[i] = entries[0];
    parallel_for(core, (count + 2 * W - 1) / W, 512 / W,
                 [&](uint32_t begin, uint32_t end) { builder.arrange(entries, strips, begin * W, end * W); });
    for (uint32_t i = count; i < count + 2 * W; ++i) key[i] = INT32_MAX, last_key[i] = 0;
    return true;
  }

private:
  /// Strips further apart than this share a number, which only costs a few more box tests.
  static constexpr int most_row_bits = 12;

  struct Entry {
    int32_t key, tag;
  };

  StripBuilder(const Core& core, const Box& all, Real height)
      : core_(core),
        rows_(all.lower.y, all.upper.y, height, 30),
        row_bits_(min(rows_.bits, most_row_bits)),
        columns_(all.lower.x, all.upper.x, height * Real(1.0 / 8), 30 - row_bits_) {}

  /// A few boxes high, by a sample of them.
  static Real strip_height(const Pool<Proxy>& proxies) {
    constexpr uint32_t samples = 32;
    Real sum = 0;
    for (uint32_t i = 0; i < samples; ++i) {
      const Box& box = proxies[static_cast<uint32_t>(uint64_t{proxies.size} * i / samples)].box;
      sum += min(box.upper.y - box.lower.y, Real(200));
    }
    return sum * Real(3.0 / samples);
  }

  /// Calls `visit(first, boxes)` for the proxies, in lanes as far as they fill them.
  template <class Visit> void each_group(Visit visit) const {
    const Proxy* const proxies = core_.proxies.begin();
    const size_t count = core_.proxies.size;
    size_t first = 0;
    for (; first + W <= count; first += W)
      visit.template operator()<W>(first, gather<Boxes, W>([&](int i) { return &proxies[first + i].box; }));
    for (; first < count; ++first) visit.template operator()<1>(first, proxies[first].box);
  }

  /// How many strips each box reaches into above its lowest.
  template <int N> Ints<N> further_strips(const Boxes<N>& box) const {
    return min(rows_.cells_of<N>(box.upper.y) - rows_.cells_of<N>(box.lower.y), Ints<N>((1 << row_bits_) - 1));
  }

  uint32_t count_entries() const {
    Ints<W> sums(0);
    int32_t sum = 0;
    each_group([&]<int N>(size_t /*first*/, const Boxes<N>& box) {
      if constexpr (N == W) {
        sums += further_strips<N>(box);
      } else {
        sum += further_strips<N>(box);
      }
    });
    for (int i = 0; i < W; ++i) sum += lane(sums, i);
    return core_.proxies.size + static_cast<uint32_t>(sum);
  }

  void list_entries(Entry* next) const {
    const int32_t one_row = 1 << columns_.bits, key_mask = (one_row << row_bits_) - 1;
    each_group([&]<int N>(size_t first, const Boxes<N>& box) {
      const Ints<N> key = (rows_.cells_of<N>(box.lower.y) & Ints<N>((1 << row_bits_) - 1)) << columns_.bits |
                          columns_.cells_of<N>(box.lower.x);
      int32_t keys[2][N], further[N];
      store_lanes(keys[0], key);
      store_lanes(keys[1], (key + Ints<N>(one_row)) & Ints<N>(key_mask));
      store_lanes(further, further_strips<N>(box));
      TOPPLE_UNROLL
      for (size_t i = 0; i < N; ++i) {
        const auto tag = static_cast<int32_t>(2 * (first + i));
        // The second entry is written whether it is needed or not, since a branch on that could not be predicted.
        next[0] = {keys[0][i], tag + 1};
        next[1] = {keys[1][i], tag};
        if (further[i] > 1) [[unlikely]] {
          for (int32_t k = 2; k <= further[i]; ++k) next[k] = {(next[k - 1].key + one_row) & key_mask, tag};
        }
        next += further[i] + 1;
      }
    });
  }

  TOPPLE_FLATTEN void arrange(const Entry* entries, const Strips strips, size_t begin, size_t end) const {
    const Box* const old_boxes = core_.scratch.old_boxes.begin();
    const char8_t* const changes = core_.scratch.box_changed.begin();
    const Axis columns = columns_;
    for (size_t first = begin; first != end; first += W) {
      const Box *now[W], *before[W];
      TOPPLE_UNROLL
      for (size_t i = 0; i < W; ++i) {
        const size_t place = static_cast<uint32_t>(entries[first + i].tag) >> 1;
        const Box* const choices[2] = {&strips.proxies[place].box, old_boxes + place};
        now[i] = choices[0];
        before[i] = choices[changes[place]];
      }
      const auto store = [&](const Box* const* boxes, Real* to) {
        const Boxes<W> all = gather<Boxes, W>([&](int i) { return boxes[i]; });
        store_lanes(to, all.lower.x);
        store_lanes(to + strips.stride, all.lower.y);
        store_lanes(to + 2 * strips.stride, all.upper.x);
        store_lanes(to + 3 * strips.stride, all.upper.y);
        return all.upper.x;
      };
      const Reals<W> right = store(now, strips.sides + first);
      store(before, strips.sides + 4 * strips.stride + first);
      const Ints<W> key = lanes_of<W>([&](int i) { return entries[first + i].key; });
      store_lanes(strips.key + first, key);
      store_lanes(strips.last_key + first, (key & Ints<W>(-(1 << columns.bits))) | columns.cells_of<W>(right));
      store_lanes(strips.tag + first, lanes_of<W>([&](int i) { return entries[first + i].tag; }));
    }
  }

  const Core& core_;
  Axis rows_;
  int row_bits_;
  Axis columns_;
};

TOPPLE_END
#endif
