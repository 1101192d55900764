//! What one frame shows, and the order in which a frame works it out.

use bevy::prelude::*;
use glam::DVec2;

use super::preferences::Theme;
use crate::analysis::map::{FailureMap, MapPlan};
use crate::explain::map_axes::map_axes;
use crate::explain::{Explanation, Simulation, ViewState, explanation_of};
use crate::figure::Sketch;
use crate::figure::eye::Lens;
use crate::figure::listing::Dialect;
use crate::figure::sketch::Stretch;
use crate::geometry::DVec3;
use crate::marking::hunt::Hunter;
use crate::platform::background;
use crate::platform::clock::Instant;
use crate::scene::Panel;
use crate::sim::SimPlugin;
use crate::text::{Language, Message, msg};

/// Whole fractions of a round range are among the samples, and with them the exact landings.
const MAP_CELLS: [usize; 2] = [161, 101];

/// The parts of `Update`, in order. The panels come after them all, and their messages go to the
/// next frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum FrameSystems {
    /// Hears from the system: closing, dropped files and changed files.
    Input,
    /// Asks before unsaved work is left.
    Confirm,
    /// Starts and stops previews, recordings and exports.
    Film,
    /// Moves time on and carries out the commands. That decides the shot.
    Edit,
    /// Brings the sphere and wall entities to the shot's tick.
    Simulate,
    /// Aims the camera at what the simulation found.
    Aim,
    /// Lists the lines, marks and labels.
    Sketch,
    /// Adds the drag handles to them.
    Handles,
    /// Makes the camera, the meshes and the gizmos match.
    Draw,
    /// Tells the system: the title, the settings and the copy of unsaved work.
    Output,
}

/// Everything that one frame shows. The window takes its shot from the session, and a film from its
/// director.
#[derive(Resource)]
pub struct Picture {
    pub view_state: ViewState,
    pub simulation: Simulation,
    /// The shot's map, if it has one. It outlasts the study, since most edits that it invites do
    /// not change it.
    pub map: Option<Result<FailureMap, Message>>,
    /// The hunt for the learner's latest code that could run.
    pub hunter: Option<Hunter>,
    pub look: Look,
    pub viewport: Viewport,
    pub sketch: Option<Sketch>,
    /// While a handle is dragged, the stretch and detail that the sketch had when it was grabbed.
    pub held: Option<(Stretch, bool)>,
    /// When this frame must stop simulating. A film has all the time that it needs.
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub theme: Theme,
    pub language: Language,
    pub dialect: Dialect,
}

/// The part of the screen that the panels leave for the 3D view, in egui's points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub center: DVec2,
    pub size: DVec2,
    pub pixels_per_point: f32,
}

impl Picture {
    pub fn explanation(&self) -> Explanation<'_> {
        explanation_of(&self.simulation, &self.view_state)
    }

    pub fn lens(&self) -> Lens {
        Lens::new(self.view_state.eye, self.viewport.center, self.viewport.size)
    }

    /// The graphics card works in f32. So everything is drawn relative to the camera's target and
    /// in view radii, which keeps a close-up sharp at any place and scale.
    pub fn to_view(&self, p: DVec3) -> Vec3 {
        ((p - self.view_state.eye.target) / self.view_state.eye.radius).as_vec3()
    }

    /// Runs `FixedUpdate` once for every tick that the shot needs, so it takes the whole world.
    pub fn simulate(world: &mut World) {
        world.resource_scope(|world, picture: Mut<Self>| {
            let picture = picture.into_inner();
            let Self { simulation, view_state, deadline, .. } = picture;
            match *deadline {
                Some(deadline) => simulation.follow(view_state, world, u32::MAX, deadline),
                None => simulation.finish(view_state, world, Simulation::horizon_for(view_state)),
            }
            picture.follow_map();
        });
    }

    fn follow_map(&mut self) {
        let ViewState { scene, view, .. } = &self.view_state;
        if !view.has(Panel::Map) {
            return self.map = None;
        }
        let old = self.map.take().and_then(Result::ok);
        let size = old.as_ref().map_or(MAP_CELLS, |map| map.plan().size);
        let axes = map_axes(scene, view).ok_or(msg!("map-no-numbers"));
        let plan =
            axes.and_then(|axes| MapPlan::new(scene, &self.simulation.setup().code, axes, size));
        // The window keeps a core for itself.
        let threads = background::core_count() - usize::from(self.deadline.is_some());
        let map = plan.map(|plan| {
            old.filter(|map| *map.plan() == plan)
                .unwrap_or_else(|| FailureMap::start(plan, threads.max(1)))
        });
        if let (Ok(map), None) = (&map, self.deadline) {
            map.wait();
        }
        self.map = Some(map);
    }

    /// Whether anything is still being worked out on another thread.
    pub fn is_busy(&self) -> bool {
        matches!(&self.map, Some(Ok(map)) if !map.is_complete())
            || self.hunter.as_ref().is_some_and(|hunter| !hunter.is_over())
    }
}

/// The simulation and its [`Picture`], which the window and the film renderer both need.
pub struct PicturePlugin(pub Look);

impl Plugin for PicturePlugin {
    fn build(&self, app: &mut App) {
        let world = app.add_plugins(SimPlugin).world_mut();
        let view_state = ViewState::new(default(), default());
        let simulation = Simulation::new(view_state.scene.clone(), world);
        let viewport = Viewport {
            center: DVec2::new(570.0, 330.0),
            size: DVec2::new(660.0, 590.0),
            pixels_per_point: 1.0,
        };
        use FrameSystems as Set;
        app.insert_resource(Picture {
            view_state,
            simulation,
            map: None,
            hunter: None,
            look: self.0,
            viewport,
            sketch: None,
            held: None,
            deadline: None,
        })
        .configure_sets(
            Update,
            (Set::Input, Set::Confirm, Set::Film, Set::Edit, Set::Simulate).chain(),
        )
        .configure_sets(
            Update,
            (Set::Simulate, Set::Aim, Set::Sketch, Set::Handles, Set::Draw, Set::Output).chain(),
        )
        .add_systems(Update, (Picture::simulate.in_set(Set::Simulate), sketch.in_set(Set::Sketch)));
    }
}

fn sketch(mut picture: ResMut<Picture>) {
    picture.sketch = Some(picture.explanation().sketch(picture.lens(), picture.held));
}
