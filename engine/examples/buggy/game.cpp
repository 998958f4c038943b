#include "game.hpp"

#include <algorithm>

namespace buggy {

using namespace topple;

namespace {

constexpr Vec2 cell{2, 1};
constexpr size_t rewind_steps = 600;
/// The buggy's parts and its shells pass through each other.
constexpr Filter own_side{.group = -1};

Vec2 corner_of(int column, int row) { return {cell.x * Real(column), cell.y * Real(row)}; }

}  // namespace

Game::Game(const Level& level) : ground_(*world_.create_body({.type = BodyType::static_body})) {
  build_terrain(level);
  for (int row = 0; row < std::ssize(level.rows); ++row) {
    for (int column = 0; column < level.columns; ++column) {
      const Vec2 middle = corner_of(column, row) + cell / 2;
      const char letter = level.at(column, row);
      if (letter == 's') build_buggy(middle + Vec2{0, Real(0.5)});
      if (letter == 'o') add({.position = middle}, box({1, 1}), {.density = Real(0.3), .user_data = crate});
      if (letter == 'f')
        world_.create_shape(ground_, box({Real(0.3), 3}, middle + Vec2{0, 1}), {.sensor = true, .user_data = finish});
      if (letter == '*') {
        const Vec2 size{Real(0.5), Real(0.5)};
        world_.create_shape(ground_, box(size, middle + Vec2{0, Real(0.3)}, pi / 4),
                            {.sensor = true, .user_data = gem});
        ++gems_in_level_;
      }
      if (letter == '-' && level.at(column - 1, row) != '-') {
        int end = column;
        while (level.at(end, row) == '-') ++end;
        build_bridge(column, end, row);
      }
    }
  }
  world_.step();
  start_.resize(world_.snapshot_size());
  world_.snapshot(start_);
}

BodyId Game::add(const BodyDef& def, const Geometry& form, const ShapeOptions& options) {
  const BodyId body = *world_.create_body(def);
  world_.create_shape(body, form, options);
  return body;
}

void Game::build_terrain(const Level& level) {
  std::vector<uint8_t> rocks, bricks;
  for (int row = 0; row < std::ssize(level.rows); ++row) {
    for (int column = 0; column < level.columns; ++column) {
      const char letter = level.at(column, row);
      rocks.push_back(letter == '#' ? 1 : 0);
      bricks.push_back(letter == '=' ? 1 : 0);
      if (letter != '/' && letter != '\\') continue;
      const Vec2 slope[] = {corner_of(column, row), corner_of(column + 1, row),
                            corner_of(letter == '/' ? column + 1 : column, row + 1)};
      world_.create_shape(ground_, polygon(slope), {.friction = 1, .user_data = rock});
    }
  }
  const auto columns = static_cast<uint32_t>(level.columns);
  world_.create_shape(ground_, tile_grid(rocks, columns, cell), {.friction = 1, .user_data = rock});
  bricks_ = *world_.create_shape(ground_, tile_grid(bricks, columns, cell), {.user_data = brick});
}

// Each plank is joined by its own ends, so the planks may start anywhere and are a little longer than the gap needs.
void Game::build_bridge(int first_column, int end_column, int row) {
  constexpr Vec2 tip{Real(0.505), 0};
  const Vec2 below_top{0, Real(0.125)};
  BodyId last = ground_;
  Vec2 last_tip = corner_of(first_column, row + 1) - below_top;
  Vec2 middle = last_tip + Vec2{Real(0.5), 0};
  for (int i = 0; i < 2 * (end_column - first_column); ++i, middle.x += 1) {
    const BodyId next =
        add({.position = middle}, box({1, Real(0.25)}), {.density = 2, .friction = 1, .user_data = plank});
    world_.create_revolute(joint_between(last, last_tip, next, -tip));
    last = next;
    last_tip = tip;
  }
  world_.create_revolute(joint_between(last, last_tip, ground_, corner_of(end_column, row + 1) - below_top));
}

void Game::build_buggy(Vec2 place) {
  const Vec2 hull[] = {{Real(-1.4), Real(-0.2)}, {Real(1.4), Real(-0.2)}, {Real(1.4), Real(0.1)},
                       {Real(0.3), Real(0.2)},   {0, Real(0.6)},          {Real(-0.9), Real(0.6)},
                       {Real(-1.4), Real(0.1)}};
  chassis_ = add({.position = place, .options = {.angular_damping = 2}}, polygon(hull),
                 {.density = 2, .filter = own_side, .user_data = chassis});
  for (const Real x : {Real(-1), Real(1)}) {
    const Vec2 mount{x, Real(-0.45)};
    const BodyId tyre = add({.position = *world_.world_point(chassis_, mount)}, circle(Real(0.45)),
                            {.density = Real(1.5), .friction = Real(1.2), .filter = own_side, .user_data = wheel});
    JointDef axle = joint_between(chassis_, mount, tyre, {});
    axle.axis = {0, 1};
    axle.options.spring = {true, 5, Real(0.8)};
    axle.options.limit = {true, Real(-0.25), Real(0.25)};
    axles_.push_back(*world_.create_wheel(axle));
  }
}

void Game::tick(const Input& input) {
  if (input.rewind) {
    if (past_.empty()) return;
    world_.restore_changes(start_, past_.back().changes);
    score_ = past_.back().score;
    past_.pop_back();
    return;
  }
  if (past_.size() == rewind_steps) past_.pop_front();
  past_.push_back({score_, std::vector<uint8_t>(*world_.changes_size(start_))});
  world_.snapshot_changes(start_, past_.back().changes);

  drive(score_.finished ? Input{} : input);
  if (score_.reload_steps > 0) --score_.reload_steps;
  if (input.fire && score_.reload_steps == 0) fire();
  world_.step();
  follow_events();
}

double Game::rewind_share() const { return static_cast<double>(past_.size()) / rewind_steps; }

void Game::drive(const Input& input) {
  const int way = (input.right ? 1 : 0) - (input.left ? 1 : 0);
  for (const JointId axle : axles_) {
    JointOptions options = *world_.options(axle);
    // With no key held, the motor is a light brake. A wheel turns clockwise to go right.
    options.motor = {true, Real(-18 * way), Real(way == 0 ? 4 : 12)};
    world_.set_options(axle, options);
  }
}

void Game::fire() {
  const Vec2 muzzle = *world_.world_point(chassis_, {Real(0.6), Real(0.5)});
  const Vec2 kick = *world_.world_vector(chassis_, {30, 1});
  add({.position = muzzle, .velocity = *world_.point_velocity(chassis_, muzzle) + kick, .options = {.bullet = true}},
      circle(Real(0.15)), {.density = 2, .filter = own_side, .contact_events = true, .user_data = shell});
  score_.reload_steps = 20;
}

void Game::break_bricks(Vec2 near_point) {
  const int column = static_cast<int>(to_double(near_point.x / cell.x));
  const int row = static_cast<int>(to_double(near_point.y / cell.y));
  for (int y = std::max(row - 2, 0); y <= row + 2; ++y) {
    for (int x = std::max(column - 1, 0); x <= column + 1; ++x) {
      // A cell outside the grid gives an error, whose value is false.
      if (!*world_.tile(bricks_, x, y)) continue;
      world_.set_tile(bricks_, x, y, false);
      ++score_.bricks;
    }
  }
}

void Game::follow_events() {
  // A change to the world may move its array of events.
  const std::vector<Event> events(world_.events().begin(), world_.events().end());
  for (const Event& event : events) {
    if (event.type == EventType::sensor_begin && event.shape_user_data_b == chassis) {
      if (event.shape_user_data_a == finish) score_.finished = true;
      if (event.shape_user_data_a == gem && world_.destroy(event.shape_a) == Error::none) ++score_.gems;
    }
    if (event.type != EventType::contact_begin) continue;
    const BodyId spent = event.shape_user_data_a == shell ? event.body_a : event.body_b;
    if (!world_.exists(spent)) continue;
    const Vec2 place = world_.state(spent)->position;
    world_.destroy(spent);
    break_bricks(place);
    world_.explode({.center = place, .radius = 1, .falloff = 2, .impulse_per_length = 2});
  }
}

}  // namespace buggy
