// oneframe: segment-plane
fn hit(p0, v, n, d) {
    let p1 = p0 + v;
    let before = dot(n, p0) + d;
    let after = dot(n, p1) + d;
    if before * after < 0 {
        return before / (before - after);
    }
    -1
}
