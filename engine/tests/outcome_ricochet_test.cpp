// What a body meets on the way that a blow sends it, within the same step.
#include "lab.hpp"

namespace topple::lab {
namespace {

TEST(Ricochet, MeetsTheSensorAndThenThePegOnItsNewWay) {
  for (const BodyType type : {BodyType::static_body, BodyType::dynamic}) {
    FOR_EACH_VALUE (speed, 100, 130, 160, 190) {
      Lab lab(weightless);
      lab.ground({.friction = 0});
      lab.fix({0.45, 0.5}, disc(0.06), {.sensor = true});
      lab.add({.position = {0.9, 0.95}, .type = type}, disc(0.15), {.density = 200});
      const BodyId shot = lab.add({.position = {-0.5, 0.55}, .velocity = {speed, -speed}, .options = {.bullet = true}},
                                  disc(0.05), {.restitution = 1});
      lab.run(2);
      EXPECT_LT(lab.end(shot).velocity.x, 0);
      EXPECT_EQ(lab.steps_with(EventType::sensor_begin).at(0), 1);
    }
  }
}

TEST(Ricochet, APegBetweenABodysPartsDoesNotStopIt) {
  Lab lab(weightless);
  lab.ground();
  lab.fix({0, 0.3}, disc(0.05));
  const BodyId dumbbell =
      lab.add({.position = {0, 0.12}, .velocity = {0, -60}}, slab(0.2, 0.2, {-0.5, 0}), {.restitution = 1});
  lab.attach(dumbbell, slab(0.2, 0.2, {0.5, 0}), {.restitution = 1});
  lab.run(1);
  EXPECT_NEAR(lab.end(dumbbell).y, 1.08, 0.05);
}

TEST(Ricochet, AStruckBallStopsAtTheWallBehindASensorInALevelOfAnySize) {
  for (const int others : {0, 100}) {
    Lab lab(weightless);
    for (int i = 0; i < others; ++i) lab.fix({3.0 * i, 50}, slab(1, 1));
    lab.fix({0.6, 0}, slab(0.05, 0.6));
    lab.fix({0.4, 0}, disc(0.05), {.sensor = true});
    const BodyId ball = lab.add({}, disc(0.05));
    lab.add({.position = {-0.555, 0}, .velocity = {60, 0}}, disc(0.5), {.density = 1000});
    lab.run(1);
    EXPECT_NEAR(lab.end(ball).x, 0.55, 0.03) << others << " other shapes";
  }
}

TEST(Ricochet, AFilterHookMayQueryTheWorldMeanwhile) {
  Lab lab(weightless);
  lab.world.set_hooks({.filter =
                           [](void* world, ShapeId, ShapeId) {
                             int found = 0;
                             static_cast<World*>(world)->overlap_box({Point{-90, -90}, Point{90, 90}}, {},
                                                                     [&](ShapeId) { return ++found > 0; });
                             return found > 40;
                           },
                       .context = &lab.world});
  lab.ground({.friction = 0});
  for (int i = 0; i < 40; ++i) {
    lab.fix({4 * i - 79.1, 0.95}, disc(0.06), {.sensor = true, .hooks = true});
    lab.add({.position = {4 * i - 80.5, 0.55}, .velocity = {130, -130}, .options = {.bullet = true}}, disc(0.05),
            {.restitution = 1});
  }
  lab.run(1);
  EXPECT_EQ(lab.steps_with(EventType::sensor_begin).size(), 40U);
}

}  // namespace
}  // namespace topple::lab
