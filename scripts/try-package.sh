#!/usr/bin/env bash
# Installs the .deb, uses it as a new user would, outside the checkout and not as root, and removes it.
# It needs root or sudo, and copies the models that `make models` installed.
# Usage: try-package.sh PATH_OF_DEB
set -euo pipefail

deb=$(realpath "${1:?Give the path of the .deb.}")
checkout=$(realpath "$(dirname "$0")/..")
models=${ROSEMARY_MODELS:-${XDG_CACHE_HOME:-$HOME/.cache}/rosemary/models}

fail() {
  echo "$1" >&2
  exit 1
}

[[ -d $models ]] || fail "There are no models in $models. Run \`make models\` first."
[[ ! -e /usr/bin/rosemary ]] || fail "Rosemary is installed already, and this would remove it."

home=$(mktemp -d)
trap 'rm -rf "$home"' EXIT
mkdir -p "$home/.cache/rosemary"
cp -RL --reflink=auto "$models" "$home/.cache/rosemary/models"
cp "$checkout/samples/conversation.jsonl" "$home"
cd "$home"

if [[ $EUID -eq 0 ]]; then
  chown -R nobody: "$home"
  as_root=()
  as_user=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
else
  as_root=(sudo)
  as_user=()
fi
user() { "${as_user[@]}" env -i HOME="$home" PATH=/usr/bin:/bin LANG=C.UTF-8 "$@"; }
apt_get() { "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -y -qq -o Dpkg::Use-Pty=0 "$@"; }

# Runs a command as the user, and fails unless it prints the word.
expect() {
  local word=$1 output
  shift
  printf '\n$ %s\n' "$*"
  output=$(user "$@")
  echo "$output"
  grep -qi "$word" <<< "$output" || fail "That did not say \"$word\"."
}

apt_get install --no-install-recommends "$deb"
trap 'cd /; rm -rf "$home"; apt_get remove rosemary' EXIT

listed=$(dpkg --listfiles rosemary)
for file in applications/Rosemary.desktop icons/hicolor/128x128/apps/rosemary-desktop.png man/man1/rosemary.1.gz \
  bash-completion/completions/rosemary zsh/vendor-completions/_rosemary fish/vendor_completions.d/rosemary.fish \
  doc/rosemary/copyright doc/rosemary/third-party-notices.txt.gz; do
  grep -qxF "/usr/share/$file" <<< "$listed" || fail "The package lacks /usr/share/$file."
done

user rosemary import conversation.jsonl
expect cello rosemary list
expect cello rosemary chat --private "What instrument do I play?"
expect allerg rosemary search walnuts
expect vault grep -rli cello .local/share/rosemary
user rosemary erase --text cello --yes
! user grep -rli cello .local/share/rosemary || fail "The erased word is still in those files."
user rosemary doctor

# shellcheck disable=SC2016 # The inner shell expands these.
user xvfb-run --auto-servernum bash -ec '
  rosemary-desktop &
  trap "kill $!; wait" EXIT
  timeout 120 xdotool search --sync --onlyvisible --name "^Rosemary$" > /dev/null
' || fail "The window did not open."

printf '\nThe package works for the user %s.\n' "$(user id -un)"
