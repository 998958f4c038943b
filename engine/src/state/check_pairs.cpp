// The invariants of pairs and contacts.
#include "geometry/manifold.hpp"
#include "state/check.hpp"

TOPPLE_BEGIN

namespace {

bool is_live_pair(const Core& core, Index pair) { return pair < core.pairs.size && core.pairs[pair].has(Pair::alive); }

const char* check_pair(const Core& core, const Pair& pair) {
  for (int side = 0; side < 2; ++side) {
    const Index shape = pair.shape[side];
    if (!is_live_shape(core, shape) || core.shapes[shape].proxy_place == Shape::ProxyPlace::nowhere ||
        core.shapes[shape].body != pair.body[side]) {
      return "a pair's shape takes no part";
    }
    if (pair.has(side == 0 ? Pair::fixed_a : Pair::fixed_b) == core.bodies[pair.body[side]].is_dynamic()) {
      return "a pair's flags are out of date";
    }
    if (core.activity[pair.body[side]].slot != 0 && !pair.has(Pair::listed)) return "an awake pair is not listed";
  }
  const Shape& a = core.shapes[pair.shape[0]];
  const Shape& b = core.shapes[pair.shape[1]];
  if ((a.count == 0 && b.count != 0) || pair.kind() != kind_of(a, vertices_of(core, a), b, vertices_of(core, b))) {
    return "a pair's kind is not that of its shapes";
  }
  if (pair.body[0] == pair.body[1]) return "a pair is within one body";
  if (pair.contact == none) return nullptr;
  if (pair.contact >= core.contacts.size) return "a pair's contact does not exist";
  const StoredContact& contact = core.contacts[pair.contact];
  if (contact.pair != &pair - core.pairs.begin()) return "a contact names another pair than its own";
  if (contact.gap.count < 1 || contact.gap.count > 2) return "a contact has neither one point nor two";
  return are_numbers(&contact, sizeof(Contact<1>)) && are_numbers(&contact.rolling, sizeof(Fine)) &&
                 is_valid(contact.restitution)
             ? nullptr
             : "a contact holds something that is no number";
}

bool is_whole_pair_list(const Core& core, Index body, uint32_t& ends_left) {
  Index before = none;
  for (Index at = core.bodies[body].first_pair; at != none;) {
    if (!is_live_pair(core, at) || ends_left-- == 0) return false;
    const Pair& pair = core.pairs[at];
    const int side = pair.side_of(body);
    if (pair.body[side] != body || pair.previous[side] != before) return false;
    before = at;
    at = pair.next[side];
  }
  return true;
}

bool contacts_are_owned(const Core& core) {
  const auto next = [&](Index at) { return static_cast<Index>(core.contacts[at].gap.count); };
  return is_whole_list(core.free_contacts, core.contacts.size, next) &&
         balances(core.contacts.size, [&](const Booking& book) {
           for (uint32_t at = 0; at < core.contacts.size; ++at) book(at, -1);
           for (Index at = core.free_contacts.first; at != none; at = next(at)) book(at, 1);
           for (const Pair& pair : core.pairs) {
             if (pair.has(Pair::alive) && pair.contact != none) book(pair.contact, 1);
           }
         });
}

}  // namespace

const char* check_pairs(const Core& core) {
  uint32_t ends = 0, unused = 0;
  for (const Pair& pair : core.pairs) {
    unused += pair.has(Pair::alive | Pair::listed) ? 0 : 1;
    if (max(pair.body[0], pair.body[1]) >= core.bodies.size || max(pair.shape[0], pair.shape[1]) >= core.shapes.size) {
      return "a pair names a slot that does not exist";
    }
    if (!pair.has(Pair::alive)) continue;
    if (const char* fault = check_pair(core, pair)) return fault;
    ends += 2;
  }
  const auto next = [&](Index at) {
    return core.pairs[at].has(Pair::alive | Pair::listed) ? core.pairs.size : core.pairs[at].next[0];
  };
  if (unused != core.free_pairs.count || !is_whole_list(core.free_pairs, core.pairs.size, next)) {
    return "the list of free pairs is broken";
  }
  for (Index body = 0; body < core.bodies.size; ++body) {
    if (is_live_body(core, body) && !is_whole_pair_list(core, body, ends)) return "a body's list of pairs is broken";
  }
  if (ends != 0) return "a pair is missing from a body's list";
  for (const Index pair : core.active_pairs) {
    if (pair >= core.pairs.size) return "an active pair has no slot";
  }
  const bool listed_once = balances(core.pairs.size, [&](const Booking& book) {
    for (const Index pair : core.active_pairs) book(pair, 1);
    for (Index pair = 0; pair < core.pairs.size; ++pair) book(pair, core.pairs[pair].has(Pair::listed) ? -1 : 0);
  });
  if (!listed_once) return "the list of active pairs disagrees with their flags";
  return contacts_are_owned(core) ? nullptr : "a contact has no pair, or two";
}

TOPPLE_END
