// A Cortex-M4 on QEMU's MPS2 board. Text and the exit go through semihosting.
#include "port.hpp"
#include "ports/registers.hpp"

namespace topple::port {
namespace {

void call_host(uint32_t operation, uintptr_t argument) {
  asm volatile("mov r0, %0; mov r1, %1; bkpt 0xab" : : "r"(operation), "r"(argument) : "r0", "r1", "memory");
}

}  // namespace

void start() {
  io(0xe000ed88) = 0xf << 20;  // switches the FPU on
  asm volatile("dsb; isb");
}

void stop() {
  for (;;) call_host(0x18, 0x20026);
}

void print(const char* line) { call_host(4, reinterpret_cast<uintptr_t>(line)); }
const uint8_t* payload() { return payload_start; }
uint8_t* memory_end() { return memory_at<uint8_t>(0x400000); }
Span<uint8_t> fast_memory() { return {}; }
uint32_t clock() { return 0; }

extern "C" void fault() { guest_crashed(io(0xe000ed28), 0); }

}  // namespace topple::port
