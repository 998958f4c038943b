// How a machine's program is laid out in a file, and how a job and the user's options are put into it.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// As each port's start.S, linker script and `memory_end` have it.
struct Layout {
  size_t header_bytes;  ///< Not loaded into memory.
  uint32_t load_address, memory_end;
  size_t granule;       ///< Of the file's size.
  size_t length_place;  ///< Of the word that says how many bytes are loaded.
};
const Layout& layout_of(Machine machine);

/// How every .z64 starts.
inline constexpr std::string_view n64_mark = "\x80\x37\x12\x40";

/// For a program and all its data.
size_t memory_bytes(Machine machine);
/// The bytes left for the job and its world.
size_t free_bytes(Machine machine, const std::string& blank);
/// How long the image says that its file is.
size_t stated_file_bytes(Machine machine, const std::string& image);
std::string with_job(Machine machine, std::string blank, std::string_view job);
/// Throws `InputError` if an option does not suit the machine.
std::string finished(Machine machine, std::string image, const ImageOptions& options);
bool is_pal(Machine machine, const std::string& image);

/// Lowest byte first.
void append_word(std::string& bytes, uint32_t word);

}  // namespace topple::console
