//! A stream of items, some of which come in lots that any thread can make.
//!
//! One thread reads a stream. If it also decoded each item, it could feed only a few workers.

use std::sync::Arc;

use crate::Result;

/// Items in order. A skippable error stands for one bad item.
pub type Items<T> = Box<dyn Iterator<Item = Result<T>> + Send>;

/// Neighbouring items that are yet to be made. Making them is quick, has no side effect, and none of them
/// takes much memory.
pub struct Lot<T> {
    /// Exactly how many `items` gives, errors included.
    pub count: usize,
    /// About the memory that it holds.
    pub bytes: usize,
    pub items: Items<T>,
}

/// How many items a lot should have if so many came before it, unless they should come singly. Lots start
/// small, since a short input may be all hard items, which are best begun in order.
pub fn lot_size(items_before: usize) -> Option<usize> {
    Some((items_before / 16).min(1024)).filter(|&size| size >= 4)
}

pub enum Piece<T> {
    One(Result<T>),
    Lot(Lot<T>),
}

/// As an iterator, it makes the items of each lot on the caller's thread.
pub struct Feed<T> {
    pieces: Box<dyn Iterator<Item = Piece<T>> + Send>,
    /// The rest of the lot that the iterator has reached.
    begun: Option<Items<T>>,
}

impl<T: 'static> Feed<T> {
    pub fn new(pieces: impl Iterator<Item = Piece<T>> + Send + 'static) -> Self {
        Self { pieces: Box::new(pieces), begun: None }
    }

    pub fn singly(items: impl Iterator<Item = Result<T>> + Send + 'static) -> Self {
        Self::new(items.map(Piece::One))
    }

    /// The item that `make` gives for each seed. A lot waits for all its seeds, so they must come quickly.
    pub fn of_seeds<S: Send + 'static>(
        mut seeds: impl Iterator<Item = S> + Send + 'static,
        make: impl Fn(S) -> T + Copy + Send + 'static,
    ) -> Self {
        let mut taken = 0usize;
        Self::new(std::iter::from_fn(move || {
            let Some(size) = lot_size(taken) else {
                taken += 1;
                return seeds.next().map(|seed| Piece::One(Ok(make(seed))));
            };
            let mut lot = Vec::with_capacity(size);
            lot.extend(seeds.by_ref().take(size));
            taken = taken.saturating_add(size);
            let (count, bytes) = (lot.len(), size_of_val(&lot[..]));
            let items = Box::new(lot.into_iter().map(move |seed| Ok(make(seed))));
            (count > 0).then(|| Piece::Lot(Lot { count, bytes, items }))
        }))
    }

    /// Changes each item, on the thread that makes it. `change` also gets the item's number, from 0.
    pub fn map_items<U: 'static>(
        self,
        change: impl Fn(u64, T) -> Result<U> + Send + Sync + 'static,
    ) -> Feed<U> {
        let (change, mut next_id) = (Arc::new(change), 0);
        Feed::new(self.into_pieces().map(move |piece| match piece {
            Piece::One(item) => {
                next_id += 1;
                Piece::One(item.and_then(|item| change(next_id - 1, item)))
            }
            Piece::Lot(Lot { count, bytes, mut items }) => {
                let (change, mut ids) = (Arc::clone(&change), next_id..);
                next_id += count as u64;
                // Items can be large, and each adapter such as `zip` would copy them once more.
                let items = Box::new(std::iter::from_fn(move || {
                    let id = ids.next()?;
                    match items.next() {
                        Some(Ok(item)) => Some(change(id, item)),
                        Some(Err(error)) => Some(Err(error)),
                        None => None,
                    }
                }));
                Piece::Lot(Lot { count, bytes, items })
            }
        }))
    }

    pub fn into_pieces(self) -> impl Iterator<Item = Piece<T>> + Send {
        self.begun.into_iter().flatten().map(Piece::One).chain(self.pieces)
    }
}

impl<T> Iterator for Feed<T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        loop {
            if let Some(item) = self.begun.as_mut().and_then(Iterator::next) {
                return Some(item);
            }
            self.begun = None;
            match self.pieces.next()? {
                Piece::One(item) => return Some(item),
                Piece::Lot(lot) => self.begun = Some(lot.items),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_keep_their_numbers_whichever_lot_is_made_first() {
        let mut feed = Feed::of_seeds(0..5000u64, |seed| seed);
        assert!(feed.by_ref().take(70).map(Result::unwrap).eq(0..70));
        let pieces: Vec<_> = feed.map_items(|id, seed| Ok((id, seed))).into_pieces().collect();
        assert!(pieces.len() < 100);
        let items_of = |piece| match piece {
            Piece::One(item) => vec![item],
            Piece::Lot(Lot { count, items, .. }) => {
                Some(items.collect::<Vec<_>>()).filter(|items| items.len() == count).unwrap()
            }
        };
        let backwards: Vec<_> = pieces.into_iter().rev().map(items_of).collect();
        assert!(backwards.into_iter().rev().flatten().map(Result::unwrap).eq((0..).zip(70..5000)));
    }
}
