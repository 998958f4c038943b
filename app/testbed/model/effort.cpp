#include "model/effort.hpp"

#include <algorithm>
#include <unordered_map>

namespace testbed {

std::vector<IslandEffort> island_efforts(const Simulation& simulation, const Figure& figure) {
  std::vector<uint32_t> island_of;
  simulation.islands(island_of);
  std::unordered_map<uint32_t, size_t> places;
  std::vector<IslandEffort> islands;
  for (Slot slot = 0; slot < island_of.size(); ++slot) {
    if (island_of[slot] == no_slot) continue;
    const scenes::BodyView& body = figure.bodies()[slot];
    const auto [place, first] = places.try_emplace(island_of[slot], islands.size());
    if (first) islands.push_back({.awake = body.awake, .first_body = slot});
    IslandEffort& island = islands[place->second];
    if (body.substeps > island.substeps)
      std::tie(island.substeps, island.reason) = std::pair(body.substeps, body.effort_reason);
    island.middle += (point(body.center) - island.middle) / static_cast<double>(++island.bodies);
  }
  std::ranges::stable_sort(islands, std::greater(), [](const IslandEffort& island) {
    return std::tuple(island.awake, island.substeps, island.reason);
  });
  return islands;
}

std::string effort_text(int substeps, topple::EffortReason reason, const scenes::WorldSettings& settings) {
  const std::string count = printed("%d sub-step%s", substeps, substeps == 1 ? "" : "s");
  if (reason != topple::EffortReason::none) return count + " for " + lower_case(title_of(name_of(reason)));
  // An island has no reason any more in the last step before it goes back to the setting.
  return substeps > std::get<int>(scenes::world_key("substeps").get(settings)) ? count + ", no longer needed" : count;
}

}  // namespace testbed
