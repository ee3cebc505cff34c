//! The names that contests give their test files: which are inputs, which are answers, and which
//! belong together.

use std::path::{Path, PathBuf};

/// The name of an input, and the names that its answer may have. Of those, the first that exists counts.
///
/// `*` stands for any text, and `#` for a number such as `01` or `_1`. Letter case does not matter,
/// and any name may be followed by a dot and a test's number, as in `task.in.1a`. A name without a
/// wildcard must be followed by three digits, as in `input.000`.
const NAMINGS: [(&str, &[&str]); 7] = [
    // A user's own output is often named `.out`, so `.ans` comes first.
    ("*.in", &["*.ans", "*.out"]),
    // Notepad adds `.txt` to a name unless it is told not to.
    ("*.in.txt", &["*.ans.txt", "*.out.txt"]),
    ("*.inp", &["*.out"]),
    ("#", &["#.a"]),
    ("input#.txt", &["output#.txt", "answer#.txt"]),
    ("input#", &["output#", "answer#"]),
    ("input", &["output"]),
];
const WILDCARDS: [char; 2] = ['*', '#'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Input,
    Answer,
}

pub(crate) fn role_by_name(path: &Path) -> Option<Role> {
    let name = Name::of(path);
    let fits = |pattern: &&str| name.wildcard(pattern).is_some();
    let role = |(input, answers): &(&str, &[&str])| {
        if fits(input) {
            Some(Role::Input)
        } else {
            answers.iter().any(fits).then_some(Role::Answer)
        }
    };
    NAMINGS.iter().find_map(role)
}

/// Whether `path` is named `NAME.in` or `NAME.in.K`, with `.in` in lowercase. Most contests name their
/// inputs so, and such files go before all others.
pub(super) fn is_dot_in(path: &Path) -> bool {
    Name::of(path).stem.ends_with(".in")
}

pub(super) fn without_dot_in(path: &Path) -> PathBuf {
    match path.extension() {
        Some(extension) if extension == "in" => path.with_extension(""),
        _ => path.to_owned(),
    }
}

/// Where the answer to `input` may be, in order of preference. It is beside the input, or else in
/// `output/` if the input is in `input/`. The letter case of these paths is only a guess.
pub(super) fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let name = Name::of(input);
    let mut answer_names = Vec::new();
    for (pattern, answers) in NAMINGS {
        if let Some(text) = name.wildcard(pattern) {
            let fill = |answer: &&str| answer.replace(WILDCARDS, text) + &name.number;
            answer_names.extend(answers.iter().map(fill));
        }
    }

    let folder = input.parent().unwrap_or(input);
    let folder_name = folder.file_name().unwrap_or_default();
    let lowercase = folder_name.to_string_lossy().to_lowercase();
    let mut paths = Vec::from_iter(answer_names.iter().map(|name| folder.join(name)));
    if lowercase.contains("input") {
        let output_folder = folder.with_file_name(lowercase.replace("input", "output"));
        paths.extend(answer_names.iter().map(|name| output_folder.join(name)));
    }
    paths
}

/// A file's name in two parts. For `task.in.1a`, they are `task.in` and `.1a`.
struct Name {
    stem: String,
    number: String,
}

impl Name {
    fn of(path: &Path) -> Self {
        let mut stem = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let is_test_number = |text: &str| {
            text.starts_with(|c: char| c.is_ascii_digit())
                && text.chars().all(char::is_alphanumeric)
        };
        let dot = stem
            .rfind('.')
            .filter(|&dot| is_test_number(&stem[dot + 1..]));
        let number = stem.split_off(dot.unwrap_or(stem.len()));
        Self { stem, number }
    }

    /// If the name fits `pattern`, returns the text for which the pattern's wildcard stands.
    fn wildcard(&self, pattern: &str) -> Option<&str> {
        let Some((before, after)) = pattern.split_once(WILDCARDS) else {
            let is_numbered = matches!(
                self.number.as_bytes(),
                [b'.', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']
            );
            return (is_numbered && self.stem.eq_ignore_ascii_case(pattern)).then_some("");
        };
        let lowercase = self.stem.to_ascii_lowercase();
        let text = lowercase.strip_prefix(before)?.strip_suffix(after)?;
        let is_number = text.ends_with(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| matches!(c, '0'..='9' | '_' | '-'));
        (pattern.contains('*') || is_number).then(|| &self.stem[before.len()..][..text.len()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_and_its_answer_are_known_by_one_table() {
        for (input, answer) in [
            ("t/1.in", "t/1.ans"),
            ("s2.01.in", "s2.01.out"),
            ("é.in.1a", "é.out.1a"),
            ("1.in.txt", "1.out.txt"),
            ("01/TASK.INP", "01/TASK.out"),
            ("tests/01", "tests/01.a"),
            ("INPUT_7.TXT", "answer_7.txt"),
            ("input3", "output3"),
            ("input.000", "output.000"),
            ("t/input/input00.txt", "t/output/output00.txt"),
            ("J4/Inputs/s2.01.in", "J4/outputs/s2.01.out"),
        ] {
            assert_eq!(role_by_name(input.as_ref()), Some(Role::Input), "{input}");
            assert_eq!(
                role_by_name(answer.as_ref()),
                Some(Role::Answer),
                "{answer}"
            );
            assert!(
                answer_paths(input.as_ref()).contains(&answer.into()),
                "{input}"
            );
        }
    }

    #[test]
    fn other_files_have_no_role() {
        for name in [
            "1.cpp",
            "libm.a",
            "input",
            "input.1",
            "input.7z",
            "output.2024",
            "input.txt",
            "input_validator.py",
            "1.in.bak",
            "-",
            "..",
        ] {
            assert_eq!(role_by_name(name.as_ref()), None, "{name}");
            assert_eq!(answer_paths(name.as_ref()), [] as [PathBuf; 0], "{name}");
        }
    }
}
