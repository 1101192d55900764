//! What the built-in functions of scripts are made with: typed access to their arguments.

use rhai::Dynamic;

use super::shape::ShapeValue;
use super::value::{number, tagged, vector};
use super::vector::Vector;
use crate::geometry::DVec3;

/// A usage such as `"dot(u, w)"`, and the function, which returns `None` for arguments of the wrong
/// type.
pub type BuiltinFunction = (&'static str, fn(&Arguments) -> Option<Dynamic>);

/// The arguments of one call. Each accessor returns `None` if the argument has another type.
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

    pub fn shape(&self, index: usize) -> Option<ShapeValue> {
        self.0[index].read_lock::<ShapeValue>().map(|shape| shape.clone())
    }

    /// Applies a function of one number.
    pub fn unary(&self, function: fn(f64) -> f64) -> Option<Dynamic> {
        Some(function(self.number(0)?).into())
    }

    /// Applies a function of two numbers.
    pub fn binary(&self, function: fn(f64, f64) -> f64) -> Option<Dynamic> {
        Some(function(self.number(0)?, self.number(1)?).into())
    }

    /// Applies `min`, `max` or `clamp` to numbers, or to each coordinate of vectors.
    pub fn choose(&self, choice: fn(&[f64]) -> f64) -> Option<Dynamic> {
        self.choose_number(choice).or_else(|| self.choose_vector(choice))
    }

    fn choose_number(&self, choice: fn(&[f64]) -> f64) -> Option<Dynamic> {
        let numbers: Vec<f64> = self.0.iter().map(|each| number(each)).collect::<Option<_>>()?;
        let chosen = choice(&numbers);
        let tag = self.0.iter().map(|each| each.tag()).max()?;
        // An integer stays one, so that it can still be an index.
        for argument in self.0 {
            if tag == 0
                && let Ok(integer) = argument.as_int()
                && integer as f64 == chosen
            {
                return Some(Dynamic::from_int(integer));
            }
        }
        Some(tagged(chosen, tag))
    }

    /// The result is a point if any of the arguments is.
    fn choose_vector(&self, choice: fn(&[f64]) -> f64) -> Option<Dynamic> {
        let vectors: Vec<Vector> = self.0.iter().map(|each| vector(each)).collect::<Option<_>>()?;
        let mut result = *vectors.iter().find(|each| each.is_point()).unwrap_or(&vectors[0]);
        for axis in 0..3 {
            let coordinates: Vec<f64> = vectors.iter().map(|each| each.xyz[axis]).collect();
            result.xyz[axis] = choice(&coordinates);
        }
        Some(Dynamic::from(result))
    }
}
