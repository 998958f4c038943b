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

/// A game that is short of room can compile the engine with any of the switches below as 0, or with this as 0 and
/// those that it needs as 1. A call that asks for what was left out returns `Error::not_linked`. Loading a saved world
/// needs all but TOPPLE_PRECISE, TOPPLE_USER_POINTERS and TOPPLE_GROWTH. All that such a build accepts gives the whole
/// engine's bits.
#ifndef TOPPLE_EXTRAS
#define TOPPLE_EXTRAS 1
#endif
/// Restitution. Hooks need it too.
#ifndef TOPPLE_BOUNCES
#define TOPPLE_BOUNCES TOPPLE_EXTRAS
#endif
/// `Settings::continuous`.
#ifndef TOPPLE_CONTINUOUS
#define TOPPLE_CONTINUOUS TOPPLE_EXTRAS
#endif
/// `Settings::precise`.
#ifndef TOPPLE_PRECISE
#define TOPPLE_PRECISE TOPPLE_EXTRAS
#endif
/// `Settings::sleep`, and putting a body to sleep.
#ifndef TOPPLE_SLEEP
#define TOPPLE_SLEEP TOPPLE_EXTRAS
#endif
/// Events, sensors, hooks and joints that break.
#ifndef TOPPLE_EVENTS
#define TOPPLE_EVENTS TOPPLE_EXTRAS
#endif
/// One-way shapes and rolling resistance.
#ifndef TOPPLE_SURFACES
#define TOPPLE_SURFACES TOPPLE_EXTRAS
#endif
/// Shapes other than circles and boxes, and boxes that are rounded or turned in their body's frame.
#ifndef TOPPLE_OUTLINES
#define TOPPLE_OUTLINES TOPPLE_EXTRAS
#endif
/// Joints other than the revolute, limits, motors and springs, and `JointDef::local`.
#ifndef TOPPLE_MECHANISMS
#define TOPPLE_MECHANISMS TOPPLE_EXTRAS
#endif
/// Damping, and a body's gravity scale, speed limits, axis locks and sleep threshold.
#ifndef TOPPLE_TUNING
#define TOPPLE_TUNING TOPPLE_EXTRAS
#endif
/// `Settings::units_per_metre`.
#ifndef TOPPLE_UNITS
#define TOPPLE_UNITS TOPPLE_EXTRAS
#endif
/// `World::set_user_pointer`.
#ifndef TOPPLE_USER_POINTERS
#define TOPPLE_USER_POINTERS TOPPLE_EXTRAS
#endif
/// Worlds that take their memory from an allocator.
#ifndef TOPPLE_GROWTH
#define TOPPLE_GROWTH TOPPLE_EXTRAS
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
#elif defined(_MSC_VER)
#define TOPPLE_INLINE __forceinline
#define TOPPLE_NOINLINE __declspec(noinline)
#else
#define TOPPLE_INLINE inline
#define TOPPLE_NOINLINE
#endif
