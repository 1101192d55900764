//! Shapes and their mathematics, in f64. Space is right-handed with y up.

mod aabb;
mod bvh;
pub mod exact;
mod flat;
pub mod hull;
mod mesh;
mod polytope;
mod round;
mod shape;

pub use aabb::Aabb;
pub use bvh::Bvh;
pub use flat::{Extent, Flat, Plane};
pub use glam::DVec3;
use glam::{DMat3, DVec2};
pub use mesh::{Mesh, Surface};
pub use polytope::Polytope;
pub use round::{Rod, nearest_on_segment};
pub use shape::{Feature, Nearest, Piece, Shape, Solid};

/// `v` at length 1, or `None` for the zero vector.
pub fn unit(v: DVec3) -> Option<DVec3> {
    // Dividing, where glam multiplies by a reciprocal, keeps (0, 0, 49) exactly (0, 0, 1).
    let squared = v.length_squared();
    if squared > 1e-290 && squared < 1e290 {
        return Some(v / squared.sqrt());
    }
    let largest = v.abs().max_element();
    (largest > 0.0 && largest.is_finite()).then(|| v / largest / (v / largest).length())
}

/// The rotation by `degrees` about the fixed x, then y, then z axis. Right angles are exact.
pub fn rotation(degrees: DVec3) -> DMat3 {
    let [x, y, z] = degrees.to_array().map(cos_sin);
    let about_x = DMat3::from_cols_array(&[1.0, 0.0, 0.0, 0.0, x.x, x.y, 0.0, -x.y, x.x]);
    let about_y = DMat3::from_cols_array(&[y.x, 0.0, -y.y, 0.0, 1.0, 0.0, y.y, 0.0, y.x]);
    let about_z = DMat3::from_cols_array(&[z.x, z.y, 0.0, -z.y, z.x, 0.0, 0.0, 0.0, 1.0]);
    about_z * about_y * about_x
}

fn cos_sin(degrees: f64) -> DVec2 {
    let within_a_turn = degrees % 360.0;
    let direction = DVec2::from_angle(within_a_turn.to_radians());
    if within_a_turn % 90.0 == 0.0 { direction.round() } else { direction }
}
