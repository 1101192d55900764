//= parametric wall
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
    hit &= !wall.triangle || s + t < 1.0; //@ s+t sum-inside?
    hit.then_some(l) //@ hit miss
}
