//! No command writes over what it reads, or over anyone's work.

use std::path::Path;

use crate::homework::write;
use crate::run;

const SCENE: &str = "sphere = [{ name = 'ball', radius = 1 }]\nmesh = [{ path = 'tile.obj' }]\n";
const MISSES: &str = "// oneframe: sphere-ball\nfn hit(p0, r, center, radius) { false }";

fn contents(folder: &Path) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn an_output_never_replaces_an_input_a_scene_or_a_source() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["s.toml", "other.toml", "unnamed", "s.csv"] {
        write(folder, name, SCENE);
    }
    write(folder, "tile.obj", "v 0 0 5\nv 1 0 5\nv 0 1 5\nf 1 2 3");
    write(folder, "a.c", "int main() {}");
    write(folder, "Main.java", "class Main {}");
    write(folder, "b.rhai", MISSES);
    write(folder, "code.txt", MISSES);
    std::fs::hard_link(folder.join("s.toml"), folder.join("hard.csv")).unwrap();
    let map = "map s.csv --x ball.radius=1:2 --y ball.position.x=0:1 -o";
    let mut refused = vec![
        ("run s.toml --csv -o ./s.toml".to_owned(), "is read"),
        ("run s.toml -o hard.csv".into(), "is read"),
        ("run s.toml -o tile.obj".into(), "is read"),
        ("run s.toml --own code.txt -o code.txt".into(), "is read"),
        ("run s.toml -o other.toml".into(), "is a scene"),
        ("run s.toml -o unnamed".into(), "is a scene"),
        ("test --csv -o a.c b.rhai".into(), "source code"),
        ("test --csv -o Main.java b.rhai".into(), "source code"),
        ("test b.rhai -o b.rhai".into(), "is read"),
        ("test --task ray-box -o code.txt -- cat code.txt".into(), "is read"),
        (format!("{map} s.csv"), "is read"),
    ];
    #[cfg(unix)]
    for (link, target, command) in
        [("soft.csv", "s.toml", "run s.toml -o"), ("soft.png", "s.toml", "render s.toml -o")]
    {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
        if cfg!(feature = "gui") || !command.starts_with("render") {
            refused.push((format!("{command} {link}"), "is read"));
        }
    }
    refused.sort();
    let before = contents(folder);
    for (command, cause) in refused {
        run(folder, &command.split(' ').collect::<Vec<_>>()).assert_refused(&[cause]);
    }
    assert!(contents(folder) == before);

    // An earlier report may be replaced.
    for style in ["--csv", "--json", "--csv"] {
        assert_eq!(run(folder, &["run", "s.toml", style, "-o", "report"]).status, Some(0));
    }
}

#[test]
fn saved_failures_never_replace_each_other() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for student in ["a", "b"] {
        write(folder, &format!("{student}/src/main.rhai"), MISSES);
    }
    run(folder, &["test", "a", "b", "--save", "together"]);
    let together = contents(&folder.join("together"));
    let of = |start: &str| {
        together.iter().filter(|(path, _)| path.to_str().unwrap().contains(start)).count()
    };
    assert!(of("a-src-main-rhai-") > 0 && of("a-src-main-rhai-") == of("b-src-main-rhai-"));

    // Marking the same file again adds nothing.
    for student in ["a", "b", "a"] {
        run(folder, &["test", student, "--save", "apart"]);
    }
    assert_eq!(contents(&folder.join("apart")).len(), together.len());
}

#[test]
fn what_a_killed_save_left_is_cleared_by_the_next() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), ".oneframe-dead.part", "half");
    let in_use = std::fs::File::create(folder.path().join(".oneframe-live.part")).unwrap();
    in_use.lock().unwrap();
    run(folder.path(), &["run", "room", "-o", "hits.txt"]);
    let exists = |name: &str| folder.path().join(name).exists();
    assert!(!exists(".oneframe-dead.part") && exists(".oneframe-live.part") && exists("hits.txt"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
