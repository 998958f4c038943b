// Orders each island's bodies so that its matrix is narrow: reverse Cuthill-McKee, from a far body.
#include "direct/system.hpp"

TOPPLE_BEGIN

namespace {

/// Calls `link(a, b)` for each two chosen slots that share a constraint, and `note(slot, is a joint)` for each
/// constraint.
template <class Link, class Note>
void each_link(const Core& core, Span<const ContactRef> contacts, const Member* members, Link link, Note note) {
  const auto is_chosen = [&](uint32_t slot) { return members[slot].island != outside; };
  for (const ContactRef& work : contacts) {
    const bool first = is_chosen(work.slot[0]);
    if (first && is_chosen(work.slot[1])) link(work.slot[0], work.slot[1]);
    note(work.slot[first ? 0 : 1], false);
  }
  for (uint32_t slot = 1; slot <= core.awake.size && core.joints.size != 0; ++slot) {
    if (!is_chosen(slot)) continue;
    each_own_joint(core, slot, [&](const Joint& /*joint*/, const JointEnds& ends) {
      for (int i = 1; i < 4; ++i) {
        for (int j = 0; j < i; ++j) {
          if (ends.slot[i] != 0 && ends.slot[j] != 0) link(ends.slot[i], ends.slot[j]);
        }
      }
      note(slot, true);
    });
  }
}

struct GraphNode {
  Range neighbours;
  uint32_t contacts, joints;
  uint32_t visit;
};

struct Graph {
  GraphNode* vertices;
  const uint32_t* neighbours;

  Span<const uint32_t> around(uint32_t slot) const {
    return {neighbours + vertices[slot].neighbours.first, vertices[slot].neighbours.count};
  }

  /// Lists the island of `start` breadth first, and returns its size.
  uint32_t flood(uint32_t start, Placed* order) const {
    const uint32_t visit = ++vertices[start].visit;
    uint32_t count = 0;
    order[count++].slot = start;
    for (uint32_t next = 0; next < count; ++next) {
      for (const uint32_t other : around(order[next].slot)) {
        if (vertices[other].visit == visit) continue;
        vertices[other].visit = visit;
        order[count++].slot = other;
      }
    }
    return count;
  }
};

/// False if the island is past the bounds.
bool order_island(const Graph& graph, uint32_t start, Member* members, Placed* order, Island& island) {
  const uint32_t count = graph.flood(order[graph.flood(start, order) - 1].slot, order);
  for (uint32_t i = 0; i < count / 2; ++i) swap(order[i], order[count - 1 - i]);
  for (uint32_t i = 0; i < count; ++i) members[order[i].slot].place = i;
  island.bodies.count = count;
  uint32_t& work = island.work;
  for (uint32_t i = 0; i < count; ++i) {
    const uint32_t slot = order[i].slot;
    order[i].first = i;
    for (const uint32_t other : graph.around(slot)) order[i].first = min(order[i].first, members[other].place);
    island.contacts.count += graph.vertices[slot].contacts;
    island.joints.count += graph.vertices[slot].joints;
    island.entries += 9 * (i - order[i].first) + 6;
    for (uint32_t j = order[i].first; j <= i && work <= most_factor_work; ++j) {
      work += 27 * (j - max(order[i].first, order[j].first)) + 9;
    }
  }
  return work <= most_factor_work && island.entries <= most_entries_per_body * count &&
         island.contacts.count + island.joints.count <= most_island_constraints;
}

/// Copies the contacts of chosen bodies to `kept`, or only counts them.
Span<const ContactRef> chosen_contacts(Span<const ContactRef> contacts, const Member* members, ContactRef* kept) {
  size_t count = 0;
  for (const ContactRef& work : contacts) {
    if ((members[work.slot[0]].island & members[work.slot[1]].island) == outside) continue;
    if (kept != nullptr) kept[count] = work;
    ++count;
  }
  return {kept, count};
}

/// Takes the lists that are filled later, and a bench for each task that there is room for.
bool take_benches(Core& core, Arena& arena, uint32_t contacts, uint32_t joints, uint32_t bodies) {
  const uint32_t contact_place = arena.take<ContactRef>(contacts);
  const uint32_t joint_place = arena.take<uint32_t>(joints);
  Islands all = *arena.at<Islands>(0);
  all.contacts = contact_place;
  all.joints = joint_place;
  all.tasks = min(task_count(core, bodies, 32), all.count);
  Pool<Chunk>& pool = core.joint_scratch.direct;
  if (!reserve(core, pool, pool.size + all.tasks * all.bench_chunks)) all.tasks = 1;
  all.benches = arena.take<Chunk>(all.tasks * all.bench_chunks);
  *arena.at<Islands>(0) = all;
  return arena.is_whole();
}

}  // namespace

uint32_t direct_room(const Capacity& room) {
  const uint32_t bodies = min(room.bodies, most_island_bodies);
  const uint32_t joints = min(room.joints, most_island_constraints);
  const uint32_t contacts = min(room.contacts, most_island_constraints - joints);
  const uint32_t entries = bodies * min(most_entries_per_body, 5 * bodies + 2);
  // For each body, the survey needs less than the layout. A gear links six pairs of bodies.
  const uint32_t per_body = sizeof(Member) + sizeof(GraphNode) + sizeof(Island) / 2 + sizeof(Placed);
  const uint32_t lists = (room.bodies + 1) * per_body + room.contacts * (2 * sizeof(ContactRef) + 8) + room.joints * 52;
  return lists / sizeof(Chunk) + 16 + System::chunks_for({{0, bodies}, {0, contacts}, {0, joints}, entries});
}

bool lay_out_islands(const Step& step, Span<const ContactRef> every_contact, Arena& arena, uint32_t chosen) {
  Core& core = step.core;
  const uint32_t slots = core.awake.size + 1;
  Islands all{.members = arena.at<Islands>(0)->members};
  const size_t contact_count = chosen_contacts(every_contact, arena.at<Member>(all.members), nullptr).size;
  const uint32_t kept_place = arena.take<ContactRef>(static_cast<uint32_t>(contact_count));
  const uint32_t vertex_place = arena.take<GraphNode>(slots);
  all.islands = arena.take<Island>(chosen / 2);
  all.bodies = arena.take<Placed>(chosen);
  if (!arena.is_whole()) return false;

  Member* members = arena.at<Member>(all.members);
  GraphNode* vertices = arena.at<GraphNode>(vertex_place);
  for (uint32_t slot = 0; slot < slots; ++slot) vertices[slot] = {};
  uint32_t ends = 0;
  each_link(
      core, chosen_contacts(every_contact, members, arena.at<ContactRef>(kept_place)), members,
      [&](uint32_t a, uint32_t b) { ++vertices[a].neighbours.first, ++vertices[b].neighbours.first, ends += 2; },
      [&](uint32_t slot, bool joint) { ++(joint ? vertices[slot].joints : vertices[slot].contacts); });
  const uint32_t neighbour_place = arena.take<uint32_t>(ends);
  if (!arena.is_whole()) return false;

  members = arena.at<Member>(all.members);
  vertices = arena.at<GraphNode>(vertex_place);
  auto* neighbours = arena.at<uint32_t>(neighbour_place);
  for (uint32_t slot = slots - 1; slot > 0; --slot)
    vertices[slot].neighbours.first = ends -= vertices[slot].neighbours.first;
  const auto add = [&](Range& range, uint32_t other) { neighbours[range.first + range.count++] = other; };
  each_link(
      core, {arena.at<ContactRef>(kept_place), contact_count}, members,
      [&](uint32_t a, uint32_t b) { add(vertices[a].neighbours, b), add(vertices[b].neighbours, a); },
      [](uint32_t /*slot*/, bool /*joint*/) {});

  Island next{};
  for (uint32_t slot = 1; slot < slots; ++slot) {
    if (members[slot].island == outside || vertices[slot].visit != 0) continue;
    Island island = next;
    Placed* order = arena.at<Placed>(all.bodies) + island.bodies.first;
    const bool fits = order_island({vertices, neighbours}, slot, members, order, island);
    for (uint32_t i = 0; i < island.bodies.count; ++i) members[order[i].slot].island = fits ? all.count : outside;
    if (!fits) continue;
    arena.at<Island>(all.islands)[all.count++] = island;
    all.bench_chunks = max(all.bench_chunks, System::chunks_for(island));
    next.bodies.first += island.bodies.count;
    next.contacts.first += island.contacts.count;
    next.joints.first += island.joints.count;
  }
  *arena.at<Islands>(0) = all;
  return all.count != 0 && take_benches(core, arena, next.contacts.first, next.joints.first, next.bodies.first);
}

TOPPLE_END
