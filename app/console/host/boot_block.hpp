// The Nintendo 64's boot block, which follows a ROM's header and is checked by a real console.
#pragma once

#include "app/console/host/console.hpp"

namespace topple::console {

/// The ROM with the file's block in place of its own. Throws `InputError` if the file holds none.
std::string with_boot_block(std::string rom, const std::filesystem::path& path);
/// Why a ROM with the file's block may not boot, or nothing. Throws as above.
std::string doubt_about_boot_block(const std::filesystem::path& path);
/// Whether it is a ROM in which something has replaced the stub.
bool has_real_boot_block(Machine machine, const std::string& image);

}  // namespace topple::console
