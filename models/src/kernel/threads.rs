//! Shares work among the cores, and compiles it for wide vectors.
//!
//! Only code that is inlined gets those vectors, so each closure passed here is marked `#[inline(always)]`.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Less work than this is done before another core could start on it.
pub const TASK_FLOATS: usize = 8192;

/// Runs a whole pass on a thread of the pool, so that no step of it has to wake one.
pub fn within<T: Send>(pass: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| pass())
}

/// On rayon's pool. candle's waits for all its threads at every step, which stalls a busy machine.
pub fn each<T>(tasks: impl ExactSizeIterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    let threads = tasks.len().min(rayon::current_num_threads());
    let tasks = Mutex::new(tasks);
    let take = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = |_thread| dispatch(Drain { take: &take, work: &work });
    if threads > 1 { (0..threads).into_par_iter().with_max_len(1).for_each(drain) } else { drain(0) }
}

fn dispatch(work: impl pulp::WithSimd<Output = ()>) {
    #[cfg(target_arch = "x86_64")]
    let Some(work) = super::wide::run(work) else { return };
    pulp::Arch::new().dispatch(work)
}

struct Drain<'a, Take, Work> {
    take: &'a Take,
    work: &'a Work,
}

impl<T, Take: Fn() -> Option<T>, Work: Fn(T)> pulp::WithSimd for Drain<'_, Take, Work> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        while let Some(task) = (self.take)() {
            (*self.work)(task);
        }
    }
}

/// `work` gets each row with its number.
pub fn each_row(rows: &mut [f32], width: usize, work: impl Fn(usize, &mut [f32]) + Sync) {
    let per_task = rows_per_task(width);
    each(
        rows.chunks_mut(per_task * width).enumerate(),
        #[inline(always)]
        |(task, rows)| {
            for (row, floats) in rows.chunks_exact_mut(width).enumerate() {
                work(task * per_task + row, floats);
            }
        },
    );
}

pub fn rows_per_task(width: usize) -> usize {
    TASK_FLOATS.div_ceil(width)
}

/// For each head, its part of every row, so that heads can be worked on apart.
pub fn by_head(rows: &mut [f32], heads: usize, width: usize) -> Vec<Vec<&mut [f32]>> {
    let count = rows.len() / (heads * width);
    let mut parts: Vec<Vec<&mut [f32]>> = (0..heads).map(|_| Vec::with_capacity(count)).collect();
    for (part, head) in rows.chunks_exact_mut(width).zip((0..heads).cycle()) {
        parts[head].push(part);
    }
    parts
}
