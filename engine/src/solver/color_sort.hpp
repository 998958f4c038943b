// A counting sort of a list of constraints, by batch and by colour.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// How the slots are divided into parts.
struct Division {
  uint32_t parts = 1;
  bool separate = false;  ///< Each part is a batch. Otherwise parts only keep neighbours together within each colour.
  bool whole = true;      ///< All dynamic bodies are in one part. Otherwise `StepScratch::part_of` tells.
};

/// In `StepScratch::part_of`, parts count from 1. This is for bodies that are not dynamic, and for other levels.
inline constexpr char8_t no_part = 0;

inline void sort_by_color(const Step& step, const Division& division, const Span<const ConstraintRef> list,
                          ConstraintRef* sorted, ColorStarts Batch::*starts) {
  StepScratch& scratch = step.core.scratch;
  if (list.empty()) {
    for (Batch& batch : Span<Batch>(scratch.batches, scratch.batch_count)) batch.*starts = {};
    return;
  }
  constexpr size_t shades = unsolved_shade + likenesses;
  const size_t parts = TOPPLE_COMPACT ? 1 : division.parts;
  uint32_t counts[(most_batches + most_higher_batches + 1) * shades];
  uint32_t* const first_part = counts + shades;
  fill_bytes(counts, 0, (parts + 1) * shades * sizeof *counts);
  const bool whole = !TOPPLE_SMALL && division.whole;
  const auto each_counter = [&](auto visit) TOPPLE_INLINE_LAMBDA {
    if (whole) {
      for (const ConstraintRef& ref : list) visit(ref, first_part[ref.shade]);
      return;
    }
    const char8_t* const part_of = TOPPLE_COMPACT ? scratch.substeps.begin() : scratch.part_of.begin();
    // Those that fit no colour must keep their order within a batch.
    const uint32_t first_ordered = division.separate ? shades : no_color_shade;
    for (const ConstraintRef& ref : list) {
      size_t part = max(part_of[ref.slot[0]], part_of[ref.slot[1]]);
      if constexpr (TOPPLE_COMPACT) {
        part = part == static_cast<size_t>(step.substeps) ? 1 : no_part;
      } else if (ref.shade >= first_ordered) [[unlikely]] {
        part = min<size_t>(part, 1);
      }
      visit(ref, counts[part * shades + ref.shade]);
    }
  };
  each_counter([](const ConstraintRef& /*ref*/, uint32_t& count) { ++count; });
  uint32_t sum = 0;
  const auto place = [&](uint32_t* count) TOPPLE_INLINE_LAMBDA {
    TOPPLE_UNROLL
    for (size_t i = 0; i < likenesses; ++i) {
      const uint32_t own = count[i];
      count[i] = sum;
      sum += own;
    }
  };
  const size_t parts_in_batch = division.separate ? 1 : parts;
  for (size_t batch = 0; batch < scratch.batch_count; ++batch) {
    for (size_t color = 0; color <= group_count; ++color) {
      (scratch.batches[batch].*starts).at[color] = sum;
      for (size_t part = batch; part < batch + parts_in_batch; ++part)
        place(first_part + part * shades + color * likenesses);
    }
  }
  for (size_t color = 0; !whole && color <= group_count; ++color) place(counts + color * likenesses);
  each_counter([sorted](const ConstraintRef& ref, uint32_t& next) { sorted[next++] = ref; });
}

TOPPLE_END
