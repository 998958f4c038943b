#include "test_port.hpp"

#include <cmath>
#include <stdexcept>

#include "ports/framebuffer.hpp"

namespace topple::port {
namespace {

TestMachine* machine = nullptr;

}  // namespace

TestMachine::TestMachine(const TestSetup& setup) : TestSetup(setup) { machine = this; }
TestMachine::~TestMachine() { machine = nullptr; }

alignas(32) uint8_t test_memory[8 << 20];

const char* const machine_name = "Test";
const uint32_t ticks_per_frame = 564'480;
const char* const button_names[5] = {"A", "B", "X", "Y", "Start"};
void stop() { throw std::runtime_error(machine->printed); }
void print(const char* line) { machine->printed += line; }
const uint8_t* payload() { return test_memory; }
uint8_t* memory_end() { return std::end(test_memory); }
Span<uint8_t> fast_memory() { return {}; }
bool clock_is_true() { return machine->clock_is_true; }
Television television() { return machine->television; }
bool pad_only_taps() { return machine->pad_only_taps; }
uint32_t read_pad() { return machine->pad(); }
uint16_t* hidden_buffer() { return machine->screen.data(); }
uint16_t to_pixel(Color color) { return rgb565(color); }

uint32_t clock() { return static_cast<uint32_t>(static_cast<uint64_t>(machine->time)); }

void end_frame() {
  const double period = 60.0 * ticks_per_frame / machine->television.hertz / machine->true_rate;
  machine->time = (std::floor(machine->time / period + 1e-6) + 1) * period;
  ++machine->pictures;
}

}  // namespace topple::port
