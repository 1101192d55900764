//= on-segment vec
Vec on_segment(Vec p, Vec a, Vec b) {
  Vec e = sub(b, a); //@ e
  if (dot(e, e) == 0) return a;
  double t = dot(sub(p,a), e) / dot(e,e); //@ t
  t = fmin(fmax(t, 0), 1); //@ clamped
  return add(a, mul(t, e)); //@ q
}
//= on-triangle on-segment
bool is_left(Vec f, Vec a, Vec b, Vec n) { return triple(sub(b, a), sub(f, a), n) >= 0; }
bool inside(Vec f, Vec a, Vec b, Vec c, Vec n) { return is_left(f, a, b, n) && is_left(f, b, c, n) && is_left(f, c, a, n); }
Vec nearer(Vec p, Vec x, Vec y) { return length(sub(y, p)) < length(sub(x, p)) ? y : x; }

Vec on_triangle(Vec p, Vec a, Vec b, Vec c) {
  Vec n = unit(cross(sub(b, a), sub(c, a)));
  double h = dot(n, sub(p, a)); //@ h
  Vec f = sub(p, mul(h, n)); //@ foot
  if (inside(f, a, b, c, n)) return f; //@ inside
  Vec q = on_segment(p, a, b); //@ q0
  q = nearer(p, q, on_segment(p, b, c)); //@ q1
  q = nearer(p, q, on_segment(p, c, a)); //@ q2
  return q;
}
//= on-box vec
double clamp(double x, double lo, double hi) { return fmin(fmax(x, lo), hi); }

Vec on_box(Vec p, Vec lo, Vec hi) {
  double x = clamp(p.x, lo.x, hi.x); //@ x
  double y = clamp(p.y, lo.y, hi.y); //@ y
  double z = clamp(p.z, lo.z, hi.z); //@ z
  return (Vec){x, y, z}; //@ q
}
