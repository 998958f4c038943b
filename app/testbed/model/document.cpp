#include "model/document.hpp"

#include <algorithm>

#include "scenes/format/scene_json.hpp"
#include "scenes/gallery/gallery.hpp"
#include "scenes/model/files.hpp"

namespace testbed {
namespace {

uint64_t next_revision() {
  static uint64_t last = 0;
  return ++last;
}

}  // namespace

Document::Document(Scene scene, Origin origin, scenes::Notes notes, std::vector<scenes::LevelLayer> layers)
    : revision_(next_revision()), saved_(std::make_shared<const Scene>(std::move(scene))) {
  versions_.push_back({saved_});
  set_reading({std::move(origin), std::move(notes), std::move(layers), saved_});
}

void Document::set_reading(Reading reading) {
  versions_[present_].reading = std::make_shared<const Reading>(std::move(reading));
  read_stamp_ = noticed_stamp_ = stamp();
}

bool is_built_in(const std::string& name) {
  return std::ranges::any_of(scenes::gallery(), [&](const auto& entry) { return entry.name == name; });
}

Path Document::file() const { return is_built_in() ? Path() : path_from(origin().name); }

std::string Document::title() const {
  if (origin().name.empty()) return "Untitled";
  return is_built_in() ? title_of(origin().name) : utf8(file().filename());
}

void Document::commit(Scene scene, const std::string& label, uint64_t gesture) {
  versions_.resize(present_ + 1);
  const std::shared_ptr<const Reading> reading = versions_.back().reading;
  if (gesture != 0 && present_ > 0 && versions_.back().gesture == gesture) versions_.pop_back();
  const size_t room = std::clamp<size_t>(most_undo_bodies / (scene.bodies.size() + 1), 2, most_undo_steps + 1);
  versions_.push_back({std::make_shared<const Scene>(std::move(scene)), reading, label, gesture});
  while (versions_.size() > room) versions_.pop_front();
  present_ = versions_.size() - 1;
  revision_ = next_revision();
}

const Scene* Document::neighbour(int direction) const {
  const size_t index = present_ + direction;
  return index < versions_.size() ? versions_[index].scene.get() : nullptr;
}

std::string Document::label_towards(int direction) const {
  return neighbour(direction) == nullptr ? "" : versions_[present_ + std::max(direction, 0)].label;
}

void Document::go(int direction) {
  if (neighbour(direction) == nullptr) return;
  present_ += direction;
  revision_ = next_revision();
}

bool Document::can_save_in_place() const {
  if (lower_case(utf8(file().extension())) != ".json") return false;
  try {
    scenes::scene_from_json(scenes::read_file(file(), size_t{1} << 30), origin().name);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

void Document::save(const Path& path) {
  scenes::save_file(path, scenes::to_json(scene()));
  saved_ = versions_[present_].scene;
  set_reading({.origin = {utf8(std::filesystem::absolute(path))}, .scene = saved_});
  for (Version& version : versions_) version.reading = versions_[present_].reading;
}

std::optional<Document::Stamp> Document::stamp() const {
  std::error_code no_time;
  std::error_code no_size;
  const Stamp found{std::filesystem::last_write_time(file(), no_time), std::filesystem::file_size(file(), no_size)};
  if (no_time || no_size) return std::nullopt;
  return found;
}

bool Document::changed_on_disk() const {
  const std::optional<Stamp> present = stamp();
  return present && present != read_stamp_;
}

bool Document::notice_change_on_disk() {
  const std::optional<Stamp> present = stamp();
  return present && present != std::exchange(noticed_stamp_, present);
}

}  // namespace testbed
