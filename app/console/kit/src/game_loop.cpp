// Runs a game from the pad at the television's pace, unless the host has put a replay behind it.
#include <topple_kit.h>

#include "game_pad.hpp"
#include "game_replay.hpp"
#include "job.hpp"
#include "port.hpp"
#include "text.hpp"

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
