//= axis wall
pub fn axis(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let p1 = p0 + v; //@ p1
    if p1.z > wall.origin.z { //@ past-z
        return Some(1.0); //@ hit
    } //@
    None //@ miss
}
