// Runs a game: from the pad at the television's pace, or from a replay with a report at its end.
#include <topple_kit.h>

#include "canvas.hpp"
#include "font.hpp"
#include "job.hpp"
#include "picture.hpp"
#include "replay.hpp"
#include "text.hpp"

namespace topple::guest {
namespace {

static_assert(KIT_UP == +port::up && KIT_A == +port::button_a && KIT_START == +port::button_start);

struct MeasuredPart {
  const char* name;
  uint32_t calls, most;
  uint64_t ticks;
};
MeasuredPart measured_parts[16];

/// Makes a game playable where each key is one tap and two cannot be held together. A tap lasts a while, and a
/// button keeps the direction held, so that a jump carries on forwards.
class TapStretcher {
public:
  uint32_t held(uint32_t taps) {
    constexpr uint32_t directions = port::up | port::down | port::left | port::right;
    if ((taps & directions) != 0) direction_ = {taps & directions, 12};
    if ((taps & ~directions) != 0) {
      button_ = {taps & ~directions, 20};
      if (direction_.steps > 0) direction_.steps = 45;
    }
    return direction_.take() | button_.take();
  }

private:
  struct Hold {
    uint32_t buttons = 0;
    int steps = 0;

    uint32_t take() { return steps > 0 && steps-- > 0 ? buttons : 0; }
  };
  Hold direction_, button_;
};

/// Tells how many steps each picture is due: 60 a second, whatever the television's rate, even if pictures are missed.
class Pacer {
public:
  int steps_due() {
    constexpr int most_missed = 3;
    const uint32_t now = port::clock();
    // A little is forgiven, or a television at 59.8 Hz would get a double step every few seconds.
    const uint32_t elapsed = now - last_;
    const auto longest = static_cast<uint32_t>((most_missed + 1) * period_);
    late_ += static_cast<int32_t>(elapsed < longest ? elapsed : longest) - period_ - period_ / 32;
    last_ = now;
    if (late_ < -period_ / 2) late_ = -period_ / 2;
    const int missed = (late_ + period_ * 3 / 4) / period_;
    late_ -= missed * period_;
    owed_ += 60 * (1 + missed);
    const int steps = owed_ / hertz_;
    owed_ %= hertz_;
    return steps;
  }

private:
  int hertz_ = port::television().hertz;
  int32_t period_ = static_cast<int32_t>(port::ticks_per_frame) * 60 / hertz_;
  uint32_t last_ = port::clock();
  int32_t late_ = 0;
  int owed_ = 0;
};

[[noreturn]] void play_from_pad() {
  const bool only_taps = port::pad_only_taps();
  TapStretcher stretcher;
  for (Pacer pacer;;) {
    const uint32_t pad = port::read_pad();
    for (int steps = pacer.steps_due(); steps > 0; --steps) {
      const uint32_t buttons = only_taps ? stretcher.held(pad) : pad;
      port::note_step(buttons);
      game_step(buttons);
    }
    port::begin_frame();
    game_draw();
    port::end_frame();
  }
}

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

[[noreturn]] void play_from_replay(const uint8_t* job) {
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

}  // namespace
}  // namespace topple::guest

namespace guest = topple::guest;
namespace port = topple::port;

void guest_main() {
  port::start();
  guest::Text("@memory 0 0").print();
  game_start();
  const uint8_t* job = port::payload();
  if (guest::word_at(job, guest::word_magic) == guest::job_magic) guest::play_from_replay(job);
  guest::play_from_pad();
}

const char* kit_button_name(unsigned button) {
  for (unsigned i = 0; i < 5; ++i) {
    if (button == port::button_a << i) return port::button_names[i];
  }
  return "?";
}

TpMemory kit_fast_memory() { return {port::fast_memory().data, port::fast_memory().size}; }

unsigned kit_clock() { return port::clock(); }

void kit_measure(const char* name, unsigned start) {
  const uint32_t ticks = port::clock() - start;
  for (guest::MeasuredPart& part : guest::measured_parts) {
    if (part.name != name && part.name != nullptr) continue;
    part = {name, part.calls + 1, ticks > part.most ? ticks : part.most, part.ticks + ticks};
    return;
  }
}

void kit_print(const char* text) { guest::Text("@say ").add(text).print(); }

void kit_fail(const char* reason) {
  constexpr int margin = 16, row_letters = (port::screen_width - 2 * margin) / topple::font::advance;
  port::begin_frame();
  port::rectangle({0, 0}, port::screen_width, port::screen_height, 0x601818);
  for (int i = 0; reason[i] != 0; ++i) {
    const char letter[] = {reason[i], 0};
    guest::draw_text({margin + i % row_letters * topple::font::advance, 2 * margin + i / row_letters * 10}, letter,
                     0xffffff);
  }
  port::end_frame();
  guest::fail(reason);
}
