// This file sees the engine's records as a console lays them out, in a namespace of their own.
// Only the pointers in a world's head are wider here, which makes the sum a few hundred bytes too high.
#include "app/console/host/footprint.hpp"

#undef TOPPLE_NUMBER
#define TOPPLE_NUMBER compact_point
#include "model/layout.hpp"

namespace topple::console {

Capacity console_capacity(const Capacity& capacity) { return detail::completed(capacity); }

size_t console_bytes(const Capacity& capacity) { return detail::block_bytes(capacity); }

std::string beyond_indices(const Capacity& capacity) {
  constexpr uint32_t most = detail::most_items / 2;
  const std::pair<uint32_t, const char*> counts[] = {{capacity.bodies, "bodies"},     {capacity.shapes, "convex parts"},
                                                     {capacity.vertices, "vertices"}, {capacity.joints, "joints"},
                                                     {capacity.pairs, "close pairs"}, {capacity.contacts, "contacts"}};
  for (const auto& [count, name] : counts) {
    if (count > most) {
      return "it has " + std::to_string(count) + " " + name + ", and " + std::to_string(most) + " can be indexed";
    }
  }
  return {};
}

}  // namespace topple::console
