//! A class as it arrives: projects, drivers, broken toolchains, and the pages of `--feedback`.

use std::path::Path;

use serde_json::Value;

use crate::homework::{RIGHT, in_c, lines, write};
use crate::run;

const TASK: &str = "// oneframe: segment-plane\n";

fn rows(folder: &Path, arguments: &[&str]) -> Vec<Value> {
    lines(&run(folder, &[&["test", "class", "--json"], arguments].concat()))
}

#[test]
fn a_driver_takes_the_place_of_each_students_main() {
    let folder = tempfile::tempdir().unwrap();
    let header =
        "typedef struct { double x, y, z; } V3;\ndouble cross_at(V3 p, V3 v, V3 n, double d);";
    let function = "#include \"plane.H\"
        static double dot(V3 a, V3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
        double cross_at(V3 p, V3 v, V3 n, double d) {
            double a = dot(n, p) + d, b = a + dot(n, v);
            return a == 0 ? 0 : a * b <= 0 ? a / (a - b) : -1;
        }\n";
    let driver = "#include <stdio.h>\n#include \"Plane.h\"
        int main(void) {
            V3 p, v, n; double d;
            while (scanf_s(\"%lf %lf %lf %lf %lf %lf %lf %lf %lf %lf\",
                &p.x, &p.y, &p.z, &v.x, &v.y, &v.z, &n.x, &n.y, &n.z, &d) == 10)
                printf(\"%.17g\\n\", cross_at(p, v, n, d));
        }";
    write(folder.path(), "driver.c", &format!("{TASK}{driver}"));
    write(folder.path(), "class/apart/include/Plane.h", header);
    write(folder.path(), "class/apart/src/plane.c", function);
    write(folder.path(), "class/apart/src/main.c", "#include <Novice.h>\nint main() {}");
    write(folder.path(), "class/together/Plane.h", header);
    write(folder.path(), "class/together/main.c", &format!("{function}int main() {{}}"));
    write(folder.path(), "class/wrong/Plane.h", header);
    write(folder.path(), "class/wrong/main.c", &function.replace("+ d,", "- d,"));
    let marks = rows(folder.path(), &["--driver", "driver.c"]);
    let passed: Vec<_> = marks.iter().map(|row| row["passed"] == true).collect();
    assert_eq!(passed, [true, true, false], "{marks:?}");
    assert!(marks[2]["error"].is_null() && marks[2]["student"] == "wrong");
    run(folder.path(), &["test", "class", "--driver", "driver.c", "-o", "driver.c"])
        .assert_refused(&["is read"]);
}

#[test]
fn each_student_gets_a_page_on_which_their_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let one_sided = format!("\n#warning <script>\nif (dot(n, v) > 0) return -1; {RIGHT}");
    write(folder.path(), "class/a&b/main.c", &in_c(&one_sided));
    write(folder.path(), "class/right/main.c", &in_c(RIGHT));
    let easier = run(folder.path(), &["starter", "sphere-ball"]).out;
    write(folder.path(), "class/easier/hit.rhai", &easier);
    write(folder.path(), "class/none/report.pdf", "");
    write(folder.path(), "pages/none.html", "the teacher's own");
    let marks = rows(folder.path(), &["--feedback", "pages"]);
    assert!(
        marks[1]["notes"][0].as_str().unwrap().contains("2 in the class answered segment-plane")
    );
    assert!(marks[3]["notes"].is_null());

    let page =
        |name: &str| std::fs::read_to_string(folder.path().join("pages").join(name)).unwrap();
    let wrong = page("a&b.html");
    for part in ["<h1>a&amp;b</h1>", "80 / 100", "<svg", "&lt;script&gt;", "hit(vec(", "main.c"] {
        assert!(wrong.contains(part), "{part}");
    }
    assert!(!wrong.contains("<script") && !wrong.contains("http:") && !wrong.contains("NaN"));
    assert!(page("right.html").contains("100 / 100"));
    assert_eq!(page("none.html"), "the teacher's own");
    assert!(page("none-2.html").contains("report.pdf"));
}

#[test]
#[cfg(unix)]
fn a_broken_toolchain_is_passed_over_or_else_takes_the_blame() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let stubs = tempfile::tempdir().unwrap();
    write(folder.path(), "class/a.c", &in_c(RIGHT));
    write(stubs.path(), "bin/cc", "#!/bin/sh\necho 'error: no developer tools' >&2; exit 1");
    let bin = stubs.path().join("bin");
    std::fs::set_permissions(bin.join("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    let mark = |path: String| {
        let mut command = crate::oneframe(folder.path());
        let output = command.args(["test", "class", "--json"]).env("PATH", path).output();
        crate::Outcome::of(output.unwrap()).json()
    };
    let alone = mark(bin.display().to_string());
    let error = alone["error"].as_str().unwrap();
    assert!(error.contains("not of the code") && error.contains("no developer tools"), "{error}");
    assert!(alone["score"].is_null());
    assert_eq!(mark(format!("{}:{}", bin.display(), std::env::var("PATH").unwrap()))["score"], 1);
}

#[test]
fn a_missing_return_does_not_pass_by_luck() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "class/a.c", &in_c("if (d > 0) return -1;"));
    let row = &rows(folder.path(), &[])[0];
    assert!(row["passed"] == false && row["notes"][0].as_str().unwrap().contains("no return"));
}

#[test]
fn a_japanese_starter_file_has_a_byte_order_mark_and_replaces_no_work() {
    let folder = tempfile::tempdir().unwrap();
    let command = ["starter", "ray-box", "--code", "cpp", "--lang", "ja", "-o", "a.cpp"];
    assert_eq!(run(folder.path(), &command).status, Some(0));
    assert!(std::fs::read(folder.path().join("a.cpp")).unwrap().starts_with(b"\xef\xbb\xbf//"));
    run(folder.path(), &command).assert_refused(&["source code"]);
}
