//! Times whole processes in turns: gridpuzzles, `cat`, and the C++ baselines.
//!
//! `cargo bench` runs every race, and `cargo bench -- WORD` those whose title has that word.
//! With `RIVAL` set to another build of gridpuzzles, that runs in each race too.
//! It needs Unix, a C++ compiler, and 1 GB under `target/`.

#[cfg(unix)]
mod input;
#[cfg(unix)]
mod race;
#[cfg(unix)]
mod races;

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    println!("| work | gridpuzzles | peak memory | against | its time | ratio |");
    println!("|---|--:|--:|---|--:|--:|");
    let workshop = race::Workshop::new()?;
    let wanted = |race: &&race::Race| filter.as_ref().is_none_or(|word| race.title.contains(word));
    races::all()
        .iter()
        .filter(wanted)
        .try_for_each(|race| workshop.run(race))
}

#[cfg(not(unix))]
fn main() {
    eprintln!("the benchmark needs Unix");
}
