// The checked build's record of overflow. Arithmetic knows no world, so the flag is per thread.
#include "model/step.hpp"

#if TOPPLE_CHECKED
namespace topple {
inline namespace TOPPLE_NUMBER {

namespace {
#if TOPPLE_COMPACT
bool overflowed = false;
#else
thread_local bool overflowed = false;
#endif
}  // namespace

void note_overflow() { overflowed = true; }

void detail::forget_overflow() { overflowed = false; }

void detail::attribute_overflow(Core& core, Index body) {
  if (overflowed && !core.stats.overflowed) {
    core.stats.overflowed = true;
    core.stats.overflow_body = body_id(core, body);
  }
  overflowed = false;
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple
#endif
