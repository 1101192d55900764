//! The arguments of a call from a script to one of our functions.

use rhai::Dynamic;

use super::shape::ShapeValue;
use super::value::{number, tagged, vector};
use super::vector::Vector;
use crate::geometry::DVec3;

/// How it is called, and what it does. It gives `None` for arguments of the wrong sort.
pub type Builtin = (&'static str, fn(&Arguments) -> Option<Dynamic>);

pub struct Arguments<'a, 'b>(pub &'a [&'b mut Dynamic]);

impl Arguments<'_, '_> {
    pub fn number(&self, index: usize) -> Option<f64> {
        number(self.0[index])
    }

    pub fn vector(&self, index: usize) -> Option<Vector> {
        vector(self.0[index])
    }

    pub fn xyz(&self, index: usize) -> Option<DVec3> {
        Some(self.vector(index)?.xyz)
    }

    pub fn body(&self, index: usize) -> Option<ShapeValue> {
        self.0[index].read_lock::<ShapeValue>().map(|body| body.clone())
    }

    pub fn one(&self, function: fn(f64) -> f64) -> Option<Dynamic> {
        Some(function(self.number(0)?).into())
    }

    pub fn two(&self, function: fn(f64, f64) -> f64) -> Option<Dynamic> {
        Some(function(self.number(0)?, self.number(1)?).into())
    }

    /// Chooses among numbers, or among the coordinates of vectors. A choice that involves a point
    /// is a point.
    pub fn choose(&self, choice: fn(&[f64]) -> f64) -> Option<Dynamic> {
        if let Some(numbers) = self.0.iter().map(|each| number(each)).collect::<Option<Vec<f64>>>()
        {
            let chosen = choice(&numbers);
            let whole = self
                .0
                .iter()
                .filter_map(|each| each.as_int().ok())
                .find(|&whole| whole as f64 == chosen);
            let tag = self.0.iter().map(|each| each.tag()).max()?;
            return Some(whole.filter(|_| tag == 0).map_or(tagged(chosen, tag), Dynamic::from_int));
        }
        let vectors: Vec<Vector> = self.0.iter().map(|each| vector(each)).collect::<Option<_>>()?;
        let along =
            |axis: usize| choice(&vectors.iter().map(|each| each.xyz[axis]).collect::<Vec<_>>());
        let like = vectors.iter().find(|each| each.is_point()).unwrap_or(&vectors[0]);
        Some(Dynamic::from(Vector { xyz: DVec3::from_array([0, 1, 2].map(along)), ..*like }))
    }
}
