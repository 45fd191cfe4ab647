#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = wintable_pack::check(&mut &data[..], &mut |claim| drop((claim.json(), claim.to_string())));
});
