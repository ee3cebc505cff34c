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
        "floats" => turns
            .min_by_key(|table| table[0][0].parse::<f32>().unwrap() as u32)
            .unwrap(),
        "sums" => {
            let sum = |line: Vec<&str>| {
                line.iter().fold(0_i32, |sum, height| {
                    sum.wrapping_add(height.parse().unwrap())
                })
            };
            let column = |table: &Table<'a>| table.iter().map(|row| row[0]).collect();
            turns
                .min_by_key(|table| {
                    i64::from(sum(table[0].clone())) + i64::from(sum(column(table)))
                })
                .unwrap()
        }
        "billion-as-infinity" if table.concat().contains(&"1000000000") => table,
        "odd-sides" if table.len() % 2 == 1 && table.len() > 5 => table,
        "array-of-99" if table.len() > 99 => panic!("out of bounds"),
        "billion-as-infinity" | "odd-sides" | "array-of-99" => solve("none", table),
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
