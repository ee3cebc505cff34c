//! `gridpuzzles completions` and `gridpuzzles man`.

use std::io;

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::{exit, files};

pub(super) const COMPLETIONS_EXAMPLES: &str = "Examples:
  source <(gridpuzzles completions bash)
  gridpuzzles completions fish > ~/.config/fish/completions/gridpuzzles.fish";

pub(super) const MAN_EXAMPLES: &str = "Examples:
  gridpuzzles man > gridpuzzles.1 && man ./gridpuzzles.1";

pub(super) fn completions(mut command: Command, shell: Shell) -> Result<exit::Code> {
    // `generate` panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    files::write(None, |out| out.write_all(&script)).map(|()| exit::DONE)
}

/// Prints one page with a section for each command. Left to itself, clap_mangen would refer to a
/// separate page for each.
pub(super) fn man(command: Command) -> Result<exit::Code> {
    let page = page(command).context("cannot make the manual page")?;
    files::write(None, |out| out.write_all(&page)).map(|()| exit::DONE)
}

fn page(command: Command) -> io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let top = Man::new(command.clone());
    let mut page = Vec::new();
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    top.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        page.extend(section(subcommand)?.bytes());
    }
    Ok(page)
}

fn section(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut roff = Vec::new();
    man.render_description_section(&mut roff)?;
    man.render_options_section(&mut roff)?;
    man.render_extra_section(&mut roff)?;
    // The headings of the command's own page become paragraph breaks.
    let demote = |line: &str| match line {
        ".SH EXTRA" => ".PP\n.nf\n".to_owned(),
        _ if line.starts_with(".SH") => ".PP\n".to_owned(),
        _ => format!("{line}\n"),
    };
    let body = String::from_iter(String::from_utf8_lossy(&roff).lines().map(demote));

    // clap_mangen's own synopsis leaves out the `--` that must come before a program.
    let usage = command.clone().render_usage().to_string();
    let synopsis = usage.trim_start_matches("Usage: ").replace('-', r"\-");
    let heading = command.get_name().to_uppercase();
    Ok(format!(".SH {heading}\n\\fB{synopsis}\\fR\n{body}.fi\n"))
}
