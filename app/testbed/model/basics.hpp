// What all of the testbed shares: the scene library's names, and numbers as text.
#pragma once

#include <filesystem>
#include <numbers>
#include <string>

#include "render/geometry.hpp"
#include "scenes/simulation/simulation.hpp"

namespace testbed {

namespace scenes = topple::scenes;
using scenes::InputError;
using scenes::no_slot;
using scenes::Scene;
using scenes::Simulation;
using scenes::Slot;
using topple::BodyType;
using topple::JointType;
using Path = std::filesystem::path;

inline Point point(scenes::Vec v) { return {v.x, v.y}; }
inline scenes::Vec vec(Point p) { return {p.x, p.y}; }
inline Bounds bounds(const scenes::Region& region) { return {point(region.lower), point(region.upper)}; }

/// To a tenth of a millimetre, so that what the mouse makes reads well in a file.
inline double tidy(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
inline scenes::Vec tidy(Point p) { return {tidy(p.x), tidy(p.y)}; }

/// The interface shows degrees; scenes hold radians.
inline constexpr double degree = std::numbers::pi / 180;

#ifdef __MINGW_PRINTF_FORMAT  // there, `printf` names Microsoft's dialect, which lacks %zu and is not the one linked
[[gnu::format(__MINGW_PRINTF_FORMAT, 1, 2)]] std::string printed(const char* format, ...);
#else
[[gnu::format(printf, 1, 2)]] std::string printed(const char* format, ...);
#endif
/// Three digits and a prefix, such as "1.25 mm".
std::string with_unit(double value, const char* unit);
std::string bytes_text(size_t bytes);
/// With its thousands set apart.
std::string count_text(uint64_t count);
/// "card_house" as "Card house".
std::string title_of(std::string name);
std::string lower_case(std::string text);

/// The interface's text is UTF-8 on every system.
std::string utf8(const Path& path);
Path path_from(const std::string& text);

}  // namespace testbed
