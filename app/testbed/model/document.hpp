// The scene that is being worked on: where it came from, its edits, and whether they are saved.
#pragma once

#include <deque>

#include "model/basics.hpp"
#include "scenes/format/open.hpp"

namespace testbed {

struct Origin {
  std::string name;  ///< A built-in scene's name, a file's path, or empty for a new scene.
  scenes::OpenOptions options;
  std::vector<std::string> settings;  ///< Overrides of its world, as "key=value".
};

bool is_built_in(const std::string& name);

/// How a scene was read. It is part of the history, because ticking a level's layer reads the level again.
struct Reading {
  Origin origin;
  scenes::Notes notes;                     ///< What the reader guessed or skipped.
  std::vector<scenes::LevelLayer> layers;  ///< Of an imported level; otherwise empty.
  std::shared_ptr<const Scene> scene;      ///< Before any edit.
};

class Document {
public:
  static constexpr size_t most_undo_steps = 500;
  /// Each undo step is a whole scene, so a large one keeps fewer.
  static constexpr size_t most_undo_bodies = 500'000;

  Document(Scene scene, Origin origin, scenes::Notes notes, std::vector<scenes::LevelLayer> layers = {});

  const Scene& scene() const { return *versions_[present_].scene; }
  const Reading& reading() const { return *versions_[present_].reading; }
  const Origin& origin() const { return reading().origin; }
  /// Stands for the present scene. Undoing back to it gives the same pointer.
  const std::shared_ptr<const Scene>& version() const { return versions_[present_].scene; }
  const scenes::Notes& notes() const { return reading().notes; }
  const std::vector<scenes::LevelLayer>& layers() const { return reading().layers; }
  bool is_built_in() const { return testbed::is_built_in(origin().name); }
  /// Empty unless it came from a file or was saved to one.
  Path file() const;
  std::string title() const;

  /// Edits that share a `gesture` other than 0, such as the frames of one drag, are undone together.
  void commit(Scene scene, const std::string& label, uint64_t gesture = 0);
  /// The file has been read again, and the present scene came of that.
  void set_reading(Reading reading);
  /// The scene that is one edit back (-1) or on (+1), or null.
  const Scene* neighbour(int direction) const;
  /// The name of the edit between here and that neighbour.
  std::string label_towards(int direction) const;
  void go(int direction);
  /// Changes whenever `scene()` does.
  uint64_t revision() const { return revision_; }

  bool edited() const { return versions_[present_].scene != saved_; }
  void mark_edited() { saved_.reset(); }
  /// Whether `file()` is in Topple's own format, so that saving may replace it.
  bool can_save_in_place() const;
  /// Atomic. Throws `InputError`, and the edits then stay unsaved.
  void save(const Path& path);
  /// Whether another program has written the file since it was read or saved.
  bool changed_on_disk() const;
  /// True once for each such change.
  bool notice_change_on_disk();

private:
  struct Version {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Reading> reading;
    std::string label;
    uint64_t gesture = 0;
  };
  using Stamp = std::pair<std::filesystem::file_time_type, uintmax_t>;

  std::optional<Stamp> stamp() const;

  std::deque<Version> versions_;
  size_t present_ = 0;
  uint64_t revision_;
  std::shared_ptr<const Scene> saved_;
  std::optional<Stamp> read_stamp_, noticed_stamp_;
};

}  // namespace testbed
