//! The output layer: answers as text or JSON, written to standard output or a file.
//!
//! The solvers' JSON is formatted here and not by serde_json, which would format a table's heights
//! one by one, several times more slowly. Neither letters nor numbers need escaping.

mod bands;
mod decimal;
mod destination;
mod named;
mod table;

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;

pub(crate) use self::destination::{forgive_closed_pipe, is_open_stream, write_to};
pub(crate) use self::named::{
    WithFileName, escape_controls, first_few, path_as_data, printable_path,
};
use crate::support::size::Size;
use crate::{pohlepko, sunflowers};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    Text,
    Json,
}

/// Writes the answer to Sunflowers.
pub(crate) fn write_table(
    solution: &sunflowers::Solution,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Text => table::write_rows(solution, format, out),
        Format::Json => {
            let side = solution.side();
            let degrees = solution.turn as u32;
            write!(
                out,
                r#"{{"puzzle":"sunflowers","size":{side},"turned_clockwise":{degrees},"#
            )?;
            write!(out, r#""table":["#)?;
            table::write_rows(solution, format, out)?;
            writeln!(out, "]}}")
        }
    }
}

/// Writes the answer to Pohlepko. For JSON, the solution must have its moves.
pub(crate) fn write_word(
    solution: &pohlepko::Solution,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let word = &solution.word;
    match format {
        Format::Text => writeln!(out, "{word}"),
        Format::Json => {
            let Size { rows, columns } = solution.size;
            let moves = solution.moves.as_deref().unwrap_or_default();
            write!(
                out,
                r#"{{"puzzle":"pohlepko","rows":{rows},"columns":{columns},"#
            )?;
            writeln!(out, r#""word":"{word}","moves":"{moves}"}}"#)
        }
    }
}

/// Writes a tool's result as one JSON object on one line.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // This conversion keeps a broken pipe recognisable.
    serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
    out.write_all(b"\n")
}
