// What compilers spell in different ways: hints, and a few operations on bits and bytes.
#pragma once

#include "topple/common.hpp"

#if defined(__GNUC__)
#define TOPPLE_INLINE_LAMBDA __attribute__((always_inline))  ///< Goes after the lambda's parameters.
#define TOPPLE_FLATTEN [[gnu::flatten]]                      ///< Inlines all that the function calls.
#define TOPPLE_FREQUENT [[gnu::hot]]                         ///< Linkers put such functions side by side.
#define TOPPLE_RARE [[gnu::cold]]  ///< Compiled for size, and kept out of the way of its callers.
#else
#include <string.h>  // NOLINT(modernize-deprecated-headers)
#define TOPPLE_INLINE_LAMBDA
#define TOPPLE_FLATTEN
#define TOPPLE_FREQUENT
#define TOPPLE_RARE
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#pragma warning(disable : 4068)  // `#pragma GCC unroll` is only a hint
#endif

namespace topple::compiler {

/// Lets the compiler rely on what the caller has made sure of.
TOPPLE_INLINE void assume([[maybe_unused]] bool holds) {
#if defined(__GNUC__)
  if (!holds) __builtin_unreachable();
#endif
}

/// Needs no C library for a small, constant size. Null pointers are fine with a size of zero.
TOPPLE_INLINE void copy_bytes(void* to, const void* from, size_t bytes) {
#if defined(__GNUC__)
  if (bytes != 0) __builtin_memcpy(to, from, bytes);
#else
  if (bytes != 0) memcpy(to, from, bytes);
#endif
}

/// The two ranges may overlap.
TOPPLE_INLINE void move_bytes(void* to, const void* from, size_t bytes) {
#if defined(__GNUC__)
  __builtin_memmove(to, from, bytes);
#else
  memmove(to, from, bytes);
#endif
}

TOPPLE_INLINE void fill_bytes(void* to, uint8_t value, size_t bytes) {
#if defined(__GNUC__)
  if (bytes != 0) __builtin_memset(to, value, bytes);
#else
  if (bytes != 0) memset(to, value, bytes);
#endif
}

/// The word at an address that is a multiple of four, whatever type is stored there.
TOPPLE_INLINE uint32_t aligned_word(const void* address) {
  uint32_t word;
#if defined(__GNUC__)
  address = __builtin_assume_aligned(address, 4);
#endif
  copy_bytes(&word, address, sizeof word);
  return word;
}

/// The position of the lowest bit that is set. There must be one.
template <class Bits> TOPPLE_INLINE int lowest_bit(Bits bits) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__) || defined(__aarch64__))
  return sizeof bits > 4 ? __builtin_ctzll(bits) : __builtin_ctz(static_cast<uint32_t>(bits));
#else
  int position = 0;
  for (; (bits & 15) == 0; bits >>= 4) position += 4;
  for (; (bits & 1) == 0; bits >>= 1) ++position;
  return position;
#endif
}

}  // namespace topple::compiler
