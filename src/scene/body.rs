//! One named thing in a scene, as the file describes it.

use super::form::{BodyKind, Form};
use super::limits;
use super::validation::{Invalid, check_magnitudes, require};
use super::value::{Field, FieldValue, HasFields, optional};
use crate::geometry::DVec3;
use crate::text::msg;

#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub name: String,
    pub form: Form,
    /// Only a sphere's mass is used, since no hit moves a wall.
    pub mass: f64,
    /// A wall's constant velocity. A sphere's velocity is part of its [`Form`].
    pub velocity: DVec3,
}

impl Body {
    pub fn new(name: String, form: Form) -> Self {
        Self { name, form, mass: 1.0, velocity: DVec3::ZERO }
    }

    /// The rarely used key, a sphere's `mass` or a wall's `velocity`, if it is at its default.
    /// Saved files and the scene panel leave that key out.
    pub fn unset_key(&self) -> Option<&'static str> {
        match self.form.kind() {
            BodyKind::Sphere => (self.mass == 1.0).then_some("mass"),
            BodyKind::Crowd => None,
            _ => (self.velocity == DVec3::ZERO).then_some("velocity"),
        }
    }
}

impl HasFields for Body {
    fn fields(&mut self) -> Vec<Field<'_>> {
        let kind = self.form.kind();
        let mut fields = vec![optional("name", &mut self.name)];
        fields.extend(self.form.fields());
        match kind {
            BodyKind::Sphere => fields.push(optional("mass", &mut self.mass)),
            BodyKind::Crowd => {}
            _ => fields.push(optional("velocity", &mut self.velocity)),
        }
        fields
    }

    fn validate(&self) -> Result<(), Invalid> {
        require("name", !self.name.trim().is_empty(), msg!("name-empty"))?;
        let is_short = self.name.chars().count() <= limits::NAME_CHARS;
        require("name", is_short, msg!("too-long", limit = limits::NAME_CHARS))?;
        require("mass", self.mass > 0.0, msg!("want-positive"))?;
        check_magnitudes("mass", &self.mass.write())?;
        check_magnitudes("velocity", &self.velocity.write())?;
        self.form.validate()
    }
}
