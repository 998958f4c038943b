/* Prints the hash of a small world of mixed shapes and joints, so that builds of the engine can be compared. */
#include <stdio.h>

#include "probe_world.h"

int main(void) {
  TpHash hash;
  if (!probe_world(&hash)) return 1;
  printf("%08x%08x\n", hash.high, hash.low);
  return 0;
}
