//! What the processor offers the models, and whether the disks have room for a download and a scrub.

use std::path::Path;
use std::{fs, io};

use rosemary_models::{Entry, Kernels, Preparation, Processor};
use rosemary_vault::files;

use super::{Aspect, Finding};

pub fn processor() -> Finding {
    let Processor { features, threads, kernels } = Processor::detect();
    let features = if features.is_empty() { "no wide vectors".into() } else { features.join(", ") };
    let in_use = match kernels {
        Kernels::Gpu => "GPU",
        Kernels::Amx => "AMX",
        Kernels::Avx512 => "AVX-512",
        Kernels::Avx2 => "AVX2",
        Kernels::I8mm => "i8mm",
        Kernels::DotProduct => "dot product",
        Kernels::Portable => "portable",
    };
    let detail = format!("{} with {features}. Kernels: {in_use}. Threads: {threads}.", std::env::consts::ARCH);
    match kernels == Kernels::Portable && cfg!(target_arch = "x86_64") {
        true => Aspect::Processor
            .note(detail, "The models are slow without AVX2, FMA and F16C. A virtual machine may be hiding them."),
        false => Aspect::Processor.ok(detail),
    }
}

pub fn room_for_models(folder: &Path, to_install: &[&Entry]) -> Finding {
    // One at a time, a model that is converted has its original beside it.
    let converted = to_install.iter().filter(|entry| !matches!(entry.preparation, Preparation::AsPublished));
    let original = converted.map(|entry| entry.download_bytes()).max().unwrap_or(0);
    let needed = original + to_install.iter().map(|entry| entry.disk_bytes).sum::<u64>();
    room(Aspect::ModelsDisk, folder, needed, "installing the models", "ROSEMARY_MODELS")
}

/// A scrub writes the whole vault anew.
pub fn room_for_vault(folder: &Path) -> Finding {
    let needed = fs::metadata(folder.join(files::VAULT)).map_or(0, |file| file.len());
    room(Aspect::VaultDisk, folder, needed, "an erasure", "ROSEMARY_HOME")
}

fn room(aspect: Aspect, folder: &Path, needed: u64, purpose: &str, variable: &str) -> Finding {
    let free = match free_bytes(folder) {
        Ok(free) => free,
        Err(error) => {
            return aspect.note(format!("Its free space is unknown: {}.", error.kind()), format!("Check {variable}."));
        }
    };
    let detail = match needed {
        0 => format!("{} is free.", size(free)),
        _ => format!("{} is free, and {purpose} needs {}.", size(free), size(needed)),
    };
    if free >= needed {
        return aspect.ok(detail);
    }
    aspect
        .fault(detail, format!("Free {}, or move the folder to another disk and set {variable}.", size(needed - free)))
}

/// A folder that is yet to be made will be on the disk of the nearest one above it.
fn free_bytes(folder: &Path) -> io::Result<u64> {
    let folder = std::path::absolute(folder)?;
    fs4::available_space(folder.ancestors().find(|it| it.exists()).unwrap_or(&folder))
}

fn size(bytes: u64) -> String {
    match bytes {
        ..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{:.0} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}
