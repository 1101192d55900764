//= ray-ball vec
/// The first l at which p0 + l*v is in the ball.
pub fn ray_ball(p0: Vec3, v: Vec3, center: Vec3, radius: f64) -> Option<f64> {
    let m = p0 - center; //@ m
    let c = m.dot(m) - radius * radius; //@ c
    if c <= 0.0 { return Some(0.0); } //@ inside
    let (a, b) = (v.dot(v), m.dot(v)); //@ ab
    if b >= 0.0 { return None; } //@ away
    let d = b * b - a * c; //@ D
    if d < 0.0 { return None; } //@ beside
    Some((-b - d.sqrt()) / a) //@ l
}
//= ray-box vec
/// Narrows a span of l to the part in which p + l*v is from lo to hi.
fn slab((enter, leave): (f64, f64), p: f64, v: f64, lo: f64, hi: f64) -> (f64, f64) {
    if v == 0.0 { return (enter, if lo <= p && p <= hi { leave } else { f64::NEG_INFINITY }); }
    let (a, b) = ((lo - p) / v, (hi - p) / v);
    (enter.max(a.min(b)), leave.min(a.max(b)))
}

/// The first l at which p0 + l*v is in the box.
pub fn ray_box(p0: Vec3, v: Vec3, lo: Vec3, hi: Vec3) -> Option<f64> {
    let s = (0.0, f64::INFINITY); //@
    let s = slab(s, p0.x, v.x, lo.x, hi.x); //@ x
    let s = slab(s, p0.y, v.y, lo.y, hi.y); //@ y
    let s = slab(s, p0.z, v.z, lo.z, hi.z); //@ z
    if s.0 > s.1 { return None; } //@ empty
    Some(s.0) //@ l
}
