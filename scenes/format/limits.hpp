// What the readers refuse. Each limit is well above real use, and is checked before the memory is spent.
#pragma once

#include <cstddef>

namespace topple::scenes::limits {

inline constexpr size_t file_bytes = size_t{256} << 20;
inline constexpr size_t nesting = 64;
/// JSON values, or XML tags and attributes.
inline constexpr size_t values = 16'000'000;
inline constexpr size_t bodies = 500'000;
/// Of any one list of objects: joints, script entries, a body's shapes, a map's objects.
inline constexpr size_t objects = 1'000'000;
/// Of one tile grid, or of all the layers of a level once they are decompressed (64 MB).
inline constexpr size_t tiles = size_t{1} << 24;
/// Of all the shapes that one level yields, since a tile or a template can be placed many times.
inline constexpr size_t map_points = 8'000'000;
/// Tilesets, templates, maps and level files that are opened for one level.
inline constexpr size_t linked_files = 4096;
/// Of one map, groups included.
inline constexpr size_t layers = 4096;
/// Of all the maps of a Tiled world, or all the levels of an LDtk project.
inline constexpr size_t layers_in_all = 65536;
/// Of one LDtk project.
inline constexpr size_t levels = 4096;
/// In the outlines of a level's skipped layers. Those past it are left out.
inline constexpr size_t outline_points = 400'000;

}  // namespace topple::scenes::limits
