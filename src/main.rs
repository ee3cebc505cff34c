//! The `gridpuzzles` command.

fn main() -> std::process::ExitCode {
    gridpuzzles::run().into()
}
