//= triangles vec
typedef struct { Vec p[3]; } Triangle;
typedef struct { double lo, hi; } Span;

Vec normal(Triangle T) { return unit(cross(sub(T.p[1], T.p[0]), sub(T.p[2], T.p[0]))); }

/* The signed distances of T's three corners from the other's plane. */
Vec heights(Triangle T, Triangle other) {
  Vec n = normal(other), o = other.p[0];
  return (Vec){dot(n, sub(T.p[0], o)), dot(n, sub(T.p[1], o)), dot(n, sub(T.p[2], o))};
}

bool one_side(Vec h) { return (h.x > 0 && h.y > 0 && h.z > 0) || (h.x < 0 && h.y < 0 && h.z < 0); }
bool overlap(Span a, Span b) { return a.lo <= b.hi && b.lo <= a.hi; }
Span with(Span s, double x) { return (Span){fmin(s.lo, x), fmax(s.hi, x)}; }

/* Where T's edges reach height 0, measured along D. */
Span cut(Triangle T, Vec heights, Vec D) {
  double h[3] = {heights.x, heights.y, heights.z};
  Span s = {INFINITY, -INFINITY};
  for (int i = 0; i < 3; i++) {
    int j = (i + 1) % 3;
    if (h[i] == 0) s = with(s, dot(D, T.p[i]));
    if (h[i] * h[j] < 0) s = with(s, dot(D, add(T.p[i], mul(h[i] / (h[i] - h[j]), sub(T.p[j], T.p[i])))));
  }
  return s;
}

/* In one plane, they are apart if their shadows are, square to some edge. */
bool meet_flat(Triangle A, Triangle B) {
  for (int i = 0; i < 6; i++) {
    Triangle T = i < 3 ? A : B;
    Vec L = cross(normal(T), sub(T.p[(i + 1) % 3], T.p[i % 3]));
    if (!overlap(cut(A, (Vec){0, 0, 0}, L), cut(B, (Vec){0, 0, 0}, L))) return false;
  }
  return true;
}

/* For triangles that have an area. In a near touch, rounding decides. */
bool triangles(Triangle A, Triangle B) {
  Vec ha = heights(A, B); //@ ha
  if (one_side(ha)) return false; //@ side-a
  Vec hb = heights(B, A); //@ hb
  if (one_side(hb)) return false; //@ side-b
  Vec D = unit(cross(normal(A), normal(B)));
  if (length(D) == 0 || length(ha) == 0) return meet_flat(A, B);
  Span a = cut(A, ha, D); //@ a
  Span b = cut(B, hb, D); //@ b
  return overlap(a, b); //@ overlap
}
