int corner_count(Wall wall) { return wall.triangle ? 3 : 4; }

Vec corner_of(Wall wall, int i) {
  i %= corner_count(wall);
  if (wall.triangle && i == 2) i = 3;
  double s = i == 1 || i == 2 ? wall.s1 : wall.s0, t = i >= 2 ? wall.t1 : wall.t0;
  return add(wall.P, add(mul(s, wall.u), mul(t, wall.w)));
}

/* Does the perpendicular from p land on the wall? */
bool above(Wall wall, Vec p) {
  for (int i = 0; i < corner_count(wall); i++) {
    Vec a = corner_of(wall, i), b = corner_of(wall, i + 1);
    if (triple(sub(b, a), sub(p, a), plane_of(wall).n) < 0) return false;
  }
  return true;
}

bool over(Wall wall, Vec p0, Vec v, double l) { return above(wall, add(p0, mul(l, v))); }

/* The least distance from the plane during the step. */
double least(double before, double after) { return before * after <= 0 ? 0 : fmin(fabs(before), fabs(after)); }

/* While it is within r of the plane, does the center stay well beyond one edge? */
bool beside(Wall wall, Vec p0, Vec v, double r) {
  Plane plane = plane_of(wall);
  double middle = -dot4(plane, p0) / dot(plane.n, v), half = r / fabs(dot(plane.n, v));
  Vec enter = add(p0, mul(half < 1e3 ? fmax(middle - half, 0) : 0, v));
  Vec leave = add(p0, mul(half < 1e3 ? fmin(middle + half, 1) : 1, v));
  for (int i = 0; i < corner_count(wall); i++) {
    Vec a = corner_of(wall, i), outward = cross(sub(corner_of(wall, i + 1), a), plane.n);
    if (fmin(dot(sub(enter, a), outward), dot(sub(leave, a), outward)) > sqrt(1.01) * r * length(outward)) return true;
  }
  return false;
}

Vec on_segment(Vec a, Vec b, Vec p) {
  Vec ab = sub(b, a);
  if (dot(ab, ab) == 0) return a;
  return add(a, mul(fmin(fmax(dot(sub(p, a), ab) / dot(ab, ab), 0), 1), ab));
}

Vec nearest(Wall wall, Vec p) {
  if (above(wall, p)) return sub(p, mul(dot4(plane_of(wall), p), plane_of(wall).n));
  Vec best = corner_of(wall, 0);
  for (int i = 0; i < corner_count(wall); i++) {
    Vec q = on_segment(corner_of(wall, i), corner_of(wall, i + 1), p);
    if (length(sub(p, q)) < length(sub(p, best))) best = q;
  }
  return best;
}

double to_wall(Wall wall, Vec p) { return length(sub(p, nearest(wall, p))); }
double to_rod(Capsule rod, Vec p) { return fmax(length(sub(p, on_segment(rod.a, rod.b, p))) - rod.radius, 0); }

/* When m + l*v enters the ball of radius r around the origin. */
double touch_ball(Vec m, Vec v, double r) {
  if (dot(m, v) >= 0) return INFINITY;
  double closest = -dot(m, v) / dot(v, v);
  Vec miss = add(m, mul(closest, v));
  if (dot(miss, miss) > r * r) return INFINITY;
  return fmax(closest - sqrt((r * r - dot(miss, miss)) / dot(v, v)), 0);
}

/* When p0 + l*v meets the side of the cylinder from a to b. */
double touch_tube(Vec p0, Vec v, Vec a, Vec b, double r) {
  Vec m = sub(p0, a), axis = sub(b, a);
  if (dot(axis, axis) == 0) return INFINITY;
  double m_along = dot(m, axis) / dot(axis, axis), v_along = dot(v, axis) / dot(axis, axis);
  double l = touch_ball(sub(m, mul(m_along, axis)), sub(v, mul(v_along, axis)), r);
  return m_along + l * v_along >= 0 && m_along + l * v_along <= 1 ? l : INFINITY;
}

double edges(Wall wall, Vec p0, Vec v, double r) {
  double l = INFINITY;
  for (int i = 0; i < corner_count(wall); i++) l = fmin(l, touch_tube(p0, v, corner_of(wall, i), corner_of(wall, i + 1), r));
  return l;
}

double corners(Wall wall, Vec p0, Vec v, double r) {
  double l = INFINITY;
  for (int i = 0; i < corner_count(wall); i++) l = fmin(l, touch_ball(sub(p0, corner_of(wall, i)), v, r));
  return l;
}

double tube(Capsule rod, Vec p0, Vec v, double r) { return touch_tube(p0, v, rod.a, rod.b, rod.radius + r); }

double ends(Capsule rod, Vec p0, Vec v, double r) {
  return fmin(touch_ball(sub(p0, rod.a), v, rod.radius + r), touch_ball(sub(p0, rod.b), v, rod.radius + r));
}

/* When the point p0 + l*v goes through the wall. oneframe itself decides the close calls with exact arithmetic. */
double pierce(Wall wall, Vec p0, Vec v) {
  double before = dot4(plane_of(wall), p0), after = dot4(plane_of(wall), add(p0, v));
  if (before * after > 0 || before == after) return INFINITY;
  double l = before / (before - after);
  return over(wall, p0, v, l) ? l : INFINITY;
}
