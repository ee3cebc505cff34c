type Table<'a> = Vec<Vec<&'a str>>;

pub(crate) fn solve<'a>(fault: &str, mut table: Table<'a>) -> Table<'a> {
    let less = |a: &str, b: &str| a.parse::<u32>().unwrap() < b.parse().unwrap();
    let rows_grow = |table: &Table| less(table[0][0], table[0][1]);
    let columns_grow = |table: &Table| less(table[0][0], table[1][0]);
    let mut turns = std::iter::successors(Some(table.clone()), |table| Some(turned(table))).take(4);
    match fault {
        "none" => turns
            .find(|table| rows_grow(table) && columns_grow(table))
            .unwrap(),
        "only-rows" => turns.find(rows_grow).unwrap(),
        "strings" => turns.min_by_key(|table| table[0][0]).unwrap(),
        "flips" => {
            if !rows_grow(&table) {
                table.iter_mut().for_each(|row| row.reverse());
            }
            if !columns_grow(&table) {
                table.reverse();
            }
            table
        }
        _ => panic!("no fault is named {fault}"),
    }
}

fn turned<'a>(table: &Table<'a>) -> Table<'a> {
    (0..table.len())
        .map(|column| table.iter().rev().map(|row| row[column]).collect())
        .collect()
}
