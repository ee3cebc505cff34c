//! Checks drawings and diagnoses against brute force.

use proptest::collection::vec;
use proptest::prelude::*;

use super::Pohlepko;
use super::draw::best_word;
use super::trace::Trace;
use crate::pohlepko::tests::{Board, by_suffixes, every_path, text, tie_heavy_board};
use crate::testing::{lines_of, seeded};
use crate::tools::puzzle::Puzzle;
use crate::tools::testing::{Claims, botched, diagnosis};

/// The word and the moves that are drawn.
fn traced(board: &Board) -> (String, String) {
    let grid = Pohlepko.read(&mut lines_of(&text(board))).unwrap();
    let word = best_word(&grid).unwrap();
    let trace = Trace::of(&grid, &word).unwrap();
    let row = |step| trace.path.cell(step).unwrap().row;
    let moves = (1..trace.spelled)
        .map(|step| if row(step) == row(step - 1) { 'R' } else { 'D' })
        .collect();
    (String::from_utf8(word).unwrap(), moves)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn draws_the_best_word_along_the_topmost_path(board in tie_heavy_board(12)) {
        prop_assert_eq!(traced(&board), by_suffixes(&board));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_claim_of_a_diagnosis_is_true_and_no_wrong_word_is_hidden(
        (board, output) in (1..5_usize, 1..5_usize, any::<prop::sample::Index>())
            .prop_flat_map(|(rows, columns, path)| (vec(vec(b'a'..=b'b', columns), rows), Just(path)))
            .prop_flat_map(|(board, path)| {
                let word = path.get(&every_path(&board, 0, 0)).0.clone();
                (Just(board), botched(word, &["", "a", "b", "b", "A", " ", "\n", "."]))
            }),
    ) {
        let words = Vec::from_iter(every_path(&board, 0, 0).into_iter().map(|path| path.0));
        let best = words.iter().min().unwrap();
        let tokens = Vec::from_iter(output.split_whitespace());
        let Some(said) = diagnosis(&Pohlepko, &text(&board), &output) else {
            prop_assert_eq!(tokens, [best]);
            return Ok(());
        };
        let letters = output.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
        let number = |text: &str| text.parse::<usize>().unwrap();
        let is_spelled = |start: &str| words.iter().any(|word| word.starts_with(start));
        let mut claims = Claims::of(&said);
        let mut judges_the_letters = false;
        if let Some([at, given, better]) = claims.take(concat!(
            r"a real path, but not the best: letter (\d+) is `(.)` where `(.)` is possible; ",
            r"the paths split at row \d+, column \d+, where the best one goes \w+",
        )) {
            let same = &best[..number(at) - 1];
            prop_assert!(words.contains(&letters) && letters.starts_with(&[same, given].concat()));
            prop_assert!(best.starts_with(&[same, better].concat()) && better < given);
            judges_the_letters = true;
        }
        if let Some([start, at, letter]) = claims.take(concat!(
            r"no path spells this word: `(\w+)` leads to row \d+, column \d+, ",
            r"and then no step reaches letter (\d+), `(.)`",
        )) {
            prop_assert!(is_spelled(start) && !is_spelled(&letters[..number(at)]));
            prop_assert_eq!(&letters[..number(at)], format!("{start}{letter}"));
            judges_the_letters = true;
        }
        if let Some([first, corner]) = claims.take("no path spells this word: it starts with `(.)`, but the board with `(.)`") {
            prop_assert!(letters.starts_with(first) && best.starts_with(corner) && first != corner);
            judges_the_letters = true;
        }
        if let Some([count, expected]) = claims.take(r"(?:it|wrong length: the word) has (\d+) letters?(?: in all)?, but every path spells (\d+)") {
            prop_assert!(letters.len() == number(count) && best.len() == number(expected) && count != expected);
            judges_the_letters = true;
        }
        if let Some([word]) = claims.take("it is `(.*)`") {
            prop_assert_eq!(word, &letters);
        }
        if let Some([count, first]) = claims.take(r"the output has (\d+) tokens from `(.*?)` on, expected one word") {
            prop_assert!(tokens.len() == number(count) && tokens[0] == first);
        }
        for (pattern, is_true) in [
            ("extra output beside the right word: `.*?`", tokens.contains(&&**best) && tokens.len() > 1),
            ("the letters are right, but they must be one word on one line", tokens.concat() == *best),
            (r"wrong letter case: letter \d+ is `A`, but the word must be in small letters", output.contains('A')),
            (r"character \d+ is `\.`, not a letter", output.contains('.')),
            ("the output is empty", tokens.is_empty()),
        ] {
            prop_assert!(!claims.has(pattern) || is_true, "{said}");
        }
        claims.assert_all_recognised();
        let holds_the_word = letters == *best || tokens.contains(&&**best);
        prop_assert_eq!(judges_the_letters || tokens.is_empty(), !holds_the_word, "{}", said);
    }
}
