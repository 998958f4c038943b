// What a step works in. None of it outlives the step, so none of it is in a snapshot.
#pragma once

#include "topple/common.hpp"
#include "world/pair.hpp"

TOPPLE_BEGIN

/// A shape whose padded box changed in this step.
struct Moved {
  Box old_box;
  Index shape;
};

struct Candidate {
  Index a, b;
};

/// A contact that the solver works on, and its bodies' slots.
struct Work {
  Index pair;
  Index contact;
  Index slot[2];
};

/// How a body's velocity changes in each sub-step, apart from constraints.
struct Drive {
  Twist<1> free;  ///< Its velocity in the last sub-step, had no constraint acted.
};

struct alignas(32) Chunk {
  uint8_t bytes[32];
};

struct StepScratch {
  Pool<Motion> motions;
  Pool<Drive> drives;
  Pool<uint32_t> marks;  ///< A word for each slot: its colours, or its island.
  Pool<Moved> moved;
  Pool<Candidate> candidates;
  Pool<Work> work;  ///< By colour.
  Pool<Work> unsorted_work;
  Pool<uint8_t> verdicts;  ///< A byte for each active pair, and later for each contact.
  Pool<Index> special;     ///< Pairs that are sensors, bounce, roll or raise events.
  Pool<Chunk> wide;  ///< The sweep's arrays, and later the contacts in lanes. Optional: without it both go one by one.

  /// Calls `visit(name, pool, count)` with the room that each pool needs in a fixed block.
  template <class Visit> void each_pool(const Capacity& room, Visit visit) {
    visit("motions", motions, room.bodies + 1);
    visit("drives", drives, room.bodies + 1);
    visit("marks", marks, room.bodies + 1);
    visit("moved shapes", moved, room.shapes);
    visit("new pairs", candidates, room.pairs);
    visit("solver order", work, room.contacts);
    visit("solver list", unsorted_work, room.contacts);
    visit("verdicts", verdicts, room.pairs > room.contacts ? room.pairs : room.contacts);
    visit("special pairs", special, room.pairs);
    visit("lanes", wide, TOPPLE_COMPACT ? 0 : 5 * room.contacts + 4 * room.shapes + 1024);
  }
};

TOPPLE_END
