//= moving-wall vec
/// The sphere's velocity after it bounces off a wall that moves at vw. Test for the hit with the same v.
pub fn bounce_off(v1: Vec3, vw: Vec3, n: Vec3, e: f64) -> Vec3 {
    let v = v1 - vw; //@ seen
    let v = v - (1.0 + e) * v.dot(n) * n; //@ turned
    v + vw //@ after
}
