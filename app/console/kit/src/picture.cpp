#include "picture.hpp"

#include "port.hpp"
#include "text.hpp"

namespace topple::guest {

void send_picture() {
  Text line("@pixels");
  for (int y = 0; y < port::screen_height; ++y) {
    uint16_t row[port::screen_width];
    port::read_row(y, row);
    for (int x = 0, start = 0; x < port::screen_width; start = x) {
      while (x < port::screen_width && row[x] == row[start]) ++x;
      if (line.size() > Text::capacity - 10) {
        line.print();
        line.add("@pixels");
      }
      line.hex((x - start) << 16 | row[start]);
    }
  }
  line.print();
}

}  // namespace topple::guest
