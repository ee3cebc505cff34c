//! Notes: remarks on standard error about things that were accepted, but may be mistakes.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde::Serialize;

use super::files::input_name;
use super::message::{self, GOOD};
use crate::output::{Format, path_as_data, printable_path};
use crate::support::cleanup::Cleanup;

/// How a command prints its notes.
#[derive(Clone, Copy)]
pub(super) struct Notes {
    pub(super) format: Format,
    /// Whether a note on an input says which one, as it must when there are several.
    pub(super) name_the_file: bool,
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    note: &'a str,
}

/// What is written to a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    /// An answer or a verdict, as text.
    Text,
    Json,
    /// A picture made of characters.
    Drawing,
    Svg,
    /// An input of a puzzle.
    Input,
}

impl From<Format> for Content {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
        }
    }
}

impl Notes {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            name_the_file: false,
        }
    }

    pub(super) fn naming_files(format: Format) -> Self {
        Self {
            format,
            name_the_file: true,
        }
    }

    pub(super) fn print(self, note: &str) {
        self.print_about(None, note);
    }

    /// Prints a note on the content of an input.
    pub(super) fn print_on_input(self, input: &Path, note: &str) {
        self.print_about(self.name_the_file.then_some(input), note);
    }

    fn print_about(self, file: Option<&Path>, note: &str) {
        match self.format {
            Format::Text => {
                let name = file.map(|file| input_name(file) + ": ").unwrap_or_default();
                message::print(&format!("{GOOD}note{GOOD:#}: {name}{note}\n"));
            }
            Format::Json => {
                let file = file.map(path_as_data);
                let line = serde_json::to_string(&Json { file, note }).unwrap_or_default() + "\n";
                _ = io::stderr().write_all(line.as_bytes());
            }
        }
    }

    /// Prints a note if the extension of `output` promises another format than its `content` has.
    pub(super) fn print_if_misnamed(self, output: Option<&Path>, content: Content) {
        const FORMATS: [&str; 20] = [
            "bmp", "csv", "docx", "gif", "gz", "htm", "html", "jpeg", "jpg", "json", "jsonl",
            "pdf", "png", "svg", "tsv", "webp", "xlsx", "xml", "yaml", "zip",
        ];
        let Some(path) = output else { return };
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let extension = extension.to_lowercase();
        if !FORMATS.contains(&extension.as_str()) {
            return;
        }
        let actual = match (content, extension.as_str()) {
            (Content::Json, "json" | "jsonl") | (Content::Svg, "svg" | "xml" | "htm" | "html") => {
                return;
            }
            (Content::Text, "json" | "jsonl") => "plain text; add --json for JSON",
            (Content::Text | Content::Input, _) | (Content::Drawing, "svg") => "plain text",
            (Content::Drawing, _) => "plain text; the only other format of `show` is SVG",
            (Content::Json, _) => "JSON",
            (Content::Svg, _) => "SVG",
        };
        let name = printable_path(path);
        self.print(&format!("despite its name, {name} gets {actual}"));
    }
}

/// Prints notes and remembers them, so that a report can leave room for them on the screen.
pub(super) struct Transcript {
    pub(super) format: Format,
    /// All the notes so far, including those that are still to be printed.
    pub(super) text: String,
    /// A step for each note that is still to be printed. The steps run on drop, or on Ctrl-C.
    held_back: Cleanup,
}

impl Transcript {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            text: String::new(),
            held_back: Cleanup::new(),
        }
    }

    pub(super) fn print(&mut self, note: &str) {
        Notes::new(self.format).print(note);
        self.remember(note);
    }

    /// Prints a note that must not scroll off the screen. At a terminal it waits until `self` is dropped, so
    /// it follows even a report that is taller than the screen. Elsewhere it is printed at once, because
    /// a script may merge both streams and read the report's last lines.
    pub(super) fn print_last_at_terminal(&mut self, note: String) {
        if io::stderr().is_terminal() {
            self.remember(&note);
            let notes = Notes::new(self.format);
            _ = self.held_back.add(|| Ok(((), move || notes.print(&note))));
        } else {
            self.print(&note);
        }
    }

    fn remember(&mut self, note: &str) {
        self.text += &format!("note: {note}\n");
    }
}
