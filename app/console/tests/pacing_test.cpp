// How a game's steps and buttons follow the television and the pad.
#include <gmock/gmock.h>
#include <topple_kit.h>

#include <algorithm>

#include "game_pad.hpp"
#include "pacer.hpp"
#include "tap_stretcher.hpp"
#include "test_port.hpp"

namespace topple::guest {
namespace {

/// Costs are in sixtieths of a second.
struct Load {
  Real hertz = 60;
  double step = 0.1, drawing = 0.1;
};

struct Pace {
  double steps_per_second, pictures_per_second;
  int most_steps;  ///< In one picture.
  bool was_slow;
};

/// Long enough for the clock to wrap.
Pace pace_of(port::TestMachine& machine, const Load& load) {
  Pacer pacer;
  int steps = 0, most_steps = 0;
  bool was_slow = false;
  while (machine.seconds() < 200) {
    const int before = steps;
    for (pacer.start_picture(load.hertz); pacer.take_step(); ++steps) machine.spend(load.step);
    most_steps = std::max(most_steps, steps - before);
    was_slow |= pacer.is_slow();
    machine.spend(load.drawing);
    port::end_frame();
  }
  return {steps / machine.seconds(), machine.pictures / machine.seconds(), most_steps, was_slow};
}

Pace pace_at(int television_hertz, const Load& load) {
  port::TestMachine machine;
  machine.television.hertz = television_hertz;
  return pace_of(machine, load);
}

TEST(Pacer, KeepsAnyRateOnEachTelevision) {
  for (const int television : {50, 60}) {
    for (const double hertz : {7.5, 30.0, 60.0, 240.0}) {
      const Pace pace = pace_at(television, {.hertz = Real::from_raw(static_cast<int32_t>(hertz * 65536))});
      EXPECT_NEAR(pace.steps_per_second, hertz, 0.05);
      EXPECT_NEAR(pace.pictures_per_second, television, 0.01);
      EXPECT_FALSE(pace.was_slow);
    }
  }
}

TEST(Pacer, MakesNoDoubleStepOnATelevisionThatIsALittleSlow) {
  port::TestMachine machine;
  machine.true_rate = 59.8 / 60;
  EXPECT_EQ(pace_of(machine, {}).most_steps, 1);
}

TEST(Pacer, LeavesOutUpToThreePicturesInARowBeforeItSlowsDown) {
  for (const int missed : {1, 2, 3}) {
    const Pace pace = pace_at(60, {.drawing = missed + 0.1});
    EXPECT_NEAR(pace.steps_per_second, 60, 1);
    EXPECT_NEAR(pace.pictures_per_second, 60.0 / (missed + 1), 0.01);
    EXPECT_FALSE(pace.was_slow);
  }
  const Pace pace = pace_at(60, {.drawing = 4.1});
  EXPECT_NEAR(pace.steps_per_second, 48, 1);
  EXPECT_EQ(pace.most_steps, 4);
  EXPECT_TRUE(pace.was_slow);
}

TEST(Pacer, KeepsUpWhenAStepAndAPictureTogetherOutlastAFrame) {
  for (const int television : {50, 60}) {
    const Pace pace = pace_at(television, {.step = 0.5, .drawing = 0.8});
    EXPECT_NEAR(pace.steps_per_second, 60, 1);
    EXPECT_FALSE(pace.was_slow);
  }
}

TEST(Pacer, ShowsEveryStepThatIsFarTooSlow) {
  const Pace pace = pace_at(60, {.hertz = 10000, .step = 7});
  EXPECT_EQ(pace.most_steps, 1);
  EXPECT_NEAR(pace.steps_per_second, 7.5, 0.01);
  EXPECT_TRUE(pace.was_slow);
}

TEST(Pacer, IsNotSlowForOneHitchNorLongAfterMany) {
  port::TestMachine machine;
  Pacer pacer;
  const auto is_slow_after = [&](int pictures, double frames_each) {
    for (int picture = 0; picture < pictures; ++picture) {
      machine.spend(frames_each);
      for (pacer.start_picture(60); pacer.take_step();) continue;
    }
    return pacer.is_slow();
  };
  EXPECT_FALSE(is_slow_after(1, 100));
  EXPECT_FALSE(is_slow_after(1, 1));
  EXPECT_TRUE(is_slow_after(100, 6));
  EXPECT_FALSE(is_slow_after(10, 1));
}

/// For how many of 100 steps each of the buttons is held, when the taps come in the first steps.
std::ptrdiff_t steps_held(uint32_t button, const std::vector<uint32_t>& taps) {
  TapStretcher stretcher;
  std::ptrdiff_t steps = 0;
  for (size_t step = 0; step < 100; ++step) {
    if ((stretcher.held(step < taps.size() ? taps[step] : 0) & button) != 0) ++steps;
  }
  return steps;
}

TEST(TapStretcher, HoldsATapAndCarriesAJumpForwards) {
  EXPECT_EQ(steps_held(port::right, {port::right}), 12);
  EXPECT_EQ(steps_held(port::button_a, {port::button_a}), 20);
  EXPECT_EQ(steps_held(port::right, {port::right, 0, port::button_a}), 2 + 45);
  EXPECT_EQ(steps_held(port::right, {port::right, 0, port::left}), 2);
  std::vector<uint32_t> late_jump(20);
  late_jump.front() = port::right;
  late_jump.back() = port::button_a;
  EXPECT_EQ(steps_held(port::right, late_jump), 12);
}

std::vector<uint32_t> buttons_of_steps;
int drawn_pictures = 0;

/// One second of a game in which right is down for the first picture only.
void play_a_second(int television_hertz, bool only_taps) {
  port::TestMachine machine;
  machine.television.hertz = television_hertz;
  machine.pad_only_taps = only_taps;
  machine.pad = [&] {
    if (machine.pictures == television_hertz) port::stop();
    return machine.pictures == 0 ? +port::right : 0U;
  };
  buttons_of_steps.clear();
  drawn_pictures = 0;
  EXPECT_THROW(play_from_pad(), std::runtime_error);
}

TEST(Kit, StepsAGameSixtyTimesASecondAndDrawsEachPicture) {
  for (const int hertz : {50, 60}) {
    play_a_second(hertz, false);
    EXPECT_EQ(buttons_of_steps.size(), 60U);
    EXPECT_EQ(drawn_pictures, hertz);
  }
}

TEST(Kit, StretchesTapsOnlyWhereKeysCannotBeHeld) {
  play_a_second(60, false);
  EXPECT_EQ(std::ranges::count(buttons_of_steps, KIT_RIGHT), 1);
  play_a_second(60, true);
  EXPECT_EQ(std::ranges::count(buttons_of_steps, KIT_RIGHT), 12);
}

}  // namespace
}  // namespace topple::guest

void game_step(unsigned buttons) { topple::guest::buttons_of_steps.push_back(buttons); }
void game_draw() { ++topple::guest::drawn_pictures; }
