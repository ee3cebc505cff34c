//! Explains why a program's output is not the best word.

use super::draw::spot;
use super::trace::{Path, Trace};
use crate::error::Result;
use crate::support::memory::reserve;
use crate::support::size::Position;
use crate::support::text::{counted, grouped, name_character, quoted};
use crate::tools::checker::{Diagnosis, tokens};
use crate::tools::grid::Grid;
use crate::tools::picture::{Mark, Panel, Picture};

pub(super) fn explain<'a>(board: &'a Grid, best: &[u8], output: &[u8]) -> Result<Diagnosis<'a>> {
    let output = output.trim_ascii_end();
    let word = letters_of(output, best[0].is_ascii_uppercase())?;
    let Some(fault) = format_fault(output, best) else {
        return if word.len() == best.len() {
            wrong_word(board, best, &word)
        } else {
            Ok(wrong_length(&word, best).into())
        };
    };

    // The output is badly formatted. The message also says whether its letters are wrong.
    let has_best_word = word == best || tokens(output).any(|token| token == best);
    let message = if has_best_word {
        fault
    } else if word.len() != best.len() {
        let has = counted(word.len(), "letter");
        let expected = grouped(best.len());
        format!("{fault}; also, it has {has} in all, but every path spells {expected}")
    } else {
        format!("{fault}; also, {}", wrong_word(board, best, &word)?.message)
    };
    Ok(message.into())
}

/// The word that `output` was probably meant to be: `a B.c` gives `abc`, or `ABC` if `uppercase`.
fn letters_of(output: &[u8], uppercase: bool) -> Result<Vec<u8>> {
    let mut word = Vec::new();
    reserve(&mut word, output.len())?;
    word.extend(output.iter().filter(|byte| byte.is_ascii_alphabetic()));
    if uppercase {
        word.make_ascii_uppercase();
    } else {
        word.make_ascii_lowercase();
    }
    Ok(word)
}

fn wrong_length(word: &[u8], best: &[u8]) -> String {
    let has = counted(word.len(), "letter");
    let expected = grouped(best.len());
    format!(
        "wrong length: the word has {has}, but every path spells {expected}; it is {}",
        quoted(word)
    )
}

/// Explains a wrong `word` that has the length and the case of `best`. Either no path spells it, or
/// its path is not the best one.
fn wrong_word<'a>(board: &'a Grid, best: &[u8], word: &[u8]) -> Result<Diagnosis<'a>> {
    let given = Trace::of(board, word)?;
    let best_path = Trace::of(board, best)?.path;
    let letter = |word: &[u8], at: usize| name_character(&word[at..]);

    let spelled = given.spelled;
    if spelled == 0 {
        let first = letter(word, 0);
        let corner = letter(best, 0);
        let message = format!(
            "no path spells this word: it starts with {first}, but the board with {corner}"
        );
        return Ok(message.into());
    }
    let (message, focus, meaning) = if spelled < word.len() {
        let end = given.path.cell(spelled - 1).unwrap_or(Position::new(0, 0));
        let message = format!(
            "no path spells this word: {} leads to {end}, and then no step reaches letter {}, {}",
            quoted(&word[..spelled]),
            grouped(spelled + 1),
            letter(word, spelled),
        );
        (message, end, "where it breaks off")
    } else {
        let common_prefix = word
            .iter()
            .zip(best)
            .take_while(|(given, best)| given == best)
            .count();
        let (fork, best_goes_right) = last_fork(&given.path, &best_path, common_prefix);
        let message = format!(
            "a real path, but not the best: letter {} is {} where {} is possible; \
             the paths split at {fork}, where the best one goes {}",
            grouped(common_prefix + 1),
            letter(word, common_prefix),
            letter(best, common_prefix),
            if best_goes_right { "right" } else { "down" },
        );
        (message, fork, "where they split")
    };

    Ok(Diagnosis {
        message,
        picture: Some(draw_paths(board, given.path, best_path, focus, meaning)),
    })
}

/// Draws the two paths side by side. The legend describes the cell `focus` as `focus_meaning`.
fn draw_paths<'a>(
    board: &'a Grid,
    given: Path,
    best: Path,
    focus: Position,
    focus_meaning: &'static str,
) -> Picture<'a> {
    let panel = |title, path: Path, on_path| {
        Panel::new(Some(title), move |at| {
            let mark = if !path.contains(at) {
                Mark::Plain
            } else if at == focus {
                Mark::Focus
            } else {
                on_path
            };
            spot(board, at, mark)
        })
    };
    Picture {
        caption: None,
        size: board.size(),
        panels: vec![
            panel("your word", given, Mark::Wrong),
            panel("the best word", best, Mark::Right),
        ],
        legend: vec![
            (Mark::Wrong, "your path"),
            (Mark::Right, "best path"),
            (Mark::Focus, focus_meaning),
        ],
    }
}

/// Says why `output` is not a single word in the same letter case as `best`, if it is not.
fn format_fault(output: &[u8], best: &[u8]) -> Option<String> {
    let count = tokens(output).count();
    if count > 1 {
        let extra = tokens(output).find(|&token| token != best);
        return Some(if tokens(output).any(|token| token == best) {
            format!(
                "extra output beside the right word: {}",
                quoted(extra.unwrap_or(best))
            )
        } else if tokens(output).flatten().eq(best) {
            "the letters are right, but they must be one word on one line".to_owned()
        } else {
            let has = counted(count, "token");
            let first = tokens(output).next()?;
            format!(
                "the output has {has} from {} on, expected one word",
                quoted(first)
            )
        });
    }
    if let Some(at) = output.iter().position(|byte| !byte.is_ascii_alphabetic()) {
        return Some(format!(
            "character {} is {}, not a letter",
            grouped(at + 1),
            name_character(&output[at..])
        ));
    }
    let uppercase = best[0].is_ascii_uppercase();
    let at = output
        .iter()
        .position(|letter| letter.is_ascii_uppercase() != uppercase)?;
    let case = if uppercase {
        "capitals"
    } else {
        "small letters"
    };
    let number = grouped(at + 1);
    let letter = name_character(&output[at..]);
    Some(format!(
        "wrong letter case: letter {number} is {letter}, but the word must be in {case}"
    ))
}

/// The last cell that both paths share before `step`, and whether `best` goes right from it.
fn last_fork(given: &Path, best: &Path, step: usize) -> (Position, bool) {
    let shared = (0..step)
        .filter_map(|step| best.cell(step))
        .rfind(|&at| given.contains(at));
    let fork = shared.unwrap_or(Position::new(0, 0));
    let goes_right = best.contains(Position::new(fork.row, fork.column + 1));
    (fork, goes_right)
}
