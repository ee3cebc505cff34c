//! Arguments in the wrong order get advice.

use crate::support::Desk;

#[test]
fn a_puzzle_before_the_command_gets_the_call_that_was_meant() {
    let desk = Desk::new();
    for (typed, meant) in [
        ("pohlepko stress -- ./mine", "stress pohlepko -- ./mine"),
        (
            "pohlepko score --fail-fast -- ./mine",
            "score pohlepko --fail-fast -- ./mine",
        ),
        (
            "sunflowers generate --size 3",
            "generate sunflowers --size 3",
        ),
        ("sunflowers show", "show sunflowers"),
    ] {
        desk.run(typed)
            .fails(2, &format!("did you mean `gridpuzzles {meant}`?"));
    }
}

#[test]
fn a_program_without_dashes_gets_an_example() {
    let desk = Desk::new();
    let wildcard = format!("score pohlepko {} ./mine", "x ".repeat(3000));
    for typed in [
        "stress pohlepko ./mine",
        "stress pohlepko --seed 1 python3 -O mine.py",
        "score pohlepko java -cp . Main",
        &wildcard,
    ] {
        let (command, _) = typed.split_once(' ').unwrap();
        let advice = format!("after `--`, as in `gridpuzzles {command} pohlepko -- ./mine`");
        desk.run(typed).fails(2, &advice);
    }
}

#[test]
fn other_mistakes_get_no_advice() {
    let desk = Desk::new();
    for typed in [
        "stress pohlepko --seed x -- ./mine",
        "show pohlepko board stress",
        "pohlepko sunflowers",
        "pohlepko man",
    ] {
        let run = desk.run(typed);
        run.exits(2);
        assert!(!run.err.contains("note: "), "{typed}: {}", run.err);
    }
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
