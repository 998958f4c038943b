// Any machine with a C library. The payload is the file that the one argument names.
#include <cstdio>
#include <cstdlib>

#include "port.hpp"

namespace topple::port {
namespace {

alignas(32) uint8_t memory[64 << 20];

}  // namespace

void start() {}

void stop() {
  std::fflush(stdout);
  std::_Exit(0);
}

void print(const char* line) { std::fputs(line, stdout); }
const uint8_t* payload() { return memory; }
uint8_t* memory_end() { return memory + sizeof memory; }
Span<uint8_t> fast_memory() { return {}; }
uint32_t clock() { return 0; }

}  // namespace topple::port

int main(int count, char** arguments) {
  std::FILE* file = count == 2 ? std::fopen(arguments[1], "rb") : nullptr;
  if (file == nullptr || std::fread(topple::port::memory, 1, sizeof topple::port::memory, file) == 0) {
    std::fputs("@error the job cannot be read\n", stdout);
    return 2;
  }
  std::fclose(file);
  guest_main();
}
