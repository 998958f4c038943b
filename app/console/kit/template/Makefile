# make run             plays the game in a window
# make psx             builds build/psx/game.exe; also n64, dreamcast and desktop
# make run-psx         builds it and opens it in an emulator
# make replay-psx      plays REPLAY, or else walkthrough.txt, without a window, and prints the hash and the cost of a frame
# make record          plays in a window, and writes what you press to REPLAY, or else to run.txt
#
# OPTIONS goes to `topple console`, as in: make run-n64 OPTIONS="--ipl3 ipl3_compat.z64 --save game.z64"
TOPPLE ?= topple
KIT = $(shell "$(TOPPLE)" kit)

played = $(or $(REPLAY),walkthrough.txt)
consoles = psx n64 dreamcast
image_psx = build/psx/game.exe
image_n64 = build/n64/game.z64
image_dreamcast = build/dreamcast/game.bin

.PHONY: desktop run run-desktop record replay-desktop clean $(consoles) $(consoles:%=run-%) $(consoles:%=replay-%)
.DELETE_ON_ERROR:

desktop $(consoles): %: build/%/build.ninja
	@cmake --build build/$@ >&2

build/%/build.ninja:
	@test -n "$(KIT)" || { echo "Put topple on your PATH, or say where it is: make TOPPLE=/path/to/topple" >&2; exit 2; }
	@cmake -G Ninja -S . -B build/$* --log-level=WARNING "-DTOPPLE_KIT=$(KIT)" \
	  $(if $(filter $*,$(consoles)),--toolchain "$(KIT)/toolchains/$*.cmake") >&2

run run-desktop: desktop
	build/desktop/game
record: desktop
	build/desktop/game --record "$(or $(REPLAY),run.txt)"
replay-desktop: desktop
	build/desktop/game --replay "$(played)"

$(consoles:%=run-%): run-%: %
	"$(TOPPLE)" console $* --game $(image_$*) $(OPTIONS)
$(consoles:%=replay-%): replay-%: %
	"$(TOPPLE)" console $* --game $(image_$*) --replay "$(played)" --headless $(OPTIONS)

clean:
	rm -rf build
