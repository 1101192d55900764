//= plane-sign wall
pub fn plane_sign(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let plane = wall.plane();
    let p1 = p0 + v; //@ p1
    let before = plane.dot(p0); //@ n·p0 before
    let after = plane.dot(p1); //@ n·p1 after
    if before * after < 0.0 { //@ product signs-differ
        Some(before / (before - after)) //@ l
    } else { None } //@ miss
}
