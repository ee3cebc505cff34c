//! No mark depends on the encoding in which a source was saved.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

use super::{
    JAVA_MAIN, RIGHT_C, RIGHT_PYTHON, assert_full_marks, assert_rows, coachs_desk, mark_class,
    mark_class_with,
};
use crate::support::{Run, utf16};

/// The last character of each ends in the byte of a backslash, in Shift_JIS and in Big5.
const JAPANESE: &str = "右下のマスまで移動可能";
const CHINESE: &str = "已經到達終點，搜尋成功";

fn saved_as(encoding: &'static Encoding, text: &str) -> Vec<u8> {
    let (bytes, _, has_lost_characters) = encoding.encode(text);
    assert!(!has_lost_characters);
    bytes.into_owned()
}

#[test]
#[ignore = "needs gcc, g++, a JDK and python3; `.ci/run` runs it"]
fn every_language_may_have_a_byte_order_mark_or_a_latin1_comment() {
    let java = format!("public class Ana {{ {JAVA_MAIN} }}");
    let mut class = Vec::new();
    for (extension, comment, source) in [
        ("c", "//", RIGHT_C),
        ("cpp", "//", RIGHT_C),
        ("java", "//", &java),
        ("py", "#", RIGHT_PYTHON),
    ] {
        let latin1 = [comment.as_bytes(), b" caf\xE9\n", source.as_bytes()].concat();
        let marked = format!("\u{feff}{source}");
        class.push((format!("latin1.{extension}"), latin1));
        class.push((format!("utf16.{extension}"), utf16(&marked)));
        class.push((format!("utf8.{extension}"), marked.into_bytes()));
    }
    let class = Vec::from_iter(class.iter().map(|(name, text)| (name.as_str(), text)));
    assert_full_marks(coachs_desk(), &class);
}

#[test]
#[ignore = "needs gcc and g++; `.ci/run` runs it"]
fn a_comment_never_swallows_the_next_line() {
    let source = |comment: &str| RIGHT_C.replace("puts", &format!("// {comment}\nputs"));
    assert_full_marks(
        coachs_desk(),
        &[
            ("a.c", saved_as(BIG5, &source(CHINESE))),
            ("b.cpp", saved_as(SHIFT_JIS, &source(JAPANESE))),
            // Without its other bytes, this comment would end in a backslash.
            ("c.c", saved_as(SHIFT_JIS, &source("表示"))),
        ],
    );
}

#[test]
#[ignore = "needs g++, a JDK and python3; `.ci/run` runs it"]
fn names_and_strings_keep_their_letters() {
    let java = |field: &str| format!("class Main {{ static {field}; {JAVA_MAIN} }}");
    let cpp = "#include <cstdio>\nint main() { if (*\"ÿ\") puts(\"cant\"); }";
    let python = "rič = 'cant'\nriš = 'cat'\nprint(rič)";
    assert_full_marks(
        coachs_desk(),
        &[
            ("a.cpp", saved_as(WINDOWS_1252, cpp)),
            ("b.java", saved_as(WINDOWS_1251, &java("String ответ"))),
            ("c.java", saved_as(WINDOWS_1252, &java("char last = 'ÿ'"))),
            ("d.java", java("char größe = 'é'").into_bytes()),
            ("e.py", saved_as(WINDOWS_1250, python)),
        ],
    );
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn python_is_read_as_it_declares_if_it_can_be() {
    // No guess would take this byte for the letter that it is in the code page 852.
    let class = [
        ("indented.py", " # coding: cp852"),
        ("mentions.py", "# coding: cp852, and not utf-8"),
        ("second.py", "#!python\n# coding=cp852"),
    ];
    let code = b"\nassert '\x9F' == '\\u010d'\nprint('cant')";
    assert_full_marks(
        coachs_desk(),
        &class.map(|(name, head)| (name, [head.as_bytes(), code].concat())),
    );
}

#[test]
#[ignore = "needs python3; `.ci/run` runs it"]
fn a_declaration_that_python_cannot_follow_is_overruled() {
    let source = |head: &str| {
        format!("{head}\n# 动态规划求最小字典序\nassert '中' == '\\u4e2d'\n{RIGHT_PYTHON}")
    };
    let marked = |head: &str| format!("\u{feff}{}", source(head));
    assert_full_marks(
        coachs_desk(),
        &[
            ("a.py", saved_as(GBK, &source("# -*- coding: UTF-8 -*-"))),
            ("b.py", saved_as(GBK, &source("\r\n# coding: ascii"))),
            ("c.py", saved_as(GBK, &source("# 作业\n# coding: gbk"))),
            ("d.py", utf16(&marked("# coding: utf-16"))),
            ("e.py", marked("# coding: gbk").into_bytes()),
            ("f.py", source("\t# coding: ascii").into_bytes()),
        ],
    );
}

#[test]
#[ignore = "needs gcc and python3; `.ci/run` runs it"]
fn a_remark_on_a_converted_source_says_how_it_was_read() {
    let desk = coachs_desk();
    let python = |head: &str| format!("{head}\n# {JAPANESE}\nprint(");
    desk.put(
        "class/a.c",
        saved_as(BIG5, &format!("// {CHINESE}\nint main(void) {{}}")),
    )
    .put(
        "class/b.py",
        saved_as(SHIFT_JIS, &python("# coding: ascii")),
    )
    .put("class/c.py", saved_as(SHIFT_JIS, &python("# coding: sjis")))
    .put("class/d.py", python("#"));
    let run = mark_class(&desk);
    let error = |name| format!(r#""{name}",,,,"does not compile: File ""{name}"", line 3: "#);
    let failure = r#""a.c",0,0,1,"test 1: wrong answer"#.to_owned();
    let starts = [failure, error("b.py"), error("c.py"), error("d.py")];
    assert_rows(&run, 0, &starts);
    assert_eq!(read_as(&run), [Some("Big5"), Some("Shift_JIS"), None, None]);
}

/// A C or C++ program that is right only if the compiler reads its character as it was meant.
fn program_with_a_chinese_string() -> String {
    let test = r#"if (!strcmp("中", "\u4e2d")) puts"#;
    let program = RIGHT_C.replace("puts", test);
    format!("#include <string.h>\n// {CHINESE}\n{program}")
}

#[test]
#[ignore = "needs gcc and g++; `.ci/run` runs it"]
fn a_mixed_class_compiles_whatever_encoding_the_coach_names() {
    let source = program_with_a_chinese_string();
    let marked = format!("\u{feff}{source}");
    let desk = coachs_desk();
    desk.put("class/ascii.c", RIGHT_C)
        .put("class/gbk.c", saved_as(GBK, &source))
        .put("class/gbk.cpp", saved_as(GBK, &source))
        .put("class/marked.c", &marked)
        .put("class/utf16.c", utf16(&marked))
        .put("class/utf8.cpp", &source);
    let names = desk.list("class");
    let rows = Vec::from_iter(names.iter().map(|name| format!("\"{name}\",80,1,1,")));
    for (compiler_words, flags) in [
        ("", "-finput-charset=GBK"),
        ("--input-charset=gbk", ""),
        ("-finput-charset=UTF-8", "-finput-charset=GBK"),
        // These name UTF-8, so the guess stands.
        ("-finput-charset=GBK", "-finput-charset=uTf-8"),
        ("", "-finput-charset=utf8"),
        ("", "-finput-charset=UTF-8//IGNORE"),
    ] {
        let variables = [
            ("CC", &*format!("gcc {compiler_words}")),
            ("CXX", &*format!("g++ {compiler_words}")),
            ("CFLAGS", flags),
            ("CXXFLAGS", flags),
        ];
        assert_rows(&mark_class_with(&desk, &variables), 0, &rows);
    }
}

#[test]
#[ignore = "needs gcc; `.ci/run` runs it"]
fn the_coachs_encoding_mends_a_wrong_guess() {
    let source = RIGHT_C.replace("puts", "// 表\nputs");
    let desk = coachs_desk();
    desk.put("class/a.c", saved_as(SHIFT_JIS, &source));
    assert_rows(&mark_class(&desk), 0, &[r#""a.c",,,,"does not compile"#]);
    let run = mark_class_with(&desk, &[("CFLAGS", "-finput-charset=CP932")]);
    assert_rows(&run, 0, &[r#""a.c",80,1,1,"#]);
}

#[test]
#[ignore = "needs gcc and g++; `.ci/run` runs it"]
fn the_coachs_encoding_is_the_only_one_tried_and_only_for_its_language() {
    let silent = format!("// {CHINESE}\nint main(void) {{}}");
    let latin1 = saved_as(WINDOWS_1252, &format!("// café\n{RIGHT_C}"));
    let desk = coachs_desk();
    desk.put("class/a.c", saved_as(BIG5, &silent))
        .put("class/b.c", utf16(&format!("\u{feff}{silent}")))
        .put("class/c.c", latin1)
        .put("class/d.cpp", saved_as(BIG5, &silent));
    let run = mark_class_with(&desk, &[("CFLAGS", "-finput-charset=BIG5")]);
    let starts = [
        r#""a.c",0,0,1,"#,
        r#""b.c",0,0,1,"#,
        r#""c.c",,,,"does not compile"#,
        r#""d.cpp",0,0,1,"#,
    ];
    assert_rows(&run, 0, &starts);
    assert_eq!(read_as(&run), [None, Some("UTF-16LE"), None, Some("Big5")]);
}

/// The encoding that ends each row's remark.
fn read_as(run: &Run) -> Vec<Option<&str>> {
    let rows = run.out.lines().skip(1);
    rows.map(|row| row.split_once("; read as ")?.1.strip_suffix('"'))
        .collect()
}
