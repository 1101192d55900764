// oneframe: point-wall
// p1 is the center after the move.
fn hit(p1, wall) {
    let P = wall.P;
    if p1.z > P.z {
        return true;
    }
    false
}
