// The player's tables, and the order in which things happen.
#include "scenes/player/player.hpp"

#include "scenes/player/reader.hpp"
#include "scenes/player/tables.hpp"

namespace topple::player {
inline namespace TOPPLE_NUMBER {
namespace {

template <class T> void copy_table(Span<T> from, Span<T> to) {
  for (size_t i = 0; i < from.size; ++i) to[i] = from[i];
}

Tables* empty_tables(const Slots& slots, Span<uint8_t> block) {
  const size_t size = Player::bytes_needed(slots);
  if (block.size < size) return nullptr;
  for (size_t i = 0; i < size; ++i) block[i] = 0;
  auto* tables = reinterpret_cast<Tables*>(block.data);
  tables->room = slots;
  return tables;
}

/// A command whose object is gone has done what it should: nothing.
Error unless_stale(Error error) { return error == Error::stale_handle ? Error::none : error; }

}  // namespace

size_t Player::bytes_needed(const Slots& slots) {
  return sizeof(Tables) + slots.bodies * sizeof(BodyId) + slots.joints * sizeof(JointId) + slots.points * sizeof(Vec2) +
         slots.fluids * sizeof(Fluid) + slots.controls * sizeof(KeyControl) + slots.walkers * sizeof(KeyWalker);
}

Player::Player(World& world, const Slots& slots, Span<uint8_t> block)
    : world_(&world), tables_(empty_tables(slots, block)) {}

void Player::adopt(Span<uint8_t> block) { tables_ = reinterpret_cast<Tables*>(block.data); }

Error Player::grow(const Slots& slots, Span<uint8_t> block) {
  if (tables_ == nullptr) return Error::full;
  const Slots& old = tables_->room;
  if (slots.bodies < old.bodies || slots.joints < old.joints || slots.fluids < old.fluids ||
      slots.controls < old.controls || slots.walkers < old.walkers) {
    return Error::invalid_value;
  }
  Tables* larger = empty_tables(slots, block);
  if (larger == nullptr) return Error::full;
  *larger = *tables_;
  larger->room = slots;
  copy_table(tables_->bodies(), larger->bodies());
  copy_table(tables_->joints(), larger->joints());
  copy_table(tables_->fluids(), larger->fluids());
  copy_table(tables_->controls(), larger->controls());
  copy_table(tables_->walkers(), larger->walkers());
  tables_ = larger;
  return Error::none;
}

Error Player::play(const Program& program) {
  if (tables_ == nullptr) return Error::full;
  script_ = program.commands;
  tables_->steps = 0;
  tables_->script_done = 0;
  return run_script(true);
}

Error Player::run_script(bool stop_at_wait) {
  Error first_error = Error::none;
  while (tables_->script_done < script_.size) {
    Reader in({script_.data + tables_->script_done, script_.size - tables_->script_done});
    const Op op = in.choice(last_op);
    if (op == Op::wait) {
      if (stop_at_wait || in.count() > tables_->steps) break;
    } else if (const Error error = unless_stale(run(op, in)); first_error == Error::none) {
      first_error = error;
    }
    tables_->script_done = static_cast<uint32_t>(script_.size - (in.failed() ? 0 : in.left()));
    if (in.failed()) return Error::damaged_data;
  }
  return first_error;
}

Error Player::prepare_step() {
  if (tables_ == nullptr) return Error::full;
  const Error error = run_script(false);
  apply_controls();
  move_walkers();
  for (const Fluid& fluid : tables_->fluids()) world_->apply_fluid(fluid);
  ++tables_->steps;
  return error;
}

Error Player::apply(Span<const uint8_t> commands) {
  if (tables_ == nullptr) return Error::full;
  Reader in(commands);
  while (in.left() > 0) {
    const Error error = unless_stale(run(in.choice(last_op), in));
    if (in.failed()) return Error::damaged_data;
    if (error != Error::none) return error;
  }
  return Error::none;
}

BodyId Player::body(uint32_t slot) const {
  return tables_ != nullptr && slot < tables_->room.bodies ? tables_->bodies()[slot] : BodyId{};
}

JointId Player::joint(uint32_t slot) const {
  return tables_ != nullptr && slot < tables_->room.joints ? tables_->joints()[slot] : JointId{};
}

ShapeId Player::shape(uint32_t body_slot, uint32_t index) const {
  ShapeId found;
  world_->each_shape(body(body_slot), [&](ShapeId each) {
    if (world_->options(each)->user_data == index) found = each;
  });
  return found;
}

Span<const Fluid> Player::fluids() const {
  if (tables_ == nullptr) return {};
  return {tables_->fluids().data, tables_->fluid_count};
}

}  // namespace TOPPLE_NUMBER
}  // namespace topple::player
