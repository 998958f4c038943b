#include "scenes/model/files.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <numeric>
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
  std::error_code error;
  const fs::file_status old = fs::status(path, error);
  if (fs::is_directory(old)) throw InputError(path.string(), "", "cannot save: this is a folder");
  // A device or a pipe must be written to, not replaced.
  if (fs::is_other(old)) return write_whole(path, path, write);
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    throw InputError(path.string(), "", "cannot save: the file is read-only");
  }

  // A link stays a link: what it points to is replaced.
  fs::path target = fs::canonical(path, error);
  if (error) target = path;
  const fs::path draft = target.parent_path() / (".topple-" + std::to_string(std::random_device{}()) + ".tmp");
  try {
    write_whole(draft, path, write);
    if (!reach_the_disk(draft)) refuse_file(path, "cannot save", last_system_error());
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);
    fs::rename(draft, target, error);
    if (error) refuse_file(path, "cannot save", error);
  } catch (...) {
    fs::remove(draft, error);
    throw;
  }
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  constexpr size_t longest_word = 64;
  if (word.size() > longest_word) return "";
  std::string_view best;
  size_t fewest = std::max<size_t>(2, word.size() / 3) + 1;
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
