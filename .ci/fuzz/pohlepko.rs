//! The SIMD paths must give the word, or the very error, that plain code gives.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let expected = gridpuzzles::plain_board(input).map(|board| best_word(&board));
    assert_eq!(gridpuzzles::pohlepko(input), expected);
});

/// Walks the anti-diagonals, and keeps the cells that tie.
fn best_word(board: &[Vec<u32>]) -> String {
    let letter = |&(row, column): &(usize, usize)| board[row][column] as u8 | 0x20;
    let mut word = String::new();
    let mut cells = vec![(0, 0)];
    while let Some(least) = cells.iter().map(letter).min() {
        word.push(least.into());
        let tied = cells.iter().filter(|cell| letter(cell) == least);
        cells = tied
            .flat_map(|&(row, column)| [(row, column + 1), (row + 1, column)])
            .collect();
        cells.retain(|&(row, column)| row < board.len() && column < board[0].len());
        cells.dedup();
    }
    if board.iter().flatten().all(|&cell| cell < 'a' as u32) {
        word.make_ascii_uppercase();
    }
    word
}
