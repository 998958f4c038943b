set(image_suffix exe)
# The engine is short of registers. With interrupts off and no data addressed from gp, it can have k0, k1 and gp.
set(engine_options -fcall-used-26 -fcall-used-27 -fcall-used-28 -fno-move-loop-invariants)
