//! Arithmetic coding of decisions between yes and no. Each has odds that learn from the decisions before.

/// What the decisions of one kind have been.
#[derive(Clone, Copy)]
pub struct Odds {
    /// The chance of yes, in 65,536ths.
    yes: u16,
    seen: u8,
}

impl Odds {
    pub const EVEN: Self = Self { yes: 1 << 15, seen: 0 };
    /// No decision is free, so a small file cannot stand for a huge one.
    const LEAST: i32 = 1 << 9;
    /// After so many decisions, the next one moves the odds by 1 / (seen + 1.5) of the way.
    const RATES: [i32; 256] = {
        let (mut rates, mut seen) = ([0; 256], 0);
        while seen < rates.len() {
            rates[seen] = (1 << 16) / (2 * seen as i32 + 3);
            seen += 1;
        }
        rates
    };

    #[inline(always)]
    pub fn chance(self) -> u32 {
        i32::from(self.yes).clamp(Self::LEAST, (1 << 16) - Self::LEAST) as u32
    }

    #[inline(always)]
    pub fn learn(&mut self, is_yes: bool) {
        let (now, aim) = (i32::from(self.yes), i32::from(is_yes) * 0xffff);
        self.yes = (now + (((aim - now) * Self::RATES[usize::from(self.seen)]) >> 15)) as u16;
        self.seen = self.seen.saturating_add(1);
    }
}

/// One end of a stream of decisions. The code that uses it is the same for both.
pub trait Coder {
    /// Writes `wanted` and returns it, or returns what was written. `chance` is that of yes.
    fn decide(&mut self, chance: u32, wanted: bool) -> bool;

    /// Whether a reader has gone past the end of its bytes.
    fn has_run_out(&self) -> bool {
        false
    }
}

/// The first and the last 32-bit number that the stream can go on with.
struct Interval([u32; 2]);

impl Interval {
    const WHOLE: Self = Self([0, u32::MAX]);

    /// The last number that means yes.
    #[inline(always)]
    fn middle(&self, chance: u32) -> u32 {
        let [low, high] = self.0;
        low + ((u64::from(high - low) * u64::from(chance)) >> 16) as u32
    }

    /// Keeps one side of `middle`, and tells of each leading byte that is then settled.
    #[inline(always)]
    fn narrow(&mut self, middle: u32, is_yes: bool, mut settled: impl FnMut(u8)) {
        let [mut low, mut high] = if is_yes { [self.0[0], middle] } else { [middle + 1, self.0[1]] };
        while (low ^ high) >> 24 == 0 {
            settled((low >> 24) as u8);
            (low, high) = (low << 8, high << 8 | 0xff);
        }
        self.0 = [low, high];
    }
}

pub struct Encoder {
    interval: Interval,
    pub bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    /// Writes the four bytes that a reader is ahead by.
    pub fn finish(&mut self) {
        self.bytes.extend(self.interval.0[0].to_be_bytes());
    }
}

impl Coder for Encoder {
    #[inline(always)]
    fn decide(&mut self, chance: u32, wanted: bool) -> bool {
        self.interval.narrow(self.interval.middle(chance), wanted, |byte| self.bytes.push(byte));
        wanted
    }
}

pub struct Decoder<I> {
    interval: Interval,
    number: u32,
    bytes: I,
    has_run_out: bool,
}

impl<I: Iterator<Item = u8>> Decoder<I> {
    pub fn new(mut bytes: I) -> Self {
        let first = [(); 4].map(|()| bytes.next());
        let number = u32::from_be_bytes(first.map(Option::unwrap_or_default));
        Self { interval: Interval::WHOLE, number, bytes, has_run_out: first.contains(&None) }
    }
}

impl<I: Iterator<Item = u8>> Coder for Decoder<I> {
    #[inline(always)]
    fn decide(&mut self, chance: u32, _: bool) -> bool {
        let middle = self.interval.middle(chance);
        let is_yes = self.number <= middle;
        self.interval.narrow(middle, is_yes, |_| {
            let byte = self.bytes.next();
            self.has_run_out |= byte.is_none();
            self.number = self.number << 8 | u32::from(byte.unwrap_or(0));
        });
        is_yes
    }

    fn has_run_out(&self) -> bool {
        self.has_run_out
    }
}
