//= on-segment vec
pub fn on_segment(p: Vec3, a: Vec3, b: Vec3) -> Vec3 {
    let e = b - a; //@ e
    if e.dot(e) == 0.0 { return a; }
    let t = (p - a).dot(e) / e.dot(e); //@ t
    let t = t.clamp(0.0, 1.0); //@ clamped
    a + t * e //@ q
}
//= on-triangle on-segment
fn is_left(f: Vec3, a: Vec3, b: Vec3, n: Vec3) -> bool { (b - a).cross(f - a).dot(n) >= 0.0 }
fn inside(f: Vec3, a: Vec3, b: Vec3, c: Vec3, n: Vec3) -> bool { is_left(f, a, b, n) && is_left(f, b, c, n) && is_left(f, c, a, n) }
fn nearer(p: Vec3, x: Vec3, y: Vec3) -> Vec3 { if (y - p).length() < (x - p).length() { y } else { x } }

pub fn on_triangle(p: Vec3, a: Vec3, b: Vec3, c: Vec3) -> Vec3 {
    let n = (b - a).cross(c - a).unit();
    let h = n.dot(p - a); //@ h
    let f = p - h * n; //@ foot
    if inside(f, a, b, c, n) { return f; } //@ inside
    let q = on_segment(p, a, b); //@ q0
    let q = nearer(p, q, on_segment(p, b, c)); //@ q1
    nearer(p, q, on_segment(p, c, a)) //@ q2
}
//= on-box vec
pub fn on_box(p: Vec3, lo: Vec3, hi: Vec3) -> Vec3 {
    let x = p.x.clamp(lo.x, hi.x); //@ x
    let y = p.y.clamp(lo.y, hi.y); //@ y
    let z = p.z.clamp(lo.z, hi.z); //@ z
    Vec3 { x, y, z } //@ q
}
