// The same work in Box2D 3.2, at its default settings with the four sub-steps that it recommends.
#include <box2d/box2d.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "contender.hpp"

namespace topple::bench {
namespace {

constexpr int box2d_substeps = 4;

b2Vec2 to_box2d(Vec vector) { return {static_cast<float>(vector.x), static_cast<float>(vector.y)}; }
/// b2MakeRot is only an approximation.
b2Rot rotation_of(double angle) { return {static_cast<float>(std::cos(angle)), static_cast<float>(std::sin(angle))}; }
[[noreturn]] void lacks(const std::string& what) {
  throw std::runtime_error("The benchmark cannot give Box2D " + what);
}

class OwnedWorld {
public:
  OwnedWorld(const scenes::WorldSettings& settings, int threads) : seconds_(static_cast<float>(1 / settings.hertz)) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(settings.gravity);
    def.enableSleep = settings.sleep;
    def.enableContinuous = settings.continuous;
    def.restitutionThreshold = static_cast<float>(settings.restitution_threshold);
    def.workerCount = threads;
    id = b2CreateWorld(&def);
  }
  OwnedWorld(const OwnedWorld&) = delete;
  OwnedWorld& operator=(const OwnedWorld&) = delete;
  ~OwnedWorld() { b2DestroyWorld(id); }

  void step() const { b2World_Step(id, seconds_, box2d_substeps); }

  b2WorldId id{};

private:
  float seconds_;
};

bool has_sensors(const scenes::Scene& scene) {
  return std::ranges::any_of(
      scene.bodies, [](const scenes::Body& body) { return std::ranges::any_of(body.shapes, &scenes::Shape::sensor); });
}

/// Box2D's sensors look only for the shapes that ask to be `sensed`. Topple's find every shape.
void add_shape(b2BodyId body, const scenes::Shape& shape, bool sensed) {
  if (shape.one_way != Vec{}) lacks("a one-way shape");
  b2ShapeDef def = b2DefaultShapeDef();
  def.density = static_cast<float>(shape.density);
  def.material.friction = static_cast<float>(shape.friction);
  def.material.restitution = static_cast<float>(shape.restitution);
  def.material.rollingResistance = static_cast<float>(shape.rolling_resistance);
  def.material.tangentSpeed = static_cast<float>(shape.surface_speed);
  def.filter = {shape.category, shape.mask, shape.group};
  def.isSensor = shape.sensor;
  def.enableSensorEvents = sensed;

  std::vector<b2Vec2> points;
  for (const Vec point : shape.points) points.push_back(to_box2d(point));
  const auto radius = static_cast<float>(shape.radius);
  if (shape.type == scenes::ShapeKind::circle) {
    const b2Circle disc{to_box2d(shape.center), radius};
    b2CreateCircleShape(body, &def, &disc);
  } else if (shape.type == scenes::ShapeKind::box) {
    const b2Vec2 half = to_box2d(0.5 * shape.size);
    const b2Polygon outline =
        b2MakeOffsetRoundedBox(half.x, half.y, to_box2d(shape.center), rotation_of(shape.angle), radius);
    b2CreatePolygonShape(body, &def, &outline);
  } else if (shape.type == scenes::ShapeKind::polygon) {
    const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
    if (hull.count != static_cast<int>(points.size())) lacks("a concave polygon");
    const b2Polygon outline = b2MakePolygon(&hull, radius);
    b2CreatePolygonShape(body, &def, &outline);
  } else if (shape.type == scenes::ShapeKind::capsule) {
    const b2Capsule pill{points.at(0), points.at(1), radius};
    b2CreateCapsuleShape(body, &def, &pill);
  } else if (shape.type == scenes::ShapeKind::chain && !shape.loop) {
    // Box2D's chains hold on one side only, which is the top if they run leftwards.
    if (points.front().x < points.back().x) std::reverse(points.begin(), points.end());
    // Their first and last edges do not collide, so each end gets one more.
    points.insert(points.begin(), 2 * points[0] - points[1]);
    points.push_back(2 * points.back() - points.end()[-2]);
    b2ChainDef line = b2DefaultChainDef();
    line.points = points.data();
    line.count = static_cast<int>(points.size());
    line.materials = &def.material;
    line.filter = def.filter;
    line.enableSensorEvents = sensed;
    b2CreateChain(body, &line);
  } else {
    lacks(std::string("a shape of type ") + scenes::shape_kind_names.at(static_cast<size_t>(shape.type)));
  }
}

b2BodyId add_body(b2WorldId world, const scenes::Body& body, bool sensed) {
  b2BodyDef def = b2DefaultBodyDef();
  def.type = body.type == BodyType::dynamic     ? b2_dynamicBody
             : body.type == BodyType::kinematic ? b2_kinematicBody
                                                : b2_staticBody;
  def.position = to_box2d(body.position);
  def.rotation = rotation_of(body.angle);
  def.linearVelocity = to_box2d(body.velocity);
  def.angularVelocity = static_cast<float>(body.angular_velocity);
  def.linearDamping = static_cast<float>(body.linear_damping);
  def.angularDamping = static_cast<float>(body.angular_damping);
  def.gravityScale = static_cast<float>(body.gravity_scale);
  def.isBullet = body.bullet;
  def.isAwake = body.awake;
  def.enableSleep = body.can_sleep;
  def.motionLocks.angularZ = body.fixed_rotation;
  const b2BodyId id = b2CreateBody(world, &def);
  for (const scenes::Shape& shape : body.shapes) add_shape(id, shape, sensed);
  // A scene gives the velocity of the centre of mass, which the shapes have moved.
  if (body.type == BodyType::dynamic && body.awake) b2Body_SetLinearVelocity(id, def.linearVelocity);
  return id;
}

void copy_limit(const scenes::Joint& joint, bool& enabled, float& lower, float& upper) {
  enabled = joint.limit.has_value();
  if (!enabled) return;
  lower = static_cast<float>(joint.limit->lower);
  upper = static_cast<float>(joint.limit->upper);
}

template <class Def> void copy_spring_and_motor(const scenes::Joint& joint, Def& def) {
  def.enableSpring = joint.spring.has_value();
  if (joint.spring) {
    def.hertz = static_cast<float>(joint.spring->hertz);
    def.dampingRatio = static_cast<float>(joint.spring->damping_ratio);
  }
  def.enableMotor = joint.motor.has_value();
  if (joint.motor) {
    def.motorSpeed = static_cast<float>(joint.motor->speed);
    def.maxMotorTorque = static_cast<float>(joint.motor->max_force);
  }
}

void add_joint(b2WorldId world, const scenes::Joint& joint, b2BodyId a, b2BodyId b) {
  if (joint.break_force || joint.break_torque) lacks("a joint that breaks");
  // A joint's axis is the x axis of its frames.
  const b2Rot axis = rotation_of(std::atan2(joint.axis.y, joint.axis.x));
  const auto placed = [&](auto def) {
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameA = b2InvMulTransforms(b2Body_GetTransform(a), {to_box2d(joint.anchors[0]), axis});
    def.base.localFrameB = b2InvMulTransforms(b2Body_GetTransform(b), {to_box2d(joint.anchors[1]), axis});
    def.base.collideConnected = joint.collide;
    return def;
  };
  if (joint.type == JointType::revolute) {
    auto def = placed(b2DefaultRevoluteJointDef());
    copy_limit(joint, def.enableLimit, def.lowerAngle, def.upperAngle);
    copy_spring_and_motor(joint, def);
    b2CreateRevoluteJoint(world, &def);
  } else if (joint.type == JointType::wheel) {
    auto def = placed(b2DefaultWheelJointDef());
    copy_limit(joint, def.enableLimit, def.lowerTranslation, def.upperTranslation);
    copy_spring_and_motor(joint, def);
    b2CreateWheelJoint(world, &def);
  } else if (joint.type == JointType::distance && !joint.limit && !joint.spring && !joint.motor) {
    auto def = placed(b2DefaultDistanceJointDef());
    def.length = static_cast<float>(joint.rest.value_or(b2Length(to_box2d(joint.anchors[1] - joint.anchors[0]))));
    b2CreateDistanceJoint(world, &def);
  } else if (joint.type == JointType::weld && !joint.limit && !joint.motor) {
    auto def = placed(b2DefaultWeldJointDef());
    const scenes::JointSpring spring = joint.spring.value_or(scenes::JointSpring{});
    def.angularHertz = static_cast<float>(spring.hertz);
    def.angularDampingRatio = static_cast<float>(spring.damping_ratio);
    b2CreateWeldJoint(world, &def);
  } else {
    lacks(std::string("this joint of type ") + scenes::joint_type_names.at(static_cast<size_t>(joint.type)));
  }
}

class Box2dRun : public SceneRun {
public:
  Box2dRun(const scenes::Scene& scene, int threads) : world_(scene.world, threads), script_(scene.script) {
    const bool sensed = has_sensors(scene);
    for (const scenes::Body& body : scene.bodies)
      bodies_.push_back(named_[body.name] = add_body(world_.id, body, sensed));
    for (const scenes::Joint& joint : scene.joints)
      add_joint(world_.id, joint, named_.at(joint.bodies[0]), named_.at(joint.bodies[1]));
  }

  void step() override {
    for (const scenes::TimedCommand& entry : script_) {
      if (entry.step == steps_) apply(entry.command);
    }
    world_.step();
    ++steps_;
  }
  Motion motion(size_t body) const override {
    const auto [position, turn] = b2Body_GetTransform(bodies_[body]);
    const b2Vec2 velocity = b2Body_GetLinearVelocity(bodies_[body]);
    return {{position.x, position.y},
            std::atan2(turn.s, turn.c),
            {velocity.x, velocity.y},
            b2Body_GetAngularVelocity(bodies_[body])};
  }
  size_t memory_bytes() const override { return static_cast<size_t>(b2World_GetCounters(world_.id).byteCount); }

private:
  void apply(const scenes::Command& command) const {
    if (const auto* push = std::get_if<scenes::Impulse>(&command); push != nullptr && !push->point) {
      b2Body_ApplyLinearImpulseToCenter(named_.at(push->body), to_box2d(push->value), true);
    } else if (const auto* launch = std::get_if<scenes::SetVelocity>(&command)) {
      b2Body_SetLinearVelocity(named_.at(launch->body), to_box2d(launch->value));
    } else if (const auto* move = std::get_if<scenes::SetPosition>(&command); move != nullptr && !move->angle) {
      const b2BodyId body = named_.at(move->body);
      b2Body_SetTransform(body, to_box2d(move->value), b2Body_GetRotation(body));
    } else {
      lacks(std::string("the command ") + scenes::action_of(command));
    }
  }

  OwnedWorld world_;
  std::vector<scenes::TimedCommand> script_;
  uint32_t steps_ = 0;
  std::vector<b2BodyId> bodies_;
  std::map<std::string, b2BodyId> named_;
};

class Box2dSandbox : public Sandbox {
public:
  Box2dSandbox(size_t slots, int threads) : world_({}, threads), bodies_(slots) {}

  void add(size_t slot, Vec position, Vec size, bool round, bool fixed) override {
    b2BodyDef def = b2DefaultBodyDef();
    def.type = fixed ? b2_staticBody : b2_dynamicBody;
    def.position = to_box2d(position);
    bodies_[slot] = b2CreateBody(world_.id, &def);
    const b2ShapeDef shape = b2DefaultShapeDef();
    const b2Vec2 half = to_box2d(0.5 * size);
    if (round) {
      const b2Circle disc{{}, half.x};
      b2CreateCircleShape(bodies_[slot], &shape, &disc);
    } else {
      const b2Polygon outline = b2MakeBox(half.x, half.y);
      b2CreatePolygonShape(bodies_[slot], &shape, &outline);
    }
  }
  void destroy(size_t slot) override { b2DestroyBody(bodies_[slot]); }
  void step() override { world_.step(); }
  bool ray_hits(Vec origin, Vec translation) const override {
    return b2World_CastRayClosest(world_.id, to_box2d(origin), to_box2d(translation), b2DefaultQueryFilter()).hit;
  }
  int count_overlaps(Vec center, double radius) const override {
    int count = 0;
    const auto visit = [](b2ShapeId, void* sum) { return ++*static_cast<int*>(sum) > 0; };
    const b2Vec2 point = to_box2d(center);
    const b2ShapeProxy disc = b2MakeProxy(&point, 1, static_cast<float>(radius));
    b2World_OverlapShape(world_.id, b2Pos_zero, &disc, b2DefaultQueryFilter(), visit, &count);
    return count;
  }
  void save() override {
    // Asking for the size costs a whole pass, so the buffer is kept and only grown.
    const auto take = [&] { return b2World_Snapshot(world_.id, saved_.data(), static_cast<int>(saved_.size())); };
    saved_bytes_ = take();
    if (static_cast<size_t>(saved_bytes_) <= saved_.size()) return;
    saved_.resize(static_cast<size_t>(saved_bytes_));
    take();
  }
  void restore() override {
    if (!b2World_Restore(world_.id, saved_.data(), saved_bytes_))
      throw std::runtime_error("Box2D refused its snapshot");
  }

private:
  OwnedWorld world_;
  std::vector<b2BodyId> bodies_;
  std::vector<uint8_t> saved_;
  int saved_bytes_ = 0;
};

}  // namespace

Contender box2d_contender(int threads) {
  // Its warnings would else land in the tables.
  b2SetLogFcn([](const char* message) { std::fprintf(stderr, "Box2D: %s\n", message); });
  return {"Box2D", [=](const scenes::Scene& scene) { return std::make_unique<Box2dRun>(scene, threads); },
          [=](size_t slots) { return std::make_unique<Box2dSandbox>(slots, threads); }};
}

}  // namespace topple::bench
