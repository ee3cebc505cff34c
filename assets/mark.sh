#!/bin/sh
# Marks a folder of C, C++, Java and Python submissions with `gridpuzzles score`, and prints a CSV
# row for each entry of the folder. A file in place of FOLDER gets one row. This is no sandbox: the
# submissions run with your rights.
#
#     sh mark.sh PUZZLE FOLDER [arguments for score]
#
# As with make, the variables CC, CFLAGS, CXX, CXXFLAGS and PYTHON choose the tools.
#
# To add a language, say `ruby`, give it a line in `choose_language`, and add it to LANGUAGES. Then write
# `mark_ruby` after the model of `mark_python`, and `tiny_ruby`, whose program must print `cant`.
#
# These are the main variables that the functions share:
#
#     puzzle    the first argument
#     entry     the file or folder that a student handed in
#     source    the source file that is marked, which is the entry or lies below it
#     language  the language of that file, such as `cpp`
#     work      a temporary folder
#     room      the folder below it in which the submission is built and run
#     copy      the name of the source's copy in the room
#     numbers   the row's points, passed tests and total, as a JSON array
#     remark    the row's last column

set -u
# Without a UTF-8 locale, Java cannot save a class that has an accent in its name.
export LC_ALL=C.UTF-8

# These may hold several words, so they are used without quotes.
: "${CC:=gcc}" "${CFLAGS=}" "${CXX:=g++}" "${CXXFLAGS=}" "${PYTHON:=python3}"
# Some right C++ programs need a newer standard, and some an older one. These are tried in order.
CPP_STANDARDS='gnu++17 gnu++20 gnu++14'
# If the coach names a standard, it is the only one. Of several, the compiler too obeys the last.
for word in $CXX $CXXFLAGS; do
    case $word in *-std=*) CPP_STANDARDS=${word#*=} ;; esac
done

# `sh -c "$ENTER_ROOM" sh COMMAND...` runs COMMAND in the room. It is not a function, because gridpuzzles
# must be able to start it. A tool such as `venv/bin/python` is still found from the coach's folder.
# shellcheck disable=SC2016 # The inner shell expands the variables.
ENTER_ROOM='
    tool=$1
    shift
    case $tool in [!/]*/*) tool=$PWD/$tool ;; esac
    cd "$room" && exec "$tool" "$@"'
LANGUAGES='C, C++, Java or Python'
NO_NUMBERS='[null,null,null]'
# The most source files that a remark names. A folder with a library in it may hold thousands.
MOST_NAMES=10

main() {
    [ $# -ge 2 ] || fail 'usage: sh mark.sh PUZZLE FOLDER [arguments for score]'
    puzzle=$1
    folder=$2
    shift 2
    for tool in gridpuzzles jq; do
        command -v "$tool" > /dev/null || fail "$tool is not installed"
    done
    [ -e "$folder" ] || fail "$folder is not a folder or a file"
    [ ! -d "$folder" ] || can_list "$folder" || fail "$folder cannot be read"

    work=$(mktemp -d) || exit 2
    trap 'rm -rf "$work"' EXIT
    trap 'exit 2' HUP INT PIPE TERM
    # The shells that start a submission read this variable too.
    export room="$work/room"
    trials=
    last_notes=
    exit_code=0
    remaining=0

    for_each_entry count_entry
    echo program,points,passed,total,remark
    for_each_entry mark_entry "$@" < /dev/null
    return "$exit_code"
}

fail() {
    printf 'mark.sh: %s\n' "$1" >&2
    exit 2
}

# ---- The entries

# Runs a command once for each row of the table, with `entry` set.
for_each_entry() {
    if [ ! -d "$folder" ]; then
        entry=$folder
        "$@"
        return
    fi
    # The last two patterns match hidden entries. A pattern that matches nothing stays as it is.
    for entry in "$folder"/* "$folder"/.[!.]* "$folder"/..?*; do
        [ -e "$entry" ] || [ -L "$entry" ] || continue
        "$@"
    done
}

count_entry() {
    remaining=$((remaining + 1))
}

# Prints one row. Here and in the other `mark_` functions, the arguments are those for `score`.
mark_entry() {
    remaining=$((remaining - 1))
    [ ! -t 2 ] || printf 'marking %s (%s more to go)\n' "${entry##*/}" "$remaining" >&2
    if [ -d "$entry" ]; then
        mark_students_folder "$@"
    else
        source=$entry
        mark_source "$@"
    fi
    print_row
}

mark_students_folder() {
    # A folder such as `.git` or `.ipynb_checkpoints` is no student's.
    case ${entry##*/} in .*)
        give_no_mark 'is a hidden folder'
        return
        ;;
    esac
    source_count=0
    source_names=
    unreadable=
    find_sources "$entry"
    if [ -n "$unreadable" ]; then
        give_no_mark "$(students_path "$unreadable") cannot be read"
    elif [ "$source_count" -eq 0 ]; then
        give_no_mark "has no source file in $LANGUAGES"
    elif [ "$source_count" -eq 1 ]; then
        mark_source "$@"
        # The file may be only a helper, beside a solution in another language or in an archive.
        [ -z "$remark" ] || remark="$remark; the source is $source_names"
    else
        [ "$source_count" -le "$MOST_NAMES" ] || source_names="$source_names, ..."
        give_no_mark "has $source_count source files, and needs exactly one: $source_names"
    fi
}

# Counts and names the source files in and below a folder, and sets `source` to the last of them.
find_sources() {
    can_list "$1" || unreadable=$1
    # The pattern matches no hidden entry. A link to a folder is not followed, as it may form a loop.
    for path in "$1"/*; do
        if [ -d "$path" ]; then
            [ -L "$path" ] || find_sources "$path"
        elif choose_language "$path"; then
            source=$path
            source_count=$((source_count + 1))
            if [ "$source_count" -le "$MOST_NAMES" ]; then
                source_names="${source_names:+$source_names, }${path#"$entry/"}"
            fi
        fi
    done
}

can_list() {
    [ -r "$1" ] && [ -x "$1" ]
}

# Shortens a path so that it starts with the entry's name, as in `ana/src/Task.java`.
students_path() {
    printf '%s\n' "${1#"${entry%/*}/"}"
}

mark_source() {
    if [ ! -f "$source" ] || [ ! -r "$source" ]; then
        give_no_mark 'is not a file that can be read'
    elif ! choose_language "$source"; then
        give_no_mark "does not have the extension of a $LANGUAGES file"
    elif ! language_works; then
        blame_setup "$cause"
    else
        mark_in_empty_room "$@"
    fi
}

mark_in_empty_room() {
    mkdir "$room" || exit 2
    "mark_$language" "$@"
    rm -rf "$room"
}

# ---- The set-up

# Fails, and sets `cause`, if the coach's machine cannot mark this language. Each language is tried
# only once. `trials` keeps the results as lines such as `java:CAUSE`, where CAUSE is empty for a language
# that works. They are kept in a variable because the disk may be too full for a file.
language_works() {
    if ! printf '%s\n' "$trials" | grep -q "^$language:"; then
        trials=$(printf '%s\n' "$trials" "$language:$(why_tiny_program_fails)")
    fi
    cause=$(printf '%s\n' "$trials" | sed -n "s/^$language://p")
    [ -z "$cause" ]
}

# Prints nothing if the tiny program passes, and otherwise one line with the first few messages.
why_tiny_program_fails() {
    messages=$(mark_tiny_program 2>&1) && return
    messages=${messages:-no tool gave a reason}
    printf 'mark.sh: even a right %s program fails:\n%s\n' "$language" "$messages" >&2
    # Indented lines only quote the source.
    printf '%s\n' "$messages" | uniq |
        jq -Rnr '[inputs | select(test("^\\S"))][:3] | "even a right program fails: " + join("; ")'
}

# Marks a right program as if a student had handed it in. Its only test has the answer `cant`, so it need
# not solve anything. The caller's subshell keeps the student's variables as they are.
mark_tiny_program() {
    puzzle=pohlepko
    entry=$work/tiny
    source=$entry
    # An error must be printed here even if an earlier student's run had the same one.
    last_notes=
    # If the disk is full, `cat` says so, whereas some shells say only "I/O error".
    "tiny_$language" | cat > "$source" || return
    printf '2 3\ncat\nont\n' | cat > "$work/tiny.in" || return
    mark_in_empty_room "$work/tiny.in" --time-limit 10
    full_marks='[80,1,1]'
    [ "$numbers" = "$full_marks" ] && return
    # If the program did not even run, a tool has already said why.
    if [ "$numbers" != "$NO_NUMBERS" ]; then
        # The hints are cut off, because they would blame the program.
        printf '%s\n' "${remark%%; hint: *}"
    fi
    return 1
}

# ---- The languages

# Sets `language` by a file's extension, and fails if the file is no source file.
choose_language() {
    case $1 in
        *.c) language=c ;;
        *.[cC][pP][pP] | *.[cC][cC] | *.[cC][xX][xX] | *.[cC]++ | *.C) language=cpp ;;
        *.[jJ][aA][vV][aA]) language=java ;;
        *.[pP][yY] | *.[pP][yY][3wW]) language=python ;;
        *) return 1 ;;
    esac
}

tiny_c() {
    echo '#include <stdio.h>'
    echo 'int main(void) { puts("cant"); return 0; }'
}

# shellcheck disable=SC2086 # The coach's variables are split into words.
mark_c() {
    copy=Main.c
    cat < "$source" > "$room/$copy"
    compile in_room $CC -O2 -DONLINE_JUDGE -o Main "$copy" -lm $CFLAGS || return
    run_executable "$@"
}

tiny_cpp() {
    echo '#include <iostream>'
    echo 'int main() { std::cout << "cant" << std::endl; }'
}

mark_cpp() {
    copy=Main.cpp
    cat < "$source" > "$room/$copy"
    if compile try_standards; then
        run_executable "$@"
    else
        first_standard=${CPP_STANDARDS%% *}
        remark="$remark (as C++${first_standard#*++})"
    fi
}

# Tries the standards in order, and prints the warnings of the one that works. If all fail, it prints the
# errors of the first.
# shellcheck disable=SC2086 # The coach's variables are split into words.
try_standards() {
    first_errors=
    for standard in $CPP_STANDARDS; do
        if output=$(in_room $CXX -std=$standard -O2 -DONLINE_JUDGE -o Main "$copy" $CXXFLAGS 2>&1); then
            printf '%s' "$output"
            return 0
        fi
        first_errors=${first_errors:-$output}
    done
    printf '%s' "$first_errors"
    return 1
}

tiny_python() {
    # `flush` makes this fail under Python 2, under which many right Python 3 programs would get 0 points.
    echo 'print("cant", flush=True)'
}

# shellcheck disable=SC2086 # The coach's variables are split into words.
mark_python() {
    # Under its own name, a file such as `heapq.py` would hide Python's module of that name.
    copy=Main.py
    cat < "$source" > "$room/$copy"
    compile in_room $PYTHON -m py_compile "$copy" || return
    run_tests "$@" -- sh -c "$ENTER_ROOM" sh $PYTHON "$copy"
}

tiny_java() {
    echo 'public class Tiny { public static void main(String[] a) { System.out.println("cant"); } }'
}

mark_java() {
    # javac refuses a byte-order mark, and any byte that is not UTF-8, even in a comment.
    byte_order_mark=$(printf '\357\273\277')
    iconv -c -f UTF-8 -t UTF-8 < "$source" | sed "1s/^$byte_order_mark//" > "$room/Main.java"
    copy=$(java_file_name)
    [ "$copy" = Main.java ] || mv "$room/Main.java" "$room/$copy"
    compile in_room javac -encoding UTF-8 -cp . -d . "$copy" || return

    class=$(java_main_class)
    if [ -z "$class" ]; then
        give_no_mark 'does not have exactly one class with a main method'
        return
    fi
    # gridpuzzles adds a judge's options only to a command that is named `java`. So the command is
    # a wrapper of that name, which changes to the room and starts the real one.
    cat > "$work/java" << 'END'
#!/bin/sh
cd "$room" && exec java "$@"
END
    chmod +x "$work/java"
    run_tests "$@" -- "$work/java" -cp . "$class"
}

# A Java file must be named after its public class. If that is not Main, javac's error has the name.
java_file_name() {
    pattern='^Main.java:[0-9]*: error: .* should be declared in a file named \(.*\.java\)$'
    wanted=$(in_room javac -J-Duser.language=en -encoding UTF-8 -cp . -d . Main.java 2>&1 |
        sed -n "s/$pattern/\\1/p" | head -n 1)
    printf '%s\n' "${wanted:-Main.java}"
}

# Prints the class to run, or nothing if that is not clear. Among several with a main method, it is
# the first of these: the public class, `Main`, and the class that is named after the student's file.
java_main_class() {
    classes=$(java_classes_with 'public static .*void main\(java.lang.String(\[\]|\.\.\.)\)')
    # From Java 25 on, a plain `void main()` is enough.
    [ -n "$classes" ] || classes=$(java_classes_with 'void main\(')
    students_file=${source##*/}
    for wanted in "${copy%.*}" Main "${students_file%.*}"; do
        for class in $classes; do
            if [ "${class##*.}" = "$wanted" ]; then
                printf '%s\n' "$class"
                return
            fi
        done
    done
    [ "$(printf '%s\n' "$classes" | wc -l)" -gt 1 ] || printf '%s\n' "$classes"
}

# Lists the classes, such as `school.Outer$Inner`, that have a method which matches the pattern.
java_classes_with() {
    in_room find . -name '*.class' | while read -r file; do
        if in_room javap "$file" | grep -Eq "$1"; then
            printf '%s\n' "$file" | sed 's|^\./||; s|\.class$||; s|/|.|g'
        fi
    done
}

# ---- Building and running

in_room() {
    sh -c "$ENTER_ROOM" sh "$@"
}

# Runs a command that compiles the copy, and passes its warnings and errors on to standard error. If the
# command fails, so does this function, and the remark gets the first error.
compile() {
    messages=$("$@" 2>&1)
    status=$?

    # The messages get the student's file name in place of the copy's.
    messages=$(printf '%s' "$messages" |
        jq -Rr --arg copy "$copy" --arg name "$(students_path "$source")" 'split($copy) | join($name)')
    [ -z "$messages" ] || printf '%s\n' "$messages" >&2
    [ "$status" -ne 0 ] || return 0

    # Python gives the place on a line of its own. Other indented lines quote the source.
    first_error=$(printf '%s\n' "$messages" | awk '
        /^  File "/ { place = substr($0, 3) ": " }
        /^[^ ]/ && /[Ee]rror: |undefined reference/ { print place $0; exit }')
    give_no_mark "does not compile${first_error:+: $first_error}"
    return 1
}

run_executable() {
    # ENTER_ROOM would look for `./Main` in the coach's folder.
    # shellcheck disable=SC2016 # The inner shell expands the variable.
    run_tests "$@" -- sh -c 'cd "$room" && exec ./Main'
}

# Runs `gridpuzzles score`, and takes the marks from it. gridpuzzles stays in the coach's folder, so
# that relative paths to tests work. Only the submission enters the room.
run_tests() {
    errors=$(gridpuzzles score "$puzzle" --json "$@" 2>&1 > "$work/result")
    status=$?

    # The notes are about the tests, so most submissions get the same ones.
    notes=$(printf '%s' "$errors" | jq -Rr '(fromjson? | .note // .error.message) // .')
    if [ -n "$notes" ] && [ "$notes" != "$last_notes" ]; then
        printf '%s\n' "$notes" >&2
        last_notes=$notes
    fi

    if [ "$status" -le 1 ]; then
        read_marks
    else
        # An error in the arguments is a line `error: CAUSE`, and any other error is JSON.
        cause=$(printf '%s' "$errors" |
            jq -Rr '(fromjson? | .error.message) // capture("^error: (?<cause>.*)").cause')
        blame_setup "${cause:-gridpuzzles ended with status $status}"
    fi
}

# ---- The table

read_marks() {
    numbers=$(jq -c '[.points, .passed, .total]' < "$work/result")
    remark=$(jq -r '
        def first_failure: first(.tests[] | select(.verdict | IN("accepted", "skipped") | not));
        # This script has already followed the hint to build with -O2.
        def hints: .hints[] | select(contains("`-O2`") | not) | "hint: \(.)";
        [
            (.left_out | select(length > 0) | "left out: \(join(", "))"),
            (select(.skipped > 0) | "\(.skipped) of \(.total) tests skipped by --fail-fast"),
            (first_failure | "test \(.name): \(.verdict | sub("_"; " ")): \(.message)", hints)
        ] | join("; ")' < "$work/result")
}

# The student is not to blame for this missing mark, so the script will end with an error.
blame_setup() {
    give_no_mark "could not be marked: $1"
    exit_code=2
}

give_no_mark() {
    numbers=$NO_NUMBERS
    remark=$1
}

print_row() {
    jq -nr --arg name "${entry##*/}" --argjson numbers "$numbers" --arg remark "$remark" '
        # An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date.
        def guarded: if test("^\\s*[=+@-]|^[0-9.,-]+$") then "\u0027" + . else . end;
        # In many countries, a spreadsheet starts a new cell at each semicolon, so each piece is guarded.
        def text: if . == "" then null else split(";") | map(guarded) | join(";") end;
        [($name | text), $numbers[], ($remark | text)] | @csv' || exit 2
}

main "$@"
