//! What Linux says of this process. Memory is what is resident, mapped files included.

use std::fs;
use std::time::Duration;

/// The unit of `/proc`'s times, on every architecture.
const TICK: Duration = Duration::from_millis(10);

pub fn peak_memory() -> Option<String> {
    megabytes("VmHWM:")
}

pub fn memory() -> Option<String> {
    megabytes("VmRSS:")
}

pub fn processor_time() -> Option<Duration> {
    let status = fs::read_to_string("/proc/self/stat").ok()?;
    // In user and in system mode: the 12th and 13th fields after the program's name.
    let ticks = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(2).map(|field| field.parse::<u32>().ok());
    Some(TICK * ticks.sum::<Option<u32>>()?)
}

fn megabytes(field: &str) -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: u64 = status.split_once(field)?.1.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MB", kibibytes * 1024 / 1_000_000))
}
