//! The file that a learner starts from: an empty `hit`, and a `main` that speaks the protocol.

use super::language::ProgrammingLanguage;
use crate::script::Task;
use crate::text;

/// `words` is the language of the comments. `task` must be a plain one.
pub fn starter(task: Task, language: ProgrammingLanguage, words: text::Language) -> String {
    // A template, the names of its vector, number and flag types, and how it makes a vector of
    // three inputs.
    let (template, [vector, number, flag], make) = match language {
        ProgrammingLanguage::Rhai => return task.empty_function(words),
        ProgrammingLanguage::C => {
            (include_str!("../../../assets/starters/c.txt"), ["Vec", "double", "bool"], "vec")
        }
        ProgrammingLanguage::Cpp => {
            (include_str!("../../../assets/starters/cpp.txt"), ["Vec", "double", "bool"], "Vec")
        }
        ProgrammingLanguage::CSharp => {
            (include_str!("../../../assets/starters/cs.txt"), ["Vec", "double", "bool"], "new Vec")
        }
        ProgrammingLanguage::Python => {
            (include_str!("../../../assets/starters/py.txt"), ["Vec", "float", "bool"], "Vec")
        }
        ProgrammingLanguage::JavaScript => {
            (include_str!("../../../assets/starters/js.txt"), [""; 3], "new Vec")
        }
        ProgrammingLanguage::Rust => {
            (include_str!("../../../assets/starters/rust.txt"), ["Vec3", "f64", "bool"], "vec")
        }
    };
    let mut parameters = Vec::new();
    let mut arguments = Vec::new();
    let mut count = 0;
    for name in task.parameters() {
        let is_number = ["r", "d", "radius"].contains(&name);
        let sort = if is_number { number } else { vector };
        parameters.push(match language {
            ProgrammingLanguage::JavaScript => name.to_owned(),
            ProgrammingLanguage::Python | ProgrammingLanguage::Rust => format!("{name}: {sort}"),
            _ => format!("{sort} {name}"),
        });
        arguments.push(if is_number {
            format!("x[{count}]")
        } else {
            format!("{make}(x[{count}], x[{}], x[{}])", count + 1, count + 2)
        });
        count += if is_number { 1 } else { 3 };
    }
    let (answer, miss) = match (task.mover.stands_still(), language) {
        (true, ProgrammingLanguage::Python) => (flag, "False"),
        (true, _) => (flag, "false"),
        (false, _) => (number, "-1.0"),
    };
    let mark = if language == ProgrammingLanguage::Python { "#" } else { "//" };
    let comment = |text: String| {
        text.lines().map(|line| format!("{mark} {line}")).collect::<Vec<_>>().join("\n")
    };
    template
        .replace("@TASK@", &task.name())
        .replace("@ABOUT@", &comment(task.about(words)))
        .replace("@MAIN@", &comment(words.say("starter-main")))
        .replace("@PARAMETERS@", &parameters.join(", "))
        .replace("@ARGUMENTS@", &arguments.join(", "))
        .replace("@COUNT@", &count.to_string())
        .replace("@ANSWER@", answer)
        .replace("@MISS@", miss)
}
