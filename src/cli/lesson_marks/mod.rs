//! `test --lesson`: marks the lessons that a class has handed in.

mod students;
mod table;

use std::path::{Path, PathBuf};

use super::error::CommandError;
use super::marks::MarksFormat;
use super::output;
use crate::app::session::coursework::{HandIn, LessonMarker, StepMark};
use crate::platform::terminal::ProgressLog;
use crate::scene::file;
use crate::text::{Language, Message, msg};
use students::Student;
use table::{MarksTable, StudentRow};

pub struct LessonTest<'a> {
    pub lesson: &'a Path,
    /// Class folders, and single hand-ins.
    pub files: &'a [PathBuf],
    pub output: Option<&'a Path>,
    pub format: MarksFormat,
    pub language: Language,
    pub seed: u64,
}

/// Runs the command, and returns its exit status.
pub fn test(options: &LessonTest) -> Result<u8, CommandError> {
    let source = file::open(options.lesson)?;
    let mut marker = LessonMarker::new(&source, options.seed)?;
    let mut inputs = source.files();
    let class = students::find(options.files, &inputs, options.output)?;
    inputs.extend(class.files_read);

    output::write_to(options.output, &inputs, |out, _| {
        let mut progress = ProgressLog::start();
        let mut rows = Vec::new();
        for student in &class.students {
            progress.note("homework-progress", rows.len(), class.students.len());
            rows.push(mark_student(student, &mut marker));
        }
        let table =
            MarksTable { questions: &marker.questions, rows: &rows, language: options.language };
        table.write(options.format, out)?;
        Ok(exit_status(&rows))
    })
}

fn mark_student(student: &Student, marker: &mut LessonMarker) -> StudentRow {
    let mut row = StudentRow {
        student: student.entry.clone(),
        name: String::new(),
        marks: vec![StepMark::UNANSWERED; marker.questions.len()],
        error: None,
        note: None,
    };
    let mut ours: Vec<&HandIn> = student.hand_ins.iter().filter(|it| marker.accepts(it)).collect();
    ours.sort_by_key(|hand_in| (marker.has_title_of(hand_in), hand_in.answers.len()));
    let Some(hand_in) = ours.last() else {
        row.error = Some(why_unmarked(student));
        return row;
    };
    if ours.len() > 1 {
        row.note = Some(msg!("hand-in-several", count = ours.len()));
    } else if !marker.has_title_of(hand_in) {
        row.note = Some(msg!("hand-in-other-title", title = &hand_in.lesson));
    }
    row.name.clone_from(&hand_in.name);
    row.marks = marker.mark(hand_in);
    row
}

fn why_unmarked(student: &Student) -> Message {
    if let Some(error) = student.errors.first() {
        return error.clone();
    }
    match student.hand_ins.first() {
        Some(other) => msg!("hand-in-other-lesson", title = &other.lesson),
        None => msg!("hand-in-missing"),
    }
}

/// As for code: 3 if some work falls short, or else 1 if some could not be marked.
fn exit_status(rows: &[StudentRow]) -> u8 {
    if rows.iter().any(|row| row.error.is_none() && !row.has_passed()) {
        return 3;
    }
    u8::from(rows.iter().any(|row| row.error.is_some()))
}
