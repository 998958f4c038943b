#include "app/console/host/rehearsal.hpp"

#include <algorithm>

#include "app/console/host/footprint.hpp"
#include "app/console/host/image.hpp"
#include "app/console/kit/src/font.hpp"
#include "scenes/packing/pack.hpp"
#include "scenes/player/player.hpp"

namespace topple::console {
namespace {

/// A user's hand can pile up what a quiet run leaves apart.
Capacity with_room_to_play(Capacity capacity) {
  capacity.bodies += guest::max_shots + 1;
  capacity.shapes += guest::max_shots;
  capacity.joints += 1;
  capacity.materials += 1;
  capacity.pairs = 2 * capacity.pairs + 6 * capacity.shapes;
  capacity.contacts = 2 * capacity.contacts + 3 * capacity.shapes;
  capacity.events += 2 * capacity.bodies;
  return capacity;
}

static_assert(TOPPLE_FIXED);

/// Whether a fixed block plays the program without dropping anything. If not, raises what ran short.
bool suffices(const player::Program& program, Capacity& capacity, const scenes::Progress& progress) {
  std::vector<uint8_t> block(World::bytes_needed(capacity));
  std::vector<uint8_t> tables(player::Player::bytes_needed(program.slots));
  World world({.capacity = capacity, .block = block});
  player::Player player(world, program.slots, tables);
  bool full = player.play(program) == Error::full;
  for (uint32_t done = 0; done < program.steps && !full; ++done) {
    if (progress && !progress(0, program.steps)) throw Cancelled();
    full = player.prepare_step() == Error::full || world.step() == Error::full;
  }
  if (!full) return true;
  const Stats stats = world.stats();
  const auto raise = [](uint32_t& count) { count += count / 4 + 4; };
  if (stats.dropped_events != 0) raise(capacity.events);
  if (stats.dropped_contacts != 0) raise(capacity.contacts);
  if (stats.dropped_contacts + stats.dropped_pairs != 0) raise(capacity.pairs);
  if (stats.dropped_events + stats.dropped_contacts + stats.dropped_pairs == 0) {
    for (uint32_t* count :
         {&capacity.bodies, &capacity.shapes, &capacity.vertices, &capacity.materials, &capacity.joints})
      raise(*count);
  }
  return false;
}

/// A step's scratch and a half-made shape can need more than the most that the world holds between steps,
/// so that figure is only the first to be tried.
Capacity room_for(const Piece& piece, Capacity capacity, const scenes::Progress& progress) {
  scenes::Notes ignored;
  const std::vector<uint8_t> bytes =
      scenes::pack(piece.scene, {.commands = piece.commands, .steps = piece.steps}, ignored);
  const player::Program program = *player::open_program({bytes.data(), bytes.size()});
  while (beyond_indices(capacity).empty() && !suffices(program, capacity, progress)) continue;
  return capacity;
}

void raise_to(Capacity& most, const Capacity& used) {
  for (const auto pool : {&Capacity::bodies, &Capacity::shapes, &Capacity::vertices, &Capacity::joints,
                          &Capacity::pairs, &Capacity::contacts, &Capacity::events, &Capacity::materials}) {
    most.*pool = std::max(most.*pool, used.*pool);
  }
}

std::string kilobytes(size_t bytes) { return std::to_string((bytes + 1023) / 1024) + " KB"; }

/// Names the first body that is one too many.
[[noreturn]] void refuse(const Piece& piece, const Venue& venue, const Capacity& capacity, size_t needed) {
  const std::vector<scenes::Body>& bodies = piece.scene.bodies;
  const double share = std::min(static_cast<double>(venue.free_bytes) / static_cast<double>(needed), 0.999);
  const auto fitting = static_cast<size_t>(static_cast<double>(bodies.size()) * share);
  std::string cause =
      "the scene does not fit the " + venue.title + ": its " + std::to_string(capacity.bodies) + " bodies";
  if (capacity.shapes > 2 * capacity.bodies) cause += " of " + std::to_string(capacity.shapes) + " convex parts";
  if (capacity.joints > 1) cause += " and " + std::to_string(capacity.joints) + " joints";
  if (capacity.contacts > 1) cause += " and " + std::to_string(capacity.contacts) + " contacts";
  cause += " need at least " + kilobytes(needed) + ", and " + kilobytes(venue.free_bytes) + " are free";
  if (fitting >= bodies.size()) throw scenes::InputError(cause);
  throw scenes::InputError("", "body '" + bodies[fitting].name + "'", cause + "; memory runs out by about this body");
}

void require_indices(const Venue& venue, const Capacity& capacity) {
  if (const std::string excess = beyond_indices(capacity); !excess.empty()) {
    throw scenes::InputError("the scene does not fit the " + venue.title + ": " + excess);
  }
}

void require_room(const Piece& piece, const Venue& venue, const Capacity& capacity) {
  if (console_bytes(capacity) > venue.free_bytes) refuse(piece, venue, capacity, console_bytes(capacity));
  require_indices(venue, capacity);
}

/// The demo asks the player to knock the bodies whose names start with "prize" into the one named "goal".
void fill_card(const scenes::Scene& scene, Packed& packed) {
  const char* text = scene.description.c_str();
  while (*text != 0 && packed.description.size() + 1 < guest::description_bytes)
    packed.description += font::take_letter(text);
  size_t prizes = 0;
  for (uint32_t slot = 0; slot < scene.bodies.size(); ++slot) {
    const scenes::Body& body = scene.bodies[slot];
    if (body.color) {
      packed.colors.resize(slot, guest::no_color);
      packed.colors.push_back(*body.color & 0xffffff);
    }
    if (body.name == "goal" && std::ranges::any_of(body.shapes, &scenes::Shape::sensor)) packed.goal = slot + 1;
    if (body.name.starts_with("prize") && prizes < guest::max_prizes) packed.prizes[prizes++] = slot + 1;
  }
}

}  // namespace

Packed rehearse(const Piece& piece, const Venue& venue, const scenes::Progress& progress) {
  // A scene that is too large is refused as soon as that shows, because such a scene is also slow to run.
  // The counts start at one, since zero asks for the engine's guess.
  Capacity most{std::max(static_cast<uint32_t>(piece.scene.bodies.size()), 1U), 1, 1, 1, 1, 1, 1, 1};
  require_room(piece, venue, most);

  Packed packed;
  fill_card(piece.scene, packed);
  const auto simulation = scenes::Simulation::create(
      piece.scene, {.number = venue.fixed_point ? scenes::Number::checked : scenes::Number::floating});
  raise_to(most, simulation->capacity_used());
  for (uint32_t done = 0; done < piece.steps; ++done) {
    if (progress && !progress(0, piece.steps)) throw Cancelled();
    scenes::step_with(*simulation, piece.commands);
    raise_to(most, simulation->capacity_used());
    require_room(piece, venue, most);
    packed.workload.add_step(simulation->profile().stats, piece.scene);
  }
  packed.hash = simulation->hash();

  const auto fits = [&](const Capacity& capacity) {
    const auto pack = [&](bool fixed_point) {
      packed.notes.clear();
      return scenes::pack(
          piece.scene,
          {.fixed_point = fixed_point, .capacity = capacity, .commands = piece.commands, .steps = piece.steps},
          packed.notes);
    };
    // This library reads packed scenes in fixed point. One in float has the same sizes in its header.
    const std::vector<uint8_t> in_fixed_point = pack(true);
    const player::Program program = *player::open_program({in_fixed_point.data(), in_fixed_point.size()});
    const std::vector<uint8_t> bytes = venue.fixed_point ? in_fixed_point : pack(false);
    packed.bytes.assign(bytes.begin(), bytes.end());
    packed.world_bytes = console_bytes(program.capacity) + player::Player::bytes_needed(program.slots);
    return packed.job_bytes() + packed.world_bytes <= venue.free_bytes && beyond_indices(capacity).empty();
  };
  const Capacity exact = room_for(piece, most, progress);
  // The room was tried in fixed point, and a run in float takes another course.
  if ((venue.played || !venue.fixed_point) && fits(with_room_to_play(exact))) return packed;
  if (fits(exact)) return packed;
  require_indices(venue, exact);
  refuse(piece, venue, exact, packed.job_bytes() + packed.world_bytes);
}

std::string make_job(std::span<const Packed> scenes, uint32_t flags) {
  std::string body;
  for (const Packed& scene : scenes) {
    append_word(body, static_cast<uint32_t>(scene.bytes.size()));
    append_word(body, static_cast<uint32_t>(scene.colors.size()));
    append_word(body, scene.goal);
    for (const uint32_t prize : scene.prizes) append_word(body, prize);
    body += scene.description + std::string(guest::description_bytes - scene.description.size(), 0);
    for (const uint32_t color : scene.colors) append_word(body, color);
    body += scene.bytes;
    body.resize((body.size() + 3) / 4 * 4);
  }
  return make_job(static_cast<uint32_t>(scenes.size()), body, flags);
}

std::string make_job(uint32_t scene_count, const std::string& contents, uint32_t flags) {
  std::string job;
  const auto size = static_cast<uint32_t>(sizeof(uint32_t) * guest::job_header_words + contents.size());
  for (const uint32_t word : {guest::job_magic, guest::job_version, flags, scene_count, size}) append_word(job, word);
  return job + contents;
}

}  // namespace topple::console
