//! Faults planted in true theorems. Whatever the checker still accepts must be true.

use std::collections::BTreeMap;

use wintable_base::Random;
use wintable_base::proof::read_number;

use crate::claims::assert_right;
use crate::format::{Theorem, Writer};
use crate::play::Members;
use crate::samples;

/// How many fields of each name are changed in each theorem.
const FIELDS: usize = 6;

/// Other contents for a field: a set with one vertex more or less, or a number nearby or far away.
fn changes(name: &str, bytes: &[u8], random: &mut Random) -> Vec<Vec<u8>> {
    if ["mine", "theirs", "set on a page", "ordinary set"].contains(&name) {
        let flip = |bit: usize| {
            let mut bytes = bytes.to_vec();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        };
        return random.permutation(8 * bytes.len()).into_iter().take(8).map(flip).collect();
    }
    let number = read_number(bytes.iter().copied()).unwrap() as usize;
    let others = [-2, -1, 1, 2].into_iter().filter_map(|by| number.checked_add_signed(by));
    let others =
        others.chain([random.below(number + 1), 1023, usize::MAX >> 1]).filter(|&other| other != number);
    others.map(|other| Writer::default().numbers([other]).0).collect()
}

fn assert_still_true(changed: &Theorem, original: &Theorem, members: &Members) {
    for (index, lemma) in changed.lemmas.iter().enumerate() {
        let is_same_strip = changed.strip.edges() == original.strip.edges()
            && changed.strip.is_ring() == original.strip.is_ring();
        if !is_same_strip
            || changed.lemmas != original.lemmas
            || changed.proofs[index] != original.proofs[index]
        {
            for growth in lemma.growths(2) {
                changed.assert_follows(members, index, &growth);
                changed.assert_true(members, index, &growth);
            }
        }
    }
}

#[test]
fn a_theorem_with_a_changed_field_is_rejected_or_true() {
    // For each name: how many changes were rejected, and how many accepted.
    let mut counts = BTreeMap::<&str, [usize; 2]>::new();
    for sample in samples::closed().iter().filter(|sample| sample.is_small()) {
        let (section, mut random) = (sample.section(), Random::new(sample.name));
        let (original, members) = (Theorem::read(section), Members::new(&sample.strip));
        let (mut fields, mut tried) = (original.fields.clone(), BTreeMap::<&str, usize>::new());
        random.shuffle(&mut fields);
        for (name, place) in fields {
            if *tried.entry(name).and_modify(|count| *count += 1).or_insert(1) > FIELDS {
                continue;
            }
            for change in changes(name, &section[place.clone()], &mut random) {
                let bytes = [&section[..place.start], &change, &section[place.end..]].concat();
                let verdict = crate::check(&bytes);
                counts.entry(name).or_default()[usize::from(verdict.is_ok())] += 1;
                let Ok(claims) = verdict else { continue };
                let changed = Theorem::read(&bytes);
                let other = Members::new(&changed.strip);
                let members =
                    if ["width", "ring", "edges", "end"].contains(&name) { &other } else { &members };
                assert_still_true(&changed, &original, members);
                assert_right(&claims, &changed, members);
            }
        }
    }
    assert!(counts.len() >= 40 && counts.values().all(|[rejected, _]| *rejected > 0), "{counts:?}");
    assert!(counts.values().map(|[_, accepted]| accepted).sum::<usize>() > 300, "{counts:?}");
}
