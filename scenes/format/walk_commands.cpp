// The keys of script entries, which are also a recording's commands.
#include "scenes/format/walk.hpp"

namespace topple::scenes {
namespace {

constexpr Field acted_on = body_field("body", "The name of the body.");
constexpr Field shape_index{"index", "Counts the body's shapes from 0, in the order they were added."};

/// Keys that mean the same in every command that has them.
template <class C> void walk_subject(Fields& f, C& command) {
  const auto key = members_of(f, command);
  if constexpr (requires { command.body.empty(); }) key(&C::body, acted_on);
  if constexpr (requires { command.joint.empty(); }) key(&C::joint, joint_field("joint", "The name of the joint."));
  if constexpr (requires { command.index; }) key(&C::index, shape_index);
}

template <class C> void walk_required(Fields& f, C& command, const char* help) {
  members_of(f, command)(&C::value, needed("value", help));
}

template <class C> void walk_push(Fields& f, C& command, const char* unit) {
  walk_required(f, command, unit);
  members_of(f, command)(&C::point, {"point", "In the world; the centre of mass if absent."});
}

void walk_part(Fields& f, Shape& shape, const char* name, void (*part)(Fields&, Shape&)) {
  f.field(needed("value", "The keys of a shape that are to change."), true,
          [&] { f.object(name, [&] { part(f, shape); }); });
}

void walk_action(Fields& f, Impulse& c) { walk_push(f, c, "N s"); }
void walk_action(Fields& f, Force& c) { walk_push(f, c, "N, for one step."); }
void walk_action(Fields& f, AngularImpulse& c) { walk_required(f, c, "N m s"); }
void walk_action(Fields& f, Torque& c) { walk_required(f, c, "N m, for one step."); }
void walk_action(Fields& f, SetVelocity& c) { walk_required(f, c, "m/s"); }
void walk_action(Fields& f, SetAngularVelocity& c) { walk_required(f, c, "rad/s"); }
void walk_action(Fields& f, SetType& c) { walk_required(f, c, "The body's new type."); }
void walk_action(Fields& f, SetEnabled& c) { walk_required(f, c, "Whether the body takes part."); }
void walk_action(Fields& f, SetAwake& c) { walk_required(f, c, "Whether the body is awake."); }
void walk_action(Fields& f, SetGeometry& c) { walk_part(f, c.shape, "geometry", walk_geometry); }
void walk_action(Fields& f, SetMaterial& c) { walk_part(f, c.shape, "material", walk_material); }
void walk_action(Fields& f, ApplyFluid& c) {
  members_of(f, c)(&ApplyFluid::fluid, needed("value", "Water for one step."));
}
void walk_action(Fields& f, CreateBody& c) { members_of(f, c)(&CreateBody::body, needed("value", "The new body.")); }
void walk_action(Fields& f, CreateJoint& c) {
  members_of(f, c)(&CreateJoint::joint, needed("value", "The new joint."));
}
void walk_action(Fields& f, AddShape& c) { members_of(f, c)(&AddShape::shape, needed("value", "The new shape.")); }
void walk_action(Fields& f, SetMass& c) {
  members_of(f, c)(&SetMass::value, {"value", "If absent, the shapes give the mass."});
}
void walk_action(Fields& f, SetMotor& c) {
  members_of(f, c)(&SetMotor::value, {"value", "If absent, the motor is off."});
}
void walk_action(Fields& f, Grab& c) {
  const auto key = members_of(f, c);
  key(&Grab::point, needed("point", "In the world."));
  key(&Grab::strength, {"strength", "m/s^2; the hand pulls with at most this times the body's mass.", {1, 30000}});
}
void walk_action(Fields& f, DragTo& c) { members_of(f, c)(&DragTo::point, needed("point", "In the world.")); }
void walk_action(Fields& /*f*/, Destroy& /*c*/) {}
void walk_action(Fields& /*f*/, DestroyJoint& /*c*/) {}
void walk_action(Fields& /*f*/, Release& /*c*/) {}
void walk_action(Fields& /*f*/, RemoveShape& /*c*/) {}
void walk_action(Fields& /*f*/, DropThrough& /*c*/) {}

void walk_action(Fields& f, SetAnchors& c) {
  const auto key = members_of(f, c);
  key(&SetAnchors::anchors, needed("anchors", "A point of each body, in that body's frame, m."));
  key(&SetAnchors::axis, {"axis", "In the first body's frame."});
  key(&SetAnchors::reference_angle,
      {"reference_angle", "The second body's angle less the first's, where the joint's is 0.", {-10000, 10000}});
}

void walk_action(Fields& f, Explode& c) {
  const auto key = members_of(f, c);
  key(&Explode::center, needed("center", "In the world."));
  key(&Explode::radius, needed("radius", "m; full strength within it.", not_negative));
  key(&Explode::falloff, {"falloff", "m; the strength fades over this further distance.", not_negative});
  key(&Explode::impulse_per_length, needed("impulse_per_length", "N s per metre of outline that faces the centre."));
  key(&Explode::mask, {"mask", "The categories that it acts on."});
}

void walk_action(Fields& f, SetPosition& c) {
  walk_required(f, c, "Of the origin, m.");
  members_of(f, c)(&SetPosition::angle, {"angle", "rad; unchanged if absent."});
}

void walk_action(Fields& f, DriveTo& c) {
  walk_required(f, c, "Where the origin is to be after one step, m.");
  members_of(f, c)(&DriveTo::angle, {"angle", "rad"});
}

void walk_action(Fields& f, SetBody& c) {
  members_of(f, c.body)(&Body::name, acted_on);
  walk_body_options(f, c.body);
}

void walk_action(Fields& f, SetJoint& c) {
  members_of(f, c.joint)(&Joint::name, joint_field("joint", "The name of the joint."));
  walk_joint_options(f, c.joint, std::nullopt);
}

void walk_action(Fields& f, SetTile& c) {
  const auto key = members_of(f, c);
  key(&SetTile::column, needed("column", "From 0, on the left."));
  key(&SetTile::row, needed("row", "From 0, at the bottom."));
  walk_required(f, c, "Whether the tile is solid.");
}

void walk_action(Fields& f, SetKeys& c) {
  std::vector<Key> held;
  for (size_t i = 0; i < key_names.size(); ++i) {
    if ((c.keys & key_bit(static_cast<Key>(i))) != 0) held.push_back(static_cast<Key>(i));
  }
  const Field field = needed("value", "The keys that are held from now on.");
  f.field(field, true, [&] { walk_list(f, held, field, 0, key_names.size()); });
  for (const Key key : held) c.keys |= key_bit(key);
}

void walk_action(Fields& f, SetWorld& c) {
  std::vector<const char*> names;
  for (const WorldKey& key : world_keys()) names.push_back(key.name);
  const size_t current = c.key.empty() ? 0 : static_cast<size_t>(&world_key(c.key) - world_keys().data());
  f.variant(needed("key", "A key of 'world'."), names, current, [&](size_t index) {
    const WorldKey& key = world_keys()[index];
    if (c.key != key.name) c = {key.name};
    f.field({.key = "value", .help = "If absent, the default.", .has_default = false}, c.value.has_value(), [&] {
      if (!c.value) c.value = key.get({});
      // The range of a length depends on the scene, and is checked when the command is packed.
      walk_world_value(f, key, *c.value,
                       !key.has_length  ? Range{key.lowest, key.highest}
                       : key.lowest < 0 ? any_number
                                        : not_negative);
    });
  });
}

template <class... Actions> void walk_command(Fields& f, std::variant<Actions...>& command) {
  static constexpr std::array<const char*, sizeof...(Actions)> names{Actions::action...};
  static const std::array<Command, sizeof...(Actions)> blanks{Actions{}...};
  f.variant(needed("action", "What happens."), names, command.index(), [&](size_t index) {
    if (index != command.index()) command = blanks[index];
    std::visit(
        [&](auto& action) {
          walk_subject(f, action);
          walk_action(f, action);
        },
        command);
  });
}

}  // namespace

void walk(Fields& f, TimedCommand& command) {
  f.object("command", [&] {
    members_of(f, command)(&TimedCommand::step, needed("step", "Applied once this many steps are done."));
    walk_command(f, command.command);
  });
}

}  // namespace topple::scenes
