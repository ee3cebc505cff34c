//! Each error names its cause, and following its advice fixes the file.

use crate::support::{Desk, slashed};

/// Each line has an input, part of its error, part of the advice, and the input after taking it.
fn assert_mends(puzzle: &str, table: &str) {
    let desk = Desk::new();
    for line in table.trim().lines() {
        let fields = Vec::from_iter(line.split(" => ").map(str::trim));
        let [input, cause, advice, mended] = fields[..] else {
            panic!("{line}")
        };
        let run = desk.feed(puzzle, slashed(input));
        let said = |start: &str| {
            run.err
                .lines()
                .find(|line| line.trim().starts_with(start))
                .unwrap_or("")
        };
        assert!(
            said("error:").contains(cause) && said("= help:").contains(advice),
            "{line}\n{}",
            run.err
        );
        run.exits(1);
        desk.feed(puzzle, slashed(mended)).exits(0);
    }
}

#[test]
fn sunflowers() {
    assert_mends(
        "sunflowers",
        r#"
NaN,3,4/2,5,6/3,6,7 => `NaN,3,4` may be a row => correct its first cell => 1,3,4/2,5,6/3,6,7
x 3/2 5 => `x 3` may be a row => correct its first cell => 1 3/2 5
,0,1/0,1,3/1,2,9 => row labels => delete the column => 1,3/2,9
"","V1","V2"/"1",1,3/"2",2,9 => row labels => delete the column => 1,3/2,9
id,0,1/0,1,3/1,2,9 => row labels => delete the column => 1,3/2,9
0  1/0  1  3/1  2  9 => row labels => column names => 1  3/2  9
2/1,1,3/2,2,9 => row labels => delete the column => 2/1,3/2,9
plant,day 1,day 2/A,1,3/B,2,9 => `B` may be a row label => delete the column => day 1,day 2/1,3/2,9
2/A 1 3/B 2 9 => `A` may be a row label => delete the column => 2/1 3/2 9
0,1/1,3/2,9 => column numbers => delete them => 1,3/2,9
[[1, 3], [2, 9]] => brackets => without brackets => 2/1, 3/2, 9
2/[1, 3],/[2, 9] => brackets => without brackets => 2/1, 3,/2, 9
| a | b |/|---|---|/| 1 | 3 |/| 2 | 9 | => Markdown => delete the bars => 2/ 1  3 / 2  9
1 | 3/2 | 9 => Markdown => delete the bars => 1  3/2  9
3/4,3,/6,5,/9,7, => last column is empty => fill => 3/4,3,1/6,5,2/9,7,3
4,3,/6,5,/9,7, => last column is empty => fill => 4,3,1/6,5,2/9,7,3
2/1&nbsp;3/2&nbsp;9 => `&nbsp;` => by a space => 2/1 3/2 9
&nbsp;2/&nbsp;1 3/&nbsp;2 9 => `&nbsp;` => by a space => 2/ 1 3/ 2 9
1/2/1 3/2 9 => count of tables => delete the count => 2/1 3/2 9
1/2 1 3 2 9 => count of tables => delete the count => 2 1 3 2 9
2/2/1 3/2 9/2/1 3/2 9 => several tables => a file of its own => 2/1 3/2 9
2/1 3/2 9/2/1 3/2 9 => several tables => a file of its own => 2/1 3/2 9
2 1 3 2 9/2 1 3 2 9 => several tables => a file of its own => 2 1 3 2 9
2/2/1 3/2 9 => count of tables => delete the count => 2/1 3/2 9
3 3/4 3 1/6 5 2/9 7 3 => the size is one number => write only N => 3/4 3 1/6 5 2/9 7 3
2,2/1,3/2,9 => the size is one number => write only N => 2/1,3/2,9
1 1/7 => the size is one number => write only N => 1/7
2/1,000 3,000/2,000 9,000 => thousands => only its digits => 2/1000 3000/2000 9000
1.000;3.000/2.000;9.000 => thousands => delete the point => 1000;3000/2000;9000
"1,000";"3,000"/"2,000";"9,000" => decimal comma => only the digits => "1000";"3000"/"2000";"9000"
2/1.2 3/2 9 => not a whole number => round it => 2/1 3/2 9
2.0/1 3/2 9 => decimal point => only the digits => 2/1 3/2 9
2/-1 3/2 9 => negative => from 0 up => 2/1 3/2 9
2/+1 3/2 9 => sign => delete the plus => 2/1 3/2 9
2/l 3/2 9 => not a digit => the digit 1 => 2/1 3/2 9
2/"1 3"/2 9 => inside quotes => take the quotes off => 2/1 3/2 9
2/"1 3/2 9 => never closed => delete it => 2/1 3/2 9
2/"1"3/2 9 => closing quote => add a separator => 2/"1" 3/2 9
2/1,,3/2,9 => empty cell => delete it => 2/1,3/2,9
3/1 3/2 9 => row 1 has 2 heights => correct the size => 2/1 3/2 9
2/1 3 => after 1 row => add the missing rows => 2/1 3/2 9
4 3 1/6 5 2 => after 2 rows => just 3 rows of 3 => 4 3 1/6 5 2/9 7 3
2/1 3/2 9/the end => after the last row => delete it => 2/1 3/2 9
1 3 2 9 => the only row => write N and then => 2 1 3 2 9
2/1 1/2 9 => in order => never repeat => 2/1 3/2 9
"#,
    );
}

#[test]
fn pohlepko() {
    assert_mends(
        "pohlepko",
        r#"
1/2 2/ab/cd => count of boards => delete the count => 2 2/ab/cd
1/2/AB/CD => count of boards => delete the count => 2/AB/CD
1/2 2 ab cd => count of boards => delete the count => 2 2 ab cd
2/1 2/ab => count of boards => delete the count => 1 2/ab
2/1 2/ab/1 2/cd => several boards => a file of its own => 1 2/ab
1 2/ab/1 2/cd => several boards => a file of its own => 1 2/ab
1 2 ab/1 2 cd => several boards => a file of its own => 1 2 ab
2 2/1,a,b/2,c,d => row labels => delete the column => 2 2/a,b/c,d
[["a", "b"], ["c", "d"]] => brackets => write the size => 2 2/a, b/c, d
2 2/['a', 'b']/['c', 'd'] => brackets => or quotes => 2 2/a, b/c, d
| x | y |/|---|---|/| a | b | => Markdown => put the size => 1 2/ a  b
2 3/a,b,/c,d, => last column is empty => fill => 2 3/a,b,c/c,d,e
2&nbsp;2/ab/cd => `&nbsp;` => by a space => 2 2/ab/cd
ab/cd => size line is missing => put the size => 2 2/ab/cd
# 1. example/ab/cd => size line is missing => put the size => # 1. example/2 2/ab/cd
3 2/abc/def => swapped => `2 3` => 2 3/abc/def
7/abc/def => does not fit => as `N M` => 2 3/abc/def
2 2/ab cd => several words => give each row a line => 2 2/ab/cd
title/2 2 ab cd => text follows => each row a line => title/2 2/ab/cd
2 2 ab/cd => after 1 row => all the rows on this line => 2 2 ab cd
3 2/ab/cd/Output:/abd => after 2 rows => correct the size => 2 2/ab/cd/Output:/abd
2 2/ab/cé => U+00E9 => retype it => 2 2/ab/ce
"#,
    );
}

#[test]
fn a_count_or_several_grids_are_named_only_if_the_grids_are_there() {
    let desk = Desk::new();
    for (puzzle, input) in [
        ("sunflowers", "5/16/0/10/4/15"),
        ("sunflowers", "3/1/4/1/5"),
        ("sunflowers", "3/2/1 3/2"),
        ("sunflowers", "2/1 3/2 9/7"),
        ("sunflowers", "2/1 3/2 9/2/1 3"),
        ("sunflowers", "1/5/6"),
        ("sunflowers", "1/5 6"),
        ("pohlepko", "1 2/ab/7"),
        ("pohlepko", "1 2/ab/2 points"),
        ("pohlepko", "2/3 3/ab/cd"),
    ] {
        let run = desk.feed(puzzle, slashed(input));
        run.exits(1);
        let claims = ["several", "count", "looks like"];
        assert!(
            !claims.iter().any(|claim| run.err.contains(claim)),
            "{input}: {run:?}"
        );
    }
}

#[test]
fn a_document_is_known_by_its_first_bytes() {
    let desk = Desk::new();
    let pdf = b"%PDF-1.7\r%\xE2\xE3\xCF\xD3\r1 0 obj\r<< /Type /Catalog >>\rendobj\r";
    let rich_text = b"{\\rtf1\\ansi\n\\f0\\fs24 \\cf0 2\\\n1 3\\\n2 9}";
    for (content, format) in [(&pdf[..], "a PDF file"), (rich_text, "rich text")] {
        desk.put("input", content);
        for puzzle in ["sunflowers", "pohlepko"] {
            let error = desk.run(&format!("{puzzle} --json input")).json_error(1);
            assert_eq!(error["kind"], "encoding");
            for command in ["", "show", "validate"] {
                let run = desk.run(&format!("{command} {puzzle} input"));
                run.fails(1, &format!("; this is {format}"));
                run.fails(1, "as plain text");
            }
        }
    }
}

#[test]
fn a_sample_from_a_source_file_is_told_that_its_lines_are_comments() {
    let desk = Desk::new();
    for (puzzle, sample) in [
        ("sunflowers", "2/1 3/2 9"),
        ("sunflowers", "Input:/2/1 3/2 9/Output: 1 3 2 9"),
        ("pohlepko", "2 3/cat/ont"),
        ("pohlepko", "2/AB/CD"),
    ] {
        for prefix in ["// ", "# ", "#", "    /// ", "-- ", " * "] {
            let input =
                String::from_iter(sample.split('/').map(|line| format!("{prefix}{line}\n")));
            let run = desk.feed(puzzle, input);
            run.fails(1, "are comments");
            run.fails(1, "before each line of the input");
        }
    }
}
