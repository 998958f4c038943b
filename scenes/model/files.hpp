// Whole files in and out, and small helpers for what users type.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>

namespace topple::scenes {

/// The file's bytes. Throws `InputError` if it cannot be read or has more than `max_bytes`.
std::string read_file(const std::filesystem::path& path, size_t max_bytes);

/// Replaces the file at one stroke. On failure the old one is whole, and `InputError` gives the reason.
void save_file(const std::filesystem::path& path, std::string_view bytes);
/// The same for content that is written bit by bit. If `write` throws, the old file is kept.
void save_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

/// Throws the `InputError` that saving would, as far as that can be known beforehand. It changes nothing.
void ensure_can_save(const std::filesystem::path& path);
/// From now on, a signal that ends the program first removes the temporary file of any save that is under way.
/// Signals that are ignored or handled already are left alone.
void clean_up_on_signals();

/// "; did you mean 'x'?" if one of `known` is near `word`, or else nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);
/// The same, where near means so many letters added, lost, changed or swapped.
std::string suggestion(std::string_view word, std::span<const std::string_view> known, size_t most_edits);

}  // namespace topple::scenes
