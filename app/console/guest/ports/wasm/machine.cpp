// WebAssembly. run.js copies the payload in and prints the lines.
#include "port.hpp"

extern "C" [[clang::import_name("print")]] void host_print(const char* line);
extern "C" [[noreturn, clang::import_name("stop")]] void host_stop();

namespace topple::port {
namespace {

alignas(32) uint8_t memory[16 << 20];

}  // namespace

void start() {}
void stop() { host_stop(); }
void print(const char* line) { host_print(line); }
[[clang::export_name("payload")]] const uint8_t* payload() { return memory; }
uint8_t* memory_end() { return memory + sizeof memory; }
Span<uint8_t> fast_memory() { return {}; }
uint32_t clock() { return 0; }

}  // namespace topple::port
