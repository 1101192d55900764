//= overlap
pub fn overlap(p0: Vec3, v: Vec3, r: f64, wall: Shape) -> Option<f64> {
    let p1 = p0 + v; //@ p1
    let q = wall.nearest(p1); //@ q
    let dist = (p1 - q).length(); //@ dist
    if dist <= r { //@ within
        Some(1.0) //@ hit
    } else { None } //@ miss
}
