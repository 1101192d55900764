//! Records of what an algorithm did, step by step. The window shows these records, so it never has
//! to repeat a calculation.

use super::contact::Contact;
use crate::geometry::DVec3;

/// Receives the steps `S` of a search, such as GJK's iterations. The recorder `()` compiles to
/// nothing, and a `Vec` keeps every step.
pub trait Recorder<S> {
    /// `step` is called only by a recorder that keeps it.
    fn note(&mut self, step: impl FnOnce() -> S);
}

impl<S> Recorder<S> for () {
    #[inline]
    fn note(&mut self, _: impl FnOnce() -> S) {}
}

impl<S> Recorder<S> for Vec<S> {
    fn note(&mut self, step: impl FnOnce() -> S) {
        self.push(step());
    }
}

/// A value that a method worked out, or a condition that it tested. The code listings tag their
/// lines with these names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Number(&'static str, f64),
    Vector(&'static str, DVec3),
    Check(&'static str, bool),
}

impl Entry {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Number(name, _) | Self::Vector(name, _) | Self::Check(name, _) => name,
        }
    }
}

/// The values from one run of a method's test. Recording is off for all but the pair that the
/// window shows. `number`, `vector` and `check` return the value that they are given, so they can
/// wrap any expression.
#[derive(Clone, Debug, Default)]
pub struct Record(Option<Box<Written>>);

#[derive(Clone, Debug, Default)]
struct Written {
    entries: Vec<Entry>,
    faces: Vec<FaceRecord>,
}

/// The test of one face, within the test of a box or a hull.
#[derive(Clone, Debug)]
pub struct FaceRecord {
    pub face: usize,
    pub record: Record,
    pub contact: Option<Contact>,
}

impl Record {
    #[inline]
    pub fn off() -> Self {
        Self(None)
    }

    pub fn on() -> Self {
        Self(Some(Box::default()))
    }

    #[inline]
    fn write(&mut self, entry: Entry) {
        if let Some(written) = &mut self.0 {
            written.entries.push(entry);
        }
    }

    #[inline]
    pub fn number(&mut self, name: &'static str, value: f64) -> f64 {
        self.write(Entry::Number(name, value));
        value
    }

    #[inline]
    pub fn vector(&mut self, name: &'static str, value: DVec3) -> DVec3 {
        self.write(Entry::Vector(name, value));
        value
    }

    #[inline]
    pub fn check(&mut self, name: &'static str, holds: bool) -> bool {
        self.write(Entry::Check(name, holds));
        holds
    }

    /// Runs the test of one face, which gets a record of its own.
    #[inline]
    pub fn face(
        &mut self,
        face: usize,
        test: impl FnOnce(&mut Self) -> Option<Contact>,
    ) -> Option<Contact> {
        let Some(written) = &mut self.0 else { return test(&mut Self::off()) };
        let mut record = Self::on();
        let contact = test(&mut record);
        written.faces.push(FaceRecord { face, record, contact });
        contact
    }

    pub fn entries(&self) -> &[Entry] {
        self.0.as_ref().map_or(&[], |written| &written.entries)
    }

    /// The first number that was recorded under this name.
    pub fn find(&self, wanted: &str) -> Option<f64> {
        self.numbers(wanted).next()
    }

    /// The numbers that were recorded under this name, in order.
    pub fn numbers(&self, wanted: &str) -> impl Iterator<Item = f64> {
        self.entries().iter().filter_map(move |entry| match *entry {
            Entry::Number(name, x) if name == wanted => Some(x),
            _ => None,
        })
    }

    /// The vectors that were recorded under this name, in order.
    pub fn vectors(&self, wanted: &str) -> impl Iterator<Item = DVec3> {
        self.entries().iter().filter_map(move |entry| match *entry {
            Entry::Vector(name, v) if name == wanted => Some(v),
            _ => None,
        })
    }

    /// The results of the checks that were recorded under this name, in order.
    pub fn checks(&self, wanted: &str) -> impl Iterator<Item = bool> {
        self.entries().iter().filter_map(move |entry| match *entry {
            Entry::Check(name, holds) if name == wanted => Some(holds),
            _ => None,
        })
    }

    pub fn of_face(&self, face: usize) -> Option<&FaceRecord> {
        self.0.as_ref()?.faces.iter().find(|part| part.face == face)
    }
}
