use std::fmt::Debug;

/// Solves `input`, and again with every line indented by a no-break space, which sends it down the
/// plain path. Both must give the same answer, or both none.
pub fn compare<T: PartialEq + Debug>(
    input: &[u8],
    solve: fn(&[u8]) -> Result<T, gridpuzzles::Error>,
) {
    let answer = solve(input).ok();
    // An indent would hide a byte-order mark, or push a long title past its 4 KiB.
    if input.first().is_some_and(u8::is_ascii) && input.len() <= 1024 {
        let lines = input.split_inclusive(|&byte| byte == b'\n');
        let indented: Vec<u8> = lines
            .flat_map(|line| ["\u{a0}".as_bytes(), line].concat())
            .collect();
        assert_eq!(solve(&indented).ok(), answer);
    }
}
