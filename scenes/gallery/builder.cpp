#include "scenes/gallery/builder.hpp"

#include "scenes/format/text.hpp"

namespace topple::scenes::built_in {
namespace {

Shape outlined(ShapeKind type, std::vector<Vec> points, Shape shape) {
  shape.type = type;
  shape.points = std::move(points);
  return shape;
}

}  // namespace

std::string words(double value) { return value >= 100 ? figure(std::round(value)) : figure(value, 2); }

Shape circle(double radius, Shape rest) {
  rest.type = ShapeKind::circle;
  rest.radius = radius;
  return rest;
}

Shape box(double width, double height, Shape rest) {
  rest.type = ShapeKind::box;
  rest.size = {width, height};
  return rest;
}

Shape capsule(Vec a, Vec b, double radius, Shape rest) {
  rest.radius = radius;
  return outlined(ShapeKind::capsule, {a, b}, std::move(rest));
}

Shape segment(Vec a, Vec b, Shape rest) { return outlined(ShapeKind::segment, {a, b}, std::move(rest)); }
Shape polygon(std::vector<Vec> points, Shape rest) {
  return outlined(ShapeKind::polygon, std::move(points), std::move(rest));
}
Shape chain(std::vector<Vec> points, Shape rest) {
  return outlined(ShapeKind::chain, std::move(points), std::move(rest));
}

Shape regular_polygon(int corners, double radius, Shape rest) {
  std::vector<Vec> points;
  for (int i = 0; i < corners; ++i) points.push_back(radius * direction(2 * pi * i / corners));
  return polygon(std::move(points), std::move(rest));
}

Shape star(int tips, double inner, double outer, Shape rest) {
  std::vector<Vec> points;
  for (int i = 0; i < 2 * tips; ++i) points.push_back((i % 2 == 0 ? outer : inner) * direction(pi / 2 + pi * i / tips));
  return polygon(std::move(points), std::move(rest));
}

Shape tile_grid(const std::vector<std::string_view>& rows, double tile, Shape rest) {
  rest.type = ShapeKind::tile_grid;
  rest.size = {tile, tile};
  rest.columns = static_cast<uint32_t>(rows[0].size());
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    for (const char cell : *row) rest.tiles.push_back(cell == '#' ? 1 : 0);
  }
  return rest;
}

double scatter(int index, int stream, double low, double high) {
  // The output function of Steele, Lea and Flood's SplitMix64.
  uint64_t bits = ((static_cast<uint64_t>(stream) << 32) + static_cast<uint32_t>(index) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return low + (high - low) * static_cast<double>((bits ^ (bits >> 31)) >> 54) / 1024;
}

std::string Builder::body(Vec position, Shape shape, Body rest) {
  return compound(position, {std::move(shape)}, std::move(rest));
}

std::string Builder::compound(Vec position, std::vector<Shape> shapes, Body rest) {
  if (rest.name.empty()) rest.name = "body" + std::to_string(scene.bodies.size());
  rest.position = position;
  rest.shapes = std::move(shapes);
  return scene.bodies.emplace_back(std::move(rest)).name;
}

std::string Builder::fixed(Vec position, Shape shape, double angle) {
  return body(position, std::move(shape), {.type = BodyType::static_body, .angle = angle});
}

std::string Builder::pivot(Vec position) { return compound(position, {}, {.type = BodyType::static_body}); }

std::string Builder::ground(double width, Shape material) {
  return body({0, -1}, box(width, 2, std::move(material)), {.name = "ground", .type = BodyType::static_body});
}

std::string Builder::bin(double width, double height) {
  std::string floor = body({0, -0.5}, box(width + 2, 1), {.name = "ground", .type = BodyType::static_body});
  for (const int side : {-1, 1}) fixed({side * (width + 1) / 2, height / 2}, box(1, height));
  view(-width / 2 - 1, -1, width / 2 + 1, height + 1);
  return floor;
}

std::string Builder::room(double width, double height) {
  std::string floor = bin(width, height);
  body({0, height + 0.5}, box(width + 2, 1), {.name = "ceiling", .type = BodyType::static_body});
  return floor;
}

std::string Builder::add(Joint joint) {
  if (joint.name.empty()) joint.name = "joint" + std::to_string(scene.joints.size());
  return scene.joints.emplace_back(std::move(joint)).name;
}

std::string Builder::joint(JointType type, const std::string& a, const std::string& b, Vec anchor, Joint rest) {
  rest.type = type;
  rest.bodies = {a, b};
  rest.anchors = {anchor, anchor};
  return add(std::move(rest));
}

std::string Builder::hinge(const std::string& a, const std::string& b, Vec anchor, Joint rest) {
  return joint(JointType::revolute, a, b, anchor, std::move(rest));
}

std::string Builder::rod(const std::string& a, const std::string& b, Vec on_a, Vec on_b, Joint rest) {
  rest.type = JointType::distance;
  rest.bodies = {a, b};
  rest.anchors = {on_a, on_b};
  return add(std::move(rest));
}

void Builder::at(int step, Command command) {
  scene.script.push_back({static_cast<uint32_t>(step), std::move(command)});
}

void Builder::drive(Key key, const std::string& joint, double speed, double max_force) {
  scene.controls.push_back({.key = key, .joint = joint, .motor = {speed, max_force}});
}

void Builder::view(double left, double bottom, double right, double top) {
  scene.view = {{left, bottom}, {right, top}};
}

void Builder::label(Vec position, std::string text, std::string body) {
  scene.labels.push_back({std::move(text), position, std::move(body)});
}

void Builder::paint(uint32_t color, double variety, Callback<void()> build) {
  const size_t first = scene.bodies.size();
  build();
  for (size_t i = first; i < scene.bodies.size(); ++i) {
    const double light = 1 - scatter(static_cast<int>(i), 200, 0, variety);
    uint32_t shade = 0;
    for (const int shift : {0, 8, 16}) shade |= static_cast<uint32_t>((color >> shift & 255) * light) << shift;
    if (!scene.bodies[i].color) scene.bodies[i].color = shade;
  }
}

}  // namespace topple::scenes::built_in
