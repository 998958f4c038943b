// What ties a body or joint to the rest of the scene: keys, characters, hooks and collision layers.
#include <algorithm>

#include "model/driving.hpp"
#include "scenes/model/units.hpp"
#include "ui/panels.hpp"

namespace testbed::ui {
namespace {

constexpr std::array key_titles{"Left", "Right", "Up", "Down", "Space"};

void character_rows(scenes::Walker& walker) {
  number_row("Walking speed", walker.speed, 0.05, {0, 200 * metre(), "m/s"});
  number_row("Jump speed", walker.jump_speed, 0.05, {0, 200 * metre(), "m/s"});
  angle_row("Steepest slope", walker.max_slope, {0, 85, "°"}, "Steeper ground is a wall.");
  number_row("Step height", walker.step_height, 0.005, {0, 100 * metre(), "m"});
  number_row("Snap distance", walker.snap_distance, 0.005, {0, 100 * metre(), "m"},
             "Ground that falls away by less is followed.");
  number_row("Push force", walker.push_force, 1, {0, no_limit, "N"}, "On dynamic bodies in its way.");
}

void character_section(Workbench& bench, const scenes::Body& body) {
  if (body.type != BodyType::kinematic || body.shapes.empty() || body.shapes[0].type != scenes::ShapeKind::capsule)
    return;
  section("Character");
  edit_part(bench, "change of character", &Scene::characters, [&](std::vector<scenes::Walker>& walkers) {
    const auto walker = std::ranges::find(walkers, body.name, &scenes::Walker::body);
    bool steered = walker != walkers.end();
    toggle_row("Steered by the keys", steered);
    if (walker == walkers.end()) {
      if (steered) walkers.emplace_back(scenes::usual_walker(metre())).body = body.name;
    } else if (steered) {
      character_rows(*walker);
    } else {
      walkers.erase(walker);
    }
  });
}

void hook_section(Workbench& bench, const scenes::Body& body) {
  section("Hook");
  edit_part(bench, "change of hook", &Scene::hooks, [&](std::vector<scenes::Hook>& hooks) {
    auto hook = std::ranges::find(hooks, body.name, &scenes::Hook::body);
    int kind = hook == hooks.end() ? 0 : static_cast<int>(hook->kind) + 1;
    row("Rule", "Ready-made uses of the engine's hooks, for the bodies that meet this one.");
    choice("Hook", kind, std::array{"None", "Pass lighter", "Pass faster", "Sort by mass"});
    if (kind == 0) {
      if (hook != hooks.end()) hooks.erase(hook);
      return;
    }
    if (hook == hooks.end()) hook = hooks.insert(hook, {.body = body.name});
    hook->kind = static_cast<scenes::Hook::Kind>(kind - 1);
    number_row("Than", hook->value, 0.02, {0, no_limit, hook->kind == scenes::Hook::Kind::pass_faster ? "m/s" : "kg"});
  });
}

}  // namespace

void keys_section(Workbench& bench, const std::string& joint_name, const std::string& body) {
  const scenes::Joint* joint = named(bench.session.document().scene().joints, joint_name);
  std::string vehicle;
  section("Keys");
  edit_part(bench, "change of keys", &Scene::controls, [&](std::vector<scenes::Control>& controls) {
    std::optional<size_t> removed;
    int shown = 0;
    for (size_t i = 0; i < controls.size(); ++i) {
      scenes::Control& control = controls[i];
      if (control.joint != joint_name || control.body != body) continue;
      ImGui::PushID(static_cast<int>(i));
      int key = static_cast<int>(control.key);
      row("While you hold", "", px(26), palette::text);
      choice(printed("Key %d", ++shown).c_str(), key, key_titles);
      control.key = static_cast<scenes::Key>(key);
      if (remove_button(printed("key %d", shown))) removed = i;
      if (joint != nullptr) {
        motor_rows(key_titles.at(key), control.motor, joint->type);
      } else {
        vector_row("Force", control.force, "In the body's frame.");
        number_row("Torque", control.torque, 0.1, {0, 0, "N m"});
      }
      ImGui::PopID();
    }
    if (removed) controls.erase(controls.begin() + static_cast<ptrdiff_t>(*removed));

    const bool pair = joint != nullptr && shown == 0;
    if (pair && shared_button("Drive both ways", 0, 2)) {
      for (const scenes::Control& control : suitable_keys(bench.session, *joint)) controls.push_back(control);
      if (joint->type == JointType::wheel) vehicle = joint->bodies[0];
    }
    if (pair) tooltip("Two arrow keys run this joint's motor, with a strength that suits what it moves.");
    if (!shared_button("Add a key", pair ? 1 : 0, pair ? 2 : 1)) return;
    if (joint != nullptr) {
      controls.push_back({scenes::Key::jump, joint_name, suitable_motor(bench.session, *joint)});
    } else {
      const Simulation& simulation = bench.session.simulation();
      controls.push_back(
          {.key = scenes::Key::up,
           .body = body,
           .force = {0, tidy(20 * bench.session.metre() * simulation.mass(simulation.find_body(body)).mass)}});
    }
  });
  // A vehicle would soon drive out of sight.
  if (vehicle.empty() || !bench.session.document().scene().follow.empty()) return;
  edit_part(bench, "change of keys", &Scene::follow, [&](std::string& followed) { followed = vehicle; });
}

void role_sections(Workbench& bench, const scenes::Body& body) {
  character_section(bench, body);
  if (body.type == BodyType::dynamic) keys_section(bench, "", body.name);
  hook_section(bench, body);
}

void layer_rows(Workbench& bench, uint32_t* category, uint32_t& mask) {
  // Layers that have a name are listed, and so is any other that something is in.
  static std::pair<uint64_t, uint32_t> used;
  const Document& document = bench.session.document();
  if (std::exchange(used.first, document.revision()) != document.revision()) {
    used.second = 1;
    for (const scenes::Body& body : document.scene().bodies) {
      for (const scenes::Shape& shape : body.shapes) used.second |= shape.category;
    }
  }
  const uint32_t listed = used.second | (category != nullptr ? *category : 0);
  std::vector<std::string> names = document.scene().layers;
  const float end = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  const auto column = [&](int index) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(end - px(index == 0 ? 100 : 46));
  };
  text("Collision layers", palette::muted);
  tooltip("Two shapes collide if each one is in a layer that the other meets.");
  for (int i = category != nullptr ? 0 : 1; i < 2; ++i) {
    column(i);
    text(i == 0 ? "Is in" : "Meets", palette::muted, Font::small);
  }
  size_t count = 0;
  for (size_t bit = 0; bit < 32; ++bit) {
    if (bit >= names.size() && (listed >> bit & 1U) == 0) continue;
    count = bit + 1;
    const std::string number = printed("Layer %zu", bit + 1);
    std::string name = bit < names.size() ? names[bit] : "";
    ImGui::SetNextItemWidth(end - ImGui::GetCursorPosX() - px(112));
    if (settled_text_field(number.c_str(), name, number.c_str())) {
      names.resize(std::max(names.size(), count));
      names[bit] = name;
    }
    for (int i = category != nullptr ? 0 : 1; i < 2; ++i) {
      uint32_t& bits = i == 0 ? *category : mask;
      bool ticked = (bits >> bit & 1U) != 0;
      column(i);
      if (tick_box(((i == 0 ? "In " : "Meets ") + number).c_str(), ticked)) bits ^= 1U << bit;
    }
  }
  if (count < 32 && button("Add a layer", end - ImGui::GetCursorPosX() - px(112))) names.resize(count + 1);
  if (names == document.scene().layers) return;
  bench.attempt([&] { bench.session.annotate("layers", [&](Scene& scene) { scene.layers = names; }); });
}

}  // namespace testbed::ui
