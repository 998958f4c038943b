// Sorts islands into batches by their number of sub-steps, and each batch's constraints by colour. Neither the batches
// nor the order within a colour changes any bits.
//
// A large world of small islands is cut into several batches. One worker then takes a batch through all its sub-steps,
// with no barrier and in its own cache. Where one island is too large for that there is one batch, whose colours the
// workers share.
#include "graph/islands.hpp"
#include "solver/color_sort.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t bodies_worth_cutting = 1024;
constexpr uint32_t least_batch = 256;
/// Below this, keeping neighbouring slots together costs one thread more than it saves.
constexpr uint32_t bodies_beyond_cache = 16384;

uint32_t bodies_at(const Core& core, int level) {
  uint32_t bodies = 0;
  each_byte(core.scratch.substeps.begin() + 1, core.awake.size,
            [&, own = static_cast<char8_t>(level)](char8_t other) { bodies += other == own ? 1 : 0; });
  return bodies;
}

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
    scratch.part_of[slot] = size != 0 ? static_cast<char8_t>(part + 1) : scratch.part_of[scratch.island[slot]];
  }
  division = {part + 1, true, false};
  return true;
}

/// Divides the bodies that get `step.substeps`. Only fills in `StepScratch::part_of` for those, if there are several
/// parts.
Division divide_slots(const Step& step, bool several_levels) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  Division division{1, false, !several_levels};
  if (TOPPLE_COMPACT || core.awake.size < bodies_worth_cutting) return division;
  const uint32_t bodies = bodies_at(core, step.substeps);
  if (bodies < bodies_worth_cutting) return division;
  // A world that could not be cut seldom can be in the next step.
  if (scratch.was_cut || core.step_count % steps_between_reviews == 0)
    scratch.was_cut = cut_between_islands(step, bodies, division);
  if (division.separate || (core.workers == 1 && bodies < bodies_beyond_cache)) return division;
  const uint32_t size = max(core.awake.size / most_batches + 1, least_batch);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot)
    scratch.part_of[slot] = static_cast<char8_t>(slot / size + 1);
  return {core.awake.size / size + 1, false, false};
}

/// Gives the levels above `step.substeps` a part each, up to one that is large enough to be divided itself. One sort
/// then serves them all.
void add_higher_levels(const Step& step, Division& division, char8_t* part_of_level) {
  StepScratch& scratch = step.core.scratch;
  const uint32_t most = division.parts + most_higher_batches;
  for (int level = step.substeps; (level = next_level(step.core, level)) != 0 && division.parts != most;) {
    if (step.core.awake.size >= bodies_worth_cutting && bodies_at(step.core, level) >= bodies_worth_cutting) return;
    scratch.batches[division.parts].substeps = level;
    part_of_level[level] = static_cast<char8_t>(++division.parts);
    division.separate = true;
  }
}

/// Completes `StepScratch::part_of`.
void assign_parts(const Step& step, Division& division, bool several_levels) {
  StepScratch& scratch = step.core.scratch;
  const bool divided = division.parts != 1;
  char8_t part_of_level[256] = {};
  part_of_level[step.substeps] = 1;
  if (several_levels && (division.separate || !divided)) add_higher_levels(step, division, part_of_level);
  const char8_t* const levels = scratch.substeps.begin();
  char8_t* const part_of = scratch.part_of.begin();
  const int kept = divided ? step.substeps : -1;
  for (size_t slot = 0, last = step.core.awake.size; slot <= last; ++slot)
    part_of[slot] = levels[slot] == kept ? part_of[slot] : part_of_level[levels[slot]];
}

void list_slots(const Step& step, const Division& division) {
  StepScratch& scratch = step.core.scratch;
  const uint32_t slots = step.core.awake.size;
  Index* const list = scratch.batch_slots.begin();
  if (TOPPLE_COMPACT || !division.separate) {
    const char8_t* const substeps = scratch.substeps.begin();
    uint32_t count = 0;
    if (!TOPPLE_SMALL && division.whole && !step.any_kinematic) {
      for (; count < slots; ++count) list[count] = static_cast<Index>(count + 1);
    } else {
      for (uint32_t slot = 1, level = static_cast<uint32_t>(step.substeps); slot <= slots; ++slot) {
        list[count] = static_cast<Index>(slot);
        count += substeps[slot] == level ? 1 : 0;
      }
    }
    scratch.batches[0].first_slot = 0;
    scratch.batches[0].slot_count = count;
    return;
  }
  const char8_t* const part_of = scratch.part_of.begin();
  uint32_t next[most_batches + most_higher_batches + 1] = {};
  for (const char8_t part : Span<const char8_t>(part_of + 1, slots)) ++next[part];
  uint32_t first = 0;
  for (uint32_t batch = 0; batch < division.parts; ++batch) {
    scratch.batches[batch].slot_count = next[batch + 1];
    scratch.batches[batch].first_slot = next[batch + 1] = first;
    first += scratch.batches[batch].slot_count;
  }
  next[no_part] = first;
  for (size_t slot = 1; slot <= slots; ++slot) list[next[part_of[slot]]++] = static_cast<Index>(slot);
}

}  // namespace

int next_level(const Core& core, int done) {
  const char8_t* const levels = core.scratch.substeps.begin() + 1;
  const auto above = static_cast<uint8_t>(done + 1);
  uint8_t least = 0xff;
  // What is at or below `done` wraps round to the top.
  each_byte(levels, core.awake.size, [&](char8_t level) { least = min(least, static_cast<uint8_t>(level - above)); });
  return done == 0xff || least + above > 0xff ? 0 : least + above;
}

bool batches_fit_levels(const Step& step, bool several) {
  const StepScratch& scratch = step.core.scratch;
  if (!TOPPLE_PRECISE || !several)
    return scratch.batches[0].substeps == step.substeps &&
           scratch.batches[scratch.batch_count - 1].substeps == step.substeps;
  for (const Batch& batch : Span<const Batch>(scratch.batches, scratch.batch_count)) {
    for (const Index slot : Span<const Index>(scratch.batch_slots.begin() + batch.first_slot, batch.slot_count)) {
      if (scratch.substeps[slot] != batch.substeps) return false;
    }
  }
  return true;
}

void make_batches(const Step& step, bool several_levels) {
  StepScratch& scratch = step.core.scratch;
  Division division = divide_slots(step, several_levels);
  for (Batch& batch : Span<Batch>(scratch.batches, division.parts)) batch.substeps = step.substeps;
  if (!TOPPLE_COMPACT && !division.whole) assign_parts(step, division, several_levels);
  scratch.batch_count = division.separate ? division.parts : 1;
  list_slots(step, division);
  sort_by_color(step, division, {scratch.contact_list.begin(), scratch.contact_list.size},
                scratch.sorted_contacts.begin(), &Batch::contacts);
  // Contacts come and go in most steps, and joints seldom.
  const bool all = !TOPPLE_COMPACT && division.parts == 1 &&
                   scratch.batches[0].slot_count + scratch.kinematic.size == step.core.awake.size;
  if (all && scratch.joints_sorted && scratch.joint_list.size != 0) return;
  scratch.joints_sorted = all;
  sort_by_color(step, division, {scratch.joint_list.begin(), scratch.joint_list.size}, scratch.sorted_joints.begin(),
                &Batch::joints);
}

TOPPLE_END
