//! Solutions as students write them, right and wrong: `student PUZZLE FAULT`.
//!
//! They trust their input and share no code with gridpuzzles.

mod conduct;
mod pohlepko;
mod sunflowers;

fn main() {
    let mut arguments: Vec<String> = std::env::args().collect();
    if arguments.len() == 1 {
        // The `./mine` of the README.
        arguments.extend(["pohlepko", "down-on-tie"].map(String::from));
    }
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let fault = if conduct::misbehave(&arguments[2]) {
        "none"
    } else {
        &arguments[2]
    };
    let rows = input.lines().skip(1);
    match arguments[1].as_str() {
        "pohlepko" => {
            let word = pohlepko::solve(fault, &Vec::from_iter(rows.map(str::as_bytes)));
            println!("{}", String::from_utf8(word).unwrap());
        }
        _ => {
            let table = rows.map(|row| row.split(' ').collect()).collect();
            for row in sunflowers::solve(fault, table) {
                println!("{}", row.join(" "));
            }
        }
    }
    match arguments[2].as_str() {
        "exits-with-5" => std::process::exit(5),
        "crashes-at-the-end" => _ = conduct::misbehave("bad-pointer"),
        _ => {}
    }
}
