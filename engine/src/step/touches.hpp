// Events of contacts and sensors.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// Tests sensors, and raises their events and those of contacts.
void report_touches(const Step& step);

TOPPLE_END
