//! Checks the solver against brute force, and the SIMD parser against the scalar one.

use fearless_simd::Level;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::parse_simd::{LetterCases, take_rows};
use super::{RowSink, Wanted, parse, solve};
use crate::error::{ErrorKind, Result};
use crate::input::{RowFormat, StridedRows};
use crate::testing::{
    assert_refused, cuts, in_one_format, levels, lines_of, mutated, parse_every_way, saved_anyhow,
    seeded, with_simd,
};

pub(crate) type Board = Vec<Vec<u8>>;

impl RowSink for Board {
    fn push(&mut self, rows: StridedRows) -> Result<()> {
        self.extend(rows.iter().map(<[u8]>::to_vec));
        Ok(())
    }
}

pub(crate) fn text(board: &Board) -> Vec<u8> {
    let size_line = format!("{} {}\n", board.len(), board[0].len());
    [size_line.as_bytes(), &board.join(&b'\n'), b"\n"].concat()
}

/// Returns the board and whether it is uppercase, after asserting that all parsers agree on it.
fn parsed(bytes: &[u8], cuts: &[usize]) -> Result<(Board, bool)> {
    parse_every_way(bytes, cuts, |lines, options| {
        let board = parse(lines, options, |_| Ok(Board::new()))?;
        Ok((board.sink, board.is_uppercase))
    })
}

fn word_and_moves(board: &Board, level: Level) -> (String, String) {
    let input = text(board);
    let solved = |wanted| solve(&mut lines_of(&input), with_simd(Some(level)), wanted).unwrap();
    let solution = solved(Wanted::WordAndMoves);
    assert_eq!(solved(Wanted::Word).word, solution.word);
    (solution.word, solution.moves.unwrap())
}

/// Returns the word and the moves of every path from a cell. Paths that go right come first.
pub(crate) fn every_path(board: &Board, row: usize, column: usize) -> Vec<(String, String)> {
    let Some(&letter) = board.get(row).and_then(|cells| cells.get(column)) else {
        return vec![];
    };
    let letter = char::from(letter);
    let mut paths = Vec::new();
    for (step, row, column) in [('R', row, column + 1), ('D', row + 1, column)] {
        let rests = every_path(board, row, column).into_iter();
        paths.extend(
            rests.map(|(word, moves)| (format!("{letter}{word}"), format!("{step}{moves}"))),
        );
    }
    if paths.is_empty() {
        vec![(letter.to_string(), String::new())]
    } else {
        paths
    }
}

/// A simple reference solver. It works back from the last cell and keeps the best word and moves
/// from each cell onward. On a tie it goes right.
pub(crate) fn by_suffixes(board: &Board) -> (String, String) {
    let mut best: Vec<Option<(String, String)>> = vec![None; board[0].len() + 1];
    for cells in board.iter().rev() {
        for (column, &letter) in cells.iter().enumerate().rev() {
            let steps = [("R", &best[column + 1]), ("D", &best[column])];
            let steps = steps
                .into_iter()
                .filter_map(|(step, rest)| Some((step, rest.clone()?)));
            let (step, (word, moves)) = steps
                .min_by_key(|(_, rest)| rest.0.clone())
                .unwrap_or_default();
            best[column] = Some((
                format!("{}{word}", char::from(letter)),
                format!("{step}{moves}"),
            ));
        }
    }
    best[0].take().unwrap()
}

/// Generates boards full of ties, with widths near multiples of the SIMD vector sizes.
pub(crate) fn tie_heavy_board(most_rows: usize) -> impl Strategy<Value = Board> {
    let columns = prop_oneof![
        1..6_usize,
        6..18_usize,
        30..35_usize,
        62..67_usize,
        126..131_usize,
        190..195_usize,
        318..323_usize
    ];
    let rare = select(&b"abcz"[..]);
    (
        1..=most_rows,
        columns,
        select(&b"abz"[..]),
        select(&[1, 7, 40, 400][..]),
    )
        .prop_flat_map(move |(rows, columns, common, odds)| {
            vec(
                vec(
                    prop_oneof![odds => Just(common), 1 => rare.clone()],
                    columns,
                ),
                rows,
            )
        })
}

/// A tall, narrow board and its text. Most rows have the same padding, and the others have any.
fn unevenly_padded() -> impl Strategy<Value = (Board, Vec<u8>)> {
    const INDENTS: &[&str] = &["", "", " ", "\t ", "\n"];
    const ENDS: &[&str] = &["\n", "\r\n", "\r", "\r\r\n", "\n\n", " \n", ",;\r", "\n,\n"];
    let padding = || (select(INDENTS), select(ENDS));
    let odds = select(&[1, 10, 100][..]);
    let rows = (1..5_usize, padding(), odds).prop_flat_map(move |(columns, usual, odds)| {
        let padding = prop_oneof![odds => Just(usual), 1 => padding()];
        vec((vec(b'a'..=b'c', columns), padding), 1..300)
    });
    rows.prop_map(|rows| {
        let mut text = format!("{} {}\n", rows.len(), rows[0].0.len()).into_bytes();
        for (row, (indent, end)) in &rows {
            text.extend([indent.as_bytes(), row, end.as_bytes()].concat());
        }
        (rows.into_iter().map(|(row, _)| row).collect(), text)
    })
}

#[test]
fn agrees_with_brute_force_on_every_two_letter_board_up_to_4_by_4() {
    for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns))) {
        for bits in 0..1_u32 << (rows * columns) {
            let cell = |row: u32, column: u32| b'a' + (bits >> (row * columns + column) & 1) as u8;
            let board: Board = (0..rows)
                .map(|r| (0..columns).map(|c| cell(r, c)).collect())
                .collect();
            let best = every_path(&board, 0, 0)
                .into_iter()
                .min_by_key(|path| path.0.clone());
            assert_eq!(
                Some(word_and_moves(&board, Level::new())),
                best,
                "{board:?}"
            );
        }
    }
}

#[test]
fn one_number_is_read_by_the_width_of_the_first_row() {
    for (number, rows, columns) in [
        ("4", 4, 4),
        ("45", 4, 5),
        ("11", 11, 11),
        ("11", 1, 1),
        ("111", 1, 11),
        ("111", 11, 1),
        ("105", 10, 5),
        ("045", 4, 5),
        ("110000000", 1, 10_000_000),
    ] {
        let board = vec![vec![b'a'; columns]; rows];
        let input = [number.as_bytes(), b"\n", &board.join(&b'\n')].concat();
        assert!(parsed(&input, &[1 << 20]).unwrap().0 == board, "{number}");
    }
}

#[test]
fn one_line_holds_runs_or_single_letters() {
    for input in [
        "2 3 abc def",
        "23 abc def",
        "2,3,a,b,c,d,e,f",
        "23 a b c d e f",
    ] {
        assert_eq!(
            parsed(input.as_bytes(), &[1]).unwrap().0,
            [b"abc", b"def"],
            "{input}"
        );
    }
    assert_eq!(parsed(b"2 a b c d", &[1]).unwrap().0, [b"ab", b"cd"]);
}

#[test]
fn errors_name_their_kind_place_and_cause() {
    for (input, kind, line, column, cause) in [
        (
            "2 2\nab\n c\n",
            ErrorKind::Rows,
            3,
            3,
            "row 2 has 1 letter, expected 2",
        ),
        (
            "2 2\nab\nc,d,e,f\n",
            ErrorKind::Rows,
            3,
            5,
            "row 2 has 4 letters",
        ),
        (
            "2 2\r\n\r\nab\r\n\u{a0}cé\r\n",
            ErrorKind::Cell,
            4,
            3,
            "U+00E9",
        ),
        (
            "\u{feff}2 2x\n",
            ErrorKind::Size,
            1,
            4,
            "`x` is not a digit",
        ),
        ("\u{200b}2 2\nab\ncd\n", ErrorKind::Size, 1, 1, "U+200B"),
        ("2 2\nab\x0c\ncd\n", ErrorKind::Cell, 2, 3, "U+000C"),
        ("2 2\nab\x1a\ncd\n", ErrorKind::Cell, 2, 3, "U+001A"),
        ("2 2\na,,b\n", ErrorKind::Cell, 2, 3, "empty cell"),
        ("2 2\n\"ab\n", ErrorKind::Cell, 2, 1, "never closed"),
        ("1 2\na \" b\n", ErrorKind::Cell, 2, 3, "never closed"),
        ("2\0 \x002\0", ErrorKind::Encoding, 1, 2, "UTF-16"),
        ("-2 2\nab\ncd\n", ErrorKind::Size, 1, 1, "negative"),
        ("2 0\n", ErrorKind::Size, 1, 3, "at least 1"),
        ("00\nab\n", ErrorKind::Size, 1, 1, "at least 1"),
        ("2 2\n", ErrorKind::Rows, 1, 1, "no rows"),
        ("1 10000001\na\n", ErrorKind::Limit, 1, 3, "10,000,000"),
        ("100000012\nab\n", ErrorKind::Limit, 1, 1, "10,000,000"),
        ("3 2\nabc\ndef\n", ErrorKind::Rows, 2, 3, "swapped"),
        (
            "1 2\nab\n1 2\ncd\n",
            ErrorKind::Rows,
            3,
            1,
            "several boards",
        ),
        ("2 2 ab c", ErrorKind::Rows, 1, 8, "row 2 has 1 letter"),
        ("2 2 ab cd ef", ErrorKind::Rows, 1, 11, "after the last row"),
        (
            "2 2 ab\ncd\n",
            ErrorKind::Rows,
            1,
            1,
            "after 1 row, expected 2",
        ),
        (
            "title\n2 2 ab cd\n",
            ErrorKind::Size,
            2,
            5,
            "text follows the size",
        ),
        ("2 1 3 2 9", ErrorKind::Size, 1, 5, "sunflowers"),
    ] {
        assert_refused(parsed(input.as_bytes(), &[1]), (kind, line, column), cause);
    }
}

#[test]
fn the_vector_path_takes_every_ordinary_form() {
    for line in [
        "abc",
        "aBc",
        "  abc",
        "abc,,",
        "\"abc\"",
        "a b c",
        "a,b,c,",
        "a, b, c",
        "\"a\";\"b\";\"c\"",
        "a\u{a0}b\u{a0}c",
    ] {
        let format = RowFormat::of(line.as_bytes()).unwrap();
        let text = line.repeat(40);
        for level in levels() {
            let lines = StridedRows::packed(text.as_bytes(), line.len());
            let mut letters = Vec::new();
            let rows = take_rows(
                level,
                &format,
                lines,
                &mut LetterCases::default(),
                &mut letters,
            );
            let rows = rows
                .unwrap()
                .unwrap()
                .iter()
                .map(<[u8]>::to_ascii_lowercase);
            assert_eq!(Vec::from_iter(rows), [b"abc"; 40], "{line}");
        }
    }
}

#[test]
fn a_swap_is_not_claimed_when_the_rows_deny_it() {
    let error = parsed(b"2 3\nab\ncdef\n", &[1]).unwrap_err();
    assert_eq!(error.message, "row 1 has 2 letters, expected 3");
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn finds_the_best_word_and_the_topmost_path_on_every_level(board in tie_heavy_board(12)) {
        let expected = by_suffixes(&board);
        for level in levels() {
            prop_assert_eq!(&word_and_moves(&board, level), &expected, "{:?}", level);
        }
    }

    #[test]
    fn tall_boards_keep_their_word_across_batches(
        board in (1..5_usize, 1..300_usize, select(&[3, 60][..])).prop_flat_map(|(columns, rows, odds)| {
            vec(vec(prop_oneof![odds => Just(b'b'), 1 => b'a'..=b'c'], columns), rows)
        }),
    ) {
        prop_assert_eq!(word_and_moves(&board, Level::new()), by_suffixes(&board));
    }

    #[test]
    fn case_is_ignored_and_capitals_need_the_whole_board(
        board in tie_heavy_board(4),
        small in any::<prop::sample::Index>(),
    ) {
        let (word, moves) = by_suffixes(&board);
        let mut board: Board = board.iter().map(|row| row.to_ascii_uppercase()).collect();
        prop_assert_eq!(word_and_moves(&board, Level::new()), (word.to_uppercase(), moves.clone()));
        let at = small.index(board.len() * board[0].len());
        board.iter_mut().flatten().nth(at).unwrap().make_ascii_lowercase();
        prop_assert_eq!(word_and_moves(&board, Level::new()), (word, moves));
    }

    #[test]
    fn uneven_padding_changes_neither_the_rows_nor_the_line_of_an_error(
        (board, input, damaged) in unevenly_padded().prop_flat_map(|(board, input)| {
            (Just(board), Just(input.clone()), mutated(input))
        }),
        cuts in cuts(),
    ) {
        prop_assert_eq!(parsed(&input, &cuts), Ok((board, false)));
        // `parsed` asserts that the SIMD and scalar parsers give the same error and line number.
        _ = parsed(&damaged, &cuts);
    }

    #[test]
    fn any_mix_of_forms_gives_the_clean_board(
        (board, input) in (tie_heavy_board(4), any::<[bool; 3]>()).prop_flat_map(|(board, forms)| {
            let [one_number, single_letters, one_line] = forms;
            let size = vec![board.len().to_string(), board[0].len().to_string()];
            let mut lines = vec![if one_number && !one_line { vec![size.concat()] } else { size }];
            for row in &board {
                let cells = row.chunks(if single_letters { 1 } else { row.len() });
                lines.push(cells.map(|cell| String::from_utf8_lossy(cell).into_owned()).collect());
            }
            (Just(board), saved_anyhow(if one_line { vec![lines.concat()] } else { lines }))
        }),
        cuts in cuts(),
    ) {
        prop_assert_eq!(parsed(&input, &cuts), Ok((board, false)));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn all_paths_agree_on_damaged_input(
        input in prop_oneof![
            4 => tie_heavy_board(3).prop_flat_map(|board| mutated(text(&board))),
            4 => (tie_heavy_board(9), any::<bool>()).prop_flat_map(|(board, singly)| {
                let cells = |row: &Vec<u8>| row.chunks(if singly { 1 } else { row.len() }).map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
                let size_line = format!("{} {}\n", board.len(), board[0].len());
                in_one_format(size_line, board.iter().map(cells).collect()).prop_flat_map(mutated)
            }),
            1 => vec(any::<u8>(), 0..40),
        ],
        cuts in cuts(),
    ) {
        let solved = crate::pohlepko(&input).map(|word| word.to_lowercase());
        let expected = parsed(&input, &cuts).map(|(board, _)| {
            by_suffixes(&board.iter().map(|row| row.to_ascii_lowercase()).collect()).0
        });
        prop_assert_eq!(solved, expected);
    }
}
