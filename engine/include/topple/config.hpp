// Build switches. Each number type has its own namespace, so all of them link into one program.
#pragma once

/// Define as 1 before including Topple to compute in Q16.16 fixed point instead of float.
#ifndef TOPPLE_FIXED
#define TOPPLE_FIXED 0
#endif

/// With TOPPLE_FIXED, define as 1 for the slower build that reports overflow. Its bits are the same.
#ifndef TOPPLE_CHECKED
#define TOPPLE_CHECKED 0
#endif

#if TOPPLE_FIXED && TOPPLE_CHECKED
#define TOPPLE_NUMBER checked_point
#elif TOPPLE_FIXED
#define TOPPLE_NUMBER fixed_point
#else
#define TOPPLE_NUMBER floating_point
#endif

#if defined(__GNUC__)
#define TOPPLE_INLINE [[gnu::always_inline]] inline
#define TOPPLE_NOINLINE [[gnu::noinline]]
#else
#define TOPPLE_INLINE inline
#define TOPPLE_NOINLINE
#endif
