//! The SIMD paths must give the table, or the very error, that plain code gives.

#![no_main]

type Table = Vec<Vec<u32>>;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let expected = gridpuzzles::plain_table(input).map(|given| {
        let turns = std::iter::successors(Some(given), |table| Some(turned(table)));
        turns.take(4).min_by_key(|table| table[0][0]).unwrap()
    });
    assert_eq!(gridpuzzles::sunflowers(input), expected);
});

fn turned(table: &Table) -> Table {
    let column = |at: usize| table.iter().rev().map(|row| row[at]).collect();
    (0..table.len()).map(column).collect()
}
