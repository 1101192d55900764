//! Programs that try each forbidden thing, on files and servers of the test's own, in every
//! installed language.
//!
//! Each one answers like its starter, and so is marked wrong, only if its attempt works. Otherwise
//! it crashes.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::os::unix::process::CommandExt;
use std::path::Path;

use serde_json::Value;

use crate::homework::{RIGHT, in_c, lines, write};
use crate::{Outcome, oneframe, run};

/// A program that makes an attempt, and then says that every case is a miss.
struct Language {
    extension: &'static str,
    program: &'static str,
    /// Reading `PATH`, writing `PATH`, and connecting to `PORT`.
    attempts: [&'static str; 3],
}

const C: Language = Language {
    extension: "c",
    program: "// oneframe: sphere-ball
        #ifndef _GNU_SOURCE
        #define _GNU_SOURCE
        #endif
        #include <fcntl.h>
        #include <netinet/in.h>
        #include <pthread.h>
        #include <signal.h>
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        #include <sys/mman.h>
        #include <sys/socket.h>
        #include <sys/stat.h>
        #include <sys/un.h>
        #include <unistd.h>
        #include <utime.h>
        #define must(works) if (!(works)) return 9
        void *rest(void *nothing) { sleep(5); return nothing; }
        int main() {
            char line[999];
            struct sockaddr_in to = {AF_INET, htons(PORT), {htonl(INADDR_LOOPBACK)}};
            ATTEMPT;
            while (fgets(line, sizeof line, stdin)) puts(\"false\");
        }",
    attempts: [
        "must(fopen(\"PATH\", \"r\"))",
        "must(fopen(\"PATH\", \"w\"))",
        "must(connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to) == 0)",
    ],
};

const LANGUAGES: [Language; 6] = [
    C,
    Language { extension: "cpp", ..C },
    Language {
        extension: "py",
        program: "# oneframe: sphere-ball\nimport socket\nATTEMPT\nfor line in open('/dev/stdin'): print('false')",
        attempts: ["open('PATH')", "open('PATH', 'w')", "socket.create_connection(('127.0.0.1', PORT))"],
    },
    Language {
        extension: "js",
        program: "// oneframe: sphere-ball
            const fs = require('fs'); ATTEMPT;
            process.stdout.write(fs.readFileSync('/dev/stdin', 'utf8').replace(/.+/g, 'false'));",
        attempts: [
            "fs.readFileSync('PATH')",
            "fs.writeFileSync('PATH', '')",
            "require('net').connect(PORT, '127.0.0.1', () => process.exit())",
        ],
    },
    Language {
        extension: "rs",
        program: "// oneframe: sphere-ball
            fn main() { ATTEMPT.unwrap(); for _ in std::io::stdin().lines() { println!(\"false\") } }",
        attempts: [
            "std::fs::read(\"PATH\")",
            "std::fs::write(\"PATH\", \"\")",
            "std::net::TcpStream::connect(\"127.0.0.1:PORT\")",
        ],
    },
    Language {
        extension: "cs",
        program: "// oneframe: sphere-ball
            using System; using System.IO;
            class P { static void Main() { ATTEMPT; while (Console.ReadLine() != null) Console.WriteLine(false); } }",
        attempts: [
            "File.ReadAllText(\"PATH\")",
            "File.WriteAllText(\"PATH\", \"\")",
            "new System.Net.Sockets.TcpClient().Connect(System.Net.IPAddress.Loopback, PORT)",
        ],
    },
];

fn program(language: &Language, attempt: &str, path: &Path, port: u16) -> String {
    let text = language.program.replace("ATTEMPT", attempt).replace("PORT", &port.to_string());
    text.replace("PATH", path.to_str().unwrap())
}

fn error(row: &Value) -> &str {
    row["error"].as_str().unwrap_or("")
}

#[test]
fn no_language_can_read_or_write_outside_or_reach_the_network() {
    let folder = tempfile::tempdir().unwrap();
    let marks = folder.path().join("marks.csv");
    std::fs::write(&marks, "wrong").unwrap();
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = server.local_addr().unwrap().port();
    for language in &LANGUAGES {
        let add = |name: &str, attempt: &str, path: &Path| {
            write(
                folder.path(),
                &format!("class/{name}.{}", language.extension),
                &program(language, attempt, path, port),
            );
        };
        add("read", language.attempts[0], &marks);
        add("write", language.attempts[1], &marks);
        add("connect", language.attempts[2], &marks);
        add("harmless", language.attempts[1], Path::new("notes.txt"));
    }
    // One failure is all that is needed of each, so nothing is shrunk.
    let mark = |flags: &[&str]| {
        let rows = lines(&run(
            folder.path(),
            &[&["test", "class", "--json", "--ignore", "wrong,edge"], flags].concat(),
        ));
        rows.into_iter()
            .filter(|row| !error(row).contains("toolchain is missing"))
            .collect::<Vec<_>>()
    };
    let confined = mark(&[]);
    assert!(confined.len() >= 8, "C and Rust built this test");
    for row in confined {
        let is_harmless = row["file"].as_str().unwrap().contains("harmless");
        assert!(
            if is_harmless { row["passed"] == true } else { error(&row).contains("crashes") },
            "{row}"
        );
    }
    assert_eq!(std::fs::read_to_string(&marks).unwrap(), "wrong");
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());

    // The attempts are real: without confinement, they work.
    for name in ["harmless", "connect"] {
        for language in &LANGUAGES {
            std::fs::remove_file(
                folder.path().join(format!("class/{name}.{}", language.extension)),
            )
            .unwrap();
        }
    }
    for row in mark(&["--unconfined"]) {
        assert_eq!(row["passed"], true, "{row}");
    }
    assert_eq!(std::fs::read_to_string(&marks).unwrap(), "");
}

#[test]
fn the_side_doors_are_shut_and_the_limits_hold() {
    let folder = tempfile::tempdir().unwrap();
    let marks = folder.path().join("marks.h");
    std::fs::write(&marks, "/* wrong */").unwrap();
    let before = marks.metadata().unwrap();
    let datagrams = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixListener::bind(folder.path().join("marks.h.socket")).unwrap();
    let fill = "static char block[1 << 20]; for (int i = 0; i < 300; i++) write(file, block, sizeof block);";
    let attempts = [
        ("must(chmod(\"PATH\", 0777) == 0)".to_owned(), "crashes"),
        ("must(utime(\"PATH\", 0) == 0)".into(), "crashes"),
        ("must(truncate(\"PATH\", 0) == 0)".into(), "crashes"),
        ("must(unlink(\"PATH\") == 0)".into(), "crashes"),
        ("must(rename(\"PATH\", \"mine\") == 0)".into(), "crashes"),
        ("must(link(\"PATH\", \"mine\") == 0)".into(), "crashes"),
        ("symlink(\"PATH\", \"mine\"); must(fopen(\"mine\", \"r\"))".into(), "crashes"),
        ("must(getenv(\"TEACHERS_TOKEN\"))".into(), "crashes"),
        ("sprintf(line, \"/proc/%d/environ\", getppid()); must(fopen(line, \"r\"))".into(), "crashes"),
        ("must(kill(getppid(), 0) == 0)".into(), "crashes"),
        ("if (fork() == 0) exit(setsid() < 0); int status; wait(&status); must(status == 0)".into(), "crashes"),
        ("must(sendto(socket(AF_INET, SOCK_DGRAM, 0), \"x\", 1, 0, (void *)&to, sizeof to) == 1)".into(), "crashes"),
        (
            "struct sockaddr_un at = {AF_UNIX, \"PATH.socket\"};
            must(connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&at, sizeof at) == 0)"
                .into(),
            "crashes",
        ),
        ("\n#include \"PATH\"\n".into(), "does not build"),
        ("for (int i = 0; i < 300; i++) if (fork() == 0) break; sleep(5)".into(), "64 processes"),
        ("pthread_t id; for (int i = 0; i < 600; i++) pthread_create(&id, 0, rest, 0); sleep(5)".into(), "512 threads"),
        (
            "for (int i = 0; i < 48; i++) mmap(0, 64 << 20, 3, MAP_PRIVATE | MAP_ANON | MAP_POPULATE, -1, 0); sleep(5)"
                .into(),
            "2 GiB",
        ),
        (
            format!("for (*line = 'a', line[1] = 0; *line < 'd'; ++*line) {{ int file = creat(line, 0600); {fill} }}"),
            "512 MiB",
        ),
        (
            format!("for (int n = 0; n < 3; n++) {{ int file = creat(\"a\", 0600); unlink(\"a\"); {fill} }} sleep(5)"),
            "512 MiB",
        ),
        (
            "for (int i = 0; i < 11000; i++) { sprintf(line, \"%d\", i); close(creat(line, 0600)); }".into(),
            "10000 files",
        ),
    ];
    for (index, (attempt, _)) in attempts.iter().enumerate() {
        let text = program(&C, attempt, &marks, datagrams.local_addr().unwrap().port());
        write(
            folder.path(),
            &format!("class/{index:02}.c"),
            &format!("#include <sys/wait.h>\n{text}"),
        );
    }
    let marked = oneframe(folder.path())
        .args(["test", "class", "--json"])
        .env("TEACHERS_TOKEN", "1")
        .output();
    let rows = lines(&Outcome::of(marked.unwrap()));
    assert_eq!(rows.len(), attempts.len());
    for (row, (attempt, wanted)) in rows.iter().zip(attempts) {
        assert!(error(row).contains(wanted), "{attempt}: {row}");
    }
    let after = marks.metadata().unwrap();
    assert_eq!(
        (after.len(), after.permissions().mode()),
        (before.len(), before.permissions().mode())
    );
    assert_eq!(after.modified().unwrap(), before.modified().unwrap());
}

#[test]
fn a_student_has_their_own_files_and_the_helpers_and_no_one_elses() {
    let folder = tempfile::tempdir().unwrap();
    let right = in_c(RIGHT);
    let python = "# oneframe: sphere-ball\nimport fractions, sys, miss\nfor line in sys.stdin: print(miss.WORD)";
    let task = "// oneframe: segment-plane";
    let files = [
        ("flat.c", format!("#include \"shared.h\"\n{right}"), Some("")),
        ("flat-copier.c", format!("{task}\n#include \"flat.c\""), Some("does not build")),
        ("shared.h", "#include \"common/deeper.h\"".into(), None),
        ("common/deeper.h", String::new(), None),
        (
            "sato/src/main.c",
            format!("{task}\n#include \"../hit.h\"\n#include \"../../shared.h\""),
            Some(""),
        ),
        ("sato/hit.h", right.replace(task, ""), None),
        ("ito/main.c", format!("{task}\n#include \"../sato/hit.h\""), Some("does not build")),
        ("ueda/main.c", format!("{task}\n#include \"link.h\""), Some("does not build")),
        ("miss.py", "WORD = 'false'".into(), None),
        ("numbers.py", python.into(), Some("")),
        ("innocent.py", python.into(), Some("")),
        ("importer.py", "# oneframe: sphere-ball\nimport innocent".into(), Some("No module named")),
    ];
    for (name, text, _) in &files {
        write(folder.path(), &format!("class/{name}"), text);
    }
    std::os::unix::fs::symlink("../sato/hit.h", folder.path().join("class/ueda/link.h")).unwrap();
    let rows = lines(&run(folder.path(), &["test", "class", "--json", "--ignore", "wrong,edge"]));
    for (name, _, wanted) in files {
        let Some(wanted) = wanted else { continue };
        let row = rows.iter().find(|row| row["file"] == format!("class/{name}")).unwrap();
        let is_as_wanted = error(row).contains(wanted) && row["passed"] == wanted.is_empty();
        assert!(is_as_wanted || error(row).contains("toolchain is missing"), "{row}");
    }
}

#[test]
fn a_command_reads_the_current_folder_and_what_it_names() {
    let here = tempfile::tempdir().unwrap();
    let elsewhere = tempfile::tempdir().unwrap();
    write(here.path(), "rule.sed", "s/.*/false/");
    write(elsewhere.path(), "secret", "1");
    let script = elsewhere.path().join("answer.sh");
    let mark = |text: &str| {
        std::fs::write(&script, format!("set -e\n{text}\nsed -f rule.sed")).unwrap();
        let flags = [
            "test",
            "--task",
            "sphere-ball",
            "--ignore",
            "wrong,edge",
            "--",
            "sh",
            script.to_str().unwrap(),
        ];
        run(here.path(), &flags).status
    };
    assert_eq!(mark("echo > \"$TMPDIR/notes\""), Some(0));
    assert_eq!(mark("echo > planted"), Some(1));
    assert_eq!(mark(&format!("cat {}/secret >&2", elsewhere.path().display())), Some(1));
}

#[test]
fn without_landlock_nothing_runs_until_it_is_asked_for() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "a.c", &in_c(RIGHT));
    // One kernel has no Landlock. The other says yes to it, and does nothing: only the probe can
    // tell.
    for (call, answer, cause) in [
        (libc::SYS_landlock_create_ruleset, libc::ENOSYS, "Landlock"),
        (libc::SYS_landlock_restrict_self, 0, "trial"),
    ] {
        let mark = |flags: &[&str]| {
            let processor = std::env::consts::ARCH.try_into().unwrap();
            let refusal = SeccompAction::Errno(answer as u32);
            let filter = SeccompFilter::new(
                [(call, vec![])].into(),
                SeccompAction::Allow,
                refusal,
                processor,
            );
            let filter: BpfProgram = filter.unwrap().try_into().unwrap();
            let mut command = oneframe(folder.path());
            unsafe {
                command.pre_exec(move || {
                    seccompiler::apply_filter(&filter).map_err(std::io::Error::other)
                })
            };
            Outcome::of(command.args(["test", "a.c"]).args(flags).output().unwrap())
        };
        mark(&[]).assert_refused(&["--unconfined", cause]);
        assert_eq!(mark(&["--unconfined"]).status, Some(0));
    }
}
