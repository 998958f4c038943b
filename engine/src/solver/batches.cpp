// Sorts islands into batches by their number of sub-steps, and each batch's constraints by colour. Neither the batches
// nor the order within a colour changes any bits.
//
// A large world of small islands is cut into several batches. One worker then takes a batch through all its sub-steps,
// with no barrier and in its own cache. Where one island is too large for that there is one batch, whose colours the
// workers share.
#include "graph/islands.hpp"
#include "solver/coloring.hpp"
#include "solver/solver.hpp"

TOPPLE_BEGIN

namespace {

constexpr uint32_t bodies_worth_cutting = 1024;
constexpr uint32_t least_batch = 256;
/// Below this, keeping neighbouring slots together costs one thread more than it saves.
constexpr uint32_t bodies_beyond_cache = 16384;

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
  division = {part + 1, true, step.substeps};
  return true;
}

Division divide_slots(const Step& step) {
  Core& core = step.core;
  StepScratch& scratch = core.scratch;
  Division division{1, false, step.substeps};
  if (TOPPLE_COMPACT || core.awake.size < bodies_worth_cutting) return division;
  uint32_t bodies = 0;
  const auto own = static_cast<char8_t>(step.substeps);
  each_byte(scratch.substeps.begin() + 1, core.awake.size, [&](char8_t level) { bodies += level == own ? 1 : 0; });
  if (bodies < bodies_worth_cutting) return division;
  // A world that could not be cut seldom can be in the next step.
  if (scratch.was_cut || core.step_count % steps_between_reviews == 0)
    scratch.was_cut = cut_between_islands(step, bodies, division);
  if (division.separate || (core.workers == 1 && bodies < bodies_beyond_cache)) return division;
  const uint32_t size = max(core.awake.size / most_batches + 1, least_batch);
  for (uint32_t slot = 1; slot <= core.awake.size; ++slot) scratch.batch_of[slot] = static_cast<char8_t>(slot / size);
  return {core.awake.size / size + 1, false, step.substeps};
}

/// Gives the levels above `step.substeps` a part each, up to one that is large enough to be divided itself. One sort
/// then serves them all.
void add_higher_levels(const Step& step, Division& division) {
  StepScratch& scratch = step.core.scratch;
  const Span<const char8_t> levels(scratch.substeps.begin(), step.core.awake.size + 1);
  uint32_t counts[256] = {};
  for (const char8_t level : levels) {
    if (level > step.substeps) ++counts[level];
  }
  char8_t part_of[256] = {};
  const bool was_cut = division.separate;
  const uint32_t most = division.parts + most_higher_batches;
  for (int level = step.substeps;
       (level = next_level(step.core, level)) != 0 && division.parts != most && counts[level] < bodies_worth_cutting;) {
    scratch.batches[division.parts].substeps = level;
    part_of[level] = static_cast<char8_t>(division.parts);
    division = {division.parts + 1, true, level};
  }
  char8_t* const batch_of = scratch.batch_of.begin();
  for (uint32_t slot = 1; slot < levels.size; ++slot) {
    if (!was_cut || levels[slot] != step.substeps) batch_of[slot] = part_of[levels[slot]];
  }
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
  const char8_t* const batch_of = scratch.batch_of.begin();
  uint32_t next[most_batches + most_higher_batches] = {};
  for (uint32_t slot = 1; slot <= slots; ++slot) {
    if (has_part(step, division, substeps[slot])) ++next[batch_of[slot]];
  }
  for (uint32_t part = 0, first = 0; part < division.parts; ++part) {
    scratch.batches[part].slot_count = next[part];
    scratch.batches[part].first_slot = next[part] = first;
    first += scratch.batches[part].slot_count;
  }
  for (uint32_t slot = 1; slot <= slots; ++slot) {
    if (has_part(step, division, substeps[slot])) list[next[batch_of[slot]]++] = static_cast<Index>(slot);
  }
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

void make_batches(const Step& step, bool any_higher) {
  StepScratch& scratch = step.core.scratch;
  Division division = divide_slots(step);
  for (Batch& batch : Span<Batch>(scratch.batches, division.parts)) batch.substeps = step.substeps;
  if (!TOPPLE_COMPACT && any_higher && (division.separate || division.parts == 1)) add_higher_levels(step, division);
  scratch.batch_count = division.separate ? division.parts : 1;
  list_slots(step, division);
  sort_by_color(step, division, {scratch.contact_list.begin(), scratch.contact_list.size},
                scratch.sorted_contacts.begin(), &Batch::contacts, (1U << first_fixed_color) - 1);
  // Contacts come and go in most steps, and joints seldom.
  const bool whole = !TOPPLE_COMPACT && division.parts == 1 &&
                     scratch.batches[0].slot_count + scratch.kinematic.size == step.core.awake.size;
  if (whole && scratch.joints_sorted && scratch.joint_list.size != 0) return;
  scratch.joints_sorted = whole;
  sort_by_color(step, division, {scratch.joint_list.begin(), scratch.joint_list.size}, scratch.sorted_joints.begin(),
                &Batch::joints, 0);
}

TOPPLE_END
