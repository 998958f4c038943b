// The steps from a level to a scene.
#pragma once

#include <functional>

#include "scenes/format/open.hpp"
#include "scenes/import/level.hpp"

namespace topple::scenes::level {

/// Decides each layer that its reader has left open.
void guess_solid(Map& map, ImportReport& report);
/// Gives every layer its label and its rule, as the options say or else by guessing.
void choose_solid(Level& level, const OpenOptions& options, ImportReport& report);

/// The lower left corner of all the maps becomes the origin.
Scene make_scene(const Level& level, double pixels_per_metre, ImportReport& report);
/// Passes the bodies that each layer's skipped tiles and objects would be, until `visit` returns false.
void visit_skipped(const Level& level, double pixels_per_metre,
                   const std::function<bool(const Layer&, const std::vector<Body>&)>& visit);

/// One for each label that has anything, with the most skipped first.
std::vector<LevelLayer> list_layers(const Level& level);
void add_outlines(const Level& level, double pixels_per_metre, std::vector<LevelLayer>& layers);

}  // namespace topple::scenes::level
