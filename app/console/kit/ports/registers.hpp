// Access to memory-mapped hardware, and what the linker scripts tell the ports.
#pragma once

#include "topple/common.hpp"

/// The end of the program's image, where the host appends the payload.
extern "C" const uint8_t payload_start[];

namespace topple::port {

template <class T> T* memory_at(uintptr_t address) {
  return reinterpret_cast<T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <class T = uint32_t> volatile T& io(uintptr_t address) { return *memory_at<volatile T>(address); }

inline void spin(int turns) {
  while (turns-- != 0) asm volatile("");
}

/// One of a pad's bits, and the `Button` that it stands for.
struct Binding {
  uint16_t bit, button;
};

inline uint32_t translate(uint32_t bits, Span<const Binding> bindings) {
  uint32_t buttons = 0;
  for (const Binding& binding : bindings) buttons |= (bits >> binding.bit & 1) * binding.button;
  return buttons;
}

}  // namespace topple::port
