//! Progress of long work, drawn only when standard error is a terminal.

use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rosemary_memory::Progress;

/// Clears its line when dropped.
pub struct Meter(ProgressBar);

impl Meter {
    /// For work of unknown length.
    pub fn spinner(label: &'static str) -> Result<Self> {
        Self::new(label, "{spinner} {msg}")
    }

    pub fn bar(label: &'static str) -> Result<Self> {
        Self::new(label, "{spinner} {msg} {wide_bar} {percent:>3}%, {eta} left")
    }

    fn new(label: &'static str, template: &str) -> Result<Self> {
        let style = ProgressStyle::with_template(template)?;
        let bar = ProgressBar::no_length().with_style(style).with_message(label).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(120));
        }
        Ok(Self(bar))
    }

    /// Shows until `work` ends, and is gone before its result is printed.
    pub fn during<T>(self, work: impl FnOnce(&Self) -> T) -> T {
        work(&self)
    }

    pub fn follow(&self, Progress { done, total, .. }: Progress) {
        self.set(done as u64, total as u64);
    }

    pub fn set(&self, done: u64, total: u64) {
        self.0.set_length(total);
        self.0.set_position(done);
    }

    pub fn relabel(&self, label: String) {
        if self.0.message() != label {
            self.0.set_message(label);
        }
    }
}
