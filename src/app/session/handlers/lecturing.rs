//! What a lecturer adds to the picture until the page is turned: the pen's lines, and the ghost of
//! a flight. Neither is part of the document.

use std::sync::Arc;

use crate::app::session::state::Session;
use crate::explain::{KeptFlight, PenPoint, Simulation};
use crate::text::msg;

/// Some minutes of drawing without a break.
const MAX_PEN_POINTS: usize = 20_000;

impl Session {
    pub(super) fn draw_with_pen(&mut self, point: PenPoint) {
        if self.view_state.drawing.len() < MAX_PEN_POINTS {
            Arc::make_mut(&mut self.view_state.drawing).push(point);
        } else {
            self.report(Err(msg!("pen-full")));
        }
    }

    pub(super) fn erase_last_line(&mut self) {
        let points = Arc::make_mut(&mut self.view_state.drawing);
        points.truncate(points.iter().rposition(|point| point.starts_a_line).unwrap_or(0));
    }

    pub(super) fn keep_flight(&mut self, is_on: bool, simulation: &Simulation) {
        self.view_state.kept_flight = is_on.then(|| Arc::new(KeptFlight::of(&simulation.timeline)));
    }
}
