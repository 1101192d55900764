// oneframe: sphere-shape
// p1 is the center after the move.
fn hit(p1, r, shape) {
    let q = nearest(shape, p1);
    // The length of p1 - q.
    let dist = distance(shape, p1);
    if dist <= r {
        return true;
    }
    false
}
