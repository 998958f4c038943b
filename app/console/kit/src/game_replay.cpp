// Runs a game from a replay, and reports its hash and what it measured.
#include "game_replay.hpp"

#include <topple_kit.h>

#include "job.hpp"
#include "picture.hpp"
#include "port.hpp"
#include "replay.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

struct MeasuredPart {
  const char* name;
  uint32_t calls, most;
  uint64_t ticks;
};
MeasuredPart measured_parts[16];

void replay_one_step(uint32_t buttons, uint32_t flags) {
  const uint32_t start = port::clock();
  port::read_pad();  // A real frame pays for this too.
  const uint32_t stepping = port::clock();
  game_step(buttons);
  kit_measure("game_step", stepping);
  if ((flags & (job_show | job_phases)) != 0) {
    const uint32_t drawing = port::clock();
    port::begin_frame();
    game_draw();
    kit_measure("game_draw", drawing);
  }
  const uint32_t ticks = port::clock() - start;
  if ((flags & job_show) != 0) port::end_frame();
  Text("@step").hex(ticks).print();
}

}  // namespace

void play_from_replay(const uint8_t* job) {
  if (word_at(job, word_version) != job_version) fail("this game was built with another release of Topple");
  constexpr size_t header_bytes = sizeof(uint32_t) * job_header_words;
  const uint32_t flags = word_at(job, word_flags);
  Replay replay({reinterpret_cast<const char*>(job) + header_bytes, word_at(job, word_bytes) - header_bytes});
  while (replay.next_line()) {
    for (uint32_t step = 0; step < replay.steps; ++step) replay_one_step(replay.buttons, flags);
  }
  if (replay.fault != nullptr)
    fail(Text("line ").decimal(replay.line).add(" of the replay: ").add(replay.fault).c_str());
  if ((flags & job_picture) != 0) {
    port::begin_frame();
    game_draw();
    port::end_frame();
    send_picture();
  }
  for (const MeasuredPart& part : measured_parts) {
    if (part.name == nullptr) break;
    Text("@part").hex(part.calls).wide_hex(part.ticks).hex(part.most).add(" ").add(part.name).print();
  }
  const TpHash hash = game_hash();
  Text("@hash").hex(hash.high).hex(hash.low).print();
  Text("@end").print();
  port::stop();
}

}  // namespace topple::guest

void kit_measure(const char* name, unsigned start) {
  const uint32_t ticks = topple::port::clock() - start;
  for (topple::guest::MeasuredPart& part : topple::guest::measured_parts) {
    if (part.name != name && part.name != nullptr) continue;
    part = {name, part.calls + 1, ticks > part.most ? ticks : part.most, part.ticks + ticks};
    return;
  }
}
