//! Arguments in the wrong order get advice.

use crate::support::Desk;

const NOTE_ENDING: &str = "went to the program; options for gridpuzzles come before `--`";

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

#[test]
fn options_after_the_program_get_one_note_and_change_nothing() {
    let desk = Desk::new();
    let stress = "stress pohlepko --seed 1 --save case.in --time-limit 60";
    let score = "score pohlepko board --time-limit 60";
    for (tool, words, named) in [
        (stress, "--judge cses", Some("`--judge`")),
        (stress, "--judge=cses", Some("`--judge=cses`")),
        (stress, "--duration 0 --fail-fast", Some("`--duration`")),
        (score, "--duration 0 --fail-fast", Some("`--fail-fast`")),
        (score, "--color never", Some("`--color`")),
        (
            score,
            "--time-limit 1 --memory-limit 64",
            Some("`--time-limit` and `--memory-limit`"),
        ),
        (score, "--release --judges judge -f -- --x=--judge", None),
    ] {
        let program = "student pohlepko least-of-diagonal";
        let plain = desk.run(&format!("{tool} -- {program}"));
        let run = desk.run(&format!("{tool} -- {program} {words}"));
        let note = named.map(|named| format!("note: {named} {NOTE_ENDING}\n"));
        assert_eq!(run.err, note.unwrap_or_default());
        // The replay line repeats the program's arguments, so it is left out of the comparison.
        let report = |text: &str| {
            let lines = text.lines().filter(|line| !line.contains(program));
            String::from_iter(lines)
        };
        assert_eq!(
            (run.code, report(&run.out)),
            (plain.code, report(&plain.out))
        );
    }
}

#[test]
#[cfg(unix)]
fn the_program_gets_a_misplaced_option_and_a_script_gets_its_last_line() {
    let desk = Desk::new();
    desk.put("mine", "echo $1 $2 > seen; echo pohlepko");
    let call = "gridpuzzles score pohlepko board --time-limit 60";
    desk.shell(&format!("{call} -- sh mine --judge cses 2>&1 | tail -n 1"))
        .prints("80 of 80 points; 1 of 1 test passed\n");
    assert_eq!(desk.get("seen"), "--judge cses\n");

    let run = desk.shell(&format!("{call} --json -- sh mine --seed 2"));
    assert_eq!(run.json(0)["points"], 80);
    assert_eq!(
        run.err,
        format!("{{\"note\":\"`--seed` {NOTE_ENDING}\"}}\n")
    );
}

#[test]
fn an_error_that_advises_an_option_says_when_that_went_to_the_program() {
    let desk = Desk::new();
    desk.put("capitals", "2\nAB\nCD\n");
    let run = desk.run("score pohlepko board capitals -- student --judge coci");
    run.fails(2, "add `--judge coci` or `--judge cses`");
    run.fails(2, &format!("note: `--judge` {NOTE_ENDING}"));
}

#[test]
#[cfg(unix)]
fn at_a_terminal_the_note_on_a_misplaced_option_follows_the_report() {
    let desk = Desk::new();
    let screen_of = |words: &str| {
        let command = desk.command(&format!("--color never {words} --judge cses"));
        let screen = Desk::on_terminal(command, "");
        assert_eq!(screen.matches(NOTE_ENDING).count(), 1, "{screen}");
        assert!(
            screen.lines().last().unwrap().contains(NOTE_ENDING),
            "{screen}"
        );
        screen
    };
    let options = "--seed 1 --time-limit 60";
    let noisy = "sh -c 'seq 50; seq 50 >&2'";
    for tool in ["stress", "score"] {
        let screen = screen_of(&format!("{tool} sunflowers {options} -- {noisy}"));
        crate::support::assert_fits_a_terminal(&screen);
    }
    // This result is one line, which is wrapped to many more rows than the screen has.
    screen_of(&format!("score sunflowers --json {options} -- {noisy}"));
    // The first script interrupts gridpuzzles during its search, and the second during shrinking.
    for script in [
        "kill $PPID; sleep 600",
        "test -e ran && kill $PPID; touch ran",
    ] {
        screen_of(&format!("stress sunflowers {options} -- sh -c '{script}'"));
    }
}
