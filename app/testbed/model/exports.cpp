#include "model/exports.hpp"

#include <stb_image_write.h>

#include "scenes/model/files.hpp"
#include "scenes/recording/paths.hpp"

namespace testbed {
namespace {

struct Cancelled {};

/// Calls `visit` at the start and after each step. Throws `Cancelled`.
void replay(const scenes::Recording& excerpt, const scenes::Progress& progress,
            const std::function<void(const Simulation&)>& visit) {
  const auto simulation = Simulation::create(excerpt.scene, {.number = excerpt.number});
  visit(*simulation);
  while (simulation->steps() < excerpt.steps) {
    if (!progress(simulation->steps(), excerpt.steps)) throw Cancelled{};
    scenes::step_with(*simulation, excerpt.commands);
    visit(*simulation);
  }
}

}  // namespace

void save_picture(const Path& path, glm::ivec2 size, const std::vector<uint8_t>& rgb) {
  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &png, size.x, size.y, 3, rgb.data(), 3 * size.x) == 0) {
    throw InputError(utf8(path), "", "the picture could not be compressed");
  }
  scenes::save_file(path, png);
}

bool save_paths(const Path& path, const scenes::Recording& excerpt, const std::vector<Slot>& only,
                const scenes::Progress& progress) {
  try {
    scenes::save_file(path, [&](std::ostream& out) {
      scenes::write_paths_header(out);
      replay(excerpt, progress, [&](const Simulation& simulation) {
        if (simulation.steps() >= excerpt.start) scenes::write_paths_rows(out, simulation, only);
      });
    });
    return true;
  } catch (const Cancelled&) {
    return false;
  }
}

std::optional<std::vector<scenes::Verdict>> save_excerpt(const Path& path, scenes::Recording excerpt,
                                                         const scenes::Progress& progress) {
  scenes::Judge judge(excerpt.scene.expectations, excerpt.steps, excerpt.start);
  try {
    replay(excerpt, progress, [&](const Simulation& simulation) {
      judge.observe(simulation);
      if (simulation.steps() >= excerpt.start) scenes::note_step(excerpt, simulation);
    });
  } catch (const Cancelled&) {
    return std::nullopt;
  }
  scenes::save_recording(path, excerpt);
  return judge.verdicts();
}

std::optional<std::vector<scenes::Verdict>> judge_excerpt(const scenes::Recording& excerpt,
                                                          const scenes::Progress& progress) {
  scenes::Judge judge(excerpt.scene.expectations, excerpt.steps, excerpt.start);
  try {
    replay(excerpt, progress, [&](const Simulation& simulation) { judge.observe(simulation); });
  } catch (const Cancelled&) {
    return std::nullopt;
  }
  return judge.verdicts();
}

}  // namespace testbed
