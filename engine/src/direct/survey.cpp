// Finds the islands that need the direct solver, from their structure alone.
#include "direct/workspace.hpp"

TOPPLE_BEGIN

namespace {

/// Iterating copes with a body that bears less than this many times its mass.
constexpr Scaled heavy_ratio = Scaled(7.9);
constexpr uint32_t hanging_chain = 2;
constexpr uint32_t long_loose_chain = 20;

/// The links of one body, and the sums of the set that it is the root of.
struct Tally {
  uint32_t size;
  uint16_t flags;
  uint16_t links;  ///< Counted up to 2.

  enum Flag : uint16_t { anchored = 1, jointed = 2, needy = 4, slender = 8, measured = 16 };
};

struct Measures {
  Scaled heaviest, lightest;  ///< The lightest of those that lie between two others.
  Scaled mass, thickness;     ///< Summed.
  Real bottom, top;
  int32_t flatness;  ///< Rises with contacts of two points, and falls with those of one.
};

class Survey {
public:
  Survey(const Core& core, Member* members, Tally* tallies) : core_(core), members_(members), tallies_(tallies) {
    members_[0].island = outside;
    for (uint32_t slot = 1; slot <= core.awake.size; ++slot) {
      members_[slot].island = body(slot).is_dynamic() ? slot : outside;
      tallies_[slot] = {1, 0, 0};
    }
  }

  /// Before any contact, while the sets are mechanisms.
  void add_joints() {
    for (uint32_t slot = 1; slot <= core_.awake.size; ++slot) {
      if (members_[slot].island == outside) continue;
      each_own_joint(core_, slot, [&](const Joint& joint, const JointEnds& ends) { add_joint(slot, joint, ends); });
    }
  }

  void add_contacts(Span<const ContactRef> contacts) {
    for (const ContactRef& work : contacts) {
      const bool a = members_[work.slot[0]].island != outside;
      const bool b = members_[work.slot[1]].island != outside;
      if (a) note_link(work.slot[0]);
      if (b) note_link(work.slot[1]);
      if (a && b) {
        unite(work.slot[0], work.slot[1]);
      } else {
        tallies_[root_of(work.slot[a ? 0 : 1])].flags |= Tally::anchored;
      }
    }
  }

  /// Points each member at its root, and numbers the sets that may be chosen in their roots' `place`.
  uint32_t settle() {
    uint32_t candidates = 0;
    for (uint32_t slot = 1; slot <= core_.awake.size; ++slot) {
      uint32_t& parent = members_[slot].island;
      if (parent == outside) continue;
      if (parent != slot) {
        parent = members_[parent].island;
        continue;
      }
      // Loose bodies that only touch each other have nothing to be squeezed against.
      const Tally& tally = tallies_[slot];
      const bool held = (tally.flags & (Tally::anchored | Tally::jointed)) != 0;
      members_[slot].place = held && tally.size > 1 && tally.size <= most_island_bodies ? candidates++ : outside;
    }
    return candidates;
  }

private:
  const Body& body(uint32_t slot) const { return core_.bodies[core_.awake[slot - 1]]; }
  void note_link(uint32_t slot) { tallies_[slot].links = tallies_[slot].links == 0 ? 1 : 2; }

  uint32_t root_of(uint32_t slot) {
    while (members_[slot].island != slot) slot = members_[slot].island = members_[members_[slot].island].island;
    return slot;
  }

  /// False if they were one set already. The root is the lowest slot.
  bool unite(uint32_t a, uint32_t b) {
    a = root_of(a);
    b = root_of(b);
    if (a == b) return false;
    if (b < a) swap(a, b);
    members_[b].island = a;
    tallies_[a].size += tallies_[b].size;
    tallies_[a].flags |= tallies_[b].flags;
    return true;
  }

  void add_joint(uint32_t slot, const Joint& joint, const JointEnds& ends) {
    const bool grounded = ends.slot[0] == 0 || ends.slot[1] == 0;
    const auto is_anchored = [&](uint32_t end) {
      return end == 0 || (tallies_[root_of(end)].flags & Tally::anchored) != 0;
    };
    bool loop = is_anchored(ends.slot[0]) && is_anchored(ends.slot[1]);
    for (const uint32_t end : ends.slot) {
      if (end == 0) continue;
      note_link(end);
      if (end != slot && !unite(slot, end)) loop = true;
    }
    Tally& set = tallies_[root_of(slot)];
    set.flags |= grounded ? Tally::jointed | Tally::anchored : Tally::jointed;
    // A web of springs is meant to give.
    if (joint.type == JointType::distance && joint.options.spring.enabled) return;
    const bool stiff =
        joint.type == JointType::weld || joint.type == JointType::prismatic || joint.type == JointType::gear;
    if (loop || stiff || set.size >= ((set.flags & Tally::anchored) != 0 ? hanging_chain : long_loose_chain)) {
      set.flags |= Tally::needy;
    }
  }

  const Core& core_;
  Member* members_;
  Tally* tallies_;
};

void measure_body(const Body& body, Direction down, Tally& set, Measures& measures, bool between) {
  const Real height = -dot(half(body.center), down);
  if ((set.flags & Tally::measured) == 0) measures = {body.mass, Scaled(1e30), scaled(0), scaled(0), height, height, 0};
  set.flags |= Tally::measured;
  measures.heaviest = max(measures.heaviest, body.mass);
  if (between) measures.lightest = min(measures.lightest, body.mass);
  measures.mass += body.mass;
  measures.thickness += scaled(body.core_radius);
  measures.bottom = min(measures.bottom, height);
  measures.top = max(measures.top, height);
}

/// In a pile of all sizes, a body that is heavy only beside the lightest adds little to what they bear anyway.
bool is_lopsided(const Tally& set, const Measures& measures) {
  const Scaled bodies = scaled(static_cast<int>(set.size));
  const Scaled mean_of_rest = (measures.mass - measures.heaviest) / (bodies - scaled(1));
  return measures.heaviest / heavy_ratio >= measures.lightest &&
         (measures.heaviest / heavy_ratio >= mean_of_rest || measures.heaviest / bodies >= measures.lightest);
}

/// Many layers of few bodies each. Heights and thicknesses are both halved.
bool is_slender(const Tally& set, const Measures& measures) {
  if (set.size < 6 || !(measures.thickness > scaled(0))) return false;
  const Scaled bodies = scaled(static_cast<int>(set.size));
  const Scaled layers = scaled(measures.top - measures.bottom) * bodies / measures.thickness + scaled(1);
  return layers >= Scaled(5.9) && bodies <= layers * (layers >= Scaled(11.9) ? scaled(5) : scaled(2));
}

}  // namespace

JointEnds ends_of(const Core& core, const Joint& joint) {
  const auto slot_of = [&](Index body) -> uint32_t {
    return core.bodies[body].is_dynamic() ? core.activity[body].slot : 0;
  };
  JointEnds ends{{slot_of(joint.body[0]), slot_of(joint.body[1]), 0, 0}};
  for (int side = 0; side < 2 && joint.type == JointType::gear; ++side) {
    const Joint& geared = core.joints[joint.mesh.joint[side]];
    ends.slot[2 + side] = slot_of(geared.body[geared.body[0] == joint.body[side] ? 1 : 0]);
  }
  return ends;
}

uint32_t survey_islands(const Step& step, Span<const ContactRef> contacts, Arena& arena, uint32_t member_place) {
  const Core& core = step.core;
  const uint32_t slots = core.awake.size + 1;
  const uint32_t tally_place = arena.take<Tally>(slots);
  if (!arena.is_whole()) return 0;
  Survey survey(core, arena.at<Member>(member_place), arena.at<Tally>(tally_place));
  if (step.core.joints.size != 0) survey.add_joints();
  survey.add_contacts(contacts);
  const uint32_t candidates = survey.settle();
  const uint32_t measure_place = arena.take<Measures>(candidates);
  if (candidates == 0 || !arena.is_whole()) return 0;

  Member* members = arena.at<Member>(member_place);
  Tally* tallies = arena.at<Tally>(tally_place);
  Measures* measures = arena.at<Measures>(measure_place);
  const auto is_candidate = [&](uint32_t root) { return root != outside && members[root].place != outside; };
  const Polar<Unit, Real> gravity = polar(point(core.settings.gravity));
  for (uint32_t slot = 1; slot < slots; ++slot) {
    const uint32_t root = members[slot].island;
    if (!is_candidate(root)) continue;
    measure_body(core.bodies[core.awake[slot - 1]], gravity.direction, tallies[root], measures[members[root].place],
                 tallies[slot].links > 1);
  }
  bool any_slender = false;
  for (uint32_t slot = 1; slot < slots; ++slot) {
    if (members[slot].island != slot || !is_candidate(slot)) continue;
    const Measures& measured = measures[members[slot].place];
    if (is_lopsided(tallies[slot], measured)) tallies[slot].flags |= Tally::needy;
    if ((tallies[slot].flags & Tally::anchored) != 0 && gravity.length > Real(0) &&
        is_slender(tallies[slot], measured)) {
      tallies[slot].flags |= Tally::slender;
      any_slender = true;
    }
  }
  // A column of round or tumbling things falls whatever the solver does.
  for (size_t i = 0; any_slender && i < contacts.size; ++i) {
    const ContactRef& work = contacts[i];
    const uint32_t root = min(members[work.slot[0]].island, members[work.slot[1]].island);
    if ((tallies[root].flags & Tally::slender) == 0) continue;
    measures[members[root].place].flatness += core.contacts[work.contact].gap.count == 2 ? 1 : -1;
  }

  uint32_t chosen = 0;
  for (uint32_t slot = slots - 1; slot > 0; --slot) {
    uint32_t& root = members[slot].island;
    if (is_candidate(root) && ((tallies[root].flags & Tally::needy) != 0 ||
                               measures[members[root].place].flatness > static_cast<int32_t>(tallies[root].size / 2))) {
      ++chosen;
    } else {
      root = outside;
    }
  }
  return chosen;
}

TOPPLE_END
