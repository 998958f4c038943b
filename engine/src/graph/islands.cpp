#include "graph/islands.hpp"
#include "graph/coloring.hpp"
#include "graph/sets.hpp"
#include "model/access.hpp"

TOPPLE_BEGIN

namespace {

TOPPLE_INLINE bool is_rigid_weld(const Joint& joint) {
  const JointOptions& o = joint.options;
  return joint.alive && joint.type == JointType::weld && !is_springy(o.spring) && !o.motor.enabled &&
         !o.limit.enabled && !is_soft_weld(joint.type, o);
}

TOPPLE_INLINE bool takes_part(const Body& body) { return body.has(Body::enabled) && body.is_dynamic(); }

}  // namespace

void list_kinematic(Core& core) {
  if (core.scratch.kinematic_listed) return;
  Pool<Index>& list = core.scratch.kinematic;
  list.size = 0;
  core.scratch.kinematic_listed = true;
  for (const Index index : core.awake) {
    if (!core.bodies[index].is_dynamic()) list.push() = index;
  }
}

// The order of the awake list changes when other islands sleep, and must not reach this one's results.
TOPPLE_SELDOM void list_joints(Core& core) {
  StepScratch& scratch = core.scratch;
  scratch.joints_listed = true;
  scratch.joints_sorted = false;
  note_graph_change(scratch);
  scratch.joint_list.size = 0;
  const Span<uint32_t> words(scratch.awake_joints.begin(), (core.joints.size + 31) / 32);
  for (uint32_t& word : words) word = 0;
  uint32_t forms = 0;
  for (const Index body : core.awake) {
    each_joint_of(core, body, [&](Index index, Index other) {
      if (other != none && !core.bodies[other].has(Body::enabled)) return;
      words[index / 32] |= 1U << index % 32;
      forms |= 1U << static_cast<int>(form_of(core.joints[index]));
    });
  }
  const Coloring coloring(core, 0);
  for (; forms != 0; forms &= forms - 1) {
    const Form form = TOPPLE_MECHANISMS ? static_cast<Form>(lowest_bit(forms)) : Form::pin;
    for (uint32_t word = 0; word < words.size; ++word) {
      for (uint32_t bits = words[word]; bits != 0; bits &= bits - 1) {
        const auto index = static_cast<Index>(32 * word + static_cast<uint32_t>(lowest_bit(bits)));
        const Joint& joint = core.joints[index];
        if (form_of(joint) != form) continue;
        ConstraintRef& ref = scratch.joint_list.push() = {index, {0, 0}, form, unsolved_shade};
        Index dynamic[2] = {0, 0};
        for (int side = has_one_body(joint) ? 1 : 0; side < 2; ++side) {
          ref.slot[side] = core.activity[joint.body[side]].slot;
          if (core.bodies[joint.body[side]].is_dynamic()) dynamic[side] = ref.slot[side];
        }
        if (form == Form::unsolved || (dynamic[0] | dynamic[1]) == 0) continue;
        ref.shade = has_lanes(form) ? coloring.take(dynamic[0], dynamic[1]) : no_color_shade;
      }
    }
  }
}

void find_islands(Core& core) {
  StepScratch& scratch = core.scratch;
  if (scratch.islands_known) return;
  scratch.islands_known = true;
  const Sets sets{scratch.island.begin()};
  sets.reset(core.awake.size + 1);
  const auto link = [&](uint32_t a, uint32_t b) {
    if (is_dynamic_slot(core, a) && is_dynamic_slot(core, b)) sets.join(a, b);
  };
  for (const ConstraintRef& joint : scratch.joint_list) link(joint.slot[0], joint.slot[1]);
  for (const ConstraintRef& contact : scratch.contact_list) link(contact.slot[0], contact.slot[1]);
  sets.flatten(core.awake.size + 1);
}

void find_assemblies(Core& core) {
  StepScratch& scratch = core.scratch;
  if (!TOPPLE_MECHANISMS || scratch.assemblies_known) return;
  scratch.assemblies_known = true;
  scratch.any_assemblies = false;
  const Sets sets{scratch.assembly.begin()};
  for (const Joint& joint : core.joints) {
    if (!is_rigid_weld(joint) || !takes_part(core.bodies[joint.body[0]]) || !takes_part(core.bodies[joint.body[1]]))
      continue;
    if (!scratch.any_assemblies) sets.reset(core.bodies.size);
    scratch.any_assemblies = true;
    sets.join(joint.body[0], joint.body[1]);
  }
  if (scratch.any_assemblies) sets.flatten(core.bodies.size);
}

void note_joint_change(Core& core, const Joint& joint) {
  core.scratch.joints_listed = false;
  if (joint.type == JointType::weld) core.scratch.assemblies_known = core.scratch.list_lasts = false;
}

TOPPLE_END

TOPPLE_API_BEGIN

// A step only knows the islands that are awake.
void World::each_island_member(Callback<void(BodyId, uint32_t)> visit) const {
  // A hook may not ask, because the step is using the same scratch.
  if (core_ == nullptr || core_->locked) return;
  Core& core = *core_;
  core.scratch.islands_known = false;
  const Sets sets{core.scratch.island.begin()};
  sets.reset(core.bodies.size);
  for (Index body = 0; body < core.bodies.size; ++body) {
    if (takes_part(core.bodies[body])) each_neighbour(core, body, [&](Index other) { sets.join(body, other); });
  }
  const ReadLock lock(core);
  for (Index body = 0; body < core.bodies.size; ++body) {
    if (takes_part(core.bodies[body])) visit(body_id(core, body), sets.root(body));
  }
}

TOPPLE_API_END
