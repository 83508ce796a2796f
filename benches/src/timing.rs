use std::hint::black_box;
use std::time::{Duration, Instant};

/// Does some work, and returns how many microseconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_secs_f64() * 1e6, result)
}

/// Paces frames at 90 Hz, as a headset does.
pub struct Metronome(Instant);

impl Metronome {
    /// The first frame is due one period from now.
    pub fn start() -> Self {
        Self(Instant::now())
    }

    /// Sleeps until the next frame is due. As on a headset, one that was missed is not made up for.
    pub fn wait(&mut self) {
        while self.0 <= Instant::now() {
            self.0 += Duration::from_secs(1) / 90;
        }
        std::thread::sleep(self.0.saturating_duration_since(Instant::now()));
    }
}

/// Many measurements of one thing. Times are in microseconds.
#[derive(Clone, Default)]
pub struct Times(pub Vec<f64>);

impl Times {
    /// The time that this share of them stay within.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let index = (sorted.len().saturating_sub(1) as f64 * share).round() as usize;
        sorted.get(index).copied().unwrap_or(f64::NAN)
    }

    /// The middle one.
    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }
}

/// The median and the 99th percentile.
impl std::fmt::Display for Times {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.1} µs, {:.1} µs", self.median(), self.quantile(0.99))
    }
}
