//! The `console` examples of the README and the docs print what they claim, and the recipes work.

use std::env::var_os;
use std::fs;
use std::os::unix::fs::symlink;

use crate::support::{Desk, Run, in_repository, student};

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(in_repository(page)).unwrap();
    let opening = format!("```{language}\n");
    let blocks = text.split(&opening).skip(1);
    blocks
        .map(|block| block.split_once("\n```").unwrap().0.to_owned())
        .collect()
}

/// `WINE_WRAPPER` may name a folder whose `gridpuzzles` runs the Windows build.
fn run_examples(page: &str) {
    let desk = Desk::new();
    let wrapper = var_os("WINE_WRAPPER");
    symlink(in_repository("assets"), desk.path("assets")).unwrap();
    let mine = desk
        .path("mine")
        .with_extension(student().extension().unwrap_or_default());
    symlink(student(), mine).unwrap();

    let examples = format!("\n{}", blocks(page, "console").join("\n"));
    assert!(examples.starts_with("\n$ "));
    for example in examples.split("\n$ ").skip(1) {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let run = desk.shell(&format!(
            "exec 2>&1; PATH=${{WINE_WRAPPER:+$WINE_WRAPPER:}}$PATH; {command}"
        ));
        // The Windows build suggests commands in another shell's syntax, so Wine skips those lines.
        let is_portable = |line: &&str| {
            wrapper.is_none() || !(line.contains("./mine") || line.starts_with("replay"))
        };
        let lines = |text| Vec::from_iter(str::lines(str::trim_end(text)).filter(is_portable));
        assert_eq!(lines(&run.out), lines(expected), "{page}: {command}");
    }
}

#[test]
fn readme() {
    run_examples("README.md");
}

#[test]
fn docs() {
    for page in ["commands", "input", "judging", "stress"] {
        run_examples(&format!("docs/{page}.md"));
    }
}

/// Runs the script of `page` that has `part`.
fn run_recipe(desk: &Desk, page: &str, part: &str, arguments: &str) -> Run {
    let script = blocks(page, "sh")
        .into_iter()
        .find(|block| block.contains(part));
    desk.put("recipe", script.unwrap())
        .shell(&format!("sh recipe {arguments}"))
}

#[test]
fn the_man_page_recipe_works_on_a_fresh_account() {
    let desk = Desk::new();
    let script = blocks("docs/commands.md", "sh").concat();
    desk.shell(&format!("set -e; HOME=$PWD\n{script}"))
        .prints("");
    assert!(
        desk.get(".local/share/man/man1/gridpuzzles.1")
            .contains(".TH gridpuzzles")
    );
}

#[test]
fn the_testlib_recipe_acts_as_a_testlib_checker() {
    let desk = Desk::new();
    desk.put("right", "pohlepko\n").put("wrong", "ponocooo\n");
    for (arguments, code, said) in [
        ("board right right", 0, "accepted"),
        ("board wrong right report", 1, "wrong answer"),
        (
            "--testset tests board right --group 1 right report",
            0,
            "accepted",
        ),
        ("board missing right report", 2, "missing"),
        ("board right wrong report", 3, "itself wrong"),
    ] {
        let run = run_recipe(&desk, "docs/judging.md", "--testset", arguments);
        run.fails(code, said);
        assert!(
            !arguments.ends_with("report") || desk.get("report") == run.err,
            "{arguments}"
        );
    }
}
