//! The coach's machine and tools.

use std::fs;

use super::{HEADER, RIGHT_PYTHON, coachs_desk};
use crate::support::in_repository;

#[test]
#[ignore = "needs git, jq and python3; `.ci/run` runs it"]
fn the_script_starts_after_a_checkout_as_on_windows() {
    let desk = coachs_desk();
    for file in [".gitattributes", "assets/mark.sh"] {
        desk.put(file, fs::read(in_repository(file)).unwrap());
    }
    desk.put("class/a.py", RIGHT_PYTHON);
    let script = "unset ${!GIT_*}
        git init --quiet && git add .gitattributes assets &&
        git -c core.autocrlf=true checkout-index --all --prefix=clone/ &&
        sh clone/assets/mark.sh pohlepko class t --time-limit 60";
    let table = format!("{HEADER}\"a.py\",80,1,1,\n");
    assert_eq!(desk.shell(script).exits(0), table);
}
