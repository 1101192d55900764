//! The fifteen axes, one to a stage.

use crate::collision::separating_axes::{AxisSource, Shadows, TurnedBox, decisive, try_axes};
use crate::explain::{Simulation, ViewState, pair};
use crate::geometry::rotation;
use crate::scene::Form;
use crate::sim::Target;

pub struct AxisWalk {
    pub parties: [Target; 2],
    pub boxes: [TurnedBox; 2],
    pub tried: Vec<(AxisSource, Option<Shadows>)>,
    /// 0 shows only the boxes, and the last stage is the result.
    pub reached: usize,
}

impl AxisWalk {
    pub fn new(simulation: &Simulation, view_state: &ViewState) -> Option<Self> {
        let turned = |party: Target| {
            let body = &simulation.setup().scene.bodies[party.body(simulation.setup())];
            let Form::Box { size, pose } = body.form else { return None };
            let turn = rotation(pose.rotation);
            let center = pose.position + pair::time(simulation, view_state) * body.velocity;
            Some(TurnedBox {
                center,
                axes: [turn.x_axis, turn.y_axis, turn.z_axis],
                half: size / 2.0,
            })
        };
        let parties = pair::shapes(simulation, view_state, |party, _| turned(party).is_some())?
            .map(|(party, _)| party);
        let boxes = [turned(parties[0])?, turned(parties[1])?];
        let tried = try_axes(&boxes[0], &boxes[1]);
        Some(Self { parties, boxes, reached: view_state.reached(tried.len() + 1), tried })
    }

    pub fn is_finished(&self) -> bool {
        self.reached > self.tried.len()
    }

    /// Along the axis that decides. It is negative if they overlap.
    pub fn gap(&self) -> Option<f64> {
        Some(decisive(&self.tried)?.1.gap)
    }

    /// The axis on show, counting from 0: the one stepped to, or in the end the one that decides.
    pub fn current(&self) -> Option<(usize, AxisSource, Option<Shadows>)> {
        let index = if self.is_finished() {
            decisive(&self.tried)?.0
        } else {
            self.reached.checked_sub(1)?
        };
        Some((index, self.tried[index].0, self.tried[index].1))
    }
}
