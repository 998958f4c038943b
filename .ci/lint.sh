#!/usr/bin/env bash
# lint.sh JOBS: checks the format and runs the linters, from the top of a checkout whose build/ is configured.
set -euo pipefail

# The project's files that match the patterns, each ended by a zero byte.
sources() {
  local pattern
  for pattern; do find . \( -path './build*' -o -path ./.git \) -prune -o -type f -name "$pattern" -print0; done
}

sources '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
sources '*.sh' run | xargs -0 shellcheck
sources '*.py' | xargs -0 mypy --strict --ignore-missing-imports --cache-dir=build/mypy

# <windows.h> defines these two names as nothing.
if sources '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 grep -nE '^[^/"]*[[:alnum:]>&*,] (near|far)( =|[{;,)])'; then exit 1; fi

# No file of the engine includes one from a higher layer. Folders that are not named here share the top layer.
layers='platform math geometry model graph collision joints solver step query api game state c_api'
grep -rnE '^ *# *include "[^"]+/' engine/src | awk -F '"' -v order="$layers" '
  function layer(folder) { return folder in rank ? rank[folder] : top }
  BEGIN {
    top = split(order, layers, " ") + 1
    for (i in layers) for (n = split(layers[i], folders, ","); n > 0; --n) rank[folders[n]] = i + 0
    rank["topple"] = 0  # The public headers.
  }
  { split($1, from, "/"); split($2, to, "/") }
  layer(to[1]) > layer(from[3]) { print $0 " is from a higher layer"; failed = 1 }
  END { exit failed }'

# One line of arguments for each run of clang-tidy.
tidy_runs() {
  local file target
  # What the host compiles. Only the engine has code of its own for fixed point, so the other copies are left out.
  sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' build/compile_commands.json | sort -u |
    grep -vE '(_checked|tests-fixed|_(simulation|game)_fixed|worlds1)\.dir|/build/app/testbed/assets' | sed 's/.*/-p build "&"/'

  # What only cross compilers, the fuzzer's build or the tests of the packages see.
  local common="-std=c++20 -I. -Iengine/include"
  local kit="-Iapp/console/kit -Iapp/console/kit/src -Iapp/console/kit/include -DTOPPLE_FIXED=1"
  for file in app/console/{guest/{*_main,smallest_game,query_costs},kit/src/{game_*,memory,picture},*/ports/*/*}.cpp; do
    case $file in
      */psx/*) target="--target=mipsel-none-elf -ffreestanding" ;;
      */n64/*) target="--target=mips-none-elf -ffreestanding" ;;
      */cortex-m4/*) target="--target=thumbv7em-none-eabi -ffreestanding" ;;
      */wasm/*) target="--target=wasm32 -ffreestanding" ;;
      */desktop/*) target="$(pkg-config --cflags sdl2) -DTOPPLE_DESKTOP_PORT -DTOPPLE_GAME_NAME=nullptr" ;;
      *) target= ;;
    esac
    echo "$file -- $target $common -Iapp/console/guest $kit"
  done
  for file in app/console/{kit/template,tests/walkthrough}/*.c; do
    echo "$file -- -Iengine/include -Iapp/console/kit/template $kit"
  done
  for file in scenes/examples/load_and_record.cpp scenes/fuzz/{main,mutate}.cpp; do echo "$file -- $common"; done
  echo "engine/examples/siege/siege.c -- -std=c89 -Ibuild/single-file"
}

# Compiler warnings are the business of the builds, which stop on them.
tidy_runs | xargs -L1 -P "$1" clang-tidy --quiet --config-file=.clang-tidy --extra-arg=-w
