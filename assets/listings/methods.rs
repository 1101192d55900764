//= axis
pub fn axis(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let p1 = p0 + v; //@ p1
    if p1.z > wall.origin.z { //@ past-z
        return Some(1.0); //@ hit
    } //@
    None //@ miss
}
//= parametric
pub fn parametric(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let Wall { u, w, s0, s1, t0, t1, .. } = wall;
    let m = p0 - wall.origin; //@
    let det = u.cross(w).dot(v); //@ det
    if det == 0.0 { return None; } //@ parallel
    let l = -u.cross(w).dot(m) / det; //@ l
    let s = m.cross(w).dot(v) / det; //@ s
    let t = u.cross(m).dot(v) / det; //@ t
    let mut hit = 0.0 < l && l < 1.0; //@ l-inside
    hit &= s0 < s && s < s1; //@ s-inside
    hit &= t0 < t && t < t1; //@ t-inside
    hit &= !wall.triangle || s + t < 1.0; //@ sum-inside?
    hit.then_some(l) //@ hit miss
}
//= plane-sign
pub fn plane_sign(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let plane = wall.plane();
    let p1 = p0 + v; //@ p1
    let before = plane.dot(p0); //@ before
    let after = plane.dot(p1); //@ after
    if before * after < 0.0 { //@ product signs-differ
        Some(before / (before - after)) //@ l
    } else { None } //@ miss
}
//= overlap
pub fn overlap(p0: Vec3, v: Vec3, r: f64, wall: Wall) -> Option<f64> {
    let p1 = p0 + v; //@ p1
    let q = wall.nearest(p1); //@ nearest
    let dist = (p1 - q).length(); //@ distance
    if dist <= r { //@ within
        Some(1.0) //@ hit
    } else { None } //@ miss
}
//= swept
pub fn swept(p0: Vec3, v: Vec3, r: f64, wall: Wall) -> Option<f64> {
    let plane = wall.plane();
    let p1 = p0 + v; //@ p1
    let before = plane.dot(p0); //@ before
    let after = plane.dot(p1); //@ after
    if least(before, after) > r { return None } //@ out-of-reach
    if wall.beside(p0, v, r) { return None } //@ beside
    if before.abs() > r { //@
        let l = (before.abs() - r) //@
            / (before - after).abs(); //@ face
        if wall.over(p0 + l * v) { return Some(l) } //@ over-face
    } else if wall.distance(p0) <= r { //@ distance touching
        return Some(0.0); } //@ start
    let edge = wall.edges(p0, v, r); //@ edge
    let corner = wall.corners(p0, v, r); //@ corner
    let l = edge.min(corner); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-point
pub fn swept_point(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let plane = wall.plane();
    let p1 = p0 + v; //@ p1
    let before = plane.dot(p0); //@ before
    let after = plane.dot(p1); //@ after
    let l = if before * after > 0.0 { f64::INFINITY } //@
            else { wall.pierce(p0, v) }; //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-round
pub fn swept_round(p0: Vec3, v: Vec3, r: f64, rod: Capsule) -> Option<f64> {
    if rod.distance(p0) <= r { return Some(0.0); } //@ distance touching
    let side = rod.tube(p0, v, r); //@ side
    let end = rod.ends(p0, v, r); //@ end
    let l = side.min(end); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= bounce
pub fn bounce(mut v: Vec3, n: Vec3, e: f64) -> Vec3 {
    v = v - (1.0 + e) * v.dot(n) * n; //@ response
    v
}
//= stop
pub fn stop(mut v: Vec3) -> Vec3 {
    v = 0.0 * v; //@ response
    v
}
