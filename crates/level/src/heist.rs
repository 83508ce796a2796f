//! The name of a generated level. The generator itself is in `sixfold-heists`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sixfold_core::Name;

use crate::Level;

const ID_PREFIX: &str = "heist-";
/// The seeds that the game picks are below this, so that a code is short enough to tell a friend.
const SHORT_SEEDS: u64 = 1_000_000;
const SECONDS_A_DAY: u64 = 86_400;
const DAILY_DIFFICULTY: u8 = 3;

/// A seed and a difficulty, which are all that a generated level depends on. Its *code* is the two
/// with a hyphen between.
///
/// ```
/// let heist: sixfold_level::Heist = "4711-2".parse().unwrap();
/// assert_eq!((heist.seed(), heist.difficulty(), heist.id().as_str()), (4711, 2, "heist-4711-2"));
/// assert_eq!(heist.next().difficulty(), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Heist {
    seed: u64,
    difficulty: u8,
}

impl Heist {
    /// From the easiest to the hardest.
    pub const DIFFICULTIES: RangeInclusive<u8> = 1..=5;

    /// `None` for a difficulty that there isn't.
    pub fn new(seed: u64, difficulty: u8) -> Option<Self> {
        Self::DIFFICULTIES.contains(&difficulty).then_some(Self { seed, difficulty })
    }

    /// The heist of the day, so long after 1970 began in UTC. Its seed is the date, as in 20270131.
    pub fn of_day(now: Duration) -> Self {
        // Counting from 1 March of the year 0 puts each leap day at the end of its year.
        let days = now.as_secs() / SECONDS_A_DAY + 719_468;
        let (era, of_era) = (days / 146_097, days % 146_097);
        let year = (of_era - of_era / 1460 + of_era / 36_524 - of_era / 146_096) / 365;
        let of_year = of_era - (365 * year + year / 4 - year / 100);
        let from_march = (5 * of_year + 2) / 153;
        let (month, day) = ((from_march + 2) % 12 + 1, of_year - (153 * from_march + 2) / 5 + 1);
        let year = era * 400 + year + u64::from(month <= 2);
        Self { seed: year * 10_000 + month * 100 + day, difficulty: DAILY_DIFFICULTY }
    }

    /// The first of an endless run, which any number picks.
    pub fn opening(number: u64) -> Self {
        Self { seed: number % SHORT_SEEDS, difficulty: *Self::DIFFICULTIES.start() }
    }

    /// The one that follows it in a run: harder, until there is no harder.
    pub fn next(self) -> Self {
        // With this factor and addend, every short seed comes up before any comes again.
        let seed = (self.seed % SHORT_SEEDS * 314_161 + 271_829) % SHORT_SEEDS;
        Self { seed, difficulty: (self.difficulty + 1).min(*Self::DIFFICULTIES.end()) }
    }

    /// Its seed.
    pub fn seed(self) -> u64 {
        self.seed
    }

    /// Its difficulty.
    pub fn difficulty(self) -> u8 {
        self.difficulty
    }

    /// The id of its level, which its saves and bests belong to.
    pub fn id(self) -> Name {
        Name::new(&format!("{ID_PREFIX}{self}"))
    }

    /// The one whose level has this id.
    pub fn with_id(id: Name) -> Option<Self> {
        id.as_str().strip_prefix(ID_PREFIX)?.parse().ok().filter(|it: &Self| it.id() == id)
    }
}

impl Level {
    /// The heist that its id names, if it names one.
    pub fn heist(&self) -> Option<Heist> {
        Heist::with_id(self.id())
    }
}

/// Its code.
impl fmt::Display for Heist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.seed, self.difficulty)
    }
}

impl FromStr for Heist {
    type Err = NoSuchHeist;

    fn from_str(code: &str) -> Result<Self, NoSuchHeist> {
        let parts = code.trim().split_once('-');
        let read =
            |(seed, hardness): (&str, &str)| Self::new(seed.parse().ok()?, hardness.parse().ok()?);
        parts.and_then(read).ok_or_else(|| NoSuchHeist(code.to_owned()))
    }
}

impl TryFrom<String> for Heist {
    type Error = NoSuchHeist;

    fn try_from(code: String) -> Result<Self, NoSuchHeist> {
        code.parse()
    }
}

impl From<Heist> for String {
    fn from(heist: Heist) -> Self {
        heist.to_string()
    }
}

/// A text that is not the code of a [`Heist`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSuchHeist(String);

impl fmt::Display for NoSuchHeist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = "a seed, a hyphen and a difficulty from 1 to 5, as in 4711-3";
        write!(f, "{:?} is not the code of a heist, which is {form}", self.0)
    }
}

impl std::error::Error for NoSuchHeist {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_of_a_day_is_its_date() {
        let last_second = |day: u64| Duration::from_secs((day + 1) * SECONDS_A_DAY - 1);
        let seeds =
            [0, 11_016, 11_017, 20_818, 20_819].map(|day| Heist::of_day(last_second(day)).seed());
        assert_eq!(seeds, [19_700_101, 20_000_229, 20_000_301, 20_261_231, 20_270_101]);
    }

    #[test]
    fn a_run_grows_harder_and_has_every_short_seed_before_it_repeats() {
        let run = || std::iter::successors(Some(Heist::opening(7)), |it| Some(it.next()));
        assert_eq!(Vec::from_iter(run().take(7).map(Heist::difficulty)), [1, 2, 3, 4, 5, 5, 5]);
        assert_eq!(run().skip(1).position(|it| it.seed() == 7), Some(999_999));
    }

    #[test]
    fn only_a_seed_and_a_difficulty_make_a_code() {
        for text in ["", "7", "7-0", "7-6", "-7-3", "seven-3", "18446744073709551616-1"] {
            assert!(text.parse::<Heist>().is_err(), "{text}");
        }
        assert_eq!(Heist::with_id("heist-7-3".into()), Heist::new(7, 3));
        assert_eq!(Heist::with_id("heist-07-3".into()), None);
    }
}
