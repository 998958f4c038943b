// Sorts each colour of a large world into bands of slots. The order within a colour changes no bits, and this one keeps
// the motions in hand close together, each with the thread that has its body.
//
// Bodies that are made or woken together get neighbouring slots, so a world of small islands can often be cut into
// bands that share no contact. One worker then takes such a band through all the sub-steps, in its own cache.
#include "solver/solver.hpp"

#if TOPPLE_FOUR_LANES
TOPPLE_BEGIN

namespace {

constexpr uint32_t least_band = 256;
/// Below this, sorting costs one thread more than it saves.
constexpr uint32_t bodies_beyond_cache = 16384;
/// A world that could not be cut seldom can be in the next step.
constexpr uint32_t steps_between_cuts = 8;

/// Cuts only where no contact crosses. False if that leaves a band of more than a quarter of the bodies.
bool cut_between_islands(const Core& core, Bands& bands, uint32_t size) {
  uint32_t* const furthest = core.scratch.island_parent.begin();
  const uint32_t slots = core.awake.size;
  for (uint32_t slot = 0; slot <= slots; ++slot) furthest[slot] = slot;
  for (const ContactRef& work : core.scratch.contact_list) {
    uint32_t& reach = furthest[min(work.slot[0], work.slot[1])];
    reach = max(reach, max(work.slot[0], work.slot[1]));
  }
  bands.count = 0;
  for (uint32_t slot = 1, reach = 0; slot <= slots; ++slot) {
    reach = max(reach, furthest[slot]);
    const uint32_t bodies = slot - bands.first_body[bands.count];
    if (bodies > slots / 4 + 1) return false;
    if (reach == slot && (bodies >= size || slot == slots)) bands.first_body[++bands.count] = slot;
  }
  return true;
}

}  // namespace

bool deal_in_bands(Core& core) {
  StepScratch& scratch = core.scratch;
  Bands& bands = scratch.bands;
  const uint32_t slots = core.awake.size;
  const uint32_t size = max(slots / Bands::most + 1, least_band);
  const bool colored = scratch.group_start[no_color] == scratch.contact_list.size;
  bands.separate = colored && (bands.separate || core.step_count % steps_between_cuts == 0) &&
                   cut_between_islands(core, bands, size);
  if (!bands.separate) {
    if (core.workers == 1 && slots < bodies_beyond_cache) return false;
    bands.count = (slots + size - 1) / size;
    for (uint32_t band = 1; band <= bands.count; ++band) bands.first_body[band] = min(band * size, slots);
  }
  uint32_t* const band_of = scratch.island_parent.begin();
  for (uint32_t band = 0; band < bands.count; ++band) {
    for (uint32_t i = bands.first_body[band]; i < bands.first_body[band + 1]; ++i) band_of[i + 1] = band;
  }

  uint32_t next[group_count * Bands::most] = {};
  const auto bucket = [&](uint32_t i) -> uint32_t& {
    const ContactRef& work = scratch.contact_list[i];
    const uint32_t group = scratch.contact_colors[i];
    return next[group * Bands::most + (group < color_count ? band_of[max(work.slot[0], work.slot[1])] : 0)];
  };
  for (uint32_t i = 0; i < scratch.contact_list.size; ++i) ++bucket(i);
  for (uint32_t i = 0, sum = 0; i < group_count * Bands::most; ++i) {
    if (i <= color_count * Bands::most) bands.first_work[i] = sum;
    sum += next[i];
    next[i] = sum - next[i];
  }
  for (uint32_t i = 0; i < scratch.contact_list.size; ++i)
    scratch.sorted_contacts[bucket(i)++] = scratch.contact_list[i];
  return true;
}

TOPPLE_END
#endif
