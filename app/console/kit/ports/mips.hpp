// What the two MIPS machines share.
#pragma once

#include "port.hpp"

namespace topple::port {

/// A division takes some 35 cycles on both processors. An emulator that only counts instructions charges a few.
inline bool divisions_take_time() {
  constexpr uint32_t rounds = 256;
  const uint32_t before = clock();
  for (uint32_t i = 0; i < rounds; ++i) {
    uint32_t quotient = ~i;
    asm volatile("divu $0, %0, %1\n mflo %0\n nop\n nop" : "+r"(quotient) : "r"(3) : "hi", "lo");
  }
  const uint32_t between = clock();
  for (uint32_t i = 0; i < rounds; ++i) {
    uint32_t sum = ~i;
    asm volatile("addu %0, %1\n nop\n nop\n nop" : "+r"(sum) : "r"(3));
  }
  return between - before > 2 * (clock() - between);
}

}  // namespace topple::port
