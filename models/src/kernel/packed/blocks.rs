//! Multiplies many rows at once with integer dot products, scaling their sums a quarter as often.
//!
//! Scaling each group's sums takes a third of a product's time. So a panel's 4-bit weights are first spread over 8 bits,
//! with one scale for a block of four groups, and every row then passes them.

use std::cell::RefCell;

use super::avx::{Avx2, Avx512, Steps};
use super::instructions::Instructions;
use super::layout::{OFFSETS_AT, STEPS_AT, group_bytes, step_bytes};
use super::{GROUP, Group, PANEL};
use crate::kernel::floats::{higher, inverse, lower, nearest};

/// Inputs that share a scale.
pub const BLOCK: usize = GROUPS * GROUP;
/// For fewer rows, spreading the weights costs more than it saves.
pub const FEWEST_ROWS: usize = 18;
const GROUPS: usize = 4;
/// Of the weights that are spread.
const BITS: usize = 4;
const TILE_ROWS: usize = 6;
const HALF: usize = PANEL / 2;

/// A block of a panel, laid out as 8-bit weights are.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Block {
    steps: [[u32; PANEL]; BLOCK / 4],
    scales: [f32; PANEL],
    offsets: [f32; PANEL],
}

thread_local! {
    /// The panel that is being multiplied. It holds only weights.
    static SPREAD: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

/// Gives `write` each row's number and sums.
///
/// # Safety
///
/// The processor has `instructions`, which are one of the two sets with integer dot products.
pub unsafe fn multiply(
    instructions: Instructions,
    panel: &[u8],
    input: &[Group<BLOCK>],
    write: impl Fn(usize, &[f32; PANEL]),
) {
    SPREAD.with_borrow_mut(|spread| {
        let count = panel.len() / (GROUPS * group_bytes(BITS));
        let empty = || Block { steps: [[0; PANEL]; BLOCK / 4], scales: [0.0; PANEL], offsets: [0.0; PANEL] };
        spread.resize_with(spread.len().max(count), empty);
        // SAFETY: the caller's promise, passed on.
        unsafe {
            match instructions {
                Instructions::AvxVnni => with_avx_vnni(panel, &mut spread[..count], input, write),
                _ => with_vnni(panel, &mut spread[..count], input, write),
            }
        }
    })
}

#[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
unsafe fn with_vnni(panel: &[u8], blocks: &mut [Block], input: &[Group<BLOCK>], write: impl Fn(usize, &[f32; PANEL])) {
    // SAFETY: the caller's promise, passed on.
    unsafe { with::<Avx512<true>>(panel, blocks, input, write) }
}

#[target_feature(enable = "avx2,fma,f16c,avxvnni")]
unsafe fn with_avx_vnni(
    panel: &[u8],
    blocks: &mut [Block],
    input: &[Group<BLOCK>],
    write: impl Fn(usize, &[f32; PANEL]),
) {
    // SAFETY: the caller's promise, passed on.
    unsafe { with::<Avx2<true>>(panel, blocks, input, write) }
}

#[inline(always)]
unsafe fn with<V: Steps>(
    panel: &[u8],
    blocks: &mut [Block],
    input: &[Group<BLOCK>],
    write: impl Fn(usize, &[f32; PANEL]),
) {
    for (block, groups) in blocks.iter_mut().zip(panel.chunks_exact(GROUPS * group_bytes(BITS))) {
        // SAFETY: the caller's promise, passed on.
        unsafe { block.spread::<V>(groups) };
    }
    // Each tile fetches a part of the next panel, which so arrives while this one is multiplied.
    let tiles = input.chunks(TILE_ROWS * blocks.len());
    let lines = (panel.len() / 64).div_ceil(tiles.len() * blocks.len());
    for (tile, rows) in tiles.enumerate() {
        let ahead = panel.as_ptr().wrapping_add(panel.len() + 64 * lines * blocks.len() * tile);
        // SAFETY: the caller's promise, passed on.
        let sums = unsafe { tile_sums::<V>(blocks, rows, (ahead, lines)) };
        for (row, sums) in sums.iter().enumerate().take(rows.len() / blocks.len()) {
            write(tile * TILE_ROWS + row, sums);
        }
    }
}

/// A last tile that is short of rows repeats its last one. `lines` are fetched from `ahead` for each block.
#[inline(always)]
unsafe fn tile_sums<V: Steps>(
    blocks: &[Block],
    rows: &[Group<BLOCK>],
    (ahead, lines): (*const u8, usize),
) -> [[f32; PANEL]; TILE_ROWS] {
    let mut starts = [rows.as_ptr(); TILE_ROWS];
    for (row, start) in starts.iter_mut().enumerate() {
        *start = rows[(row * blocks.len()).min(rows.len() - blocks.len())..].as_ptr();
    }
    let mut tile = [[0.0; PANEL]; TILE_ROWS];
    for column in (0..HALF).step_by(V::LANES) {
        // SAFETY: each row has a group for each block, and every other load lies within a block. A prefetch may point
        // anywhere.
        unsafe {
            let mut totals = [[V::splat(0.0); 2]; TILE_ROWS];
            for (index, block) in blocks.iter().enumerate() {
                for line in index * lines..(index + 1) * lines {
                    V::prefetch(ahead.wrapping_add(64 * line));
                }
                let mut sums = [[V::zero(); 2]; TILE_ROWS];
                for (step, weights) in block.steps.iter().enumerate() {
                    let weights = V::weights::<8>(weights.as_ptr().add(column).cast());
                    for row in 0..TILE_ROWS {
                        let four = (*starts[row].add(index)).integers.as_ptr().cast::<i32>().add(step).read_unaligned();
                        for half in 0..2 {
                            sums[row][half] = V::add_products::<8>(sums[row][half], weights[half], four);
                        }
                    }
                }
                for half in 0..2 {
                    let load = |floats: &[f32; PANEL]| floats.as_ptr().add(column + half * HALF).cast::<V::Floats>();
                    let factors = [load(&block.scales).read_unaligned(), load(&block.offsets).read_unaligned()];
                    for row in 0..TILE_ROWS {
                        let Group { scale, sum, .. } = *starts[row].add(index);
                        totals[row][half] = V::add_group::<8>(totals[row][half], sums[row][half], factors, scale, sum);
                    }
                }
            }
            for (row, totals) in tile.iter_mut().zip(totals) {
                V::store(row.as_mut_ptr().add(column), totals[0]);
                V::store(row.as_mut_ptr().add(column + HALF), totals[1]);
            }
        }
    }
    tile
}

impl Block {
    /// Each output's lowest weight in the block becomes 0, and its highest 255.
    #[inline(always)]
    unsafe fn spread<V: Steps>(&mut self, groups: &[u8]) {
        const LOW_HALVES: u32 = 0x000f_000f;
        const LOW_BYTES: u32 = 0x00ff_00ff;
        let groups = groups.as_chunks::<{ group_bytes(BITS) }>().0;
        let (mut scales, mut offsets) = ([[0.0; PANEL]; GROUPS], [[0.0; PANEL]; GROUPS]);
        let (mut lowest, mut highest) = ([f32::MAX; PANEL], [f32::MIN; PANEL]);
        for ((group, scales), offsets) in groups.iter().zip(&mut scales).zip(&mut offsets) {
            for column in (0..PANEL).step_by(V::LANES) {
                // SAFETY: the columns lie within the group's scales and offsets, and within a panel.
                unsafe {
                    let halves = group.as_ptr().add(2 * column);
                    let factors = V::factors::<BITS>(halves, halves.add(OFFSETS_AT));
                    V::store(scales.as_mut_ptr().add(column), factors[0]);
                    V::store(offsets.as_mut_ptr().add(column), factors[1]);
                }
            }
            for at in 0..PANEL {
                let (first, last) = (-offsets[at], 15.0 * scales[at] - offsets[at]);
                lowest[at] = lower(lowest[at], lower(first, last));
                highest[at] = higher(highest[at], higher(first, last));
            }
        }
        let mut factors = [0.0; PANEL];
        for at in 0..PANEL {
            (self.scales[at], self.offsets[at]) = ((highest[at] - lowest[at]) / 255.0, -lowest[at]);
            factors[at] = 256.0 * inverse(self.scales[at]);
        }

        // Two weights at a time, each in 16 bits of which the lower 8 are a fraction.
        for (index, (group, steps)) in groups.iter().zip(self.steps.as_chunks_mut::<{ GROUP / 4 }>().0).enumerate() {
            let (mut slopes, mut bases) = ([0; PANEL], [0; PANEL]);
            for at in 0..PANEL {
                slopes[at] = nearest(scales[index][at] * factors[at]) as u32;
                let base = nearest((-offsets[index][at] - lowest[at]) * factors[at] + 128.0) as u32;
                bases[at] = base | base << 16;
            }
            for (narrow, wide) in group[STEPS_AT..].as_chunks::<{ step_bytes(BITS) }>().0.iter().zip(steps) {
                let narrow: [u32; HALF] = bytemuck::cast(*narrow);
                for half in 0..2 {
                    for (at, eight) in (half * HALF..).zip(narrow) {
                        let even = (eight >> (4 * half) & LOW_HALVES).wrapping_mul(slopes[at]).wrapping_add(bases[at]);
                        let odd = (eight >> (4 * half + 8) & LOW_HALVES).wrapping_mul(slopes[at]);
                        wide[at] = even >> 8 & LOW_BYTES | odd.wrapping_add(bases[at]) & !LOW_BYTES;
                    }
                }
            }
        }
    }
}
