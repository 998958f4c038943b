// The direct solver's entry points.
#include "joints/interface.hpp"

TOPPLE_BEGIN

const DirectSolver direct_solver{[](Step& step, Span<const Work>) { step.core.stats.direct_bodies = 0; }, [](Step&) {},
                                 [](Step&) {}};

TOPPLE_END
