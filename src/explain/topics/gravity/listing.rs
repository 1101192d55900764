//= fall vec
/// One tick of free flight. Adding all of g before the move, or after it, would drift off the parabola.
pub fn fall(p0: Vec3, mut v: Vec3, g: Vec3) -> (Vec3, Vec3) {
    let step = v + 0.5 * g; //@ step
    let p1 = p0 + step; //@ end
    v = v + g; //@ last
    (p1, v)
}
