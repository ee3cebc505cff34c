use std::cmp::Ordering;

type Board<'a> = &'a [&'a [u8]];
type Cell = (usize, usize);

pub(crate) fn solve(fault: &str, board: Board) -> Vec<u8> {
    let rows = board.len();
    let columns = board[0].len();
    let start = vec![(0, 0)];
    match fault {
        "none" => frontier(board, start, usize::MAX, u8::MAX, true),
        "down-on-tie" => greedy(board, 1, Ordering::Less),
        "right-on-tie" => greedy(board, 1, Ordering::Equal),
        "looks-ahead" => greedy(board, 30, Ordering::Equal),
        "looks-far-ahead" => greedy(board, 300, Ordering::Less),
        "keeps-two" => pruned(board, |cells| cells.truncate(2)),
        "keeps-the-last-5" => pruned(board, |cells| {
            _ = cells.drain(..cells.len().saturating_sub(5))
        }),
        "keeps-500" => pruned(board, |cells| cells.truncate(500)),
        "keeps-both-ends" => pruned(board, |cells| _ = cells.drain(1..(cells.len() - 1).max(1))),
        "skips-a-neighbour" => pruned(board, |cells| {
            cells.dedup_by(|next, last| next.0 == last.0 + 1 && last.0 > 2)
        }),
        "stops-at-a-gap" => pruned(board, |cells| {
            let gap = cells.windows(2).position(|pair| pair[1].0 > pair[0].0 + 2);
            cells.truncate(gap.map_or(usize::MAX, |at| at + 1));
        }),
        "one-cell" if rows * columns == 1 => Vec::new(),
        "one-row" if rows == 1 => vec![board[0][0]],
        "one-column-of-z" if columns == 1 && rows > 1 => solve("z-as-infinity", board),
        "deep-recursion" if rows + columns > 1000 => panic!("too deep"),
        "short-word" if rows + columns == 4000 => solve("none", board)[1..].to_vec(),
        "one-cell" | "one-row" | "one-column-of-z" | "deep-recursion" | "short-word" => {
            solve("none", board)
        }
        "z-as-infinity" => frontier(board, start, usize::MAX, b'Z' | board[0][0] & 0x20, true),
        "every-path" => frontier(board, start, usize::MAX, u8::MAX, false),
        "least-sum" => by_prefixes(board, false, |word| {
            word.iter().map(|&c| u32::from(c)).sum::<u32>()
        }),
        "string-per-cell" => by_prefixes(board, true, <[u8]>::to_vec),
        "least-of-diagonal" => {
            let letters =
                |step: usize| (0..rows).filter_map(move |r| board[r].get(step.checked_sub(r)?));
            (0..rows + columns - 1)
                .map(|step| *letters(step).min().unwrap())
                .collect()
        }
        "swapped" => {
            let letters = board.concat();
            solve("none", &Vec::from_iter(letters.chunks(rows)))
        }
        "array-of-1000" => {
            let mut stored = [&[][..]; 1000];
            stored[..rows].copy_from_slice(board);
            solve("none", &stored[..rows])
        }
        _ => panic!("no fault is named {fault}"),
    }
}

fn steps(board: Board, (row, column): Cell) -> impl Iterator<Item = Cell> {
    let steps = [(row, column + 1), (row + 1, column)].into_iter();
    steps.filter(move |&(row, column)| row < board.len() && column < board[0].len())
}

/// The best word of at most `length` letters from the given cells.
fn frontier(
    board: Board,
    mut cells: Vec<Cell>,
    length: usize,
    infinity: u8,
    merge: bool,
) -> Vec<u8> {
    let mut word = Vec::new();
    while word.len() < length {
        let letters = cells.iter().map(|&(row, column)| board[row][column]);
        let Some(least) = letters.filter(|&letter| letter < infinity).min() else {
            break;
        };
        word.push(least);
        cells.retain(|&(row, column)| board[row][column] == least);
        cells = cells.iter().flat_map(|&cell| steps(board, cell)).collect();
        if merge {
            cells.dedup();
        }
    }
    word
}

/// Walks the anti-diagonals, but lets `prune` forget some of the cells that tie.
fn pruned(board: Board, prune: impl Fn(&mut Vec<Cell>)) -> Vec<u8> {
    let mut word = Vec::new();
    let mut cells = vec![(0, 0)];
    while let Some(least) = cells.iter().map(|&(row, column)| board[row][column]).min() {
        word.push(least);
        cells.retain(|&(row, column)| board[row][column] == least);
        prune(&mut cells);
        cells = cells.iter().flat_map(|&cell| steps(board, cell)).collect();
        cells.dedup();
    }
    word
}

/// Chooses each step by comparing the next `depth` letters to the right with those below. On a tie
/// it goes right if `goes_right` is `Equal`, and down if that is `Less`.
fn greedy(board: Board, depth: usize, goes_right: Ordering) -> Vec<u8> {
    let ahead = |cell| frontier(board, vec![cell], depth, u8::MAX, true);
    let next = |&cell: &Cell| {
        let choose = |right, down| {
            if ahead(right).cmp(&ahead(down)) <= goes_right {
                right
            } else {
                down
            }
        };
        steps(board, cell).reduce(choose)
    };
    std::iter::successors(Some((0, 0)), next)
        .map(|(row, column)| board[row][column])
        .collect()
}

/// Keeps, for each cell, the word that reaches it with the lowest `score`.
fn by_prefixes<K: Ord>(board: Board, keep_all: bool, score: impl Fn(&[u8]) -> K) -> Vec<u8> {
    let mut words: Vec<Vec<Vec<u8>>> = Vec::new();
    for letters in board {
        let mut row: Vec<Vec<u8>> = Vec::new();
        for (column, &letter) in letters.iter().enumerate() {
            let before = row
                .last()
                .into_iter()
                .chain(words.last().map(|above| &above[column]));
            let best = before
                .min_by_key(|word| score(word))
                .map_or(&[][..], Vec::as_slice);
            row.push([best, &[letter]].concat());
        }
        if !keep_all {
            words.clear();
        }
        words.push(row);
    }
    words.pop().unwrap().pop().unwrap()
}
