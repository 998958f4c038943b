// What a sensor senses: the shapes that are in it at the end of a step, and those that have passed right through it.
#pragma once

#include "model/step.hpp"

TOPPLE_BEGIN

/// For a body that has swerved: adds its pairs with the sensors along its real path to `StepScratch::flagged`.
void flag_sensors_on_path(const Step& step, Index body);
/// Before the bodies have their new poses: notes which sensors quick shapes have entered, and when.
void note_crossings(const Step& step);
/// Once the bodies have their new poses: sets `FlaggedPair::overlaps`.
void find_overlaps(const Core& core);

TOPPLE_END
