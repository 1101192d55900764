// Each gives the first l >= 0 at which a sphere of radius r at p0 + v * l touches, or INFINITY.

fn at_plane(h, approach, r) {
    if fabs(h) <= r { return 0; }
    if h * approach >= 0 { return INFINITY; }
    (fabs(h) - r) / fabs(approach)
}

fn at_ball(m, v, r) {
    let c = dot(m, m) - r * r;
    if c <= 0 { return 0; }
    let aside = cross(m, v);
    let discriminant = dot(v, v) * r * r - dot(aside, aside);
    if dot(m, v) >= 0 || discriminant < 0 { return INFINITY; }
    c / (sqrt(discriminant) - dot(m, v))
}

fn at_edge(p0, v, r, a, e) {
    let m = p0 - a;
    let l = at_ball(cross(m, e), cross(v, e), r * length(e));
    if l == INFINITY { return l; }
    let along = dot(m + v * l, e);
    if along >= 0 && along <= dot(e, e) { return l; }
    fmin(at_ball(m, v, r), at_ball(m - e, v, r))
}

fn at_flat(p0, v, r, P, u, w, is_triangle) {
    let n = cross(u, w);
    let l = at_plane(dot(n, p0 - P), dot(n, v), r * length(n));
    if l == INFINITY { return l; }
    let m = p0 - P + v * l;
    let s = dot(cross(m, w), n) / dot(n, n);
    let t = dot(cross(u, m), n) / dot(n, n);
    if s >= 0 && t >= 0 && s <= 1 && t <= 1 && (!is_triangle || s + t <= 1) { return l; }
    l = fmin(at_edge(p0, v, r, P, u), at_edge(p0, v, r, P, w));
    if is_triangle { return fmin(l, at_edge(p0, v, r, P + u, w - u)); }
    fmin(l, fmin(at_edge(p0, v, r, P + u, w), at_edge(p0, v, r, P + w, u)))
}

fn at_slabs(p0, v, lo, hi) {
    let enter = 0.0;
    let leave = INFINITY;
    for i in 0..3 {
        if v[i] == 0 {
            if p0[i] < lo[i] || p0[i] > hi[i] { return INFINITY; }
        } else {
            let a = (lo[i] - p0[i]) / v[i];
            let b = (hi[i] - p0[i]) / v[i];
            enter = fmax(enter, fmin(a, b));
            leave = fmin(leave, fmax(a, b));
        }
    }
    if enter <= leave { enter } else { INFINITY }
}

fn at_box(p0, v, r, lo, hi) {
    let grown = at_slabs(p0, v, lo - vec(r, r, r), hi + vec(r, r, r));
    if r == 0 || grown == INFINITY { return grown; }
    let axes = [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)];
    let size = hi - lo;
    let l = INFINITY;
    for k in range(0, 3) {
        l = fmin(l, at_slabs(p0, v, lo - axes[k] * r, hi + axes[k] * r));
        let u = axes[(k + 1) % 3] * size[(k + 1) % 3];
        let w = axes[(k + 2) % 3] * size[(k + 2) % 3];
        for corner in [lo, lo + u, lo + w, lo + u + w] {
            l = fmin(l, at_edge(p0, v, r, corner, axes[k] * size[k]));
        }
    }
    l
}

// So that `hit` reads the same as in C.
fn sub(a, b) { a - b }
