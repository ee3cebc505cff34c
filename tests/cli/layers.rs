//! Imports point down the list of modules in `src/lib.rs`, and never back.

use std::fs;
use std::path::Path;

use crate::support::in_repository;

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| source_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn imports_point_down_and_only_the_command_line_knows_clap() {
    let lib = fs::read_to_string(in_repository("src/lib.rs")).unwrap();
    let layers: Vec<_> = lib
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!(layers[..2], ["cli", "puzzles"]);
    for (depth, layer) in layers
        .iter()
        .enumerate()
        .filter(|(_, layer)| **layer != "testing")
    {
        let source = source_under(&in_repository("src").join(layer));
        for above in &layers[..depth] {
            let imports = [";", "::"]
                .iter()
                .any(|end| source.contains(&format!("crate::{above}{end}")));
            assert!(!imports, "{layer} imports {above}");
        }
        assert_eq!(source.contains("clap::"), depth == 0, "{layer}");
    }
}
