// Greedy graph colouring. Constraints of one colour share no dynamic body, so lanes and threads can solve them in any
// order and get the same bits. Those that fit no colour are solved one by one.
//
// `sort_by_color` colours a list of constraints and counting-sorts it into the batches. `fixed_colors` are those that a
// constraint with a body that is not dynamic may not take.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// How `StepScratch::batch_of` divides the slots.
struct Division {
  uint32_t parts = 1;
  bool separate = false;  ///< Each part is a batch. Otherwise parts only keep neighbours together within each colour.
  int highest = 0;        ///< The highest level that has a part.
};

TOPPLE_INLINE bool has_part(const Step& step, const Division& division, uint32_t level) {
  return level - static_cast<uint32_t>(step.substeps) <= static_cast<uint32_t>(division.highest - step.substeps);
}

#if TOPPLE_COMPACT

/// Takes the first colour that neither slot has used. Pass slot 0 for a body that is not dynamic.
TOPPLE_INLINE uint32_t take_color(ColorSet* used, uint32_t slot_a, uint32_t slot_b) {
  const uint32_t taken = used[slot_a] | used[slot_b];
  const auto color = static_cast<uint32_t>(lowest_bit(~taken));
  const auto bit = static_cast<uint16_t>(1U << color);
  used[slot_a] |= slot_a != 0 ? bit : 0;
  used[slot_b] |= slot_b != 0 ? bit : 0;
  return color;
}

/// With one batch.
inline void sort_by_color(const Step& step, const Division& /*division*/, const Span<const ConstraintRef> list,
                          ConstraintRef* sorted, ColorStarts Batch::*starts, uint16_t fixed_colors) {
  StepScratch& scratch = step.core.scratch;
  if (list.empty()) {
    scratch.batches[0].*starts = {};
    return;
  }
  constexpr SortKey left_out = 0xff;
  uint32_t next[group_count + 1];
  for (uint32_t& count : next) count = 0;
  const char8_t* const substeps = scratch.substeps.begin();
  SortKey* const colors = scratch.sort_keys.begin();
  ColorSet* const used = scratch.used_colors.begin();
  fill_bytes(used, 0, (step.core.awake.size + 1) * sizeof *used);
  used[0] = fixed_colors;
  const auto level = static_cast<uint32_t>(step.substeps);
  for (size_t i = 0; i < list.size; ++i) {
    const ConstraintRef ref = list[i];
    const uint32_t first = substeps[ref.slot[0]];
    const uint32_t second = substeps[ref.slot[1]];
    uint32_t color = left_out;
    if ((first | second) == level && ref.form != Form::unsolved) {
      color = has_lanes(ref.form) ? take_color(used, first != 0 ? ref.slot[0] : 0, second != 0 ? ref.slot[1] : 0)
                                  : no_color;
      ++next[color + 1];
    }
    colors[i] = static_cast<SortKey>(color);
  }
  for (uint32_t color = 1; color <= group_count; ++color) next[color] += next[color - 1];
  for (uint32_t color = 0; color <= group_count; ++color) (scratch.batches[0].*starts).at[color] = next[color];
  for (size_t i = 0; i < list.size; ++i) {
    if (colors[i] != left_out) sorted[next[colors[i]]++] = list[i];
  }
}

#else

/// Within a colour, contacts that are alike share bundles: those of circles do not pay for a second point, and those
/// whose first body cannot move do not write it back.
inline constexpr uint32_t likenesses = 4;

/// A `ColorSet` holds its body's part from this bit up.
inline constexpr int part_shift = 24;

/// Gives each slot its colours to start with and, above them, 0 if it is not dynamic, or else 1 more than its part. The
/// bodies of other levels are in a further part.
inline void start_colors(const Step& step, const Division& division, uint16_t fixed_colors) {
  const StepScratch& scratch = step.core.scratch;
  const char8_t* const substeps = scratch.substeps.begin();
  const char8_t* const batch_of = scratch.batch_of.begin();
  ColorSet* const used = scratch.used_colors.begin();
  const Division parts = division;
  for (size_t slot = 0, last = step.core.awake.size; slot <= last; ++slot) {
    const uint32_t part = !has_part(step, parts, substeps[slot]) ? parts.parts : parts.parts == 1 ? 0 : batch_of[slot];
    used[slot] = substeps[slot] == 0 ? fixed_colors : (part + 1) << part_shift;
  }
}

/// Gives the colours that a console does, and sorts by part too.
inline void sort_by_color(const Step& step, const Division& division, const Span<const ConstraintRef> list,
                          ConstraintRef* sorted, ColorStarts Batch::*starts, uint16_t fixed_colors) {
  StepScratch& scratch = step.core.scratch;
  if (list.empty()) {
    for (Batch& batch : Span<Batch>(scratch.batches, scratch.batch_count)) batch.*starts = {};
    return;
  }
  start_colors(step, division, fixed_colors);
  const uint32_t parts = division.parts;
  const uint32_t per_part = (division.separate ? group_count : 1) * likenesses;
  const uint32_t per_color = (division.separate ? 1 : parts) * likenesses;
  const uint32_t keys = group_count * parts * likenesses;
  uint32_t next[group_count * (most_batches + most_higher_batches) * likenesses + 1];
  fill_bytes(next, 0, (keys + 1) * sizeof *next);
  ColorSet* const used = scratch.used_colors.begin();
  SortKey* key = scratch.sort_keys.begin();
  for (const ConstraintRef& ref : list) {
    ColorSet& a = used[ref.slot[0]];
    ColorSet& b = used[ref.slot[1]];
    const ColorSet first = a, second = b;
    const uint32_t part = (max(first, second) >> part_shift) - 1;
    const auto color = static_cast<uint32_t>(lowest_bit(~(first | second)));
    const bool first_is_fixed = fixed_colors != 0 && first == fixed_colors;
    uint32_t own = part * per_part + color * per_color + (ref.round ? 2 : 0) + (first_is_fixed ? 1 : 0);
    if (part < parts && has_lanes(ref.form) && color != no_color) [[likely]] {
      a = first | (first >> part_shift != 0 ? 1U << color : 0);
      b = second | (second >> part_shift != 0 ? 1U << color : 0);
    } else {
      // These are solved one by one, and so must keep their order.
      own = part >= parts || ref.form == Form::unsolved
                ? keys
                : no_color * per_color + (division.separate ? part * per_part : 0);
    }
    *key++ = static_cast<SortKey>(own);
    ++next[own];
  }
  for (uint32_t i = 0, sum = 0; i <= keys; ++i) {
    const uint32_t count = next[i];
    next[i] = sum;
    sum += count;
  }
  for (uint32_t batch = 0; batch < scratch.batch_count; ++batch) {
    for (uint32_t color = 0; color <= group_count; ++color)
      (scratch.batches[batch].*starts).at[color] = next[batch * per_part + color * per_color];
  }
  key = scratch.sort_keys.begin();
  for (const ConstraintRef& ref : list) sorted[next[*key++]++] = ref;
}

#endif

TOPPLE_END
