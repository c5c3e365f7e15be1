//! Linux namespaces in which a program has no network, and a test may mount a small disk.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::process::Process;

const KINDS: [&str; 3] = ["--user", "--net", "--mount"];

pub struct Namespace {
    /// Keeps the namespaces alive from one command to the next.
    holder: Process,
}

impl Namespace {
    pub fn new() -> Self {
        let mut unshare = Command::new("unshare");
        unshare.args(KINDS).args(["--map-root-user", "sh", "-c", "echo ready && read -r _"]);
        let mut holder = Process::start(unshare.stdin(Stdio::piped()).stdout(Stdio::piped()));
        assert_eq!(holder.first_line(), "ready", "This test needs user namespaces, which this system forbids.");
        Self { holder }
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new("nsenter");
        command.args(KINDS).args(["--preserve-credentials", "--target", &self.holder.id().to_string()]).arg(program);
        command
    }

    /// The routes, in IPv4 and IPv6, that lead anywhere but to loopback.
    pub fn routes_out(&self) -> Vec<String> {
        let output = self.command("cat").args(["/proc/net/route", "/proc/net/ipv6_route"]).output().unwrap();
        assert!(output.status.success(), "The routes are unreadable.");
        let leads_out = |line: &&str| !line.split_whitespace().any(|field| ["Iface", "lo"].contains(&field));
        String::from_utf8(output.stdout).unwrap().lines().filter(leads_out).map(str::to_owned).collect()
    }

    /// Makes `folder` a disk of its own, and returns the path by which the test itself reaches that disk.
    pub fn mount_disk(&self, folder: &Path, megabytes: usize) -> PathBuf {
        fs::create_dir_all(folder).unwrap();
        let options = format!("size={megabytes}m,mode=700");
        assert!(
            self.command("mount")
                .args(["-t", "tmpfs", "-o", &options, "tmpfs"])
                .arg(folder)
                .status()
                .unwrap()
                .success()
        );
        format!("/proc/{}/root{}", self.holder.id(), folder.display()).into()
    }
}

/// Fills a mounted disk but for some bytes, with a file that gives the room back when it is cut.
pub fn fill(disk: &Path, spare_bytes: u64) -> File {
    let mut ballast = File::create(disk.join("ballast")).unwrap();
    assert_eq!(io::copy(&mut io::repeat(1), &mut ballast).unwrap_err().kind(), ErrorKind::StorageFull);
    ballast.set_len(ballast.metadata().unwrap().len() - spare_bytes).unwrap();
    ballast
}
