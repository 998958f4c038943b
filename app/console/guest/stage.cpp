#include "stage.hpp"

#include "port.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

constexpr size_t block_alignment = 32;

constexpr size_t colors_place = sizeof(uint32_t) * scene_words + description_bytes;

size_t card_bytes(const uint8_t* entry) { return colors_place + sizeof(uint32_t) * word_at(entry, word_colors); }

size_t aligned(size_t size) { return (size + block_alignment - 1) & ~(block_alignment - 1); }

void require(Error error) {
  if (error != Error::none) fail(describe(error));
}

// The player's block comes first, then the world's.
World make_world(const Job& job, const player::Program& program, size_t world_bytes) {
  const Span<uint8_t> memory = job.free_memory();
  const size_t player_bytes = aligned(player::Player::bytes_needed(program.slots));
  Text("@memory").hex(world_bytes).hex(memory.size - player_bytes).print();
  if (player_bytes + world_bytes > memory.size) fail("the scene does not fit in memory");
  return World({.capacity = program.capacity,
                .block = {memory.data + player_bytes, world_bytes},
                .fast_memory = port::fast_memory()});
}

void report_step(const Stage& stage, bool phases) {
  Text line("@step");
  line.hex(stage.step_ticks);
  if (phases) {
    const Stats stats = stage.world.stats();
    for (const uint32_t ticks : stats.ticks) line.hex(ticks);
  }
  line.print();
}

}  // namespace

Job::Job() : bytes_(port::payload()) {
  if (word_at(bytes_, word_magic) != job_magic) fail("this image holds no scene");
  if (word_at(bytes_, word_version) != job_version) fail("this image is from another release of Topple");
}

bool Job::has(JobFlag flag) const { return (word_at(bytes_, word_flags) & flag) != 0; }
uint32_t Job::scene_count() const { return word_at(bytes_, word_scenes); }

const uint8_t* Job::entry(uint32_t index) const {
  const uint8_t* at = bytes_ + sizeof(uint32_t) * job_header_words;
  for (; index != 0; --index) at += card_bytes(at) + ((word_at(at, word_size) + 3) & ~3U);
  return at;
}

Card Job::card(uint32_t index) const {
  const uint8_t* at = entry(index);
  Card card{.goal = word_at(at, word_goal),
            .description = reinterpret_cast<const char*>(at) + sizeof(uint32_t) * scene_words,
            .colors = at + colors_place,
            .color_count = word_at(at, word_colors)};
  for (uint32_t i = 0; i < max_prizes; ++i) card.prizes[i] = word_at(at, word_prizes + i);
  return card;
}

player::Program Job::scene(uint32_t index) const {
  const Result<player::Program> program =
      player::open_program({entry(index) + card_bytes(entry(index)), word_at(entry(index), word_size)});
  require(program.error);
  return *program;
}

Span<uint8_t> Job::free_memory() const {
  uint8_t* end = port::memory_end();
  const size_t size = aligned(end - (bytes_ + word_at(bytes_, word_bytes)) + 1) - block_alignment;
  return {end - size, size};
}

Stage::Stage(const Job& job, uint32_t scene)
    : program(job.scene(scene)),
      card(job.card(scene)),
      world_bytes(World::bytes_needed(program.capacity)),
      world(make_world(job, program, world_bytes)),
      player(world, program.slots, {job.free_memory().data, player::Player::bytes_needed(program.slots)}) {
  require(world.error());
  require(player.play(program));
}

bool Stage::step() {
  const Error prepared = player.prepare_step();
  const uint32_t start = port::clock();
  const Error stepped = world.step();
  step_ticks = port::clock() - start;
  if (stepped != Error::full) require(stepped);
  return prepared != Error::full && stepped != Error::full;
}

void measure(const Job& job, Callback<void(Stage&, bool last)> show) {
  for (uint32_t scene = 0; scene < job.scene_count(); ++scene) {
    Stage stage(job, scene);
    if (job.has(job_phases)) stage.world.set_clock(port::clock);
    for (uint32_t done = 0; done < stage.program.steps; ++done) {
      show(stage, false);
      if (!stage.step())
        fail(Text("the world ran out of room in step ").decimal(done + 1).add(" of ").add(stage.program.title).c_str());
      report_step(stage, job.has(job_phases));
    }
    show(stage, true);
    stage.world.each_pool([](const PoolUsage& pool) {
      Text("@pool").hex(pool.used_bytes).hex(pool.reserved_bytes).add(" ").add(pool.name).print();
    });
    Text("@hash").wide_hex(stage.world.hash()).print();
  }
  Text("@end").print();
  port::stop();
}

}  // namespace topple::guest
