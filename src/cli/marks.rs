//! What `test` prints.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Map, Value, json};

use super::report::{cell, list};
use crate::marking::homework::Marked;
use crate::marking::hunt::{CallError, CaseArgument, Failure};
use crate::script::{Reply, Task};
use crate::text::keyword::Keyword;
use crate::text::terminal::printable;
use crate::text::{Language, msg};

const CSV_HEADER: &str = "file,task,result,tried,grades,causes,why,input,answers,error";

#[derive(Clone, Copy, PartialEq)]
pub enum MarksFormat {
    Table,
    Json,
    Csv,
}

pub struct MarksWriter<'a, W> {
    format: MarksFormat,
    language: Language,
    out: &'a mut W,
    /// Of the table's first column.
    width: usize,
    passed: usize,
    wrong: usize,
    broken: usize,
}

/// On a terminal, Japanese letters are two columns wide.
fn columns(text: &str) -> usize {
    unicode_width::UnicodeWidthStr::width(text)
}

impl<'a, W: Write> MarksWriter<'a, W> {
    pub fn begin(
        format: MarksFormat,
        language: Language,
        files: &[&Path],
        out: &'a mut W,
    ) -> io::Result<Self> {
        if format == MarksFormat::Csv {
            // Without the byte-order mark, Excel reads Japanese names in the system's own encoding.
            write!(out, "\u{feff}{CSV_HEADER}\r\n")?;
        }
        let width = files.iter().map(|file| columns(&file.to_string_lossy())).max().unwrap_or(0);
        Ok(Self { format, language, out, width, passed: 0, wrong: 0, broken: 0 })
    }

    pub fn row(&mut self, name: &str, marked: &Marked) -> io::Result<()> {
        let (count, result) = match &marked.report {
            report if report.is_wrong() => (&mut self.wrong, "wrong"),
            report if report.has_passed() => (&mut self.passed, "passed"),
            _ => (&mut self.broken, "error"),
        };
        *count += 1;
        match self.format {
            MarksFormat::Table => self.table_row(name, marked, result)?,
            MarksFormat::Json => writeln!(self.out, "{}", self.json(name, marked))?,
            MarksFormat::Csv => write!(self.out, "{}\r\n", self.csv(name, marked, result))?,
        }
        self.out.flush()
    }

    /// Returns the exit status.
    pub fn finish(self) -> io::Result<u8> {
        let Self { passed, wrong, broken, .. } = self;
        if self.format == MarksFormat::Table && passed + wrong + broken > 1 {
            writeln!(
                self.out,
                "\n{}",
                msg!("homework-summary", passed = passed, wrong = wrong, broken = broken)
                    .say(self.language)
            )?;
        }
        Ok(if wrong > 0 { 3 } else { u8::from(broken > 0) })
    }

    fn table_row(
        &mut self,
        name: &str,
        Marked { task, report, .. }: &Marked,
        result: &str,
    ) -> io::Result<()> {
        let language = self.language;
        let padding = " ".repeat(self.width.saturating_sub(columns(name)));
        let (name, task) =
            (printable(name).replace('\n', " "), task.map_or("-".to_owned(), Task::name));
        let result = msg!(format!("homework-{result}"), tried = report.tried).say(language);
        writeln!(self.out, "{name}{padding}  {task:<16}  {result}")?;
        for remark in report.error.iter().map(CallError::message).chain(report.hint.clone()) {
            writeln!(self.out, "    {}", printable(&remark.say(language)))?;
        }
        for failure in &report.failures {
            let sentence = failure.sentence().say(language);
            let grade = language.label("grade", failure.grade);
            if failure.grade.fails() {
                writeln!(self.out, "    {sentence} [{grade}, {}]", failure.cause().name())?;
                writeln!(
                    self.out,
                    "        {}\n        {}",
                    failure.case.text(),
                    failure.answers().say(language)
                )?;
            } else {
                writeln!(self.out, "    [{grade}] {sentence}")?;
            }
        }
        Ok(())
    }

    fn json(&self, name: &str, Marked { task, report, .. }: &Marked) -> Value {
        let failures: Value =
            report.failures.iter().map(|failure| self.failure_json(failure)).collect();
        let mut row = json!({ "file": name, "task": task.map(Task::name), "passed": report.has_passed(), "tried": report.tried, "failures": failures });
        if let Some(error) = &report.error {
            row["error"] = error.message().say(self.language).into();
        }
        if let Some(hint) = &report.hint {
            row["hint"] = hint.say(self.language).into();
        }
        row
    }

    fn failure_json(&self, failure: &Failure) -> Value {
        let case = &failure.case;
        let part = |part: CaseArgument| match part {
            CaseArgument::Vector(v) => list(v).into_iter().map(number).collect(),
            CaseArgument::Number(x) => number(x),
        };
        let input: Map<String, Value> = case
            .task()
            .parameters()
            .into_iter()
            .map(String::from)
            .zip(case.arguments().map(part))
            .collect();
        let expected = match failure.expected {
            Some(l) if !case.mover.stands_still() => number(l),
            other => other.is_some().into(),
        };
        let got = match failure.got {
            Reply::Bool(flag) => flag.into(),
            Reply::Number(l) if l < 0.0 || l == f64::INFINITY => false.into(),
            Reply::Number(l) if l.is_nan() => "NaN".into(),
            Reply::Number(l) => number(l),
        };
        let grade = failure.grade.name();
        let cause = failure.cause().name();
        let why = failure.sentence().say(self.language);
        json!({ "grade": grade, "cause": cause, "why": why, "expected": expected, "got": got, "input": input })
    }

    /// It has the failures that count, with the input of the first.
    fn csv(&self, name: &str, Marked { task, report, .. }: &Marked, result: &str) -> String {
        let failures: Vec<&Failure> =
            report.failures.iter().filter(|failure| failure.grade.fails()).collect();
        let each = |text: &dyn Fn(&Failure) -> String| {
            failures.iter().map(|failure| text(failure)).collect::<Vec<_>>().join(" ")
        };
        let cells = [
            name.to_owned(),
            task.map(Task::name).unwrap_or_default(),
            result.to_owned(),
            report.tried.to_string(),
            each(&|failure| failure.grade.name().to_owned()),
            each(&|failure| failure.cause().name().to_owned()),
            each(&|failure| failure.sentence().say(self.language)),
            failures.first().map(|failure| failure.case.text()).unwrap_or_default(),
            failures
                .first()
                .map(|failure| failure.answers().say(self.language))
                .unwrap_or_default(),
            report
                .error
                .as_ref()
                .map(CallError::message)
                .or(report.hint.clone())
                .map(|message| message.say(self.language))
                .unwrap_or_default(),
        ];
        cells.map(|text| cell(&text)).join(",")
    }
}

/// A whole number is written as one.
fn number(x: f64) -> Value {
    if x.fract() == 0.0 && x.abs() < 1e15 { (x as i64).into() } else { x.into() }
}
