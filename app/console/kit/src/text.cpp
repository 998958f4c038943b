#include "text.hpp"

#include "port.hpp"

namespace topple::guest {

void Text::put(char letter) {
  if (size_ < capacity) letters_[size_++] = letter;
  letters_[size_] = 0;
}

void Text::put_digits(uint32_t value, uint32_t base) {
  if (value >= base) put_digits(value / base, base);
  put("0123456789abcdef"[value % base]);
}

Text& Text::add(const char* text) {
  letters_[size_] = 0;
  while (*text != 0) put(*text++);
  return *this;
}

Text& Text::hex(uint32_t value) {
  put(' ');
  put_digits(value, 16);
  return *this;
}

Text& Text::decimal(uint32_t value, int places) {
  uint32_t unit = 1;
  for (int i = 0; i < places; ++i) unit *= 10;
  put_digits(value / unit, 10);
  if (places > 0) put('.');
  for (unit /= 10; unit != 0; unit /= 10) put_digits(value / unit % 10, 10);
  return *this;
}

void Text::print() {
  letters_[size_] = '\n';
  letters_[size_ + 1] = 0;
  port::print(letters_);
  letters_[0] = 0;
  size_ = 0;
}

void say(const char* message) {
  do {
    Text line("@say ");
    for (; *message != 0 && *message != '\n' && line.size() < Text::capacity; ++message) line.put(*message);
    line.print();
    if (*message == '\n') ++message;
  } while (*message != 0);
}

void fail(const char* reason) {
  Text line("@error ");
  for (; *reason != 0; ++reason) line.put(*reason == '\n' ? ' ' : *reason);
  line.print();
  port::stop();
}

}  // namespace topple::guest

void guest_crashed(uint32_t cause, uint32_t address) {
  topple::guest::Text("@crash").hex(cause).hex(address).print();
  topple::port::stop();
}
