// Things that several scenes are furnished with.
#pragma once

#include "scenes/gallery/builder.hpp"

namespace topple::scenes::built_in {

/// Unit boxes standing on `base`.
void add_pyramid(Builder& b, int rows, Vec base = {});
/// A figure 1.8 x `scale` tall, standing on `feet`. Its parts share `group`, which must be negative.
void add_ragdoll(Builder& b, Vec feet, double scale, int group, Vec velocity = {});
/// A car that the left, right and down keys drive. It rolls off by itself, to show that it can.
void add_car(Builder& b, Vec ground, double top_speed, double suspension_hertz);
/// Hinges a link between each two points, the first to `start`. The last point is left to the caller.
std::string add_links(Builder& b, std::string start, const std::vector<Vec>& points, double radius,
                      const Shape& material);
/// `count` + 1 points from `from` to `to`, on a parabola whose middle hangs `sag` below the straight line.
std::vector<Vec> hanging_line(Vec from, Vec to, int count, double sag = 0);
/// Fills the space from a line of ground down to `bottom`. It is only there to be seen.
void add_land_below(Builder& b, std::vector<Vec> ground, double bottom);
/// Four walls round a square of this half width.
std::vector<Shape> hollow_square(double half, double thickness, const Shape& material = {});

/// Circles, capsules, boxes and polygons in turn, about 0.6 x `scale` across.
Shape debris(int index, double scale = 1, const Shape& material = {});
/// Drops `count` bodies in rows that begin at `base`, slightly out of line and turned at random.
void pour(Builder& b, int count, int columns, double pitch, Vec base, Callback<std::vector<Shape>(int)> shapes);
void pour_debris(Builder& b, int count, int columns, Vec base, double scale = 1);
/// Makes a kinematic body go back and forth for ten minutes.
void shuttle(Builder& b, const std::string& body, Vec velocity, int steps_each_way);

}  // namespace topple::scenes::built_in
