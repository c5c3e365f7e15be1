#!/usr/bin/env bash
# Installs the system packages that one job lacks, and does nothing when it lacks none.
# Usage: install-packages.sh build|window|test|bundle|windows|arm
set -euo pipefail

missing=()
# Looking for the program or library itself also accepts one that came from elsewhere.
program() { command -v "$1" > /dev/null || missing+=("$2"); }
library() { pkg-config --exists "$1" 2> /dev/null || missing+=("$2"); }

case "${1:-}" in
  build)
    program c++ build-essential
    program pkg-config pkg-config
    library libcrypto libssl-dev
    ;;
  window)
    library webkit2gtk-4.1 libwebkit2gtk-4.1-dev
    library dbus-1 libdbus-1-dev
    ;;
  test)
    program WebKitWebDriver webkit2gtk-driver
    program Xvfb xvfb
    program xauth xauth
    program xdotool xdotool
    program unshare util-linux
    program mount mount
    program script bsdutils
    python3 -c 'import ensurepip' 2> /dev/null || missing+=(python3-venv)
    ;;
  bundle)
    program dpkg-shlibdeps dpkg-dev
    ;;
  windows)
    program x86_64-w64-mingw32-g++ g++-mingw-w64-x86-64-posix
    program wine wine
    program perl perl
    ;;
  arm)
    program aarch64-linux-gnu-g++ g++-aarch64-linux-gnu
    program qemu-aarch64 qemu-user
    ;;
  *)
    echo "Usage: $0 build|window|test|bundle|windows|arm" >&2
    exit 2
    ;;
esac

# Other systems bring their own web view and cryptography.
if [[ ${#missing[@]} -eq 0 || $(uname) != Linux ]]; then
  exit 0
fi

give_up() {
  echo "These system packages are missing: ${missing[*]}. $1" >&2
  exit 1
}

command -v apt-get > /dev/null || give_up "Those are Debian's names; install your system's equivalents, then try again."
as_root=()
if [[ $EUID -ne 0 ]]; then
  command -v sudo > /dev/null || give_up "There is no sudo here; install them as root, then try again."
  as_root=(sudo)
fi

echo "Installing the missing system packages: ${missing[*]}"
# One unreachable source fails the update, yet the others may well have these packages.
"${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated; going on with the others." >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${missing[@]}"
