//! Multiplies rounded rows by panels, a few rows at a time so that their sums stay in registers.

#[cfg(target_arch = "x86_64")]
use super::avx::{Avx2, Avx512};
use super::instructions::Instructions;
use super::layout::{OFFSETS_AT, STEPS_AT, group_bytes};
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
#[cfg(target_arch = "x86_64")]
use super::tiles::{self, Tiled};
use super::vectors::Vectors;
#[cfg(target_arch = "x86_64")]
use super::{BLOCK, GROUP, blocks};
use super::{Group, PANEL, Packed, Rounded};
use crate::kernel::threads;

const TILE_ROWS: usize = 4;
/// Panels in a task: enough that threads read long runs of memory and seldom write the same line.
const TASK_PANELS: usize = 2;
/// How far ahead of the arithmetic weights are fetched.
const AHEAD_BYTES: usize = 4096;

/// The product's memory, in which each task writes its own columns.
struct Output {
    floats: *mut f32,
    width: usize,
}

// SAFETY: threads share it only while multiplying, where no two write the same column.
unsafe impl Sync for Output {}

impl Packed {
    /// `input` must be whole rows, and `bias` as long as a row of the product.
    pub fn multiply(&self, input: &Rounded, bias: &[f32]) -> Vec<f32> {
        assert!(input.0.len().is_multiple_of(self.groups));
        // SAFETY: the processor has these instructions, and they write each row of `input`.
        unsafe {
            self.by_panel(input.0.len() / self.groups, bias, |panel| panel.with(self.instructions, self.bits, &input.0))
        }
    }

    /// The same in blocks, for a matrix that takes them.
    #[cfg(target_arch = "x86_64")]
    pub fn multiply_blocks(&self, input: &Rounded<BLOCK>, bias: &[f32]) -> Vec<f32> {
        let blocks = self.groups * GROUP / BLOCK;
        assert!(input.0.len().is_multiple_of(blocks) && self.takes_blocks(input.0.len() / blocks));
        // SAFETY: as above.
        unsafe {
            self.by_panel(input.0.len() / blocks, bias, |panel| {
                blocks::multiply(self.instructions, panel.weights, &input.0, |row, sums| panel.write(row, sums))
            })
        }
    }

    /// `work` must write each of the rows, and no other.
    unsafe fn by_panel(&self, rows: usize, bias: &[f32], work: impl Fn(&Panel) + Sync) -> Vec<f32> {
        assert!(bias.len() == self.outputs);
        let mut product = Vec::with_capacity(rows * self.outputs);
        let output = Output { floats: product.as_mut_ptr(), width: self.outputs };
        let panel_bytes = self.groups * group_bytes(self.bits);
        let tasks = self.bytes.chunks(TASK_PANELS * panel_bytes).zip(bias.chunks(TASK_PANELS * PANEL));
        threads::each(tasks.enumerate(), |(task, (panels, bias))| {
            for (index, (weights, bias)) in panels.chunks_exact(panel_bytes).zip(bias.chunks(PANEL)).enumerate() {
                work(&Panel { weights, bias, column: (task * TASK_PANELS + index) * PANEL, output: &output });
            }
        });
        // SAFETY: the panels cover every column, and each has written every row.
        unsafe { product.set_len(rows * self.outputs) };
        product
    }

    /// The same on tiles, for a matrix that takes them.
    #[cfg(target_arch = "x86_64")]
    pub fn multiply_tiles(&self, input: &Tiled, bias: &[f32]) -> Vec<f32> {
        /// Enough that the inputs are seldom fetched again.
        const MOST_PANELS: usize = 8;
        let runs = input.rows.div_ceil(tiles::ROWS);
        assert!(self.takes_tiles(input.rows) && input.inputs.len() == runs * self.groups && bias.len() == self.outputs);
        let mut product = Vec::with_capacity(input.rows * self.outputs);
        let output = Output { floats: product.as_mut_ptr(), width: self.outputs };
        let panels = (self.outputs / PANEL / (2 * rayon::current_num_threads())).clamp(1, MOST_PANELS);
        let tasks = self.bytes.chunks(panels * self.groups * group_bytes(self.bits)).zip(bias.chunks(panels * PANEL));
        threads::each(tasks.enumerate(), |(task, (weights, bias))| {
            // SAFETY: the tiles are usable, and `output` has room for each row of `input`.
            unsafe {
                let totals = tiles::multiply(weights, &input.inputs, self.groups);
                for row in 0..input.rows {
                    for (index, (totals, bias)) in totals.chunks_exact(runs).zip(bias.chunks(PANEL)).enumerate() {
                        let panel = Panel { weights, bias, column: (task * panels + index) * PANEL, output: &output };
                        panel.write(row, &totals[row / tiles::ROWS].0[row % tiles::ROWS]);
                    }
                }
            }
        });
        // SAFETY: the panels cover every column, and each has written every row.
        unsafe { product.set_len(input.rows * self.outputs) };
        product
    }
}

/// Each method needs the instructions that it names or is given, and room in `output` for every row.
struct Panel<'a> {
    weights: &'a [u8],
    /// One for each of its columns. The last panel may have fewer than `PANEL`.
    bias: &'a [f32],
    column: usize,
    output: &'a Output,
}

#[cfg(target_arch = "x86_64")]
impl Panel<'_> {
    #[inline(always)]
    unsafe fn with(&self, instructions: Instructions, bits: usize, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe {
            match (instructions, bits) {
                (Instructions::Tiles | Instructions::Vnni, 4) => self.with_vnni::<4>(input),
                (Instructions::Tiles | Instructions::Vnni, _) => self.with_vnni::<8>(input),
                (Instructions::Avx512, 4) => self.with_avx512::<4>(input),
                (Instructions::Avx512, _) => self.with_avx512::<8>(input),
                (Instructions::AvxVnni, 4) => self.with_avx_vnni::<4>(input),
                (Instructions::AvxVnni, _) => self.with_avx_vnni::<8>(input),
                (Instructions::Avx2, 4) => self.with_avx2::<4>(input),
                (Instructions::Avx2, _) => self.with_avx2::<8>(input),
            }
        }
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
    unsafe fn with_vnni<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Avx512<true>, BITS>(input) }
    }

    #[target_feature(enable = "avx512f,avx512bw")]
    unsafe fn with_avx512<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Avx512<false>, BITS>(input) }
    }

    #[target_feature(enable = "avx2,fma,f16c,avxvnni")]
    unsafe fn with_avx_vnni<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Avx2<true>, BITS>(input) }
    }

    #[target_feature(enable = "avx2,fma,f16c")]
    unsafe fn with_avx2<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Avx2<false>, BITS>(input) }
    }
}

#[cfg(target_arch = "aarch64")]
impl Panel<'_> {
    #[inline(always)]
    unsafe fn with(&self, instructions: Instructions, bits: usize, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe {
            match (instructions, bits) {
                (Instructions::I8mm, 4) => self.with_i8mm::<4>(input),
                (Instructions::I8mm, _) => self.with_i8mm::<8>(input),
                (Instructions::DotProduct, 4) => self.with_dot_product::<4>(input),
                (Instructions::DotProduct, _) => self.with_dot_product::<8>(input),
            }
        }
    }

    #[target_feature(enable = "dotprod,i8mm")]
    unsafe fn with_i8mm<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Neon<true>, BITS>(input) }
    }

    #[target_feature(enable = "dotprod")]
    unsafe fn with_dot_product<const BITS: usize>(&self, input: &[Group]) {
        // SAFETY: the caller's promise, passed on.
        unsafe { self.multiply::<Neon<false>, BITS>(input) }
    }
}

impl Panel<'_> {
    #[inline(always)]
    unsafe fn multiply<V: Vectors, const BITS: usize>(&self, input: &[Group]) {
        let groups = self.weights.len() / group_bytes(BITS);
        for (tile, rows) in input.chunks(TILE_ROWS * groups).enumerate() {
            // SAFETY: the tile is given as many rows as it reads.
            unsafe {
                match rows.len() / groups {
                    1 => self.tile::<V::OneRow, BITS, 1>(rows, tile * TILE_ROWS),
                    2 => self.tile::<V, BITS, 2>(rows, tile * TILE_ROWS),
                    3 => self.tile::<V, BITS, 3>(rows, tile * TILE_ROWS),
                    _ => self.tile::<V, BITS, TILE_ROWS>(rows, tile * TILE_ROWS),
                }
            }
        }
    }

    /// `rows` must hold `ROWS` rows. Each vector of columns is paired with the one half a panel on.
    #[inline(always)]
    unsafe fn tile<V: Vectors, const BITS: usize, const ROWS: usize>(&self, rows: &[Group], first_row: usize) {
        let (groups, mut tile) = (rows.len() / ROWS, [[0.0; PANEL]; ROWS]);
        for column in (0..PANEL / 2).step_by(V::LANES) {
            // SAFETY: every load lies within one group of the weights or of `rows`. A prefetch may point anywhere.
            unsafe {
                let mut totals = [[V::splat(0.0); 2]; ROWS];
                for (index, group) in self.weights.chunks_exact(group_bytes(BITS)).enumerate() {
                    let (group, inputs) = (group.as_ptr(), rows.as_ptr().add(index));
                    if first_row == 0 {
                        for line in (0..group_bytes(BITS)).step_by(64) {
                            V::prefetch(group.wrapping_add(AHEAD_BYTES + line));
                        }
                    }
                    let sums = V::sums::<BITS, ROWS>(group.add(STEPS_AT + 4 * column), inputs, groups);
                    for half in 0..2 {
                        let scales = group.add(2 * (column + half * PANEL / 2));
                        let factors = V::factors::<BITS>(scales, scales.add(OFFSETS_AT));
                        for row in 0..ROWS {
                            let Group { scale, sum, .. } = *inputs.add(row * groups);
                            totals[row][half] =
                                V::add_group::<BITS>(totals[row][half], sums[row][half], factors, scale, sum);
                        }
                    }
                }
                for (row, totals) in tile.iter_mut().zip(totals) {
                    V::store(row.as_mut_ptr().add(column), totals[0]);
                    V::store(row.as_mut_ptr().add(column + PANEL / 2), totals[1]);
                }
            }
        }
        for (row, sums) in tile.iter().enumerate() {
            // SAFETY: the row is one of the input's.
            unsafe { self.write(first_row + row, sums) };
        }
    }

    #[inline(always)]
    unsafe fn write(&self, row: usize, sums: &[f32; PANEL]) {
        // SAFETY: `output` has room for the row, and the columns are this panel's own.
        unsafe {
            let target = self.output.floats.add(row * self.output.width + self.column);
            match <&[f32; PANEL]>::try_from(self.bias) {
                Ok(bias) => target.cast::<[f32; PANEL]>().write(std::array::from_fn(|at| sums[at] + bias[at])),
                Err(_) => self.bias.iter().enumerate().for_each(|(at, bias)| target.add(at).write(sums[at] + bias)),
            }
        }
    }
}
