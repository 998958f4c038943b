// Events of contacts and sensors.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Before the solve: how fast the pairs that raise events close, for their hit events.
void note_approaches(const Step& step);
/// Tests sensors, and raises their events and those of contacts. Begins and hits come in the order in which they
/// happened.
void report_touches(const Step& step);

TOPPLE_END
