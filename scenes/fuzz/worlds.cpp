// The binary readers. Checksums are made right first, or hardly any input would get past them.
#include <zlib.h>

#include <algorithm>

#include "scenes/fuzz/targets.hpp"
#include "scenes/player/player.hpp"

namespace topple::fuzz {
namespace {

using Bytes = std::vector<uint8_t>;

void put_word(Bytes& bytes, size_t word, uint32_t value) {
  for (size_t i = 0; i < 4; ++i) bytes[4 * word + i] = static_cast<uint8_t>(value >> (8 * i));
}

/// Each setting is sound, but all at their highest would make a step take seconds.
void step_cheaply(World& world) {
  Settings settings = world.settings();
  settings.substeps = std::min(settings.substeps, 2);
  settings.velocity_iterations = std::min(settings.velocity_iterations, 2);
  settings.position_iterations = std::min(settings.position_iterations, 2);
  world.set_settings(settings);
  world.step();
}

void play(const Bytes& packed, World& world, int steps) {
  const Result<player::Program> program = player::open_program(packed);
  constexpr size_t most_bytes = 1 << 20;
  if (!program || player::Player::bytes_needed(program->slots) > most_bytes) return;
  const size_t size = player::Player::bytes_needed(program->slots);
  std::vector<uint64_t> block(size / 8 + 1);
  player::Player player(world, program->slots, {reinterpret_cast<uint8_t*>(block.data()), size});
  player.play(*program);
  for (int step = 0; step < steps; ++step) {
    player.prepare_step();
    step_cheaply(world);
  }
}

}  // namespace

template <bool fixed> void feed_packed(std::string_view input) {
  if (input.size() < player::packed_header_bytes) return;
  Bytes bytes(input.begin(), input.end());
  put_word(bytes, 2, static_cast<uint32_t>(bytes.size()));
  put_word(bytes, 3, player::checksum({bytes.data() + 16, bytes.size() - 16}));
  World world;
  play(bytes, world, 5);
  if (const char* fault = world.check()) report_fault(fault);
}

template <bool fixed> void feed_saved_world(std::string_view input) {
  if (input.size() < 12) return;
  Bytes bytes(input.begin(), input.end());
  put_word(bytes, 2, static_cast<uint32_t>(bytes.size()));
  put_word(bytes, 1, static_cast<uint32_t>(crc32_z(0, bytes.data() + 8, bytes.size() - 8)));
  World world;
  if (world.load(bytes) == Error::none) {
    step_cheaply(world);
    step_cheaply(world);
  } else if (const char* fault = world.check()) {
    report_fault(fault);
  }
}

template <bool fixed> std::string saved_world_of(std::string_view packed) {
  World world;
  play({packed.begin(), packed.end()}, world, 40);
  Bytes bytes(world.saved_size());
  world.save(bytes);
  return {bytes.begin(), bytes.end()};
}

template void feed_packed<TOPPLE_FIXED != 0>(std::string_view);
template void feed_saved_world<TOPPLE_FIXED != 0>(std::string_view);
template std::string saved_world_of<TOPPLE_FIXED != 0>(std::string_view);

}  // namespace topple::fuzz
