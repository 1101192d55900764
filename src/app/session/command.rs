//! Everything that the user can ask of a session.

use std::path::PathBuf;

use bevy::prelude::Message;

use super::opening::Opening;
use crate::figure::Symbol;
use crate::marking::hunt::Case;
use crate::scene::{BodyKind, Camera, Framing, LessonStep, Scene, View};
use crate::text::Words;

/// Names one drag, or one spell of typing.
pub type Gesture = u64;

#[derive(Message, Clone, Debug)]
pub enum Command {
    Edit(Scene, Option<Gesture>),
    /// The pointer has been let go, or a field left.
    EndGesture,
    Undo,
    Redo,
    Add(BodyKind),
    AddMesh(PathBuf),
    /// Fly the code in this file, and follow its changes.
    UseCodeFile(PathBuf),
    /// The same, after writing the scene's code to it.
    MoveCodeTo(PathBuf),
    /// That file may have changed.
    ReloadCode,
    /// Switches the hunt beside the editor on or off.
    Hunt(bool),
    /// Puts one of the hunt's inputs on show in place of the scene, until [`Self::LeaveCase`].
    ShowCase(Box<Case>),
    LeaveCase,
    Duplicate,
    Delete,
    /// Makes the present state the new start.
    StartFromHere,
    Select(Option<usize>),
    /// Overlays, panels, topic, pair, rate and so on. Time and the camera have commands of their
    /// own.
    Show(Box<View>),
    Point(Option<Symbol>),
    Frame(Framing),
    /// The user's own orbit, pan or zoom.
    Aim(Camera),
    TogglePlay,
    Seek(Seek),
    /// The next or previous page: a hidden answer, a step, or a lesson.
    Page(i32),
    GoToStep(usize),
    /// An exercise gets its starting code, and [`Self::GoToStep`] brings the learner's back.
    ResetStep,
    Answer(Guess),
    ShowHint,
    ShowSolution,
    Author(bool),
    EditSteps(StepEdit),
    Open(Opening),
    Save(PathBuf, Camera),
    /// The file may have changed. Unsaved work is not given up for it.
    Reload,
    /// The user's choice between their unsaved work and a file that has changed: `true` takes the
    /// file.
    TakeChangedFile(bool),
    Tell(crate::text::Message),
    Dismiss,
}

#[derive(Clone, Copy, Debug)]
pub enum Seek {
    Tick(u32),
    /// Ticks forward or back.
    By(i32),
    /// The next or previous hit.
    Hit(i32),
    /// How far through the current tick.
    Within(f64),
    /// Lines of code, or iterations, forward or back.
    Stages(i32),
    Stage(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    Flag(bool),
    Number(f64),
}

#[derive(Clone, Debug)]
pub enum StepEdit {
    /// The live scene and view, with this camera, as a new step after the current one.
    Add(Camera),
    /// The same, in place of the current step's.
    Update(Camera),
    /// What has been changed in this step's scene, in all the others too.
    Spread,
    Remove,
    Move {
        from: usize,
        to: usize,
    },
    /// The lesson's title, and the current step as the editor has changed it.
    Set {
        lesson: Words,
        step: Box<LessonStep>,
        gesture: Option<Gesture>,
    },
    /// Turns to the step's solution, making one if need be, or back to its start.
    Solution(bool),
    /// Puts every mesh into the file itself.
    CarryMeshes,
}
