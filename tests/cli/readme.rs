//! The `console` examples of the README and the docs print what they claim.

use std::fs;

use crate::support::{Desk, in_repository};

fn run_examples(page: &str) {
    let desk = Desk::new();
    std::os::unix::fs::symlink(in_repository("assets"), desk.path("assets")).unwrap();
    desk.put("mine", "#!/bin/sh\nexec student pohlepko down-on-tie\n");
    // Copied by another process, since a file that this one has just written may be busy.
    desk.shell("cp mine copy && chmod +x copy && mv copy mine")
        .prints("");

    let text = fs::read_to_string(in_repository(page)).unwrap();
    let blocks = text
        .split("```console")
        .skip(1)
        .map(|block| block.split_once("\n```").unwrap().0);
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    assert!(!examples.is_empty());
    for example in examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let run = desk.shell(&format!("exec 2>&1; {command}"));
        assert_eq!(run.out.trim_end(), expected.trim_end(), "{page}: {command}");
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
