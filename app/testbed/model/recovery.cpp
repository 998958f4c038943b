#include "model/recovery.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <random>

#include "scenes/format/scene_json.hpp"
#include "scenes/model/files.hpp"

namespace testbed {
namespace {

/// A descriptor, or -1 if someone else holds the folder. The system lets go of it when its program dies.
int lock_folder(const Path& folder) {
#ifdef _WIN32
  return _wsopen((folder / "lock").c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
#else
  const int file = open((folder / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
  if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0) return file;
  close(file);
  return -1;
#endif
}

}  // namespace

Scene Recovery::Leftover::read() const {
  const Path file = folder / "scene.json";
  return scenes::scene_from_json(scenes::read_file(file, size_t{1} << 30), utf8(file));
}

void Recovery::Leftover::discard() const {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

Recovery::~Recovery() {
  if (lock_ >= 0) close(lock_);
}

std::optional<Recovery::Leftover> Recovery::find_leftover() const {
  Path latest;
  auto latest_time = std::filesystem::file_time_type::min();
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(root_, error)) {
    const auto time = std::filesystem::last_write_time(entry.path() / "scene.json", error);
    const int lock = error || time < latest_time ? -1 : lock_folder(entry.path());
    if (lock < 0) continue;
    close(lock);
    latest = entry.path();
    latest_time = time;
  }
  if (latest.empty()) return std::nullopt;
  const Path origin = latest / "origin";
  return Leftover{latest, std::filesystem::exists(origin, error) ? scenes::read_file(origin, 1 << 16) : ""};
}

void Recovery::keep(const Document& document) {
  if (!document.edited()) return clear();
  if (std::exchange(kept_revision_, document.revision()) == document.revision()) return;
  if (own_.empty()) {
    const Path folder = root_ / printed("%08x", std::random_device()());
    std::filesystem::create_directories(folder);
    own_ = folder;
    lock_ = lock_folder(own_);
  }
  const Path file = document.file();
  scenes::save_file(own_ / "origin", file.empty() ? document.origin().name : utf8(std::filesystem::absolute(file)));
  scenes::save_file(own_ / "scene.json", scenes::to_json(document.scene()));
}

void Recovery::clear() {
  kept_revision_ = 0;
  if (own_.empty()) return;
  if (lock_ >= 0) close(std::exchange(lock_, -1));
  Leftover{std::exchange(own_, {})}.discard();
}

}  // namespace testbed
