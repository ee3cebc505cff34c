//! What a class hands in.

use super::{
    HEADER, RIGHT_PYTHON, assert_full_marks, assert_rows, desk_with_stand_ins, mark, mark_class,
};
use crate::support::{Desk, utf16};

const WRONG_PYTHON: &str = "print('cont')";

#[test]
fn an_entry_without_a_mark_says_why() {
    let desk = desk_with_stand_ins();
    desk.put("class/.hidden", "")
        .put("class/.ipynb_checkpoints/a.py", RIGHT_PYTHON)
        .put("class/notes.txt", "")
        .shell("ln -s gone class/link; ln -s gone class/link.py; mkfifo class/pipe.py")
        .prints("");
    let expected = [
        ("link", "is not a file that can be read"),
        ("link.py", "is not a file that can be read"),
        ("notes.txt", "does not have the extension"),
        ("pipe.py", "is not a file that can be read"),
        (".hidden", "does not have the extension"),
        (".ipynb_checkpoints", "is a hidden folder"),
    ];
    let starts = expected.map(|(name, remark)| format!("\"{name}\",,,,\"{remark}"));
    assert_rows(&mark_class(&desk), 0, &starts);
}

#[test]
fn rows_are_in_the_order_of_their_names_bytes() {
    let desk = desk_with_stand_ins();
    let names = ["B10.py", "B9.py", "Zoe.py", "ana.py"];
    for name in names {
        desk.put(&format!("class/{name}"), RIGHT_PYTHON);
    }
    let starts = names.map(|name| format!("\"{name}\",80,"));
    assert_rows(&mark_class(&desk), 0, &starts);
}

#[test]
fn a_source_with_nothing_but_white_space_gets_no_mark() {
    let desk = desk_with_stand_ins();
    desk.put("class/a.c", "")
        .put("class/b.cpp", " \t\r\n\n")
        .put("class/c.java", "\u{feff}")
        .put("class/d.py", utf16("\u{feff}\u{a0}\r\n"))
        .put("class/ed/src/task.py", "")
        .put("class/flo.py", format!("\n{RIGHT_PYTHON}"));
    let rows = r#""a.c",,,,"a.c is empty"
"b.cpp",,,,"b.cpp is empty"
"c.java",,,,"c.java is empty"
"d.py",,,,"d.py is empty"
"ed",,,,"ed/src/task.py is empty; the source is src/task.py"
"flo.py",80,1,1,
"#;
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}

#[test]
fn a_missing_folder_is_an_error() {
    let desk = Desk::new();
    mark(&desk, "pohlepko clas").fails(2, "cannot read clas");
    mark(&desk, "pohlepko").fails(2, "Usage: ");
}

#[test]
fn a_mistyped_option_is_not_taken_for_the_class() {
    let desk = Desk::new();
    for (option, advice) in [
        ("--jsno", "similar argument exists: '--json'"),
        (
            "--time-limt 5 class",
            "similar argument exists: '--time-limit'",
        ),
        ("-x class", "unexpected argument '-x'"),
    ] {
        mark(&desk, &format!("pohlepko {option}")).fails(2, advice);
    }
}

#[test]
fn a_folder_with_one_source_is_marked_under_its_own_name() {
    let right = RIGHT_PYTHON;
    assert_full_marks(
        desk_with_stand_ins(),
        &[
            ("Ana B_101_assignsubmission_file_/my solution.py", right),
            ("[bo] *.cpp/two\nlines.py", right),
            ("repository/.github/grade.py", ""),
            ("repository/README.md", ""),
            ("repository/src.c/._own.py", ""),
            ("repository/src.c/own.py", right),
        ],
    );
}

#[test]
fn what_tools_made_does_not_count_beside_another_source() {
    let right = RIGHT_PYTHON;
    assert_full_marks(
        desk_with_stand_ins(),
        &[
            ("alone/CMakeFiles/main.py", right),
            ("clion/build/CMakeFiles/3.28/probe.cpp", ""),
            ("clion/main.py", right),
            ("eclipse/src/a/package-info.java", ""),
            ("eclipse/src/a/task.py", right),
            ("eclipse/src/module-info.java", ""),
            ("pycharm/main.py", right),
            ("pycharm/pyvenv.cfg", ""),
            ("pycharm/venv/bin/pohlepko.py", WRONG_PYTHON),
            ("pycharm/venv/pyvenv.cfg", ""),
            ("vscode/task.py", right),
            ("vscode/tempCodeRunnerFile.py", WRONG_PYTHON),
        ],
    );
}

#[test]
fn of_several_sources_the_one_with_the_puzzles_name_is_marked_and_the_remark_says_so() {
    let desk = desk_with_stand_ins();
    desk.put("class/ana/gen.py", WRONG_PYTHON)
        .put("class/ana/src/POHLEPKO.py", RIGHT_PYTHON)
        .put("class/ana/sunflowers.py", "student sunflowers none")
        .put("class/ana/tempCodeRunnerFile.py", WRONG_PYTHON);
    let row = r#""ana",80,1,1,"the source is src/POHLEPKO.py, and not gen.py, sunflowers.py""#;
    mark_class(&desk).prints(&format!("{HEADER}{row}\n"));
    let row = r#""ana",,1,1,"the source is sunflowers.py, and not gen.py, src/POHLEPKO.py""#;
    mark(&desk, "sunflowers class table --time-limit 60").prints(&format!("{HEADER}{row}\n"));
}

#[test]
fn the_choice_of_a_source_comes_before_its_failure() {
    let desk = desk_with_stand_ins();
    desk.put("class/ana/main.cpp", "")
        .put("class/ana/pohlepko.py", WRONG_PYTHON);
    let start = r#""ana",0,0,1,"the source is pohlepko.py, and not main.cpp; test 1: "#;
    assert_rows(&mark_class(&desk), 0, &[start]);
}

#[test]
fn a_folder_that_loses_marks_says_which_file_was_run() {
    let desk = desk_with_stand_ins();
    desk.put("class/ana/main.rs", "")
        .put("class/ana/tools/gen.py", WRONG_PYTHON);
    let run = mark_class(&desk);
    assert_rows(&run, 0, &[r#""ana",0,0,1,"test 1: "#]);
    assert!(
        run.out.ends_with("; the source is tools/gen.py\"\n"),
        "{run:?}"
    );
}

#[test]
fn a_folder_with_several_sources_or_none_gets_no_mark() {
    let desk = desk_with_stand_ins();
    desk.put("class/ana/main.py", RIGHT_PYTHON)
        .put("class/ana/old/try.cpp", "")
        .put("class/bo/.main.py", RIGHT_PYTHON)
        .put("class/bo/task.zip", "")
        .shell("ln -s .. class/bo/up; mkdir class/cy class/di; touch class/di/{a..k}.py")
        .prints("");
    desk.put("class/ed/Pohlepko.c", "")
        .put("class/ed/old/pohlepko.c", "")
        .put("class/flo/module-info.java", "")
        .put("class/flo/package-info.java", "");
    let advice = "name the solution, and no other file, after the puzzle, as in pohlepko";
    let rows = format!(
        r#""ana",,,,"has 2 source files, and needs exactly one: main.py, old/try.cpp; {advice}.py"
"bo",,,,"has no source file in C, C++, Java or Python; unpack task.zip"
"cy",,,,"has no source file in C, C++, Java or Python"
"di",,,,"has 11 source files, and needs exactly one: a.py, b.py, c.py, d.py, e.py, f.py, g.py, h.py, i.py, j.py and 1 more; {advice}.py"
"ed",,,,"has 2 source files, and needs exactly one: Pohlepko.c, old/pohlepko.c; {advice}.c"
"flo",,,,"has only sources that a tool seems to have made: module-info.java, package-info.java"
"#
    );
    mark_class(&desk).prints(&format!("{HEADER}{rows}"));
}

#[test]
fn a_file_in_place_of_the_folder_gets_its_row() {
    let desk = desk_with_stand_ins();
    desk.put("class/ana.py", RIGHT_PYTHON)
        .put("class/bo.py", RIGHT_PYTHON)
        .put("-cy.py", RIGHT_PYTHON);
    mark(&desk, "pohlepko class/ana.py t --time-limit 60")
        .prints(&format!("{HEADER}\"ana.py\",80,1,1,\n"));
    mark(&desk, "pohlepko ./-cy.py t --time-limit 60")
        .prints(&format!("{HEADER}\"'-cy.py\",80,1,1,\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_cannot_be_read_may_hide_a_second_source() {
    use crate::support::AS_USER;

    let desk = desk_with_stand_ins();
    desk.put("class/ana/main.py", RIGHT_PYTHON);
    let run = desk.shell(&format!(
        "mkdir -m 0 class/ana/new; trap 'rmdir class/ana/new' EXIT
        {AS_USER} gridpuzzles mark pohlepko class t"
    ));
    assert_rows(&run, 0, &[r#""ana",,,,"ana/new cannot be read""#]);
    desk.shell(&format!(
        "chmod 444 class; trap 'chmod 700 class' EXIT
        {AS_USER} gridpuzzles mark pohlepko class t"
    ))
    .fails(2, "cannot read class");
}
