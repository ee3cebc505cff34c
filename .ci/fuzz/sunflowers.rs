#![no_main]

mod twin;

libfuzzer_sys::fuzz_target!(|input: &[u8]| twin::compare(input, gridpuzzles::sunflowers));
