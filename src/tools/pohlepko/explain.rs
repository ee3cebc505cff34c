//! Why another word is wrong.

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
    let fault = fault_of_form(output, best);
    // What a word in the wrong form would be in the right one.
    let mut word = Vec::new();
    reserve(&mut word, output.len())?;
    word.extend(output.iter().filter(|byte| byte.is_ascii_alphabetic()));
    if best[0].is_ascii_uppercase() {
        word.make_ascii_uppercase();
    } else {
        word.make_ascii_lowercase();
    }
    let is_right = word == best || tokens(output).any(|token| token == best);
    Ok(match fault {
        Some(fault) if is_right => fault.into(),
        None if word.len() != best.len() => wrong_length(&word, best).into(),
        Some(fault) if word.len() != best.len() => {
            let (has, expected) = (counted(word.len(), "letter"), grouped(best.len()));
            format!("{fault}; also, it has {has} in all, but every path spells {expected}").into()
        }
        None => wrong_word(board, best, &word)?,
        Some(fault) => format!("{fault}; also, {}", wrong_word(board, best, &word)?.message).into(),
    })
}

fn wrong_length(word: &[u8], best: &[u8]) -> String {
    let (has, expected) = (counted(word.len(), "letter"), grouped(best.len()));
    format!(
        "wrong length: the word has {has}, but every path spells {expected}; it is {}",
        quoted(word)
    )
}

/// `word` has the length and the case of `best`.
fn wrong_word<'a>(board: &'a Grid, best: &[u8], word: &[u8]) -> Result<Diagnosis<'a>> {
    let given = Trace::of(board, word)?;
    let best_path = Trace::of(board, best)?.path;
    let letter = |word: &[u8], at: usize| name_character(&word[at..]);

    let spelled = given.spelled;
    let (message, focus, meaning) = if spelled == 0 {
        let (first, corner) = (letter(word, 0), letter(best, 0));
        let message = format!(
            "no path spells this word: it starts with {first}, but the board with {corner}"
        );
        return Ok(message.into());
    } else if spelled < word.len() {
        let end = given.path.cell(spelled - 1).unwrap_or(Position::new(0, 0));
        let message = format!(
            "no path spells this word: {} leads to {end}, and then no step reaches letter {}, {}",
            quoted(&word[..spelled]),
            grouped(spelled + 1),
            letter(word, spelled),
        );
        (message, end, "where it breaks off")
    } else {
        let loses = word
            .iter()
            .zip(best)
            .take_while(|(given, best)| given == best)
            .count();
        let (fork, best_goes_right) = last_fork(&given.path, &best_path, loses);
        let message = format!(
            "a real path, but not the best: letter {} is {} where {} is possible; \
             the paths part at {fork}, where the best one goes {}",
            grouped(loses + 1),
            letter(word, loses),
            letter(best, loses),
            if best_goes_right { "right" } else { "down" },
        );
        (message, fork, "where they part")
    };

    let panel = |title, path: Path, on_path| {
        Panel::new(Some(title), move |at| match path.contains(at) {
            true if at == focus => spot(board, at, Mark::Focus),
            true => spot(board, at, on_path),
            false => spot(board, at, Mark::Plain),
        })
    };
    let picture = Picture {
        caption: None,
        size: board.size(),
        panels: vec![
            panel("your word", given.path, Mark::Wrong),
            panel("the best word", best_path, Mark::Right),
        ],
        legend: vec![
            (Mark::Wrong, "your path"),
            (Mark::Right, "best path"),
            (Mark::Focus, meaning),
        ],
    };
    Ok(Diagnosis {
        message,
        picture: Some(picture),
    })
}

/// Why `output` is not one word in the case of `best`.
fn fault_of_form(output: &[u8], best: &[u8]) -> Option<String> {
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
            let (has, first) = (counted(count, "token"), tokens(output).next()?);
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
    let capitals = best[0].is_ascii_uppercase();
    let at = output
        .iter()
        .position(|letter| letter.is_ascii_uppercase() != capitals)?;
    let case = if capitals {
        "capitals"
    } else {
        "small letters"
    };
    let (number, letter) = (grouped(at + 1), name_character(&output[at..]));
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
    (
        fork,
        best.contains(Position::new(fork.row, fork.column + 1)),
    )
}
