//! What the panel holds, when some of it makes no sense. The rest still takes effect.

use crate::scene::value::{Field, HasFields};
use crate::scene::{Invalid, Scene};

/// A scene as it was typed, and what is wrong with it. Each fault has the body that it is in, if
/// any.
pub struct Rejected {
    pub scene: Scene,
    pub faults: Vec<(Option<usize>, Invalid)>,
}

impl Rejected {
    pub fn fault(&self, body: Option<usize>, key: &str) -> Option<&Invalid> {
        self.faults
            .iter()
            .find(|(place, invalid)| (*place, invalid.key) == (body, key))
            .map(|(_, invalid)| invalid)
    }
}

/// The sound scene that has as many of `typed`'s changes to `good` as it can, and what had to be
/// left out.
pub fn sift(good: &Scene, typed: Scene) -> (Scene, Option<Rejected>) {
    let Err(fault) = typed.check() else { return (typed, None) };
    let kinds =
        |scene: &Scene| scene.bodies.iter().map(|body| body.form.kind()).collect::<Vec<_>>();
    let mut sound = good.clone();
    let mut faults = Vec::new();
    if kinds(good) == kinds(&typed) {
        let changed =
            (0..good.bodies.len()).filter(|&index| good.bodies[index] != typed.bodies[index]);
        let places: Vec<Option<usize>> = std::iter::once(None).chain(changed.map(Some)).collect();
        // One change can be what makes another sound, so the faults are those of a second try.
        for _ in 0..2 {
            faults = places
                .iter()
                .flat_map(|&body| take_changes(&mut sound, typed.clone(), body))
                .collect();
        }
    }
    if faults.is_empty() {
        faults.push(fault);
    }
    (sound, Some(Rejected { scene: typed, faults }))
}

/// Takes the changed keys of one body, or of the settings, one at a time. Returns the faults of
/// those it cannot.
fn take_changes(
    sound: &mut Scene,
    mut typed: Scene,
    body: Option<usize>,
) -> Vec<(Option<usize>, Invalid)> {
    let mut faults = Vec::new();
    for (index, Field { key, value, .. }) in fields(&mut typed, body).into_iter().enumerate() {
        let mut trial = sound.clone();
        let read = fields(&mut trial, body)[index].value.read(&value.write());
        match read
            .map_err(|cause| Invalid { key, cause })
            .and_then(|()| trial.check().map_err(|(_, invalid)| invalid))
        {
            Ok(()) => *sound = trial,
            Err(invalid) => faults.push((body, Invalid { key, ..invalid })),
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
