//! How a scene is shown and filmed. Nothing here changes what happens in it.

use std::collections::BTreeMap;

use super::value::{Field, HasFields, Invalid, optional, within};
use super::{BodyKind, MapAxis, limits};
use crate::geometry::DVec3;
use crate::text::keyword::{Keyword, keywords};
use crate::text::{Language, Words, msg};

keywords! {
    #[derive(Default)]
    pub enum Framing {
        #[default]
        Whole = "whole",
        CloseUp = "close-up",
        EdgeOn = "edge-on",
        FaceOn = "face-on",
    }
}

keywords! {
    /// Something drawn over the 3D view.
    #[derive(Default)]
    pub enum Overlay {
        #[default]
        Normal = "normal",
        Perpendicular = "perpendicular",
        Velocity = "velocity",
        Step = "step",
        Trail = "trail",
        Path = "path",
        Plane = "plane",
        Hit = "hit",
        Edges = "edges",
        Capsule = "capsule",
        Grown = "grown",
        Boxes = "boxes",
        Race = "race",
        Grid = "grid",
        Labels = "labels",
        Inset = "inset",
        WallView = "wall-view",
    }
}

keywords! {
    #[derive(Default)]
    pub enum Panel {
        #[default]
        Scene = "scene",
        Formula = "formula",
        Code = "code",
        Chart = "chart",
        Compare = "compare",
        Timeline = "timeline",
        Map = "map",
    }
}

keywords! {
    /// What the formulas and the picture explain.
    #[derive(Default)]
    pub enum Topic {
        #[default]
        Method = "method",
        Flight = "flight",
        Line = "line",
        Plane = "plane",
        Quad = "quad",
        Bounce = "bounce",
        Slide = "slide",
        Gravity = "gravity",
        MovingWall = "moving-wall",
        Impulse = "impulse",
        CTrap = "c-trap",
        BroadPhase = "broad-phase",
        Convex = "convex",
        Closest = "closest",
        Ray = "ray",
        SeparatingAxes = "separating-axes",
        Triangles = "triangles",
        Meshes = "meshes",
    }
}

keywords! {
    /// What the timeline plots.
    #[derive(Default)]
    pub enum Plot {
        #[default]
        Distance = "distance",
        Height = "height",
        Speed = "speed",
        Energy = "energy",
    }
}

/// A framing, and how the user has departed from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub framing: Framing,
    /// Yaw and pitch in degrees. By default they suit the framing.
    pub angles: Option<[f64; 2]>,
    pub zoom: f64,
    pub pan: DVec3,
}

impl Camera {
    pub const ZOOM: (f64, f64) = (1e-4, 1e6);

    pub fn of(framing: Framing) -> Self {
        Self { framing, angles: None, zoom: 1.0, pan: DVec3::ZERO }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub tick: u32,
    /// On arrival, play on to this tick.
    pub play_to: Option<u32>,
    /// How far into the code, or into a walk-through, counting from 1. By default, all the way.
    pub stage: Option<u32>,
    /// Ticks a second.
    pub rate: f64,
    pub looping: bool,
    pub camera: Camera,
    pub topic: Topic,
    pub show: Vec<Overlay>,
    pub panels: Vec<Panel>,
    pub plot: Plot,
    /// The rows of the scene panel, such as `method` or `ball.velocity`. By default, all.
    pub controls: Vec<String>,
    /// The two bodies to explain. By default, the next to collide.
    pub pair: Vec<String>,
    /// The s and t of the point that walks over the plane.
    pub point: [f64; 2],
    /// The L of the point that walks along the line.
    pub along: f64,
    /// A point to aim at, in a challenge.
    pub target: Option<DVec3>,
    /// What bodies are called on screen, by name.
    pub names: BTreeMap<String, Words>,
    /// The map's two axes. By default, a sphere's speed and its radius.
    pub map: Vec<MapAxis>,
}

impl View {
    pub const RATE: (f64, f64) = (0.05, 1000.0);

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.show.contains(&overlay)
    }

    /// Whether a setting, such as `method`, is among the controls.
    pub fn offers(&self, setting: &str) -> bool {
        self.allows(setting, "")
    }

    /// Whether a body's key is among the controls.
    pub fn allows(&self, body: &str, key: &str) -> bool {
        let names_it = |control: &String| {
            control
                .strip_prefix(body)
                .is_some_and(|rest| rest.is_empty() || rest.strip_prefix('.') == Some(key))
        };
        self.controls.is_empty() || self.controls.iter().any(names_it)
    }

    pub fn has(&self, panel: Panel) -> bool {
        self.panels.contains(&panel)
    }

    /// What a body, or a part of one such as `vine#3`, is called in each language.
    pub fn called(&self, name: &str) -> Words {
        let stem = match name.rsplit_once('#') {
            Some((stem, _)) if !self.names.contains_key(name) => stem,
            _ => name,
        };
        let Words { english, japanese } = self.names.get(stem).cloned().unwrap_or_default();
        let english = if english.is_empty() { stem.to_owned() } else { english };
        let japanese = if japanese.is_empty() {
            made_up_in_japanese(stem).unwrap_or(english.clone())
        } else {
            japanese
        };
        Words { english: english + &name[stem.len()..], japanese: japanese + &name[stem.len()..] }
    }
}

/// A body with no name of its own is named after its kind, as in `quad 2`.
fn made_up_in_japanese(name: &str) -> Option<String> {
    let word = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let kind = BodyKind::ALL.iter().find(|kind| kind.name() == word)?;
    Some(Language::Japanese.label("kind", *kind) + &name[word.len()..])
}

impl Default for View {
    fn default() -> Self {
        use Overlay::{
            Grid, Hit, Inset, Labels, Normal, Path, Perpendicular, Plane, Step, Trail, Velocity,
        };
        Self {
            tick: 0,
            play_to: None,
            stage: None,
            rate: 10.0,
            looping: false,
            camera: Camera::of(Framing::Whole),
            topic: Topic::Method,
            show: vec![
                Normal,
                Perpendicular,
                Velocity,
                Step,
                Trail,
                Path,
                Plane,
                Hit,
                Grid,
                Labels,
                Inset,
            ],
            panels: vec![
                Panel::Scene,
                Panel::Formula,
                Panel::Code,
                Panel::Chart,
                Panel::Compare,
                Panel::Timeline,
            ],
            plot: Plot::Distance,
            controls: Vec::new(),
            pair: Vec::new(),
            point: [0.5, 0.5],
            along: 1.0,
            target: None,
            names: BTreeMap::new(),
            map: Vec::new(),
        }
    }
}

impl HasFields for View {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            optional("tick", &mut self.tick),
            optional("play_to", &mut self.play_to),
            optional("stage", &mut self.stage),
            optional("rate", &mut self.rate),
            optional("loop", &mut self.looping),
            optional("camera", &mut self.camera.framing),
            optional("angles", &mut self.camera.angles),
            optional("zoom", &mut self.camera.zoom),
            optional("pan", &mut self.camera.pan),
            optional("explain", &mut self.topic),
            optional("show", &mut self.show),
            optional("panels", &mut self.panels),
            optional("plot", &mut self.plot),
            optional("controls", &mut self.controls),
            optional("pair", &mut self.pair),
            optional("point", &mut self.point),
            optional("along", &mut self.along),
            optional("target", &mut self.target),
            optional("names", &mut self.names),
            optional("map", &mut self.map),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        if ![0, 2].contains(&self.map.len()) {
            return Err(Invalid { key: "map", cause: msg!("map-two-axes") });
        }
        within("rate", self.rate, Self::RATE.0, Self::RATE.1)?;
        within("zoom", self.camera.zoom, Camera::ZOOM.0, Camera::ZOOM.1)?;
        within("angles", self.camera.angles.map_or(0.0, |[_, pitch]| pitch), -90.0, 90.0)?;
        let coordinate = |key, x| within(key, x, -limits::COORDINATE, limits::COORDINATE);
        coordinate("pan", self.camera.pan.abs().max_element())?;
        coordinate("point", self.point[0])?;
        coordinate("point", self.point[1])?;
        coordinate("along", self.along)?;
        coordinate("target", self.target.unwrap_or_default().abs().max_element())
    }
}

keywords! {
    /// What a film or a still is written as.
    pub enum Format {
        Mp4 = "mp4",
        Webm = "webm",
        Gif = "gif",
        Png = "png",
    }
}

impl Format {
    pub fn needs_ffmpeg(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }
}

/// The direction of a film.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmSettings {
    /// Seconds that the tick of the first hit takes. 0 plays it at the usual rate.
    pub slow_motion: f64,
    /// Move in for that tick.
    pub close_up: bool,
    /// Seconds to rest at the end of that tick.
    pub hold: f64,
    /// Seconds that a camera move takes.
    pub glide: f64,
}

impl Default for FilmSettings {
    fn default() -> Self {
        Self { slow_motion: 2.0, close_up: true, hold: 2.0, glide: 0.8 }
    }
}

impl HasFields for FilmSettings {
    fn fields(&mut self) -> Vec<Field<'_>> {
        vec![
            optional("slow_motion", &mut self.slow_motion),
            optional("close_up", &mut self.close_up),
            optional("hold", &mut self.hold),
            optional("glide", &mut self.glide),
        ]
    }

    fn validate(&self) -> Result<(), Invalid> {
        within("slow_motion", self.slow_motion, 0.0, limits::SECONDS)?;
        within("hold", self.hold, 0.0, limits::SECONDS)?;
        within("glide", self.glide, 0.0, limits::SECONDS)
    }
}
