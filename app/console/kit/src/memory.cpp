// The functions that a compiler may call by itself, for machines with no C library.
#include "topple/common.hpp"

namespace {

using Word [[gnu::may_alias]] = uint32_t;

uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

}  // namespace

extern "C" {

void* memcpy(void* destination, const void* source, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  const auto* from = static_cast<const uint8_t*>(source);
  const uint8_t* end = from + size;
  if ((address_of(to) | address_of(from)) % sizeof(Word) == 0) {
    for (const uint8_t* words_end = end - size % sizeof(Word); from != words_end; from += 4, to += 4) {
      *reinterpret_cast<Word*>(to) = *reinterpret_cast<const Word*>(from);
    }
  }
  while (from != end) *to++ = *from++;
  return destination;
}

void* memmove(void* destination, const void* source, size_t size) {
  if (address_of(destination) <= address_of(source)) return memcpy(destination, source, size);  // copies upwards
  while (size-- != 0) static_cast<uint8_t*>(destination)[size] = static_cast<const uint8_t*>(source)[size];
  return destination;
}

void* memset(void* destination, int value, size_t size) {
  auto* to = static_cast<uint8_t*>(destination);
  const uint8_t* end = to + size;
  if (address_of(to) % sizeof(Word) == 0) {
    const Word word = static_cast<uint8_t>(value) * 0x01010101U;
    for (const uint8_t* words_end = end - size % sizeof(Word); to != words_end; to += 4)
      *reinterpret_cast<Word*>(to) = word;
  }
  while (to != end) *to++ = static_cast<uint8_t>(value);
  return destination;
}

int memcmp(const void* first, const void* second, size_t size) {
  for (size_t i = 0; i < size; ++i) {
    const int difference = static_cast<const uint8_t*>(first)[i] - static_cast<const uint8_t*>(second)[i];
    if (difference != 0) return difference;
  }
  return 0;
}

}  // extern "C"
