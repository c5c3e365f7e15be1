//! Prints the figures as Markdown tables, each row as soon as it is known.

use std::time::Duration;

#[derive(Default)]
pub struct Samples(Vec<f64>);

impl Samples {
    pub fn heading() {
        println!("| Figure | Samples | p50 | p95 | p99 |\n|---|---|---|---|---|");
    }

    pub fn add_time(&mut self, time: Duration) {
        self.0.push(time.as_secs_f64() * 1e3);
    }

    pub fn add_count(&mut self, count: usize) {
        self.0.push(count as f64);
    }

    /// Each percentile is the sample of that rank, so with few samples the last two are the largest.
    pub fn print(mut self, figure: &str, unit: &str) {
        self.0.sort_by(f64::total_cmp);
        let cell = |percent: usize| match self.0.get((self.0.len() * percent).div_ceil(100).saturating_sub(1)) {
            Some(sample) if unit == "ms" && *sample < 10.0 => format!("{sample:.1} {unit}"),
            Some(sample) => format!("{sample:.0} {unit}"),
            None => "none".into(),
        };
        println!("| {figure} | {} | {} |", self.0.len(), [50, 95, 99].map(cell).join(" | "));
    }
}

pub fn print_values(values: &[(&str, Option<String>)]) {
    println!("\n| Figure | Value |\n|---|---|");
    for (figure, value) in values {
        println!("| {figure} | {} |", value.as_deref().unwrap_or("measured only on Linux"));
    }
}
