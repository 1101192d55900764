//! Gives each body a color, which its path, its name and its numbers share.

use super::explanation::Explanation;
use crate::figure::{Ink, Sketch};
use crate::sim::Target;

/// With more spheres or more walls than this, they cannot be followed one by one. They then share
/// one color, and have no shadows.
pub const FEW_BODIES: usize = 12;

impl Explanation<'_> {
    /// Spheres take the colors of one list in turn, and walls those of another.
    pub fn ink_of(&self, body: Target) -> Ink {
        if let Some(shapes) = self.shapes
            && let Some(side) = shapes.iter().position(|&shape| shape == body)
        {
            return Ink::PAIR[side];
        }
        let spheres = self.setup.spheres.len();
        let walls = self.setup.walls.len();
        let is_plain = self.is_diagram() || (spheres <= 1 && walls <= 1);
        match body {
            Target::Sphere(_) if is_plain || spheres > FEW_BODIES => Ink::Sphere,
            Target::Sphere(index) => Ink::SPHERES[index % Ink::SPHERES.len()],
            Target::Wall(_) if is_plain => Ink::Wall,
            Target::Wall(_) if walls > FEW_BODIES => Ink::WALLS[0],
            Target::Wall(index) => Ink::WALLS[index % Ink::WALLS.len()],
        }
    }

    /// The color of the scene's body at `index`. A crowd or a vine has that of its first part.
    pub fn ink_of_scene_body(&self, index: usize) -> Ink {
        let sphere = self.setup.spheres.iter().position(|sphere| sphere.body == index);
        let wall = || self.setup.walls.iter().position(|wall| wall.body == index);
        let body = sphere.map(Target::Sphere).or_else(|| wall().map(Target::Wall));
        body.map_or(Ink::Text, |body| self.ink_of(body))
    }

    /// Formulas and figures are written in [`Ink::Sphere`] and [`Ink::Wall`]. This turns those two
    /// into the colors of the sphere and the wall that are being explained.
    pub fn own_ink(&self, ink: Ink) -> Ink {
        let body = match ink {
            _ if self.is_diagram() => None,
            Ink::Sphere => self.sphere().map(Target::Sphere),
            Ink::Wall => self.wall().map(Target::Wall),
            _ => None,
        };
        body.map_or(ink, |body| self.ink_of(body))
    }

    /// Applies [`Self::own_ink`] to all that a sketch holds.
    pub(super) fn color_by_body(&self, sketch: &mut Sketch) {
        for ink in Ink::PAIR {
            sketch.replace_ink(ink, self.own_ink(ink));
        }
    }
}
