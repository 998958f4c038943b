// Wraps a Dreamcast's plain binary for the loaders that want an ELF.
#pragma once

#include <string>

namespace topple::console {

std::string as_elf(const std::string& binary);

}  // namespace topple::console
