// Sorts the islands that get one number of sub-steps into batches, and each batch's constraints by colour. Neither the
// batches nor the order within a colour changes any bits.
//
// A large world of small islands is cut into several batches. One worker then takes a batch through all its sub-steps,
// with no barrier and in its own cache. Where one island is too large for that there is one batch, whose colours the
// workers share.
#include "graph/coloring.hpp"
#include "graph/islands.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t bodies_worth_cutting = 1024;
constexpr uint32_t least_batch = 256;
/// Below this, keeping neighbouring slots together costs one thread more than it saves.
constexpr uint32_t bodies_beyond_cache = 16384;
constexpr char8_t other_level = 0xff;

/// How `StepScratch::batch_of` divides the slots.
struct Division {
  uint32_t parts = 1;
  bool separate = false;  ///< Each part is a batch. Otherwise parts only keep neighbours together within each colour.
};

/// False if an island has more than a quarter of the bodies.
bool cut_between_islands(const Step& step, uint32_t bodies, Division& division) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  find_islands(core);
  const auto size_at = [&](uint32_t slot) -> uint32_t& { return scratch.work[slot].island_size; };
  each_dynamic_slot(core, [&](uint32_t slot) {
    size_at(slot) = 0;
    ++size_at(scratch.island[slot]);
  });
  const uint32_t wanted = max(bodies / most_batches + 1, least_batch);
  uint32_t part = 0;
  for (uint32_t slot = 1, filled = 0; slot <= core.awake.size; ++slot) {
    if (scratch.substeps[slot] != step.substeps) continue;
    const uint32_t size = size_at(slot);
    if (size > bodies / 4) return false;
    if (size != 0 && filled >= wanted) ++part, filled = 0;
    filled += size;
    scratch.batch_of[slot] = size != 0 ? static_cast<char8_t>(part) : scratch.batch_of[scratch.island[slot]];
  }
  division = {part + 1, true};
  return true;
}

Division divide_slots(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  Division division;
  if (TOPPLE_COMPACT || core.awake.size < bodies_worth_cutting) return division;
  uint32_t bodies = 0;
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) bodies += scratch.substeps[slot] == step.substeps ? 1 : 0;
  if (bodies < bodies_worth_cutting) return division;
  // A world that could not be cut seldom can be in the next step.
  if (scratch.was_cut || core.step_count % steps_between_reviews == 0)
    scratch.was_cut = cut_between_islands(step, bodies, division);
  if (division.separate || (core.workers == 1 && bodies < bodies_beyond_cache)) return division;
  const uint32_t size = max(core.awake.size / most_batches + 1, least_batch);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) scratch.batch_of[slot] = static_cast<char8_t>(slot / size);
  return {core.awake.size / size + 1, false};
}

void list_slots(const Step& step, const Division& division) {
  StepScratch& scratch = step.core.scratch;
  const uint32_t slots = step.core.awake.size;
  const char8_t* const substeps = scratch.substeps.begin();
  Index* const list = scratch.batch_slots.begin();
  if (!TOPPLE_SMALL && !division.separate && !is_precise(step) && !step.any_kinematic) {
    for (uint32_t slot = 1; slot <= slots; ++slot) list[slot - 1] = static_cast<Index>(slot);
    scratch.batches[0].first_slot = 0;
    scratch.batches[0].slot_count = slots;
    return;
  }
  if (TOPPLE_COMPACT || !division.separate) {
    uint32_t count = 0;
    for (uint32_t slot = 1, level = static_cast<uint32_t>(step.substeps); slot <= slots; ++slot) {
      list[count] = static_cast<Index>(slot);
      count += substeps[slot] == level ? 1 : 0;
    }
    scratch.batches[0].first_slot = 0;
    scratch.batches[0].slot_count = count;
    return;
  }
  const Span<Batch> batches(scratch.batches, division.parts);
  for (Batch& batch : batches) batch.slot_count = 0;
  for (uint32_t slot = 1; slot <= slots; ++slot) {
    if (substeps[slot] == step.substeps) ++batches[scratch.batch_of[slot]].slot_count;
  }
  uint32_t first = 0;
  for (Batch& batch : batches) {
    batch.first_slot = first;
    first += batch.slot_count;
    batch.slot_count = 0;
  }
  for (uint32_t slot = 1; slot <= slots; ++slot) {
    if (substeps[slot] != step.substeps) continue;
    Batch& batch = batches[scratch.batch_of[slot]];
    list[batch.first_slot + batch.slot_count++] = static_cast<Index>(slot);
  }
}

/// A counting sort. `fixed_colors` are those that a constraint with a body that is not dynamic may not take. `Whole`
/// says that the division has only one part.
template <bool Whole>
void sort_by_color(const Step& step, const Division division, const Span<const ConstraintRef> list,
                   ConstraintRef* sorted, ColorStarts Batch::*starts, uint16_t fixed_colors) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  if (list.empty()) {
    for (Batch& batch : Span<Batch>(scratch.batches, scratch.batch_count)) batch.*starts = {};
    return;
  }
  const uint32_t parts = Whole ? 1 : division.parts;
  const bool separate = !Whole && division.separate;
  uint32_t next[group_count * (Whole ? 1 : most_batches) + 1];
  for (uint32_t key = 0; key <= group_count * parts; ++key) next[key] = 0;
  const char8_t* const substeps = scratch.substeps.begin();
  const char8_t* const batch_of = scratch.batch_of.begin();
  char8_t* const colors = scratch.colors.begin();
  const auto key_of = [=](const ConstraintRef& ref, uint32_t color) {
    if (Whole) return color;
    const uint32_t part = batch_of[ref.slot[substeps[ref.slot[1]] != 0 ? 1 : 0]];
    return separate ? part * group_count + color : color * parts + (color == no_color ? 0 : part);
  };
  uint16_t* const used = scratch.used_colors.begin();
  fill_bytes(used, 0, (core.awake.size + 1) * sizeof *used);
  used[0] = fixed_colors;
  const auto level = static_cast<uint32_t>(step.substeps);
  for (size_t i = 0; i < list.size; ++i) {
    const ConstraintRef ref = list[i];
    const uint32_t first = substeps[ref.slot[0]];
    const uint32_t second = substeps[ref.slot[1]];
    uint32_t color = other_level;
    if ((first | second) == level && ref.form != Form::unsolved) {
      color = has_lanes(ref.form) ? take_color(used, first != 0 ? ref.slot[0] : 0, second != 0 ? ref.slot[1] : 0)
                                  : no_color;
      ++next[key_of(ref, color) + 1];
    }
    colors[i] = static_cast<char8_t>(color);
  }
  for (uint32_t key = 1; key <= group_count * parts; ++key) next[key] += next[key - 1];
  for (uint32_t batch = 0; batch < scratch.batch_count; ++batch) {
    for (uint32_t color = 0; color <= group_count; ++color)
      (scratch.batches[batch].*starts).at[color] = next[separate ? batch * group_count + color : color * parts];
  }
  if (!TOPPLE_FOUR_LANES) {
    for (size_t i = 0; i < list.size; ++i) {
      if (colors[i] != other_level) sorted[next[key_of(list[i], colors[i])]++] = list[i];
    }
    return;
  }
  // Circles' contacts fill each colour from its end, so that their bundles do not pay for a second point.
  uint32_t cursors[group_count * (Whole ? 1 : most_batches)][2];
  for (uint32_t key = 0; key < group_count * parts; ++key)
    cursors[key][0] = next[key], cursors[key][1] = next[key + 1] - 1;
  for (size_t i = 0; i < list.size; ++i) {
    const uint32_t color = colors[i];
    if (color == other_level) continue;
    const uint32_t end = static_cast<uint32_t>(list[i].round) & static_cast<uint32_t>(color != no_color);
    uint32_t& cursor = cursors[key_of(list[i], color)][end];
    const uint32_t place = cursor;
    cursor = place + 1 - 2 * end;
    sorted[place] = list[i];
  }
}

}  // namespace

void make_batches(const Step& step) {
  StepScratch& scratch = step.core.scratch;
  const Division division = divide_slots(step);
  scratch.batch_count = division.separate ? division.parts : 1;
  list_slots(step, division);
  const auto sort = TOPPLE_COMPACT || division.parts == 1 ? sort_by_color<true> : sort_by_color<TOPPLE_COMPACT != 0>;
  sort(step, division, {scratch.contact_list.begin(), scratch.contact_list.size}, scratch.sorted_contacts.begin(),
       &Batch::contacts, (1U << first_fixed_color) - 1);
  sort(step, division, {scratch.joint_list.begin(), scratch.joint_list.size}, scratch.sorted_joints.begin(),
       &Batch::joints, 0);
}

TOPPLE_END
