// oneframe: segment-wall
fn hit(p0, v, wall) {
    let P = wall.P;
    let u = wall.u;
    let w = wall.w;
    let m = p0 - P;
    let det = triple(u, w, v);
    if det == 0 { return -1; }
    let l = -triple(u, w, m) / det;
    let s = triple(m, w, v) / det;
    let t = triple(u, m, v) / det;
    let ok = 0 < l && l < 1;
    ok &= wall.s0 < s && s < wall.s1;
    ok &= wall.t0 < t && t < wall.t1;
    if wall.triangle { ok &= s + t < 1; }
    if ok { l } else { -1 }
}

fn triple(a, b, c) {
    dot(cross(a, b), c)
}
