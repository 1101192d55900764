//! What an algorithm did, step by step.

use crate::geometry::DVec3;
use crate::keyword::keywords;

/// Receives the steps `S` of an algorithm.
pub trait Recorder<S> {
    /// The step is only built if someone is listening.
    fn note(&mut self, step: impl FnOnce() -> S);

    /// Records a value and hands it back.
    #[inline]
    fn number(&mut self, var: Var, value: f64) -> f64
    where
        S: From<Entry>,
    {
        self.note(|| Entry::Number(var, value).into());
        value
    }

    #[inline]
    fn vector(&mut self, var: Var, value: DVec3) -> DVec3
    where
        S: From<Entry>,
    {
        self.note(|| Entry::Vector(var, value).into());
        value
    }

    #[inline]
    fn check(&mut self, check: Check, holds: bool) -> bool
    where
        S: From<Entry>,
    {
        self.note(|| Entry::Check(check, holds).into());
        holds
    }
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

/// One step of one of the five methods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Number(Var, f64),
    Vector(Var, DVec3),
    Check(Check, bool),
}

keywords! {
    /// A value that a method works out. The code listings tag their lines with these names.
    pub enum Var {
        P1 = "p1",
        Before = "before",
        After = "after",
        Product = "product",
        Det = "det",
        L = "l",
        S = "s",
        T = "t",
        Nearest = "nearest",
        Distance = "distance",
        FaceL = "face",
        EdgeL = "edge",
        CornerL = "corner",
        SideL = "side",
        EndL = "end",
    }
}

keywords! {
    /// A condition that a method tests.
    pub enum Check {
        PastZ = "past-z",
        Parallel = "parallel",
        LInside = "l-inside",
        SInside = "s-inside",
        TInside = "t-inside",
        SumInside = "sum-inside",
        SignsDiffer = "signs-differ",
        Within = "within",
        OutOfReach = "out-of-reach",
        Beside = "beside",
        Touching = "touching",
        OverFace = "over-face",
        InTick = "in-tick",
    }
}
