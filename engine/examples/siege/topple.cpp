// The one C++ file that a project needs in order to use the single file.
#define TOPPLE_IMPLEMENTATION
#include "topple.h"
