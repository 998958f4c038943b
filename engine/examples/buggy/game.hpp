// The rules of Buggy. It knows nothing of windows.
#pragma once

#include <deque>
#include <topple/topple.hpp>

#include "level.hpp"

namespace buggy {

struct Input {
  bool left = false, right = false, fire = false, rewind = false;
};

/// What a shape is, as its user data.
enum Thing : uint8_t { rock, brick, plank, crate, gem, finish, chassis, wheel, shell };

/// All of the game that is not in its world. It is plain data, so a copy rolls it back.
struct Score {
  int gems = 0;
  int bricks = 0;
  int reload_steps = 0;
  bool finished = false;
};

class Game {
public:
  explicit Game(const Level& level);

  /// One sixtieth of a second, forwards or backwards.
  void tick(const Input& input);

  const topple::World& world() const { return world_; }
  topple::BodyId buggy() const { return chassis_; }
  const Score& score() const { return score_; }
  int gems_in_level() const { return gems_in_level_; }
  /// How much of the longest rewind is there to use; 0 to 1.
  double rewind_share() const;

private:
  struct Moment {
    Score score;
    std::vector<uint8_t> changes;  ///< Since `start_`, so that the terrain is not kept again and again.
  };

  void build_terrain(const Level& level);
  void build_bridge(int first_column, int end_column, int row);
  void build_buggy(topple::Vec2 place);
  topple::BodyId add(const topple::BodyDef& def, const topple::Geometry& form, const topple::ShapeOptions& options);

  void drive(const Input& input);
  void fire();
  void break_bricks(topple::Vec2 near_point);
  void follow_events();

  topple::World world_;
  topple::BodyId ground_, chassis_;
  topple::ShapeId bricks_;
  std::vector<topple::JointId> axles_;
  int gems_in_level_ = 0;
  Score score_;
  std::vector<uint8_t> start_;
  std::deque<Moment> past_;
};

}  // namespace buggy
