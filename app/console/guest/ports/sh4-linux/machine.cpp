// The Dreamcast's code as a Linux process, for qemu-sh4, whose floats are exact where GXemul's are not.
// The payload comes on standard input.
#include "port.hpp"

extern "C" int system_call(int first, const void* second, size_t third, int number);

namespace topple::port {
namespace {

constexpr int call_exit = 1, call_read = 3, call_write = 4;

alignas(32) uint8_t memory[16 << 20];

}  // namespace

void start() {
  size_t size = 0;
  for (int count = 0; (count = system_call(0, memory + size, sizeof memory - size, call_read)) > 0;) size += count;
}

void stop() {
  for (;;) system_call(0, nullptr, 0, call_exit);
}

void print(const char* line) {
  size_t length = 0;
  while (line[length] != 0) ++length;
  system_call(1, line, length, call_write);
}

const uint8_t* payload() { return memory; }
uint8_t* memory_end() { return memory + sizeof memory; }
Span<uint8_t> fast_memory() { return {}; }
uint32_t clock() { return 0; }

}  // namespace topple::port
