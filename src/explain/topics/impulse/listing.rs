//= impulse vec
/// Two spheres touch, and n is the unit vector from the second's center to the first's.
pub fn collide(v1: Vec3, v2: Vec3, n: Vec3, m1: f64, m2: f64, e: f64) -> (Vec3, Vec3) {
    let a = (v1 - v2).dot(n); //@ approach
    let j = -(1.0 + e) * a / (1.0/m1 + 1.0/m2); //@ j
    let v1 = v1 + j / m1 * n; //@ first
    let v2 = v2 - j / m2 * n; //@ second
    (v1, v2)
}
