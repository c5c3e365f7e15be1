#!/usr/bin/env bash
# Makes this system's installer from the release binaries, which must be built already.
# The settings are in src-tauri/tauri.conf.json, but for those in bundle.json: cargo would fail to find their files.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

bin=$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)
# The bundler runs in src-tauri/, where a relative path would mean another folder.
export CARGO_TARGET_DIR=${bin%/release}
host=$(rustc --print host-tuple)
staged=packaging/staged

stage_debian_files() {
  local share=$staged/share
  mkdir -p $share/{man/man1,bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
  "$bin/rosemary" completions bash > $share/bash-completion/completions/rosemary
  "$bin/rosemary" completions zsh > $share/zsh/vendor-completions/_rosemary
  "$bin/rosemary" completions fish > $share/fish/vendor_completions.d/rosemary.fish
  "$bin/rosemary" manual $share/man/man1 > /dev/null
  install -m 644 packaging/rosemary-desktop.1 $share/man/man1
  install -Dm 644 src-tauri/icons/icon.svg $share/icons/hicolor/scalable/apps/rosemary-desktop.svg
  install -Dm 644 -t $share/doc/rosemary packaging/copyright $staged/third-party-notices.txt
  gzip -9n $share/man/man1/*.1 $share/doc/rosemary/third-party-notices.txt
}

# Tauri's .deb depends on WebKit and GTK alone, and holds a prebuilt media plugin that Rosemary never loads.
mend_deb() {
  local deb=$1 tree=$staged/debian/rosemary depends
  mkdir $staged/debian
  dpkg-deb --raw-extract "$deb" $tree
  rm -r $tree/usr/lib
  sed -i '\| usr/lib/|d' $tree/DEBIAN/md5sums
  # dpkg-shlibdeps runs only beside a debian/control, but needs nothing from it.
  touch $staged/debian/control
  depends=$(cd $staged && dpkg-shlibdeps --warnings=0 -O debian/rosemary/usr/bin/*)
  sed -i "s/^Depends:.*/Depends: ${depends#shlibs:Depends=}/" $tree/DEBIAN/control
  dpkg-deb --root-owner-group -Zxz --build $tree "$deb"
}

# Patching serves only Tauri's updater, and would rewrite cargo's own copy of the app.
bundle() {
  (cd src-tauri && node ../packaging/node_modules/@tauri-apps/cli/tauri.js bundle --ci --no-binary-patching \
    --config ../packaging/bundle.json "$@")
}

rm -rf $staged "$bin/bundle"
mkdir $staged
node packaging/notices.mjs "$host" > $staged/third-party-notices.txt
# The bundler drops the host from this name, and puts the command beside the app, where the app looks for it.
suffix=
[[ $host != *-windows-* ]] || suffix=.exe
cp "$bin/rosemary$suffix" "$staged/rosemary-$host$suffix"

if [[ $host == *-linux-* ]]; then
  stage_debian_files
  # Debian keeps licences in /usr/share/doc.
  bundle --config '{"bundle": {"resources": null}}'
  mend_deb "$bin"/bundle/deb/*.deb
else
  bundle
fi
