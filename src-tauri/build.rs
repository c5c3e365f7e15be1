//! Reads `tauri.conf.json` for the window's build.

fn main() {
    // The built UI is embedded, and its files get new names whenever they change.
    println!("cargo::rerun-if-changed=../ui/dist");
    tauri_build::build();
}
