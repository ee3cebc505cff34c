//! Imports point down the list of modules in `src/lib.rs`, and never back.

use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::in_repository;

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// A path can leave its layer only through `crate` or `super`. So each use of those words must be
/// one whose target is plain to see; a grouped or renamed import is refused.
#[test]
fn imports_point_down_and_only_the_command_line_knows_clap() {
    let lib = fs::read_to_string(in_repository("src/lib.rs")).unwrap();
    let modules = lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    let layers = Vec::from_iter(modules.filter(|&module| module != "testing"));
    assert_eq!(layers[..2], ["cli", "puzzles"]);
    let ignored = Regex::new(r"(?m)^\s*//.*|pub\((crate|super)\)|^mod tests \{[^\x00]*").unwrap();
    let paths = Regex::new(r"\b(crate|super|clap)\b(?:::(\w+))?").unwrap();
    for (depth, layer) in layers.iter().enumerate() {
        let root = in_repository("src").join(layer);
        for file in files_under(&root)
            .iter()
            .filter(|file| !file.ends_with("tests.rs"))
        {
            let is_root = *file == root.with_extension("rs") || *file == root.join("mod.rs");
            let source = fs::read_to_string(file).unwrap();
            for path in paths.captures_iter(&ignored.replace_all(&source, "")) {
                let target = path.get(2).map_or("", |name| name.as_str());
                let allowed = match &path[1] {
                    "crate" => layers[depth..].contains(&target),
                    "super" => !is_root && target != "super",
                    _ => depth == 0,
                };
                assert!(allowed, "{} has `{}`", file.display(), &path[0]);
            }
        }
    }
}
