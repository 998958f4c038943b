// What lets many threads read one world: a count of readers, and a flag for the one who builds the tree of awake
// shapes. A console has one thread, and gets by with plain variables.
#pragma once

#include "math/roles.hpp"

#if !TOPPLE_COMPACT && !defined(__GNUC__)
#include <atomic>
#endif

TOPPLE_BEGIN

#if TOPPLE_COMPACT
TOPPLE_INLINE uint32_t load_shared(const uint32_t& word) { return word; }
TOPPLE_INLINE void store_shared(uint32_t& word, uint32_t value) { word = value; }
TOPPLE_INLINE uint32_t add_shared(uint32_t& word, uint32_t amount) { return word += amount; }
#elif defined(__GNUC__)
TOPPLE_INLINE uint32_t load_shared(const uint32_t& word) { return __atomic_load_n(&word, __ATOMIC_ACQUIRE); }
TOPPLE_INLINE void store_shared(uint32_t& word, uint32_t value) { __atomic_store_n(&word, value, __ATOMIC_RELEASE); }
/// Returns the sum.
TOPPLE_INLINE uint32_t add_shared(uint32_t& word, uint32_t amount) {
  return __atomic_add_fetch(&word, amount, __ATOMIC_ACQ_REL);
}
#else
TOPPLE_INLINE uint32_t load_shared(const uint32_t& word) { return std::atomic_ref(const_cast<uint32_t&>(word)).load(); }
TOPPLE_INLINE void store_shared(uint32_t& word, uint32_t value) { std::atomic_ref(word).store(value); }
TOPPLE_INLINE uint32_t add_shared(uint32_t& word, uint32_t amount) { return std::atomic_ref(word) += amount; }
#endif

/// Whether a hook or a callback is running, on any thread. The world may not change meanwhile.
class Lock {
public:
  TOPPLE_INLINE explicit operator bool() const { return load_shared(holders_) != 0; }
  /// For a step, which has the world to itself.
  TOPPLE_INLINE Lock& operator=(bool held) {
    holders_ = held ? 1 : 0;
    return *this;
  }
  TOPPLE_INLINE void enter() { add_shared(holders_, 1); }
  TOPPLE_INLINE void leave() { add_shared(holders_, UINT32_MAX); }

private:
  uint32_t holders_ = 0;
};

TOPPLE_END
