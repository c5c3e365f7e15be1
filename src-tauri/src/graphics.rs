//! WebKitGTK draws a blank window on NVIDIA's driver unless its DMA-BUF renderer is off.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

const SWITCH: &str = "WEBKIT_DISABLE_DMABUF_RENDERER";

/// Starts the program again with the renderer off, since changing a running process's environment is
/// unsafe. A user who has set the variable keeps their choice.
pub fn prepare() {
    if env::var_os(SWITCH).is_some() || !Path::new("/sys/module/nvidia").exists() {
        return;
    }
    let error = match env::current_exe() {
        Ok(program) => Command::new(program).args(env::args_os().skip(1)).env(SWITCH, "1").exec(),
        Err(error) => error,
    };
    eprintln!("Cannot restart for NVIDIA's driver: {error}. If the window is blank, set {SWITCH}=1.");
}
