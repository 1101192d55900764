//= slide-on vec
/// The sphere touches the wall with its center at c, at the fraction l of the tick. Returns where it ends the tick.
pub fn slide_on(c: Vec3, v: Vec3, n: Vec3, l: f64) -> Vec3 {
    let vn = v.dot(n) * n; //@ into
    let vt = v - vn; //@ along
    c + (1.0 - l) * vt //@ end
}
