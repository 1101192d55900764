//! The table of students by steps, as text, JSON or CSV.

use std::io::{self, Write};

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::app::session::coursework::{Outcome, Question, StepMark};
use crate::cli::marks::MarksFormat;
use crate::cli::notation::cell;
use crate::platform::terminal::printable;
use crate::text::keyword::Keyword;
use crate::text::{Language, Message, msg};

pub struct StudentRow {
    /// The entry of the class folder.
    pub student: String,
    /// The name that the learner typed.
    pub name: String,
    /// One for each of the lesson's questions.
    pub marks: Vec<StepMark>,
    /// Why nothing could be marked.
    pub error: Option<Message>,
    pub note: Option<Message>,
}

impl StudentRow {
    /// The mean of the questions' scores, to four places.
    fn score(&self) -> f64 {
        let total: f64 = self.marks.iter().map(|mark| mark.score).sum();
        (1e4 * total / self.marks.len() as f64).round() / 1e4
    }

    pub fn has_passed(&self) -> bool {
        self.marks.iter().all(|mark| mark.outcome == Outcome::Right)
    }
}

pub struct MarksTable<'a> {
    pub questions: &'a [Question],
    pub rows: &'a [StudentRow],
    pub language: Language,
}

impl MarksTable<'_> {
    pub fn write(&self, format: MarksFormat, out: &mut dyn Write) -> io::Result<()> {
        match format {
            MarksFormat::Table => self.write_text(out),
            MarksFormat::Json => self.write_json(out),
            MarksFormat::Csv => self.write_csv(out),
        }
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let language = self.language;
        let mut heading = vec![language.say("marks-student"), language.say("marks-name")];
        let mut totals = vec![language.say("marks-right"), String::new()];
        for (index, question) in self.questions.iter().enumerate() {
            heading.push(format!(
                "{} {}",
                question.step + 1,
                language.label("question", question.kind)
            ));
            let right = self.rows.iter().filter(|row| row.marks[index].outcome == Outcome::Right);
            totals.push(format!("{}/{}", right.count(), self.rows.len()));
        }
        heading.push(language.say("marks-score"));

        let mut lines = vec![heading];
        for row in self.rows {
            let mut line = vec![one_line(&row.student), one_line(&row.name)];
            for mark in &row.marks {
                line.push(match mark.outcome {
                    Outcome::Wrong if mark.score > 0.0 => format!("{:.2}", mark.score),
                    outcome => language.label("outcome", outcome),
                });
            }
            line.push(format!("{:.2}", row.score()));
            lines.push(line);
        }
        lines.push(totals);
        write_columns(&lines, out)?;

        for row in self.rows {
            let remarks = self.remarks(row);
            if !remarks.is_empty() {
                writeln!(out, "\n{}", one_line(&row.student))?;
            }
            for remark in remarks {
                writeln!(out, "    {}", one_line(&remark))?;
            }
        }
        Ok(())
    }

    /// What there is to say about a row: its error or note, and why each wrong answer is wrong.
    fn remarks(&self, row: &StudentRow) -> Vec<String> {
        let mut remarks: Vec<Message> = row.error.iter().chain(&row.note).cloned().collect();
        for (question, mark) in self.questions.iter().zip(&row.marks) {
            if let Some(why) = &mark.why {
                remarks.push(msg!("in-step", step = question.step + 1, cause = why.clone()));
            }
        }
        remarks.iter().map(|remark| remark.say(self.language)).collect()
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        for row in self.rows {
            let mut steps: Vec<Value> = Vec::new();
            for (question, mark) in self.questions.iter().zip(&row.marks) {
                let mut step = json!({
                    "step": question.step + 1,
                    "kind": question.kind.name(),
                    "result": mark.outcome.name(),
                    "score": mark.score,
                    "passed": mark.outcome == Outcome::Right,
                });
                if let Some(why) = &mark.why {
                    step["why"] = why.say(self.language).into();
                }
                steps.push(step);
            }
            let mut line = json!({
                "student": row.student,
                "name": row.name,
                "score": row.score(),
                "passed": row.has_passed(),
                "steps": steps,
            });
            for (key, message) in [("error", &row.error), ("note", &row.note)] {
                if let Some(message) = message {
                    line[key] = message.say(self.language).into();
                }
            }
            writeln!(out, "{line}")?;
        }
        Ok(())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut heading = ["student", "name", "score", "passed"].map(String::from).to_vec();
        for question in self.questions {
            heading.push(format!("step {} {}", question.step + 1, question.kind.name()));
        }
        heading.push("why".to_owned());
        // Without the byte-order mark, Excel reads Japanese names in the system's own encoding.
        write!(out, "\u{feff}{}\r\n", heading.join(","))?;
        for row in self.rows {
            let mut cells = vec![cell(&row.student), cell(&row.name)];
            cells.push(row.score().to_string());
            cells.push(row.has_passed().to_string());
            for mark in &row.marks {
                let is_answered = mark.outcome != Outcome::Unanswered;
                cells.push(if is_answered { mark.score.to_string() } else { String::new() });
            }
            cells.push(cell(&self.remarks(row).join(" / ")));
            write!(out, "{}\r\n", cells.join(","))?;
        }
        Ok(())
    }
}

/// A learner's text must not be able to steer the terminal, or start a row of its own.
fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Pads each column to its widest cell. On a terminal, Japanese letters are two columns wide.
fn write_columns(lines: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = vec![0; lines[0].len()];
    for line in lines {
        for (width, text) in widths.iter_mut().zip(line) {
            *width = text.width().max(*width);
        }
    }
    for line in lines {
        let mut padded = String::new();
        for (width, text) in widths.iter().zip(line) {
            padded.push_str(text);
            padded.push_str(&" ".repeat(width - text.width() + 2));
        }
        writeln!(out, "{}", padded.trim_end())?;
    }
    Ok(())
}
