//! The arguments and reports of the contest tools: a file for each command, and what they share.

pub(super) mod check;
mod contest_args;
pub(super) mod generate;
mod left_out;
pub(super) mod mark;
mod mark_table;
mod program;
mod progress;
mod report;
mod report_file;
pub(super) mod score;
mod score_json;
mod score_report;
pub(super) mod show;
mod solved_input;
pub(super) mod stress;
mod stress_report;
pub(super) mod test_data;
mod test_files;
mod test_folder;
mod test_format;
pub(super) mod test_names;
mod test_set;
pub(super) mod validate;
