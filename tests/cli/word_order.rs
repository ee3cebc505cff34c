//! Arguments in the wrong order get the call that was meant.

use crate::support::Desk;

/// Each line has what is typed, and the call that is suggested.
const SLIPS: &str = "\
stress pohlepko ./mine => stress pohlepko -- ./mine
score pohlepko ./mine => score pohlepko -- ./mine
score pohlepko a.out => score pohlepko -- a.out
stress pohlepko --seed 1 python3 -O mine.py => stress pohlepko --seed 1 -- python3 -O mine.py
stress pohlepko ./mine --seed 1 => stress pohlepko --seed 1 -- ./mine
score pohlepko tests board python3 mine.py --json => score pohlepko tests board --json -- python3 mine.py
score pohlepko ./mine tests => score pohlepko tests -- ./mine
score pohlepko java -cp . Main => score pohlepko -- java -cp . Main
pohlepko stress -- ./mine => stress pohlepko -- ./mine
pohlepko stress ./mine => stress pohlepko -- ./mine
pohlepko score --fail-fast -- ./mine => score pohlepko --fail-fast -- ./mine
sunflowers generate --size 3 => generate sunflowers --size 3
sunflowers show => show sunflowers";

#[test]
fn the_call_that_was_meant_is_suggested() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("tests")).unwrap();
    for line in SLIPS.lines() {
        let (typed, meant) = line.split_once(" => ").unwrap();
        let suggestion = format!("did you mean `gridpuzzles {meant}`?");
        desk.run(typed).fails(2, &suggestion);
    }
}

#[test]
fn other_mistakes_get_no_suggestion() {
    let desk = Desk::new();
    for typed in [
        "score pohlepko .",
        "score pohlepko board",
        "stress pohlepko --seed 1",
        "stress pohlepko --seed x ./mine",
        "stress tetris ./mine",
        "pohlepko sunflowers",
        "pohlepko man",
    ] {
        let run = desk.run(typed);
        run.exits(2);
        assert!(!run.err.contains("did you mean"), "{typed}: {}", run.err);
    }
}

#[test]
fn a_stored_answer_is_not_taken_for_the_program() {
    let desk = Desk::new();
    for (input, answer) in [("1.in", "1.out"), ("input01.txt", "output01.txt")] {
        desk.put(input, "1 2\nab\n").put(answer, "ab\n");
        let tests = format!("score pohlepko {input} {answer}");
        desk.run(&format!("{tests} ./mine"))
            .fails(2, &format!("`gridpuzzles {tests} -- ./mine`"));

        let run = desk.run(&tests);
        run.exits(2);
        assert!(!run.err.contains("did you mean"), "{tests}: {}", run.err);
    }

    desk.put("a.out", b"\x7fELF\xff")
        .run("score pohlepko 1.in a.out")
        .fails(2, "`gridpuzzles score pohlepko 1.in -- a.out`");
}

#[test]
fn a_file_may_have_the_name_of_a_command() {
    let desk = Desk::new();
    assert_eq!(
        desk.run("pohlepko stress --json").json_error(2)["kind"],
        "io"
    );
    desk.put("stress", "1 2 ab")
        .run("pohlepko stress")
        .prints("ab\n");
}
