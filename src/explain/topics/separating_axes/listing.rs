//= separates vec
#[derive(Clone, Copy)]
pub struct TurnedBox { pub center: Vec3, pub axes: [Vec3; 3], pub half: [f64; 3] }

/// Half the length of a box's shadow on an axis.
fn reach(of: TurnedBox, axis: Vec3) -> f64 {
    (0..3).map(|i| of.half[i] * of.axes[i].dot(axis).abs()).sum()
}

pub fn separates(a: TurnedBox, b: TurnedBox, axis: Vec3) -> bool {
    let m = b.center - a.center; //@ m
    let d = m.dot(axis).abs(); //@ d
    let ra = reach(a, axis); //@ ra
    let rb = reach(b, axis); //@ rb
    d > ra + rb //@ apart
}

pub fn boxes_touch(a: TurnedBox, b: TurnedBox) -> bool {
    for i in 0..3 {
        if separates(a, b, a.axes[i]) || separates(a, b, b.axes[i]) { return false; }
        for j in 0..3 {
            let axis = a.axes[i].cross(b.axes[j]);
            // Parallel edges give no axis.
            if axis.length() > 1e-7 && separates(a, b, axis.unit()) { return false; }
        }
    }
    true
}
