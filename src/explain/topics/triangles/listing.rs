//= triangles vec
pub type Triangle = [Vec3; 3];
type Span = (f64, f64);

fn normal(t: Triangle) -> Vec3 { (t[1] - t[0]).cross(t[2] - t[0]).unit() }

/// The signed distances of t's three corners from the other's plane.
fn heights(t: Triangle, other: Triangle) -> [f64; 3] { t.map(|p| normal(other).dot(p - other[0])) }

fn one_side(h: [f64; 3]) -> bool { h.iter().all(|&x| x > 0.0) || h.iter().all(|&x| x < 0.0) }
fn overlap(a: Span, b: Span) -> bool { a.0 <= b.1 && b.0 <= a.1 }
fn with(s: Span, x: f64) -> Span { (s.0.min(x), s.1.max(x)) }

/// Where t's edges reach height 0, measured along d.
fn cut(t: Triangle, h: [f64; 3], d: Vec3) -> Span {
    let mut s = (f64::INFINITY, f64::NEG_INFINITY);
    for (i, j) in [(0, 1), (1, 2), (2, 0)] {
        if h[i] == 0.0 { s = with(s, d.dot(t[i])); }
        if h[i] * h[j] < 0.0 { s = with(s, d.dot(t[i] + h[i] / (h[i] - h[j]) * (t[j] - t[i]))); }
    }
    s
}

/// In one plane, they are apart if their shadows are, square to some edge.
fn meet_flat(a: Triangle, b: Triangle) -> bool {
    for t in [a, b] {
        for i in 0..3 {
            let axis = normal(t).cross(t[(i + 1) % 3] - t[i]);
            if !overlap(cut(a, [0.0; 3], axis), cut(b, [0.0; 3], axis)) { return false; }
        }
    }
    true
}

/// For triangles that have an area. In a near touch, rounding decides.
pub fn triangles(ta: Triangle, tb: Triangle) -> bool {
    let ha = heights(ta, tb); //@ ha
    if one_side(ha) { return false; } //@ side-a
    let hb = heights(tb, ta); //@ hb
    if one_side(hb) { return false; } //@ side-b
    let d = normal(ta).cross(normal(tb)).unit();
    if d.length() == 0.0 || ha == [0.0; 3] { return meet_flat(ta, tb); }
    let a = cut(ta, ha, d); //@ a
    let b = cut(tb, hb, d); //@ b
    overlap(a, b) //@ overlap
}
