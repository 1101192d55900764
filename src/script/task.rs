//! A script's task: whether one kind of mover hits one kind of target, such as `segment-plane`.

use crate::geometry::{Extent, Piece, Polytope, Shape, Solid};
use crate::methods::TestKind;
use crate::text::keyword::{Keyword, keywords, likely};
use crate::text::{Language, Message, msg};

keywords! {
    /// What is tested against the target.
    pub enum Mover {
        Segment = "segment",
        Ray = "ray",
        /// A sphere that stands still, where the step ended.
        Sphere = "sphere",
        /// A moving sphere.
        Swept = "swept",
        /// A point that stands still, where the step ended.
        Point = "point",
    }
}

keywords! {
    /// What the mover is tested against.
    pub enum TargetKind {
        Plane = "plane",
        Quad = "quad",
        Triangle = "triangle",
        Ball = "ball",
        Box = "box",
        /// A quad or a triangle, as the scene has it.
        Wall = "wall",
        /// Any wall or solid.
        Shape = "shape",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task {
    pub mover: Mover,
    pub target: TargetKind,
}

impl Default for Task {
    fn default() -> Self {
        Self { mover: Mover::Segment, target: TargetKind::Plane }
    }
}

impl Mover {
    /// The movers that homework in any language can have.
    pub const PLAIN: [Self; 4] = [Self::Segment, Self::Ray, Self::Sphere, Self::Swept];

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Segment | Self::Ray => &["p0", "v"],
            Self::Sphere => &["p0", "r"],
            Self::Swept => &["p0", "v", "r"],
            Self::Point => &["p0"],
        }
    }

    pub fn has_radius(self) -> bool {
        matches!(self, Self::Sphere | Self::Swept)
    }

    pub fn stands_still(self) -> bool {
        matches!(self, Self::Sphere | Self::Point)
    }
}

impl TargetKind {
    /// The targets that are passed as plain numbers and vectors, so that any language can take
    /// them.
    pub const PLAIN: [Self; 5] = [Self::Plane, Self::Quad, Self::Triangle, Self::Ball, Self::Box];

    pub fn parameters(self) -> &'static [&'static str] {
        match self {
            Self::Plane => &["n", "d"],
            Self::Quad => &["P", "u", "w"],
            Self::Triangle => &["a", "b", "c"],
            Self::Ball => &["center", "radius"],
            Self::Box => &["lo", "hi"],
            Self::Wall => &["wall"],
            Self::Shape => &["shape"],
        }
    }

    pub fn is_flat(self) -> bool {
        matches!(self, Self::Plane | Self::Quad | Self::Triangle | Self::Wall)
    }

    pub fn fits_piece(self, piece: Piece) -> bool {
        match (self, piece) {
            (Self::Shape, _) => true,
            (Self::Quad, Piece::Flat(flat)) => flat.has_area() && flat.extent != Extent::Triangle,
            (Self::Plane | Self::Triangle | Self::Wall, Piece::Flat(flat)) => flat.has_area(),
            (Self::Ball, Piece::Solid(Solid::Capsule(rod))) => rod.from == rod.to,
            (Self::Box, Piece::Solid(Solid::Polytope(polytope))) => is_axis_aligned_box(polytope),
            _ => false,
        }
    }

    /// Whether a function for this kind of target can test the shape. A mesh counts as its
    /// triangles.
    pub fn fits(self, shape: &Shape) -> bool {
        match shape.convex() {
            Some(piece) => self.fits_piece(piece),
            None => matches!(self, Self::Plane | Self::Triangle | Self::Wall | Self::Shape),
        }
    }
}

fn is_axis_aligned_box(polytope: &Polytope) -> bool {
    polytope.vertices.len() == 8
        && polytope.faces.iter().all(|face| face.plane.n.abs().max_element() == 1.0)
}

impl Task {
    /// The twenty plain tasks, and then those of the built-in listings.
    pub fn all() -> Vec<Self> {
        let mut all: Vec<Self> = Self::plain().collect();
        let of_listings = [
            (Mover::Point, TargetKind::Wall),
            (Mover::Segment, TargetKind::Wall),
            (Mover::Sphere, TargetKind::Shape),
            (Mover::Swept, TargetKind::Shape),
        ];
        all.extend(of_listings.map(|(mover, target)| Self { mover, target }));
        all
    }

    /// The twenty tasks that homework in any language can have.
    pub fn plain() -> impl Iterator<Item = Self> {
        Mover::PLAIN
            .into_iter()
            .flat_map(|mover| TargetKind::PLAIN.map(|target| Self { mover, target }))
    }

    pub fn name(self) -> String {
        format!("{}-{}", self.mover.name(), self.target.name())
    }

    pub fn parse(text: &str) -> Result<Self, Message> {
        let wanted = text.trim().to_lowercase().replace(['_', ' '], "-");
        if let Some(task) = Self::all().into_iter().find(|task| task.name() == wanted) {
            return Ok(task);
        }
        let names: Vec<String> = Self::all().into_iter().map(Self::name).collect();
        let example = likely(&wanted, names.iter().map(String::as_str)).unwrap_or(&names[0]);
        let word: String = text.trim().chars().take(80).collect();
        Err(msg!("code-unknown-task", word = word, example = example))
    }

    /// The task whose parameters have these names, to suggest when none is stated.
    pub fn suggested_by(parameters: &[String]) -> Self {
        let all = Self::all();
        all.iter().copied().find(|task| task.parameters() == parameters).unwrap_or(all[0])
    }

    pub fn parameters(self) -> Vec<&'static str> {
        [self.mover.parameters(), self.target.parameters()].concat()
    }

    pub fn kind(self) -> TestKind {
        if self.mover.stands_still() {
            TestKind::Snapshot
        } else if self.target.is_flat() && !self.mover.has_radius() {
            TestKind::Crossing
        } else {
            TestKind::Sweep
        }
    }

    /// Whether a wall counts as its whole infinite plane. A point can only ask which side it is on.
    pub fn tests_infinite_plane(self) -> bool {
        self.target == TargetKind::Plane || self.mover == Mover::Point
    }

    /// Parses the value of `--task`.
    pub fn from_flag(text: &str) -> Result<Self, String> {
        Self::parse(text).map_err(|cause| cause.to_string())
    }

    /// A few short lines on what the parameters mean, what to return, and what is required.
    pub fn about(self, language: Language) -> String {
        let answer = if self.mover.stands_still() { "code-about-flag" } else { "code-about-l" };
        let mut lines = vec![
            language.label("code-about", self.mover),
            language.label("code-about", self.target),
            language.say(answer),
        ];
        lines.extend(self.requirements().iter().map(|(_, words)| words.say(language)));
        lines.join("\n")
    }

    /// What the hunt requires that a textbook may not. Each requirement comes with the name by
    /// which a teacher can ignore it.
    pub fn requirements(self) -> Vec<(&'static str, Message)> {
        // A point has no one true answer, so it is not hunted.
        if self.mover == Mover::Point {
            return Vec::new();
        }
        let moves = !self.mover.stands_still();
        let is_solid = !self.target.is_flat();
        let has_sides = self.target.is_flat() || self.target == TargetKind::Shape;
        let can_start_inside = moves && (is_solid || self.mover.has_radius());
        let all = [
            (is_solid, "starts-inside", msg!("required-solid")),
            (can_start_inside, "starts-inside", msg!("required-starts-inside")),
            (has_sides, "from-behind", msg!("required-both-sides")),
            (true, "edge", msg!("required-touching")),
            (moves, "zero-component", msg!("required-any-v")),
            (true, "tiny", msg!("required-sizes")),
        ];
        let applying = all.into_iter().filter(|(applies, ..)| *applies);
        applying.map(|(_, name, words)| (name, words)).collect()
    }

    /// The script that a learner starts from, which never hits.
    pub fn empty_function(self, language: Language) -> String {
        let comments: String =
            self.about(language).lines().map(|line| format!("// {line}\n")).collect();
        let parameters = self.parameters().join(", ");
        let miss = if self.mover.stands_still() { "false" } else { "-1" };
        format!(
            "// oneframe: {}\n{comments}fn hit({parameters}) {{\n    \n    {miss}\n}}\n",
            self.name()
        )
    }
}
