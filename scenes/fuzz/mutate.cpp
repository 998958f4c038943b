#include "scenes/fuzz/mutate.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace topple::fuzz {
namespace {

struct Token {
  size_t start, size;
};

/// The first run of `letters` from a random place on.
Token pick_run(const std::string& text, const char* letters, std::minstd_rand& random) {
  size_t start = std::min(text.find_first_of(letters, random() % text.size()), text.size());
  const size_t end = std::min(text.find_first_not_of(letters, start), text.size());
  start = end == start ? start : text.find_last_not_of(letters, start) + 1;
  return {start, end - start};
}

Token pick_line(const std::string& text, std::minstd_rand& random) {
  const size_t start = text.rfind('\n', random() % text.size()) + 1;
  return {start, std::min(text.find('\n', start), text.size() - 1) + 1 - start};
}

}  // namespace

void mutate_word(std::string& bytes, std::minstd_rand& random) {
  // The ends of integers and of fixed point, then floats: tiny, 1, 1e6, 1e9, 1e18 and the largest.
  constexpr uint32_t edges[] = {0,          1,          0x10000,    0x3e800000, 0x7fffffff, 0x80000000, 0xffffffff,
                                0x00800000, 0x3f800000, 0x49742400, 0x4e6e6b28, 0x5d5e0b6b, 0x7f7fffff};
  if (bytes.size() < 4) return;
  // A saved world's words are aligned, and a packed scene's are not.
  const auto place = [&] { return bytes.data() + (random() % (bytes.size() - 3) & (random() % 2 == 0 ? ~3U : ~0U)); };
  char* at = place();
  uint32_t word = 0;
  std::memcpy(&word, at, 4);
  switch (random() % 5) {
    case 0: word = edges[random() % std::size(edges)]; break;
    case 1: word = random() % 16; break;
    case 2: word += random() % 5 - 2; break;
    case 3: word ^= 1U << random() % 32; break;
    default: std::memcpy(&word, place(), 4);
  }
  std::memcpy(at, &word, 4);
}

void mutate_token(std::string& text, std::minstd_rand& random) {
  constexpr const char* edges[] = {"0",     "-0",    "1",     "-1",         "2",          "0.5",  "1e-4",  "1e-320",
                                   "16000", "32768", "65536", "2147483648", "4294967295", "1e12", "-1e12", "1e30"};
  constexpr const char* digits = "-.0123456789";
  constexpr const char* letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_";
  if (text.empty()) return;
  const auto replace = [&](Token old, const std::string& with) { text.replace(old.start, old.size, with); };
  const auto copy = [&](Token token) { return text.substr(token.start, token.size); };
  switch (random() % 6) {
    case 0:
    case 1: return replace(pick_run(text, digits, random), edges[random() % std::size(edges)]);
    case 2: return replace(pick_run(text, digits, random), copy(pick_run(text, digits, random)));
    case 3: return replace(pick_run(text, letters, random), copy(pick_run(text, letters, random)));
    case 4: return replace({pick_line(text, random).start, 0}, copy(pick_line(text, random)));
    default: return replace(pick_line(text, random), "");
  }
}

}  // namespace topple::fuzz
