//! The few vector operations of a product, which each set of instructions provides.

use super::Group;

/// A lane for each output.
///
/// # Safety
///
/// Every method needs its instructions, and pointers to as many bytes as it uses, at any alignment. The `unsafe` blocks
/// of the implementations rely on that and on nothing else.
pub(super) trait Vectors {
    const LANES: usize;
    type Floats: Copy;
    type Integers: Copy;
    /// What a single row uses, whose few sums may leave registers for more lanes.
    type OneRow: Vectors;

    unsafe fn splat(x: f32) -> Self::Floats;
    unsafe fn store(to: *mut f32, floats: Self::Floats);
    /// It may point anywhere.
    unsafe fn prefetch(line: *const u8);
    /// A group's weights times each row's inputs, for some columns and for those half a panel on.
    ///
    /// `steps` points at those columns in the first step, and the rows of `inputs` are `groups` apart.
    unsafe fn sums<const BITS: usize, const ROWS: usize>(
        steps: *const u8,
        inputs: *const Group,
        groups: usize,
    ) -> [[Self::Integers; 2]; ROWS];
    /// The scales and offsets that go with those sums.
    unsafe fn factors<const BITS: usize>(scales: *const u8, offsets: *const u8) -> [Self::Floats; 2];
    /// Adds a group's sums, given the scale and the sum of its inputs.
    unsafe fn add_group<const BITS: usize>(
        totals: Self::Floats,
        sums: Self::Integers,
        factors: [Self::Floats; 2],
        scale: f32,
        sum: f32,
    ) -> Self::Floats;
}
