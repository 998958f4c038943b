// How the panels write the quantities of a scene that may count its lengths in pixels.
#pragma once

#include <string>

namespace testbed::ui {

/// Once a frame, before any panel: how many of the scene's units of length make a metre.
void set_metre(double units);
double metre();
/// Something that was measured, converted to the unit that is named, as in "1.25 mm".
std::string reading(double value, const char* unit);
/// A field holds the scene's own number. This is what to write after it, for a quantity whose SI unit is `unit`.
const char* own_unit(const char* unit);

}  // namespace testbed::ui
