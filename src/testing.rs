//! Helpers and proptest strategies that the unit tests share.

use std::io::{self, Read};

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::error::{ErrorKind, Result};
use crate::input::{InputBuffer, Lines, ParseOptions};

/// Configures proptest with a fixed seed, so that every run tries the same cases.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(2018);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Every SIMD level that this CPU has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let lesser = [
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx2().map(Level::Avx2),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let lesser = [None];
    let mut levels: Vec<Level> = lesser.into_iter().flatten().collect();
    levels.insert(0, Level::baseline());
    levels.push(best);
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

pub(crate) fn with_simd(simd: Option<Level>) -> ParseOptions {
    ParseOptions {
        simd,
        ..ParseOptions::default()
    }
}

/// Generates numbers with any count of digits, including boundaries such as 99 and 100.
pub(crate) fn any_width() -> impl Strategy<Value = u32> {
    prop_oneof![
        8 => (any::<u32>(), 0..32_u32).prop_map(|(bits, shift)| bits >> shift),
        1 => (0..10_u32, 0..2_u32).prop_map(|(power, less)| 10_u32.pow(power) - less),
        1 => u32::MAX - 2..=u32::MAX,
    ]
}

/// A reader that returns `bytes` in short reads. It cycles through `lengths` for their sizes.
struct Chopped<'a> {
    bytes: &'a [u8],
    lengths: std::iter::Cycle<std::slice::Iter<'a, usize>>,
}

impl Read for Chopped<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(*self.lengths.next().unwrap());
        self.bytes.read(&mut buffer[..length])
    }
}

pub(crate) fn lines_of(bytes: &[u8]) -> Lines<'_> {
    Lines::of_bytes(bytes).unwrap()
}

/// Parses `bytes` without SIMD, and asserts that every SIMD level gives the same result and notes.
/// Each level is also tried on a stream whose reads have the lengths in `cuts`.
pub(crate) fn parse_every_way<T: PartialEq + std::fmt::Debug>(
    bytes: &[u8],
    cuts: &[usize],
    parse: impl Fn(&mut Lines, ParseOptions) -> Result<T>,
) -> Result<T> {
    let run = |buffer, level| {
        let mut lines = Lines::new(buffer).unwrap();
        (parse(&mut lines, with_simd(level)), lines.notes)
    };
    let plain = run(InputBuffer::of_bytes(bytes), None);
    for level in levels() {
        assert_eq!(
            run(InputBuffer::of_bytes(bytes), Some(level)),
            plain,
            "{level:?}"
        );
        let chopped = Chopped {
            bytes,
            lengths: cuts.iter().cycle(),
        };
        assert_eq!(
            run(InputBuffer::of_stream(chopped), Some(level)),
            plain,
            "{level:?}, {cuts:?}"
        );
    }
    plain.0
}

/// Asserts an error of this kind, line and column, whose message contains `cause`.
pub(crate) fn assert_refused<T: std::fmt::Debug>(
    result: Result<T>,
    expected: (ErrorKind, u64, usize),
    cause: &str,
) {
    let error = result.unwrap_err();
    let location = error.location.as_ref().unwrap();
    assert_eq!(
        (error.kind, location.line, location.column),
        expected,
        "{cause}: {error}"
    );
    assert!(error.message.contains(cause), "{cause}: {error}");
}

/// Generates the read lengths for [`parse_every_way`].
pub(crate) fn cuts() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(prop_oneof![1..4_usize, 1..200_usize], 1..5)
}

/// Makes up to three random edits to `bytes`. Most inserted bytes mean something to the parsers.
pub(crate) fn mutated(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let meaningful = select(&b"\n\r \t,;\"0159aZ`{@[/:.-\x0c\x1a\0\xc2\xa0\xff"[..]);
    let byte = prop::option::of(prop_oneof![4 => meaningful, 1 => any::<u8>()]);
    let edit = (any::<prop::sample::Index>(), any::<bool>(), byte);
    prop::collection::vec(edit, 1..4).prop_map(move |edits| {
        let mut bytes = bytes.clone();
        for (at, removes, inserted) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + usize::from(removes)), inserted);
        }
        bytes
    })
}

/// Generates a file in which every row has the same text before, between and after its cells. That
/// format may be invalid, for example by leaving a quote open.
pub(crate) fn in_one_format(
    size_line: String,
    rows: Vec<Vec<String>>,
) -> impl Strategy<Value = Vec<u8>> {
    let margin = || select(&["", "", "", " ", "\t ", ",", "\"", "\" ", "\u{a0}"][..]);
    let between = select(
        &[
            " ", ",", ",", ";", "\t", ", ", "\",\"", "\",", ",,", "\u{202f}", "\" ; \"", "       ",
        ][..],
    );
    (margin(), between, margin(), select(&["\n", "\r\n"][..])).prop_map(
        move |(before, between, after, end)| {
            let rows = rows
                .iter()
                .map(|cells| [before, &cells.join(between), after, end].concat());
            (size_line.clone() + &String::from_iter(rows)).into_bytes()
        },
    )
}

/// Generates a file with these lines of cells, in any mix of the formats that both puzzles accept.
pub(crate) fn saved_anyhow(lines: Vec<Vec<String>>) -> impl Strategy<Value = Vec<u8>> {
    let line_end = || {
        select(
            &[
                "\n",
                "\r\n",
                "\r",
                "\n\n",
                "\r\n \t\r\n",
                "\n,,\n",
                "\n\"\";\"\"\n",
            ][..],
        )
    };
    let line_form = (
        select(&["", "", "  ", "\t", "\u{a0}"][..]),
        select(
            &[
                " ", " ", "\t", "   ", "\u{a0}", "\u{202f}", ",", ", ", " ; ",
            ][..],
        ),
        select(&["", "", "\""][..]),
        select(&["", "", " ", "\u{a0}\t", ",,", ";\"\""][..]),
        line_end(),
    );
    // A file of one line has no title.
    let titles = &["", "\n", "Sample 1\r\n", "# día\n\nsep=;\n"];
    let titles = if lines.len() > 1 {
        &titles[..]
    } else {
        &titles[..2]
    };
    let ends = &[
        "",
        "",
        "\x1a",
        "\n```\nThanks!",
        "\r\n */\u{a0}",
        "\n**Sample OUTPUT 2**,,\n1 2\n",
    ];
    let ending = (any::<bool>(), select(&ends[..]));
    let forms = prop::collection::vec(line_form, lines.len());
    (select(titles), forms, ending, 0..4).prop_map(
        move |(title, forms, (trims_line_end, footer), encoding)| {
            let mut text = title.to_owned();
            for (cells, (indent, separator, quote, trailer, end)) in lines.iter().zip(forms) {
                let cells: Vec<_> = cells
                    .iter()
                    .map(|cell| format!("{quote}{cell}{quote}"))
                    .collect();
                text += &[indent, &cells.join(separator), trailer, end].concat();
            }
            if trims_line_end {
                text.truncate(text.trim_end_matches(['\r', '\n']).len());
            }
            text += footer;
            let with_bom = format!("\u{feff}{text}");
            match encoding {
                0 => text.into_bytes(),
                1 => with_bom.into_bytes(),
                2 => with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            }
        },
    )
}
