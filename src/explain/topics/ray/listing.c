//= ray-ball vec
/* The first l at which p0 + l*v is in the ball. */
double ray_ball(Vec p0, Vec v, Vec center, double radius) {
  Vec m = sub(p0, center); //@ m
  double c = dot(m, m) - radius*radius; //@ c
  if (c <= 0) return 0; //@ inside
  double a = dot(v, v), b = dot(m, v); //@ ab
  if (b >= 0) return MISS; //@ away
  double D = b*b - a*c; //@ D
  if (D < 0) return MISS; //@ beside
  return (-b - sqrt(D)) / a; //@ l
}
//= ray-box vec
typedef struct { double enter, leave; } Span;

/* Narrows a span of l to the part in which p + l*v is from lo to hi. */
Span slab(Span s, double p, double v, double lo, double hi) {
  if (v == 0) return lo <= p && p <= hi ? s : (Span){s.enter, -INFINITY};
  double a = (lo - p) / v, b = (hi - p) / v;
  return (Span){fmax(s.enter, fmin(a, b)), fmin(s.leave, fmax(a, b))};
}

/* The first l at which p0 + l*v is in the box. */
double ray_box(Vec p0, Vec v, Vec lo, Vec hi) {
  Span s = {0, INFINITY}; //@
  s = slab(s, p0.x, v.x, lo.x, hi.x); //@ x
  s = slab(s, p0.y, v.y, lo.y, hi.y); //@ y
  s = slab(s, p0.z, v.z, lo.z, hi.z); //@ z
  if (s.enter > s.leave) return MISS; //@ empty
  return s.enter; //@ l
}
