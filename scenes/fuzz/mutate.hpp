// Changes that keep an input's form. Random bytes alone mostly break it, and then test only the first refusal.
#pragma once

#include <random>
#include <string>

namespace topple::fuzz {

/// Changes one 32-bit word in place.
void mutate_word(std::string& bytes, std::minstd_rand& random);
/// Changes one number, word or line of JSON or XML.
void mutate_token(std::string& text, std::minstd_rand& random);

}  // namespace topple::fuzz
