//! The list of benchmarks: which program is timed against which, and on what input.

use crate::input::{Form, Input};
use crate::race::{Feed, Program, Race, Runner};

const SOLVE: Runner = runner(Program::Solve(&[]));
const CAT: (&str, Runner) = ("cat", runner(Program::Cat("C.UTF-8")));
const BASELINE: (&str, Runner) = ("baseline", runner(Program::Baseline));
const CLEAN: (&str, Runner) = ("clean file", SOLVE);

const fn runner(program: Program) -> Runner {
    Runner {
        program,
        feed: Feed::File,
    }
}

pub(crate) fn all() -> Vec<Race> {
    let mut races = Vec::new();
    let mut race =
        |input: Input, detail: &str, subject: Runner, rivals: &[(&'static str, Runner)]| {
            let title = format!("{} {} {}{detail}", input.puzzle, input.size, input.shape);
            let rivals = rivals.to_vec();
            races.push(Race {
                title,
                input,
                subject,
                rivals,
            });
        };
    let fed = |feed, runner| Runner { feed, ..runner };
    let piped_cat = ("cat", fed(Feed::Pipe, CAT.1));
    let saved = |form| fed(Feed::Saved(form), SOLVE);
    let input = |puzzle, size, shape| Input {
        puzzle,
        size,
        shape,
    };
    let board = |size, shape| input("pohlepko", size, shape);
    let table = |size, shape| input("sunflowers", size, shape);

    let shapes = ["random", "all-a", "mostly-a"];
    let bare_cat = ("cat, LANG=C", runner(Program::Cat("C")));
    for shape in shapes {
        race(board("2000", shape), "", SOLVE, &[CAT, bare_cat, BASELINE]);
    }
    for input in shapes.map(|shape| board("20000", shape)) {
        // The baseline needs seconds here, so it only confirms the answer.
        race(input, "", SOLVE, &[CAT]);
        race(input, ", CRLF", saved(Form::Around("", "\r")), &[CLEAN]);
        race(
            input,
            ", JSON",
            runner(Program::Solve(&["--json"])),
            &[("text", SOLVE)],
        );
        race(input, ", pipe", fed(Feed::Pipe, SOLVE), &[piped_cat]);
    }
    for size in [
        "1000000x3",
        "10000000x3",
        "500000x8",
        "3x1000000",
        "3x10000000",
    ] {
        race(board(size, "mostly-a"), "", SOLVE, &[BASELINE]);
    }
    // In `all-a` the ties never end, and in `decoy` every row changes the best word.
    for size in [
        "2000000x2",
        "1000000x3",
        "500000x8",
        "235000x17",
        "61000x65",
    ] {
        for shape in ["all-a", "decoy"] {
            race(board(size, shape), "", SOLVE, &[BASELINE]);
        }
    }
    for (size, detail, form) in [
        ("1000000x3", ", some trailing blanks", Form::SomeEndIn(" ")),
        ("100000x40", ", blank lines", Form::Around("", "\n")),
    ] {
        race(board(size, "mostly-a"), detail, saved(form), &[CLEAN]);
    }
    for (detail, form) in [
        (", commas", Form::Between(",")),
        (", spaces", Form::Between(" ")),
        (", indents", Form::Around("    ", "")),
        (", trailing commas", Form::Around("", ",,")),
        (", quoted rows", Form::Around("\"", "\"")),
        (", mixed case", Form::MixedCase),
    ] {
        race(board("6000", "mostly-a"), detail, saved(form), &[CLEAN]);
    }
    race(
        board("5000", "all-a"),
        ", check",
        runner(Program::Check("expected")),
        &[("solving", SOLVE)],
    );
    for (detail, program) in [
        (", show", Program::Show),
        (", check rejects", Program::Check("wrong")),
    ] {
        let tenth = ("1581", fed(Feed::OfSize("1581"), runner(program)));
        race(board("5000", "all-a"), detail, runner(program), &[tenth]);
    }

    race(table("100", "turn-90"), "", SOLVE, &[CAT, BASELINE]);
    for shape in ["turn-0", "turn-180", "turn-270", "turn-90"] {
        race(table("3000", shape), "", SOLVE, &[CAT, BASELINE]);
    }
    race(
        table("3000", "turn-90"),
        ", pipe",
        fed(Feed::Pipe, SOLVE),
        &[piped_cat],
    );
    for size in ["1000", "3162"] {
        race(table(size, "repeated"), "", SOLVE, &[CAT, BASELINE]);
    }
    for (detail, separator) in [
        (", commas", ","),
        (", tabs", "\t"),
        (", semicolons", ";"),
        (", comma and space", ", "),
    ] {
        race(
            table("2000", "turn-90"),
            detail,
            saved(Form::Between(separator)),
            &[CLEAN],
        );
    }

    let copies = Feed::Copies(3000);
    for input in [board("44", "random"), table("14", "random")] {
        race(
            input,
            ", 3000 files",
            fed(copies, SOLVE),
            &[("cat", fed(copies, CAT.1))],
        );
    }
    let read = ("read", runner(Program::Solve(&["--mmap", "never"])));
    for size in ["128", "512", "2000", "8000"] {
        race(
            board(size, "random"),
            ", mapped",
            runner(Program::Solve(&["--mmap", "always"])),
            &[read],
        );
    }
    races
}
