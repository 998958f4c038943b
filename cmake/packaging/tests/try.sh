#!/usr/bin/env bash
# try.sh WAY SOURCE_DIR BUILD_DIR: uses Topple in one way, as a game would, in an empty folder.
set -euo pipefail

way=$1 source=$2 build=$3
here=$source/cmake/packaging/tests
examples=$source/engine/examples
console_scene=pyramid:rows=4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Runs the command, whose output must match the regular expression.
expect() {
  local wanted=$1 said
  said=$("${@:2}")
  [[ $said =~ $wanted ]] || { echo "${*:2} said '$said', not '$wanted'"; exit 1; }
}

# Both outputs of a command, which may fail.
all_of() { "$@" 2>&1 || true; }

says_hello() { expect "rests at a height of 0.5 m" "$1"; }

build_consumer() {
  cp "$here/consumer/CMakeLists.txt" "$examples"/hello.c* "$source/scenes/examples/load_and_record.cpp" .
  cmake -G Ninja -B out "$@"
  cmake --build out
  says_hello out/hello-cpp
  says_hello out/hello-c
}

try_installed() {
  local flags
  cmake --install "$build" --prefix staged >/dev/null
  mv staged moved
  build_consumer -DCMAKE_PREFIX_PATH="$work/moved"
  if [[ -x moved/bin/topple ]]; then
    expect "Recorded 120 steps" out/load-and-record pyramid:rows=4 throw.topple
    moved/bin/topple check throw.topple
  fi
  read -ra flags < <(pkg-config --cflags --libs "$(find "$work/moved" -name topple.pc)")
  cc -std=c89 -DTOPPLE_FIXED=1 hello.c "${flags[@]}" -o hello
  says_hello ./hello
}

try_fetched() {
  mkdir origin
  cp -r "$source"/{CMakeLists.txt,cmake,engine,third_party} origin
  git -C origin init -q -b main
  git -C origin add .
  git -C origin -c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Topple
  build_consumer -DTOPPLE_URL="file://$work/origin" -DTOPPLE_NUMBERS=float -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
  if grep -iE '^(sdl2|spdlog|nlohmann_json|gtest|pugixml)_dir' out/CMakeCache.txt; then exit 1; fi
}

# The arguments are the number type, its definition and more flags for the implementation.
try_single_file() {
  local strict=(-Wall -Wextra -Werror)
  cp "$build/single-file/topple.h" "$examples"/siege/* .
  make CPPFLAGS="$2" CFLAGS="-std=c89 -pedantic ${strict[*]}" CXXFLAGS="-std=c++20 ${strict[*]} ${*:3}"
  expect "0 of 3 crowns fell. Shots taken: 1" ./siege <<<$'nonsense\n80 3'
  expect "[1-3] of 3 crowns fell" ./siege <<<$'14 35\n16 36\n20 34'
  cc -std=c89 "$2" -DPROBE_SINGLE_FILE -I. -c "$here/probe.c"
  c++ probe.o topple.o -pthread -o probe
  expect "$("$build/bin/probe-$1")" ./probe
  sed 's|<topple/topple.hpp>|"topple.h"|' "$examples/hello.cpp" >hello.cpp
  c++ -std=c++20 "$2" hello.cpp topple.o -pthread -o hello
  says_hello ./hello
}

# With -march=native the compiler may fuse multiply-adds, unless the file forbids it.
try_single_file_float() { try_single_file float -DTOPPLE_FIXED=0 -O2 -march=native; }
try_single_file_fixed() { try_single_file fixed -DTOPPLE_FIXED=1 -O0; }

# MSVC is not to be had here. Clang in its mode must compile the engine, with nothing left that only GCC and Clang
# know, and the lanes that MSVC gets must give the usual bits.
try_windows_compilers() {
  local number=0 type msvc=(clang++ --target=x86_64-pc-windows-msvc -std=c++20 -ffreestanding -isystem stand-ins)
  cp "$build/single-file/topple.h" "$examples/siege/topple.cpp" .
  # Microsoft's library is missing too, so the part with a heap and threads is cut out.
  sed '/^#if !TOPPLE_COMPACT *\/\* a heap/s/.*/#if 0/' topple.h >bare.h
  mkdir stand-ins
  echo 'extern "C" void* memcpy(void*, const void*, decltype(sizeof 0)), *memset(void*, int, decltype(sizeof 0));' >stand-ins/string.h
  echo 'extern "C" void* memmove(void*, const void*, decltype(sizeof 0));' >>stand-ins/string.h
  echo 'namespace std { float sqrt(float); }' >stand-ins/cmath
  echo 'namespace std { template <class T> struct atomic_ref { atomic_ref(T&); T load(), operator+=(T); void store(T); }; }' >stand-ins/atomic
  for type in float fixed; do
    local defines=("-DTOPPLE_FIXED=$number" -DTOPPLE_COMPACT=0 -DTOPPLE_IMPLEMENTATION)
    "${msvc[@]}" "${defines[@]}" -Wall -Werror -fsyntax-only -x c++ bare.h
    "${msvc[@]}" "${defines[@]}" -E -x c++ bare.h | awk '/^# [0-9]/ { ours = /"bare.h"/; next } ours' >seen.txt
    expect FourInts cat seen.txt
    # MSVC has the first two built-ins. The others are how Clang's headers spell offsetof and some intrinsics.
    sed -E 's/__builtin_(bit_cast|is_constant_evaluated|offsetof|ia32_\w+|prefetch\(\(const void)//g' seen.txt >rest.txt
    if grep -E '__builtin_|__attribute__|__typeof__|gnu::|\basm\b' rest.txt; then exit 1; fi

    c++ -std=c++20 "-DTOPPLE_FIXED=$number" -DTOPPLE_INTRINSICS=1 -c topple.cpp
    cc "-DTOPPLE_FIXED=$number" -DPROBE_SINGLE_FILE -I. -c "$here/probe.c"
    c++ probe.o topple.o -pthread -o probe
    expect "$("$build/bin/probe-$type")" ./probe

    # Microsoft's <windows.h> has three macros more than MinGW's.
    printf '%s\n' '#include <windows.h>' '#define min(a, b) no' '#define max(a, b) no' '#define small char' '#include "topple.h"' |
      x86_64-w64-mingw32-g++-posix -std=c++20 "${defines[@]}" -Wall -Werror -fsyntax-only -I. -x c++ -
    number=1
  done
}

# The lines between the fences of a page's block in one language.
block_of() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/\`\`\`/!p}" "$source/docs/$2.md"; }

# The lines on a console's page build a game in C, with Debian's compiler and the flags that the SDK gives every file.
# PSn00bSDK's lines are for CMake, so only their flags are taken.
try_documented_flags() {
  local page compiler machine_flags sdk_flags numbers number flags libraries
  cp "$build/single-file/topple.h" "$source/app/console/kit/src/memory.cpp" "$build/cross/dreamcast/sh4_plugin.so" .
  printf '#include "probe_world.h"\nint game(void) { TpHash hash; return probe_world(&hash); }\n' >game.c
  # An SDK's flags go behind a plain CXXFLAGS, and before those that are set on one object.
  cat >Makefile <<END
BUILD_DIR = .
include page.mk
CFLAGS += \$(FLAGS) -w -ffreestanding -DPROBE_SINGLE_FILE -I. -I$here
CXXFLAGS += \$(FLAGS) -Wall -Werror -std=gnu++17
memory.o: CXXFLAGS += -std=c++20 -ffreestanding -I$source/engine/include
END
  while IFS='|' read -r page compiler numbers machine_flags sdk_flags; do
    read -ra flags <<<"$machine_flags -fno-pic -isystem $source/cmake/toolchains/include -ffunction-sections -O1 $sdk_flags"
    # An SH-4 divides and copies with routines of libgcc.
    libraries=()
    if [[ $page == dreamcast ]]; then libraries=(-lgcc); fi
    block_of cpp "$page" >topple.cpp
    block_of make "$page" >page.mk
    if [[ $page == playstation ]]; then
      printf '%s\n' {C,CXX}"FLAGS += -D$(block_of cmake "$page" | grep -o 'TOPPLE_FIXED=1')" \
        "topple.o: CXXFLAGS += $(block_of cmake "$page" | grep -oE -- '-std=[^"]+')" >page.mk
    elif [[ $page == nintendo-64 ]]; then
      expect "-fno-fast-math after" echo "$("$compiler-g++" "${flags[@]}" -std=c++20 -E topple.cpp 2>&1 >/dev/null)"
    fi
    for number in $numbers; do
      if [[ $number == float ]]; then sed -i '/+= -DTOPPLE_FIXED=1$/d' page.mk; fi
      make -sB CC="$compiler-gcc" CXX="$compiler-g++" FLAGS="${flags[*]}" game.o topple.o memory.o
      expect "$([[ $number == float ]] && echo tpf || echo tpx)_world_step" "$compiler-nm" game.o
      "$compiler-gcc" -nostdlib -static -Wl,-e,game game.o topple.o memory.o -o game.elf "${libraries[@]}"
    done
  done <<'END'
playstation|mipsel-linux-gnu|fixed|-march=mips1 -mfp32 -msoft-float -mno-abicalls|
nintendo-64|mips-linux-gnu|fixed float|-march=vr4300 -mfp32 -mno-abicalls|-ffast-math -ftrapping-math -fno-associative-math
dreamcast|sh4-linux-gnu|fixed float|-ml -m4 -fplugin=./sh4_plugin.so -mfsrra -mfsca|-fbuiltin -ffast-math -ffp-contract=fast
END
}

# The colour of a pixel of picture.ppm, as "RED GREEN BLUE ".
pixel_at() { pamcut "$1" "$2" 1 1 picture.ppm | pnmtoplainpnm | tail -1; }

# In a copy of the template: test_card.c fits the block that the manual's command gives, and draws on each console.
check_test_card() {
  local command machine x y color
  cp "$here/test_card.c" game.c
  read -ra command < <(grep -m1 '^topple block-size' "$source/docs/kit.md")
  "${command[@]}" | sed -n 's/^bytes */#define BLOCK_BYTES /p' >block.h
  echo 1 >wait.txt
  expect '^hash ' make -s replay-desktop REPLAY=wait.txt
  for machine in psx n64 dreamcast; do
    expect 'hash ' make -s "replay-$machine" REPLAY=wait.txt OPTIONS="--screenshot picture.png"
    pngtopnm picture.png >picture.ppm
    while read -r x y color; do expect "^$color *$" pixel_at "$x" "$y"; done <<'END'
19 19 255 0 0
20 20 0 0 0
42 43 255 255 255
42 42 0 0 0
47 90 0 255 0
160 40 0 0 255
160 80 255 255 0
160 120 255 0 255
152 112 0 0 0
160 160 0 255 255
160 190 255 255 255
160 200 255 0 0
END
  done
}

# Two programs build in two files under one name, each aligned for words.
check_embedding() {
  mkdir two
  printf one >two/a.txt
  printf other >two/b.txt
  printf '%s\n' '#include <stdio.h>' 'extern const char text[];' 'int main(void) { return puts(text) < 0; }' >two/main.c
  printf '%s\n' 'cmake_minimum_required(VERSION 3.25)' 'project(two C)' "include($(topple kit)/kit.cmake)" \
    'add_executable(a main.c)' 'topple_embed(a a.txt odd)' 'topple_embed(a a.txt text)' \
    'add_executable(b main.c)' 'topple_embed(b b.txt text)' >two/CMakeLists.txt
  cmake -G Ninja -S two -B two/out --log-level=WARNING
  cmake --build two/out
  expect '^one$' two/out/a
  expect '^other$' two/out/b
  nm two/out/a | grep -cE '[08] R (odd|text)$' | grep -qx 2
}

# The template, from an installed Topple, gives one hash on all four machines. Then it is changed as the manual says.
try_own_game() {
  local hash machine kit
  cmake --install "$build" --prefix staged >/dev/null
  mv staged moved
  PATH=$work/moved/bin:$PATH
  kit=$(topple kit)
  topple new game
  cd game
  hash=$(make -s replay-desktop | grep -E '^hash +[0-9a-f]{16}$')
  for machine in n64 dreamcast psx; do expect "Reached the flag.*$hash" all_of make -s "replay-$machine"; done
  expect '^\{.*\}$' make -s replay-psx OPTIONS=--json

  SDL_VIDEODRIVER=missing make -s record REPLAY=walkthrough.txt && exit 1
  cmp walkthrough.txt "$kit/template/walkthrough.txt"

  { head -c 4031 /dev/zero | tr '\0' '\354' && echo; } >boot.bin
  expect "needs a checksum" all_of make -s run-n64 OPTIONS="--ipl3 boot.bin --save real.z64"
  expect "saved with --ipl3" all_of topple console n64 --game real.z64 --replay walkthrough.txt --headless

  head -c -32 build/dreamcast/game.bin >short.bin
  expect "where its header says" all_of topple console dreamcast --game short.bin --save whole.bin

  # A port under another name.
  cp -r "$kit/ports/n64" "$kit/ports/mine"
  sed -i 's/TOPPLE_CONSOLE n64/TOPPLE_CONSOLE mine/' "$kit/toolchains/n64.cmake"
  rm build/n64/game.z64
  expect "ports/mine/.*$hash" all_of make -s replay-n64

  # As many crates as a level may have, pushed over.
  printf '#%s   cccccccc #\n' ' ' ' ' ' ' ' ' ' ' P >level.txt
  echo '###############' >>level.txt
  printf '2 start\n90 right\n30 right a\n200 right\n' >push.txt
  expect '^hash +[0-9a-f]{16}$' make -s replay-desktop REPLAY=push.txt
  sed -i 's/contacts = [0-9]*/contacts = 8/' level.c
  expect 'Contacts were dropped.*hash' make -s replay-desktop REPLAY=push.txt
  sed -i 's/continuous = 0/continuous = 1/' level.c
  expect 'create_world, line [0-9]+: .*TOPPLE_SWITCHES' all_of make -s replay-desktop
  sed -i 's/block\[128/block[16/' level.c
  expect 'block in level.c is too small: its capacity needs [0-9]{5,6} bytes' all_of make -s replay-desktop
  printf '; a comment\n P\t\n###\n' >level.txt
  expect "line 2, column 3: a tab" all_of make -s replay-desktop

  block_of c kit >game.c
  sed -i 's/ hero.c level.c draw.c//' CMakeLists.txt
  expect '^hash ' make -s replay-desktop
  check_test_card
  check_embedding
}

try_packages() {
  cpack --config "$build/CPackConfig.cmake" -B . -G 'TGZ;DEB'
  mkdir archive
  tar -xzf topple-*.tar.gz -C archive --strip-components=1
  dpkg-deb --extract topple_*.deb deb
  expect libsdl2 dpkg-deb --field topple_*.deb Depends
  diff -r archive/share/applications deb/usr/share/applications
  expect '"hash"' deb/usr/bin/topple console psx "$console_scene" --headless --steps 5 --json
  xvfb-run -a archive/bin/topple-testbed pyramid --steps 5 --screenshot picture.png
  expect "PNG image" file picture.png
}

"try_$way"
