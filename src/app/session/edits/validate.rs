//! Sorting what was typed into the valid part, which takes effect, and the errors, which the panel
//! shows beside their fields.

use crate::scene::value::{Field, HasFields};
use crate::scene::{Body, Invalid, Scene};

/// A scene as it was typed, and what is wrong with it.
pub struct RejectedScene {
    pub scene: Scene,
    /// Each error with the index of its body, or with `None` if it is in the scene's settings.
    pub faults: Vec<(Option<usize>, Invalid)>,
}

impl RejectedScene {
    /// The error in one key of a body or, with no `body`, of the settings.
    pub fn fault(&self, body: Option<usize>, key: &str) -> Option<&Invalid> {
        let (_, invalid) =
            self.faults.iter().find(|(place, invalid)| *place == body && invalid.key == key)?;
        Some(invalid)
    }
}

/// Whether two scenes have the same kinds of body, in the same order.
pub fn have_same_kinds(a: &Scene, b: &Scene) -> bool {
    let kind = |body: &Body| body.form.kind();
    a.bodies.iter().map(kind).eq(b.bodies.iter().map(kind))
}

/// Returns `current` with as many of the changes in `typed` as leave it valid, and what was
/// rejected.
pub fn valid_part(current: &Scene, typed: Scene) -> (Scene, Option<RejectedScene>) {
    let Err(first_fault) = typed.check() else { return (typed, None) };
    let mut valid = current.clone();
    let mut faults = Vec::new();
    if have_same_kinds(current, &typed) {
        // One change can be what makes another valid, so only the second pass's errors count.
        for _ in 0..2 {
            faults = take_changes(&mut valid, typed.clone(), None);
            for (index, body) in typed.bodies.iter().enumerate() {
                if *body != current.bodies[index] {
                    faults.extend(take_changes(&mut valid, typed.clone(), Some(index)));
                }
            }
        }
    }
    if faults.is_empty() {
        faults.push(first_fault);
    }
    (valid, Some(RejectedScene { scene: typed, faults }))
}

/// Copies the keys of one body, or of the settings, into `valid` one at a time. Returns the errors
/// of the keys that would make it invalid.
fn take_changes(
    valid: &mut Scene,
    mut typed: Scene,
    body: Option<usize>,
) -> Vec<(Option<usize>, Invalid)> {
    let mut faults = Vec::new();
    for (index, Field { key, value, .. }) in fields(&mut typed, body).into_iter().enumerate() {
        let mut trial = valid.clone();
        let copied = fields(&mut trial, body)[index].value.read(&value.write());
        if let Err(cause) = copied {
            faults.push((body, Invalid { key, cause }));
        } else if let Err((_, invalid)) = trial.check() {
            faults.push((body, Invalid { key, ..invalid }));
        } else {
            *valid = trial;
        }
    }
    faults
}

fn fields(scene: &mut Scene, body: Option<usize>) -> Vec<Field<'_>> {
    match body {
        Some(index) => scene.bodies[index].fields(),
        None => scene.fields(),
    }
}
