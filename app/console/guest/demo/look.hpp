// The demo's colours, and how it shares out the screen.
#pragma once

#include "canvas.hpp"

namespace topple::guest {

namespace palette {
inline constexpr Color shadow = 0x101828, panel = 0x202840;
inline constexpr Color text = 0xf0f0f0, faint = 0x90a0b8, good = 0x30d890, bad = 0xf06030, water = 0x3880d8;
/// Only prizes and the lettering are gold.
inline constexpr Color gold = 0xf8d030;
inline constexpr Color bodies[] = {0xe86858, 0x58b0e8, 0xb088e8, 0xe888b8, 0x5078e0, 0x50c8c8, 0x9098c0};
constexpr Color body(uint32_t number) { return bodies[number % (sizeof bodies / sizeof(Color))]; }
constexpr Color darker(Color color) { return color >> 1 & 0x7f7f7f; }
constexpr Color lighter(Color color) { return darker(color) + 0x808080; }
}  // namespace palette

/// Each scene has one, by its place in the menu.
struct Theme {
  Color zenith, horizon, ground;
};
inline constexpr Theme themes[] = {{0x101838, 0x284888, 0x487858},
                                   {0x201030, 0x783858, 0x805848},
                                   {0x082030, 0x186070, 0x907850},
                                   {0x181040, 0x503890, 0x586088}};
constexpr const Theme& theme_of(uint32_t scene) { return themes[scene % (sizeof themes / sizeof(Theme))]; }

/// A television may hide this many pixels at each edge, so no text lies there.
inline constexpr int text_margin = 12;
/// The bars above and below the scene have two lines of text each.
inline constexpr int bar_height = text_margin + 20;

}  // namespace topple::guest
