//= swept wall-parts
double swept(Vec p0, Vec v, double r, Wall wall) {
  Vec n = plane_of(wall).n, P = wall.P;
  double before, after, l, edge, corner;
  Vec p1 = add(p0, v); //@ p1
  before = dot(n, sub(p0, P)); //@ before
  after = dot(n, sub(p1, P)); //@ after
  if (least(before, after) > r) return MISS; //@ least out-of-reach
  if (beside(wall, p0, v, r)) return MISS; //@ beside
  if (fabs(before) > r) { //@
    l = (fabs(before) - r) //@
        / fabs(before - after); //@ closing l-face
    if (over(wall, p0, v, l)) return l; //@ over-face
  } else if (to_wall(wall, p0) <= r) return 0; //@ dist-0 touching
  edge = edges(wall, p0, v, r); //@ l-edge
  corner = corners(wall, p0, v, r); //@ l-corner
  l = fmin(edge, corner); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-point pierce
double swept_point(Vec p0, Vec v, Wall wall) {
  Vec n = plane_of(wall).n, P = wall.P;
  Vec p1 = add(p0, v); //@ p1
  double before = dot(n, sub(p0, P)); //@ before
  double after = dot(n, sub(p1, P)); //@ after
  double l = pierce(wall, p0, p1); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-landing on-wall
/* For a point on the side that n points to. eps is the rounding to allow for. */
double swept_landing(Vec p0, Vec v, double r, Wall wall, Vec n, double eps) {
  Vec P = wall.P;
  double gap = dot(n, sub(p0, P)) - r; //@ gap
  double closing = -dot(v, n); //@ closing
  if (gap > closing + eps) return MISS; //@ falls-short
  double l = gap > 0 && closing > 0 //@
           ? fmin(gap / closing, 1) : 0; //@ l
  Vec p = add(p0, mul(l, v)); //@
  if (to_wall(wall, p) <= r + 4 * eps) //@ on-wall
    return l; //@ hit
  return MISS; //@ miss
}
//= swept-segment segments capsule
double swept_segment(Vec p0, Vec v, Capsule rod) {
  Vec p1 = add(p0, v), a = rod.a, b = rod.b;
  double l = segments_meet(p0, p1, a, b); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-ball ball
double swept_ball(Vec p0, Vec v, double r, Ball ball) {
  Vec c = ball.center;
  double R = ball.radius;
  Vec m = sub(p0, c); //@ m
  if (fmax(length(m) - R, 0) <= r) return 0; //@ dist-0 touching
  double toward = -dot(m, v); //@ toward
  if (toward <= 0) return MISS; //@ leaving
  double lc = toward / dot(v, v); //@ l-closest
  Vec k = add(m, mul(lc, v)); //@ offset
  double h2 = (R+r) * (R+r) - dot(k, k); //@ h²
  if (h2 < 0) return MISS; //@ passes-by
  double l = lc - sqrt(h2 / dot(v, v)); //@ l
  return l <= 1 ? fmax(l, 0) : MISS; //@ in-tick
}
//= swept-capsule capsule-parts
double swept_capsule(Vec p0, Vec v, double r, Capsule rod) {
  if (to_rod(rod, p0) <= r) return 0; //@ dist-0 touching
  double side = tube(rod, p0, v, r); //@ l-side
  double end = ends(rod, p0, v, r); //@ l-end
  double l = fmin(side, end); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-cylinder cylinder-parts
double swept_cylinder(Vec p0, Vec v, double r, Cylinder rod) {
  if (to_rod(rod, p0) <= r) return 0; //@ dist-0 touching
  double side = tube(rod, p0, v, r); //@ l-side
  double cap = caps(rod, p0, v, r); //@ l-cap
  double l = isinf(fmin(side, cap)) //@
           ? rims(rod, p0, v, r) //@
           : fmin(side, cap); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-hull hull-parts
double swept_hull(Vec p0, Vec v, double r, Hull hull) {
  if (to_hull(hull, p0) <= r) return 0; //@ dist-0 touching
  double l = faces(hull, p0, v, r); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= touch vec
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
//= wall-parts on-wall touch
bool over(Wall wall, Vec p0, Vec v, double l) { return above(wall, add(p0, mul(l, v))); }

/* The least distance from the plane during the step. */
double least(double before, double after) { return fmax(fmax(fmin(before, after), -fmax(before, after)), 0); }

/* While it is within r of the plane, does the center stay well beyond one edge? */
bool beside(Wall wall, Vec p0, Vec v, double r) {
  Vec n = plane_of(wall).n;
  double before = dot(n, sub(p0, wall.P)), after = dot(n, sub(add(p0, v), wall.P));
  double middle = before / (before - after), half = r / fabs(before - after);
  Vec enter = add(p0, mul(half < 1e3 ? fmax(middle - half, 0) : 0, v));
  Vec leave = add(p0, mul(half < 1e3 ? fmin(middle + half, 1) : 1, v));
  for (int i = 0; i < corner_count(wall); i++) {
    Vec a = corner_of(wall, i), outward = cross(sub(corner_of(wall, i + 1), a), n);
    if (fmin(dot(sub(enter, a), outward), dot(sub(leave, a), outward)) > sqrt(1.01) * r * length(outward)) return true;
  }
  return false;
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
//= capsule-parts capsule touch
double to_rod(Capsule rod, Vec p) { return length(sub(p, in_capsule(rod, p))); }
double tube(Capsule rod, Vec p0, Vec v, double r) { return touch_tube(p0, v, rod.a, rod.b, rod.radius + r); }

double ends(Capsule rod, Vec p0, Vec v, double r) {
  return fmin(touch_ball(sub(p0, rod.a), v, rod.radius + r), touch_ball(sub(p0, rod.b), v, rod.radius + r));
}
//= cylinder-parts cylinder touch
double to_rod(Cylinder rod, Vec p) { return length(sub(p, in_cylinder(rod, p))); }
double tube(Cylinder rod, Vec p0, Vec v, double r) { return touch_tube(p0, v, rod.a, rod.b, rod.radius + r); }

/* When m + l*v comes down to r above the disc around the origin that faces n. */
double touch_disc(Vec m, Vec v, Vec n, double radius, double r) {
  double gap = dot(m, n) - r, closing = -dot(v, n), l = gap / closing;
  return gap >= 0 && closing > 0 && length(cross(add(m, mul(l, v)), n)) <= radius ? l : INFINITY;
}

double caps(Cylinder rod, Vec p0, Vec v, double r) {
  Vec axis = unit(sub(rod.b, rod.a));
  return fmin(touch_disc(sub(p0, rod.a), v, mul(-1, axis), rod.radius, r), touch_disc(sub(p0, rod.b), v, axis, rod.radius, r));
}

/* Newton's method. The gap is a convex function of l, so it walks up to the first touch and never past it. */
double rims(Cylinder rod, Vec p0, Vec v, double r) {
  double l = 0;
  for (int step = 0; step < 200; step++) {
    Vec p = add(p0, mul(l, v)), away = sub(p, in_cylinder(rod, p));
    double gap = length(away) - r, closing = -dot(v, unit(away));
    if (gap <= 1e-15 * (r + rod.radius + length(p))) break;
    if (closing <= 0 || l + gap / closing > 2) return INFINITY;
    l += gap / closing;
  }
  return l;
}
//= hull-parts hull swept swept-point
double to_hull(Hull hull, Vec p) { return length(sub(p, in_hull(hull, p))); }

/* Whatever is touched first belongs to a face that the center is in front of. */
double faces(Hull hull, Vec p0, Vec v, double r) {
  double first = INFINITY;
  for (int i = 0; i < hull.count; i++) {
    Wall face = hull.faces[i];
    if (hull.solid && dot(plane_of(face).n, sub(p0, face.P)) < -1e-13 * length(sub(p0, face.P))) continue;
    double l = r == 0 ? swept_point(p0, v, face) : swept(p0, v, r, face);
    if (l != MISS) first = fmin(first, l);
  }
  return first;
}
//= exact vec
/* A sum with no rounding, kept as parts whose digits do not overlap, smallest first (Shewchuk, 1997). */
typedef struct { double parts[96]; int count; } Sum;

void add_to(Sum *sum, double x) {
  int kept = 0;
  for (int i = 0; i < sum->count; i++) {
    double part = sum->parts[i], total = x + part, taken = total - x;
    double lost = (x - (total - taken)) + (part - taken);
    if (lost != 0) sum->parts[kept++] = lost;
    x = total;
  }
  if (x != 0) sum->parts[kept++] = x;
  sum->count = kept;
}

/* Adds a*b*c. fma gives what a product's rounding loses. */
void add_product(Sum *sum, double a, double b, double c) {
  double halves[2] = {a * b, fma(a, b, -(a * b))};
  for (int i = 0; i < 2; i++) {
    add_to(sum, halves[i] * c);
    add_to(sum, fma(halves[i], c, -(halves[i] * c)));
  }
}

void add_triple(Sum *sum, Vec a, Vec b, Vec c) {
  double rows[3][3] = {{a.x, a.y, a.z}, {b.x, b.y, b.z}, {c.x, c.y, c.z}};
  for (int i = 0; i < 3; i++) {
    add_product(sum, rows[0][i], rows[1][(i + 1) % 3], rows[2][(i + 2) % 3]);
    add_product(sum, -rows[0][i], rows[1][(i + 2) % 3], rows[2][(i + 1) % 3]);
  }
}

/* triple(b - a, c - a, p - a), with its sign exact. */
double volume(Vec a, Vec b, Vec c, Vec p) {
  Sum sum = {{0}, 0};
  add_triple(&sum, b, c, p);
  add_triple(&sum, c, a, p);
  add_triple(&sum, a, b, p);
  add_triple(&sum, b, a, c);
  double total = 0;
  for (int i = 0; i < sum.count; i++) total += sum.parts[i];
  return total;
}

double along(Vec p, int axis) { return axis == 0 ? p.x : axis == 1 ? p.y : p.z; }
Vec shadow(Vec p, int axis, double z) { return (Vec){along(p, (axis + 1) % 3), along(p, (axis + 2) % 3), z}; }

/* Twice the area of a, b, c as seen along an axis, with its sign exact. */
double area(Vec a, Vec b, Vec c, int axis) {
  return volume(shadow(a, axis, 0), shadow(b, axis, 0), shadow(c, axis, 0), shadow(a, axis, 1));
}

bool same_side(double a, double b) { return (a > 0 && b > 0) || (a < 0 && b < 0); }
bool disagree(double a, double b, double c) { return fmax(fmax(a, b), c) > 0 && fmin(fmin(a, b), c) < 0; }
//= segments exact
/* When the point first meets the segment from a to b. */
double segments_meet(Vec p0, Vec p1, Vec a, Vec b) {
  if (volume(p0, p1, a, b) != 0) return INFINITY;
  /* Segments in one plane meet exactly when their shadows along all three axes do. */
  for (int i = 0; i < 3; i++) {
    if (same_side(area(a, b, p0, i), area(a, b, p1, i)) || same_side(area(p0, p1, a, i), area(p0, p1, b, i))) return INFINITY;
    if (fmin(along(p0, i), along(p1, i)) > fmax(along(a, i), along(b, i))) return INFINITY;
    if (fmax(along(p0, i), along(p1, i)) < fmin(along(a, i), along(b, i))) return INFINITY;
  }
  for (int i = 0; i < 3; i++) {
    double before = area(a, b, p0, i), after = area(a, b, p1, i);
    if (before != after) return before / (before - after);
  }
  /* All four points are on one line. */
  Vec v = sub(p1, p0);
  return dot(v, v) == 0 ? 0 : fmin(fmax(fmin(dot(sub(a, p0), v), dot(sub(b, p0), v)) / dot(v, v), 0), 1);
}
//= pierce segments corners
double pierce_triangle(Vec a, Vec b, Vec c, Vec p0, Vec p1) {
  double before = volume(a, b, c, p0), after = volume(a, b, c, p1);
  if (before != 0 || after != 0) {
    /* The line goes through the triangle when it passes all three edges on the same hand. */
    if (same_side(before, after) || disagree(volume(p0, p1, a, b), volume(p0, p1, b, c), volume(p0, p1, c, a))) return INFINITY;
    return before / (before - after);
  }
  /* It moves in the triangle's plane: it starts on the triangle, or comes in over an edge. */
  for (int i = 0; i < 3; i++)
    if (area(a, b, c, i) != 0 && !disagree(area(a, b, p0, i), area(b, c, p0, i), area(c, a, p0, i))) return 0;
  return fmin(segments_meet(p0, p1, a, b), fmin(segments_meet(p0, p1, b, c), segments_meet(p0, p1, c, a)));
}

/* When the point first meets the wall. A point has no radius to absorb rounding, so exact signs decide. */
double pierce(Wall wall, Vec p0, Vec p1) {
  double l = INFINITY;
  for (int i = 2; i < corner_count(wall); i++)
    l = fmin(l, pierce_triangle(corner_of(wall, 0), corner_of(wall, i - 1), corner_of(wall, i), p0, p1));
  return l;
}
