//! `--help`, `--version`, `completions` and `man`.

use crate::support::Desk;

const COMMANDS: [&str; 11] = [
    "sunflowers",
    "pohlepko",
    "show",
    "generate",
    "validate",
    "check",
    "stress",
    "score",
    "mark",
    "completions",
    "man",
];

#[test]
fn help_lists_the_solvers_first_and_each_command_has_an_example() {
    let desk = Desk::new();
    let help = desk.run("--help");
    let list = help
        .exits(0)
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1);
    assert!(
        list.filter_map(|line| line.split_whitespace().next())
            .take(COMMANDS.len())
            .eq(COMMANDS)
    );
    for command in COMMANDS {
        let help = desk.run(&format!("{command} --help"));
        let (_, examples) = help.exits(0).split_once("Examples:").unwrap();
        assert!(
            examples.contains(&format!("gridpuzzles {command}")),
            "{command}"
        );
    }
    desk.run("").fails(2, "Usage:");
    desk.run("--version")
        .prints(concat!("gridpuzzles ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn completions_know_the_options_of_every_command() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = desk.run(&format!("completions {shell}"));
        assert!(
            ["mmap", "time-limit", "suite"]
                .iter()
                .all(|option| run.exits(0).contains(option)),
            "{shell}"
        );
    }
}

#[test]
fn the_manual_has_a_section_for_every_command() {
    let run = Desk::new().run("man");
    for command in COMMANDS {
        assert!(
            run.exits(0)
                .contains(&format!(".SH {}\n", command.to_uppercase())),
            "{command}"
        );
    }
    assert!(run.out.contains(r"\-\-memory\-limit"));
    for synopsis in [
        r"gridpuzzles stress [OPTIONS] <PUZZLE> \-\- <COMMAND>...",
        r"gridpuzzles score [OPTIONS] <PUZZLE> [PATH]... \-\- <COMMAND>...",
    ] {
        assert!(run.out.contains(synopsis), "{synopsis}");
    }
}

#[test]
fn help_names_the_subtasks() {
    let desk = Desk::new();
    for command in ["generate", "validate", "stress"] {
        let run = desk.run(&format!("{command} --help"));
        assert!(run.exits(0).contains("- no-ties: "), "{command}");
    }
}

#[test]
fn help_says_that_the_judge_decides_the_points_only_where_there_are_any() {
    let desk = Desk::new();
    for command in ["generate", "validate", "stress", "score", "mark"] {
        let run = desk.run(&format!("{command} --help"));
        let has_points = matches!(command, "score" | "mark");
        assert_eq!(
            run.exits(0).contains("bounds and points"),
            has_points,
            "{command}"
        );
    }
}
