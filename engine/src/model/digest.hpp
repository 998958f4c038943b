// A digest of 32-bit words that is the same on every machine.
#pragma once

#include "math/roles.hpp"

TOPPLE_BEGIN

/// Two 32-bit words that feed each other. Each round is a bijection, so one changed field always shows.
struct Digest {
  uint32_t low = 0x243f6a88, high = 0x13198a2e;

  TOPPLE_NOINLINE void add(uint32_t word) {
    low = (low ^ word) * 0x9e3779b1U;
    low ^= low >> 15;
    high = (high + low) * 0x85ebca77U;
    high ^= high >> 13;
    low += high;
  }

  uint64_t finish() {
    add(0);
    return uint64_t{high} << 32 | low;
  }
};

TOPPLE_END
