#!/usr/bin/env bash
# Compiles the command and the vault's tests for Windows, unoptimised, and runs them in Wine. For Debian on x86-64.
set -euo pipefail

cd "$(dirname "$0")/.."
target=x86_64-pc-windows-gnu
scripts/install-packages.sh windows
rustup target add "$target"

builds=$(realpath -m "${CARGO_TARGET_DIR:-target}")
tools=$builds/emulated/windows
mkdir -p "$tools/wine"
# USearch spells this header with a capital, which matters only on Linux.
echo '#include <windows.h>' > "$tools/Windows.h"
# Rust takes its random bytes from a library that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$tools/bcryptprimitives.dll" -x c - << 'END'
#include <windows.h>
#include <ntsecapi.h>
BOOL ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
for library in libstdc++-6.dll libgcc_s_seh-1.dll libwinpthread-1.dll; do
  cp "$(x86_64-w64-mingw32-g++ -print-file-name="$library")" "$tools"
done

# Some dependencies would optimise their C in any profile.
export TARGET_CFLAGS=-O0 TARGET_CXXFLAGS="-O0 -Wa,-mbig-obj -I$tools"
# USearch's distances do without vectors: GCC 12 cannot assemble their AMX for Windows, and the rest compile slowly.
export NK_TARGET_{HASWELL,SKYLAKE,ICELAKE,GENOA,SAPPHIRE,SAPPHIREAMX,GRANITEAMX,DIAMOND,TURIN,ALDER,SIERRA}=0
export WINEPREFIX=$tools/wine WINEPATH=$tools WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine LC_ALL=C.UTF-8
# With the same packages each time, their dependencies keep their features and compile once.
flags=(--locked --profile emulated --target "$target" -p rosemary -p rosemary-vault)

cargo build "${flags[@]}" --bin rosemary
# Without this, Wine starts afresh for each command.
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot
scripts/use-without-models.sh wine "$builds/$target/emulated/rosemary.exe"
cargo test "${flags[@]}" --lib
