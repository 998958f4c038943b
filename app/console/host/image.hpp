// A machine's ready-made program, and how a job is appended to it.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// TOPPLE_CONSOLE_IMAGES if that is set, or else ../share/topple/consoles from the running program.
std::filesystem::path images_folder();
/// Why the machine's program cannot be found, or nothing.
std::string why_no_image(Machine machine);
/// The demo with no scene in it. Throws `EmulatorError`.
std::string blank_image(Machine machine);

/// A game as the kit built it, also from a file that `save_game` made. Throws `InputError`.
std::string game_image(Machine machine, const std::filesystem::path& path);

/// Goes where a game looks for a replay, so that it cannot find one that an earlier program left in memory.
inline constexpr std::string_view no_job = "none";

/// For a program and all its data.
size_t memory_bytes(Machine machine);
/// The bytes left for the job and its world.
size_t free_bytes(Machine machine, const std::string& blank);
std::string with_job(Machine machine, std::string blank, std::string_view job);
/// Throws `InputError` if an option does not suit the machine.
std::string finished(Machine machine, std::string image, const ImageOptions& options);
/// Whether it is a ROM in which something has replaced the stub.
bool has_real_boot_block(Machine machine, const std::string& image);
bool is_pal(Machine machine, const std::string& image);
/// Wraps a Dreamcast's plain binary for the loaders that want an ELF.
std::string as_elf(const std::string& binary);

/// Lowest byte first.
void append_word(std::string& bytes, uint32_t word);

}  // namespace topple::console
