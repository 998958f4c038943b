// The guest program for machines with no screen, and for float on the consoles: it only measures.
#include "port.hpp"
#include "stage.hpp"

void guest_main() {
  topple::port::start();
  topple::guest::measure({}, [](topple::guest::Stage& /*stage*/, bool /*last*/) {});
}
