//! Where a scene file puts the camera.

use crate::geometry::DVec3;
use crate::text::keyword::keywords;

keywords! {
    /// A preset camera position, relative to the bodies that are being explained.
    #[derive(Default)]
    pub enum Framing {
        #[default]
        Whole = "whole",
        CloseUp = "close-up",
        EdgeOn = "edge-on",
        FaceOn = "face-on",
    }
}

/// A framing, and how the user has turned, zoomed and panned from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub framing: Framing,
    /// Yaw and pitch in degrees. By default they suit the framing.
    pub angles: Option<[f64; 2]>,
    pub zoom: f64,
    pub pan: DVec3,
}

impl Camera {
    /// The least and the greatest zoom.
    pub const ZOOM: (f64, f64) = (1e-4, 1e6);

    pub fn of(framing: Framing) -> Self {
        Self { framing, angles: None, zoom: 1.0, pan: DVec3::ZERO }
    }
}
