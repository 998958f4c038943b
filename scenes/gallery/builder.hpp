// The vocabulary in which built-in scenes are written.
#pragma once

#include "scenes/format/geometry.hpp"
#include "scenes/gallery/gallery.hpp"

namespace topple::scenes::built_in {

using geometry::direction;
using geometry::length;
using geometry::pi;
using geometry::rotated;

namespace colors {
inline constexpr uint32_t red = 0xe8553d, orange = 0xf0963a, yellow = 0xf5c842, grass = 0x5c9c55, teal = 0x35c2a0;
inline constexpr uint32_t sky = 0x6cc0f0, blue = 0x4585e0, pink = 0xe08bbd, cream = 0xefe6d2, steel = 0x9aa7bd;
inline constexpr uint32_t brick = 0xd4694a, wood = 0xc9955a, earth = 0x6b5340, stone = 0xb4b0a8, tyre = 0x59627a;
inline constexpr std::array rainbow{red, orange, yellow, teal, sky, pink};
}  // namespace colors

/// A number for a label, such as "0.25".
std::string words(double value);

// The last argument gives the shape's other fields.
Shape circle(double radius, Shape rest = {});
Shape box(double width, double height, Shape rest = {});
Shape capsule(Vec a, Vec b, double radius, Shape rest = {});
Shape segment(Vec a, Vec b, Shape rest = {});
Shape polygon(std::vector<Vec> points, Shape rest = {});
Shape regular_polygon(int corners, double radius, Shape rest = {});
Shape star(int tips, double inner, double outer, Shape rest = {});
Shape chain(std::vector<Vec> points, Shape rest = {});
/// Rows from the top, with '#' for a solid tile. The grid's lower left corner is the body's origin.
Shape tile_grid(const std::vector<std::string_view>& rows, double tile, Shape rest = {});

/// A number between `low` and `high` that looks random but depends only on `index` and `stream`, so neither the
/// machine nor the order in which a compiler evaluates arguments can change a scene.
double scatter(int index, int stream, double low, double high);

/// Calls that add a body or a joint return its name.
class Builder {
public:
  explicit Builder(std::map<std::string, double> parameters) : parameters_(std::move(parameters)) {}

  double operator[](const char* parameter) const { return parameters_.at(parameter); }
  int count(const char* parameter) const { return static_cast<int>((*this)[parameter]); }

  std::string body(Vec position, Shape shape, Body rest = {});
  std::string compound(Vec position, std::vector<Shape> shapes, Body rest = {});
  std::string fixed(Vec position, Shape shape, double angle = 0);
  /// A static body with no shape, to hang things from.
  std::string pivot(Vec position);
  /// A slab whose top is at y = 0.
  std::string ground(double width, Shape material = {});
  /// Ground and two walls round this much room, and a view of it.
  std::string bin(double width, double height);
  /// A bin with a ceiling.
  std::string room(double width, double height);

  std::string joint(JointType type, const std::string& a, const std::string& b, Vec anchor, Joint rest = {});
  std::string hinge(const std::string& a, const std::string& b, Vec anchor, Joint rest = {});
  /// A distance joint: a rod, or with options a spring or a rope.
  std::string rod(const std::string& a, const std::string& b, Vec on_a, Vec on_b, Joint rest = {});
  std::string add(Joint joint);

  void at(int step, Command command);
  /// The key runs the joint's motor.
  void drive(Key key, const std::string& joint, double speed, double max_force);
  void view(double left, double bottom, double right, double top);
  /// With a body, `position` is from its origin and the words move with it.
  void label(Vec position, std::string text, std::string body = "");
  /// Gives the bodies that `build` adds this colour, in shades that differ by up to `variety` of the way to black.
  void paint(uint32_t color, double variety, Callback<void()> build);

  Scene scene;

private:
  std::map<std::string, double> parameters_;
};

struct Recipe {
  const char* name;
  void (*build)(Builder&);
  const char* description;
  std::vector<Parameter> parameters;
};

std::vector<Recipe> showpieces();
std::vector<Recipe> stacking_scenes();
std::vector<Recipe> shape_scenes();
std::vector<Recipe> joint_scenes();
std::vector<Recipe> continuous_scenes();
std::vector<Recipe> sensor_scenes();
std::vector<Recipe> vehicle_scenes();
std::vector<Recipe> game_scenes();
std::vector<Recipe> hard_scenes();
std::vector<Recipe> stress_scenes();
std::vector<Recipe> stress_game_scenes();
std::vector<Recipe> console_scenes();

}  // namespace topple::scenes::built_in
