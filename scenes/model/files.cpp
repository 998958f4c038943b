#include "scenes/model/files.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <numeric>
#include <optional>
#include <random>

#include "scenes/model/error.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace topple::scenes {
namespace {

[[noreturn]] void refuse_file(const std::filesystem::path& path, const std::string& attempt, std::error_code error) {
  throw InputError(path.string(), "", attempt + ": " + (error ? error.message() : "input/output error"));
}

std::error_code last_system_error() { return {errno, std::generic_category()}; }

/// Without this, a power cut could leave the new name on a file that has no content yet.
bool reach_the_disk([[maybe_unused]] const std::filesystem::path& path) {
#ifdef _WIN32
  return true;
#else
  const int file = open(path.c_str(), O_RDONLY);
  if (file < 0) return false;
  const bool done = fsync(file) == 0 || errno == EINVAL;
  close(file);
  return done;
#endif
}

void write_whole(const std::filesystem::path& path, const std::filesystem::path& shown,
                 const std::function<void(std::ostream&)>& write) {
  errno = 0;
  std::ofstream out(path, std::ios::binary);
  if (!out) refuse_file(shown, "cannot save", last_system_error());
  write(out);
  out.close();
  if (!out) refuse_file(shown, "cannot save", last_system_error());
}

/// The names of the drafts that exist, where a signal handler can read them.
std::array<std::atomic<const std::filesystem::path::value_type*>, 8> open_drafts;

/// A temporary file beside its target. It is removed unless it has been renamed.
class Draft {
public:
  explicit Draft(const std::filesystem::path& target)
      : path_(target.parent_path() / (".topple-" + std::to_string(std::random_device{}()) + ".tmp")) {
    for (auto& slot : open_drafts) {
      const std::filesystem::path::value_type* vacant = nullptr;
      if (slot_ == nullptr && slot.compare_exchange_strong(vacant, path_.c_str())) slot_ = &slot;
    }
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
    if (slot_ != nullptr) *slot_ = nullptr;
  }

  const std::filesystem::path& path() const { return path_; }

private:
  std::filesystem::path path_;
  decltype(open_drafts)::pointer slot_ = nullptr;
};

/// The file that saving replaces: a link stays a link. Nothing for a device or a pipe, which is written to instead.
std::optional<std::filesystem::path> replaced_file(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_directory(old)) throw InputError(path.string(), "", "cannot save: this is a folder");
  if (fs::is_other(old)) return std::nullopt;
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    throw InputError(path.string(), "", "cannot save: the file is read-only");
  }
  const fs::path target = fs::canonical(path, error);
  return error ? path : target;
}

/// Edits that turn one word into the other, whatever their letter case; swapping neighbours is one edit.
size_t edits_between(std::string_view a, std::string_view b) {
  const auto same = [](unsigned char x, unsigned char y) { return std::tolower(x) == std::tolower(y); };
  std::vector<size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(a[i - 1], b[j - 1]) ? 0 : 1)});
      if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string read_file(const std::filesystem::path& path, size_t max_bytes) {
  const auto refuse_size = [&] {
    throw InputError(path.string(), "",
                     "the file is larger than the limit of " + std::to_string(max_bytes >> 20) + " MB");
  };
  std::error_code error;
  if (std::filesystem::is_directory(path, error)) throw InputError(path.string(), "", "this is a folder, not a file");
  std::string bytes;
  // A pipe has no size, so the limit is also checked while reading.
  if (const auto size = std::filesystem::file_size(path, error); !error) {
    if (size > max_bytes) refuse_size();
    bytes.reserve(size);
  }
  errno = 0;
  std::ifstream in(path, std::ios::binary);
  if (!in) refuse_file(path, "cannot open", last_system_error());
  std::array<char, 65536> chunk{};
  while (in.read(chunk.data(), chunk.size()) || in.gcount() > 0) {
    if (bytes.size() + static_cast<size_t>(in.gcount()) > max_bytes) refuse_size();
    bytes.append(chunk.data(), static_cast<size_t>(in.gcount()));
  }
  if (in.bad()) refuse_file(path, "cannot read", last_system_error());
  return bytes;
}

void save_file(const std::filesystem::path& path, std::string_view bytes) {
  save_file(path, [&](std::ostream& out) { out << bytes; });
}

void save_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  const std::optional<fs::path> target = replaced_file(path);
  if (!target) return write_whole(path, path, write);
  const Draft draft(*target);
  write_whole(draft.path(), path, write);
  if (!reach_the_disk(draft.path())) refuse_file(path, "cannot save", last_system_error());
  std::error_code error;
  if (const fs::file_status old = fs::status(path, error); fs::exists(old)) {
    fs::permissions(draft.path(), old.permissions(), error);
  }
  fs::rename(draft.path(), *target, error);
  if (error) refuse_file(path, "cannot save", error);
}

void ensure_can_save(const std::filesystem::path& path) {
  if (const auto target = replaced_file(path)) write_whole(Draft(*target).path(), path, [](std::ostream&) {});
}

void clean_up_on_signals() {
#ifndef _WIN32
  const auto clean_up_and_end = [](int signal) {
    for (const auto& slot : open_drafts) {
      if (const char* name = slot) unlink(name);
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction present {};
    if (sigaction(signal, nullptr, &present) == 0 && present.sa_handler == SIG_DFL) {
      std::signal(signal, clean_up_and_end);
    }
  }
#endif
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  return suggestion(word, known, std::max<size_t>(2, word.size() / 3));
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known, size_t most_edits) {
  constexpr size_t longest_word = 64;
  if (word.size() > longest_word) return "";
  std::string_view best;
  size_t fewest = most_edits + 1;
  for (const std::string_view candidate : known) {
    if (candidate.size() > word.size() + fewest) continue;
    const size_t edits = edits_between(word, candidate);
    if (edits < fewest && edits < std::max(word.size(), candidate.size())) {
      best = candidate;
      fewest = edits;
    }
  }
  return best.empty() ? "" : "; did you mean '" + std::string(best) + "'?";
}

}  // namespace topple::scenes
