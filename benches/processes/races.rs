//! What is timed against what.

use crate::race::{Feed, Input, Program, Race, Runner};

pub(crate) fn all() -> Vec<Race> {
    let mut races = Vec::new();
    let mut race =
        |input: &Input, detail: &str, subject: Runner, rivals: &[(&'static str, Runner)]| {
            let title = format!("{} {} {}{detail}", input.puzzle, input.size, input.shape);
            races.push(Race {
                title,
                input: input.clone(),
                subject,
                rivals: rivals.to_vec(),
            });
        };
    let solve = |flags| Runner {
        program: Program::Gridpuzzles(flags),
        feed: Feed::File,
    };
    let (text, json) = (solve(&[]), solve(&["--json"]));
    let [cat, bare_cat] = ["C.UTF-8", "C"].map(|locale| Runner {
        program: Program::Cat(locale),
        ..text
    });
    let usual = [
        ("cat", cat),
        (
            "baseline",
            Runner {
                program: Program::Baseline,
                ..text
            },
        ),
    ];
    let piped = |runner| Runner {
        feed: Feed::Pipe,
        ..runner
    };
    let board = |size, shape| Input {
        puzzle: "pohlepko",
        size,
        shape,
    };
    let table = |size, shape| Input {
        puzzle: "sunflowers",
        size,
        shape,
    };

    let shapes = ["random", "all-a", "mostly-a"];
    for shape in shapes {
        race(
            &board("2000", shape),
            "",
            text,
            &[usual[0], ("cat, LANG=C", bare_cat), usual[1]],
        );
    }
    for shape in shapes {
        let input = board("20000", shape);
        // The baseline needs seconds here, so it only confirms the answer.
        race(&input, "", text, &[("cat", cat)]);
        race(
            &input,
            ", CRLF",
            Runner {
                feed: Feed::FileWithCrlf,
                ..text
            },
            &[("LF", text)],
        );
        race(&input, ", JSON", json, &[("text", text)]);
        race(&input, ", pipe", piped(text), &[("cat", piped(cat))]);
    }
    for size in ["1000000x3", "10000000x3", "3x1000000", "3x10000000"] {
        race(&board(size, "mostly-a"), "", text, &usual);
    }

    race(&table("100", "turn-90"), "", text, &usual);
    for shape in ["turn-0", "turn-180", "turn-270", "turn-90"] {
        race(&table("3000", shape), "", text, &usual);
    }
    race(
        &table("3000", "turn-90"),
        ", pipe",
        piped(text),
        &[("cat", piped(cat))],
    );
    for size in ["1000", "3162"] {
        race(&table(size, "repeated"), "", text, &usual);
    }

    let (mapped, read) = (solve(&["--mmap", "always"]), solve(&["--mmap", "never"]));
    for size in ["128", "256", "512", "1024", "2000", "8000"] {
        race(
            &board(size, "random"),
            ", mapped",
            mapped,
            &[("read", read)],
        );
    }
    races
}
