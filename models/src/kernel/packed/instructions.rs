//! The sets of instructions that have a kernel, and which of them is used.

use crate::{Error, Result};

/// Names the best set that may be used, so that one machine can measure several.
const SETTING: &str = "ROSEMARY_KERNELS";

#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// AMX for many rows, and the next for few.
    Tiles,
    /// AVX-512 with integer dot products.
    Vnni,
    Avx512,
    /// AVX2 with integer dot products, as in Intel's laptops since 2021.
    AvxVnni,
    Avx2,
}

#[cfg(target_arch = "aarch64")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instructions {
    /// NEON with products of small matrices, as in Apple's M2 and later, for pairs of rows.
    I8mm,
    /// NEON with integer dot products.
    DotProduct,
}

/// A set, its name in the setting, and whether this processor has it.
type Offer = (Instructions, &'static str, bool);

impl Instructions {
    /// Those of this processor, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        offers().into_iter().filter_map(|(instructions, _, is_there)| is_there.then_some(instructions))
    }

    /// The fastest that the processor has and the setting allows.
    pub fn chosen() -> Result<Option<Self>> {
        choose(&offers(), &std::env::var_os(SETTING).unwrap_or_default().to_string_lossy().to_lowercase())
    }
}

fn choose(offers: &[Offer], setting: &str) -> Result<Option<Instructions>> {
    let Some(best) = offers.iter().position(|&(_, name, _)| setting.is_empty() || name == setting) else {
        let names: Vec<&str> = offers.iter().map(|&(_, name, _)| name).collect();
        return Err(Error::Inference(format!("{SETTING} is {setting}, and not one of {}", names.join(", "))));
    };
    Ok(offers[best..].iter().find_map(|&(instructions, _, is_there)| is_there.then_some(instructions)))
}

#[cfg(target_arch = "x86_64")]
fn offers() -> [Offer; 5] {
    use std::arch::is_x86_feature_detected as has;
    let avx512 = has!("avx512f") && has!("avx512bw");
    let vnni = avx512 && has!("avx512vnni");
    let avx2 = has!("avx2") && has!("fma") && has!("f16c");
    [
        (Instructions::Tiles, "amx", vnni && *super::tiles::ARE_USABLE),
        (Instructions::Vnni, "vnni", vnni),
        (Instructions::Avx512, "avx512", avx512),
        (Instructions::AvxVnni, "avxvnni", avx2 && has!("avxvnni")),
        (Instructions::Avx2, "avx2", avx2),
    ]
}

#[cfg(target_arch = "aarch64")]
fn offers() -> [Offer; 2] {
    use std::arch::is_aarch64_feature_detected as has;
    [
        (Instructions::I8mm, "i8mm", has!("dotprod") && has!("i8mm")),
        (Instructions::DotProduct, "dotprod", has!("dotprod")),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_setting_lowers_the_choice_and_never_gives_what_the_processor_lacks() {
        let mut offers = offers().map(|(instructions, name, _)| (instructions, name, true));
        let [(best, best_name, _), (second, second_name, _)] = [offers[0], offers[1]];
        assert_eq!(choose(&offers, "").unwrap(), Some(best));
        assert_eq!(choose(&offers, second_name).unwrap(), Some(second));
        assert!(choose(&offers, "mmx").unwrap_err().to_string().contains(second_name));

        offers[0].2 = false;
        assert_eq!(choose(&offers, best_name).unwrap(), Some(second));
        assert_eq!(choose(&offers[..1], "").unwrap(), None);
    }
}
