//! Each part alone, and files that no prover writes. The prover's own tests pack real proofs.

use std::io::Read;
use std::sync::Arc;

use wintable_base::Random;
use wintable_base::checkpoint::{WordReader, WordWriter};
use wintable_base::proof::col::{ALL, GAME, MAP, PAIRING};
use wintable_base::proof::{write_number, write_set};
use wintable_base::workers::Context;

use crate::codec::coder::{Coder, Decoder, Encoder};
use crate::{Claim, HEADER, Log, Section, Uses, check, check_sections, check_sections_beside, unpack};

#[test]
fn decisions_come_back_from_exactly_the_bytes_that_were_written() {
    let mut random = Random::new("decisions");
    for length in (0..300).chain([100_000]) {
        let decisions = Vec::from_iter((0..length).map(|_| {
            let chance = [512, 65_024, 512 + random.below(64_513) as u32][random.below(3)];
            (chance, random.chance(f64::from(chance) / 65_536.0) != random.chance(0.01))
        }));
        let mut encoder = Encoder::new();
        decisions.iter().for_each(|&(chance, is_yes)| assert_eq!(encoder.decide(chance, is_yes), is_yes));
        encoder.finish();
        let mut bytes = encoder.bytes.into_iter();
        let mut decoder = Decoder::new(&mut bytes);
        assert!(decisions.iter().all(|&(chance, is_yes)| decoder.decide(chance, false) == is_yes));
        assert!(!decoder.has_run_out() && bytes.next().is_none());
    }
}

/// A log of several blocks, its bytes, and what each fact cites.
fn random_log(mut log: Log) -> (Log, Vec<u8>, Vec<Vec<usize>>) {
    let (mut random, mut bytes, mut steps) = (Random::new("log"), Vec::new(), Vec::new());
    for fact in 0..30_000 {
        let back = |random: &mut Random| {
            if random.chance(0.8) { random.below(fact.min(4)) } else { random.below(fact) }
        };
        let cited = Vec::from_iter((0..random.below(4).min(fact)).map(|_| fact - 1 - back(&mut random)));
        let step = vec![fact as u8; random.below(60)];
        log.bytes().extend(&step);
        cited.iter().for_each(|&cited| log.cite(cited as u64));
        assert_eq!(log.add_fact(), fact as u64);
        log.end_step().unwrap();
        bytes.extend(step);
        steps.push(cited);
    }
    assert!(log.block_count() > 3);
    (log, bytes, steps)
}

fn bytes_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn uses_are_those_of_a_plain_count() {
    let ((log, _, steps), context) = (random_log(Log::new(None)), Context::alone());
    let roots = [29_990, 29_990, 17_000];
    for is_all in [true, false] {
        let mut counts = vec![0; steps.len()];
        roots.iter().filter(|_| !is_all).for_each(|&root| counts[root as usize] += 1);
        for (fact, cited) in steps.iter().enumerate().rev() {
            if is_all || counts[fact] > 0 {
                cited.iter().for_each(|&cited| counts[cited] += 1);
            }
        }
        let mut uses =
            if is_all { Uses::of_all(&log, &context) } else { Uses::under(&log, roots, &context) }.unwrap();
        assert_eq!(Vec::from_iter(std::iter::from_fn(|| uses.of_next_fact().ok())), counts);
    }
}

#[test]
fn a_saved_log_comes_back_unless_its_file_is_damaged_or_gone() {
    let folder = tempfile::tempdir().unwrap();
    let place = Some(Arc::from(folder.path().join("steps")));
    let (mut log, bytes, _) = random_log(Log::new(place.clone()));
    let mut saved = Vec::new();
    let mut words = WordWriter::new(&mut saved);
    log.save(&mut words).and_then(|()| words.finish()).unwrap();
    assert!(saved.len() < bytes.len() / 2);
    let load = || Log::load(&mut WordReader::new(&mut &saved[..]), place.clone());

    // What is written after a checkpoint does not count.
    log.bytes().extend(vec![7; 1 << 20]);
    log.end_step().unwrap();
    let loaded = load().unwrap().unwrap();
    assert!(bytes_of(loaded.read()) == bytes && loaded.facts() == log.facts());

    let path = log.path().unwrap();
    let mut file = std::fs::read(&path).unwrap();
    file[300_000] ^= 1;
    std::fs::write(&path, file).unwrap();
    assert!(load().is_err_and(|cause| cause.to_string().contains("damaged")));
    drop((log, loaded));
    std::fs::remove_file(path).unwrap();
    assert!(load().unwrap().is_none());
}

/// A proof about `n` vertices that are joined in pairs. Its fact is copied so many times: each copy from the last, or
/// all from the first.
fn copies(n: usize, count: u64, is_chain: bool) -> Section {
    let (mut start, mut steps, mut images) = (vec![GAME], Log::new(None), Vec::new());
    write_number(&mut start, n as u64);
    for v in 0..n {
        write_set(&mut start, (v ^ 1..v).take(1), v);
        write_number(&mut images, v as u64 ^ 1);
    }
    steps.bytes().push(PAIRING);
    steps.bytes().extend(&images);
    steps.add_fact();
    for fact in 0..count {
        let cited = if is_chain { fact } else { 0 };
        steps.bytes().push(MAP);
        write_number(steps.bytes(), fact - cited);
        steps.bytes().extend(&images);
        steps.cite(cited);
        steps.add_fact();
        steps.end_step().unwrap();
    }
    let claim = |fact| Claim { marks: vec![0; 4 * n.div_ceil(8)], mover: 0, kind: 1, facts: vec![fact] };
    let claims = if is_chain { vec![claim(count)] } else { Vec::from_iter((0..=count).map(claim)) };
    Section { start, steps, claims }
}

/// The file, and the plain section that came with it.
fn packed(section: &Section) -> (Vec<u8>, Vec<u8>) {
    let mut file = HEADER.to_vec();
    let plain = bytes_of(section.read(Some(&mut file), &Context::alone()).unwrap());
    file.push(0);
    (file, plain)
}

fn claim_count(mut file: &[u8]) -> Result<usize, String> {
    let mut count = 0;
    check(&mut file, &mut |_| count += 1).map(|()| count)
}

#[test]
fn a_chain_of_any_length_is_packed_on_a_small_stack() {
    let pack = || {
        for (n, count) in [(2, 100_000), (100, 300), (200, 3000)] {
            let (file, plain) = packed(&copies(n, count, true));
            assert_eq!(claim_count(&file), Ok(1));
            let unpacked = bytes_of(unpack(&mut &file[..]).unwrap().0);
            assert!(unpacked[8..unpacked.len() - 1] == plain);
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(pack).unwrap().join().unwrap();
}

#[test]
fn a_second_thread_comes_to_the_same_verdict() {
    let (_, plain) = packed(&copies(2, 400_000, true));
    let mut wrong = plain.clone();
    wrong[4] = 0;
    for (sections, count) in [(&plain[..], 1), (&wrong, 0), (&plain[..plain.len() / 2], 0)] {
        let mut claims = 0;
        let verdict = check_sections_beside(sections, &mut |_| claims += 1);
        assert_eq!((verdict.is_ok(), claims), (count == 1, count));
        assert_eq!(verdict, check_sections(sections, &mut drop));
    }
}

#[test]
fn a_file_pays_for_each_fact_that_it_keeps_alive() {
    let (file, _) = packed(&copies(2, 20_000, false));
    assert_eq!(claim_count(&file), Ok(20_001));
    assert!(file.len() > 20_000 / 2, "{}", file.len());
}

#[test]
fn a_wrong_step_is_still_refused_when_it_is_packed() {
    let mut section = copies(2, 100, true);
    // The edge is worth 1, with no premise.
    section.steps.bytes().extend([ALL, 3, 3, 2, 0, 0]);
    section.claims[0].facts = vec![section.steps.add_fact()];
    assert!(claim_count(&packed(&section).0).unwrap_err().contains("no premise"));
}

#[test]
fn a_file_that_is_cut_short_or_goes_on_is_refused() {
    for (file, _) in [packed(&copies(2, 1, true)), packed(&copies(2, 300, true))] {
        for end in 0..file.len() {
            assert!(claim_count(&file[..end]).unwrap_err().contains("ends too soon"), "{end}");
        }
        assert!(claim_count(&[&file[..], &[0]].concat()).unwrap_err().contains("follows the end"));
    }
}

#[test]
fn any_bytes_unpack_to_a_bounded_size() {
    let mut random = Random::new("noise");
    for index in 0..3000 {
        let mut model = crate::codec::Model::new(Encoder::new());
        crate::codec::vertex_count(&mut model, [0, 1, 5, 12, 64, 65, 130][index % 7]).unwrap();
        let mut encoder = model.coder;
        // Long runs of one answer are what the odds make cheapest.
        let (mut is_yes, change) = (false, [0.5, 0.1, 0.002][index % 3]);
        for _ in 0..4000 {
            is_yes ^= random.chance(change);
            encoder.decide(1 << 15, is_yes);
        }
        let file = [&HEADER[..], &[crate::file::PACKED], &encoder.bytes].concat();
        let mut plain = Vec::new();
        let _ = unpack(&mut &file[..]).unwrap().0.read_to_end(&mut plain);
        assert!(plain.len() < 2000 * file.len(), "{index}: {}", plain.len());
        assert!(claim_count(&file).is_err());
    }
}
