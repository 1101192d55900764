//= axis
double axis(Vec p0, Vec v, Wall wall) {
  Vec P = wall.P;
  Vec p1 = add(p0, v); //@ p1
  if (p1.z > P.z) //@ past-z
    return 1; //@ hit
  return MISS; //@ miss
}
//= parametric
double parametric(Vec p0, Vec v, Wall wall) {
  Vec P = wall.P, u = wall.u, w = wall.w;
  double s0 = wall.s0, s1 = wall.s1, t0 = wall.t0, t1 = wall.t1;
  Vec m = sub(p0, P); //@
  double det = triple(u, w, v); //@ det
  if (det == 0) return MISS; //@ parallel
  double l = -triple(u, w, m) / det; //@ l
  double s = triple(m, w, v) / det; //@ s
  double t = triple(u, m, v) / det; //@ t
  bool hit = 0 < l && l < 1; //@ l-inside
  hit &= s0 < s && s < s1; //@ s-inside
  hit &= t0 < t && t < t1; //@ t-inside
  if (wall.triangle) hit &= s + t < 1; //@ sum-inside?
  return hit ? l : MISS; //@ hit miss
}
//= plane-sign
double plane_sign(Vec p0, Vec v, Wall wall) {
  Plane plane = plane_of(wall);
  Vec p1 = add(p0, v); //@ p1
  double before = dot4(plane, p0); //@ before
  double after = dot4(plane, p1); //@ after
  if (before * after < 0) //@ product signs-differ
    return before / (before - after); //@ l
  return MISS; //@ miss
}
//= overlap
double overlap(Vec p0, Vec v, double r, Wall wall) {
  Vec p1 = add(p0, v); //@ p1
  Vec q = nearest(wall, p1); //@ nearest
  double dist = length(sub(p1, q)); //@ distance
  if (dist <= r) //@ within
    return 1; //@ hit
  return MISS; //@ miss
}
//= swept
double swept(Vec p0, Vec v, double r, Wall wall) {
  Plane plane = plane_of(wall);
  double before, after, l, edge, corner;
  Vec p1 = add(p0, v); //@ p1
  before = dot4(plane, p0); //@ before
  after = dot4(plane, p1); //@ after
  if (least(before, after) > r) return MISS; //@ out-of-reach
  if (beside(wall, p0, v, r)) return MISS; //@ beside
  if (fabs(before) > r) { //@
    l = (fabs(before) - r) //@
        / fabs(before - after); //@ face
    if (over(wall, p0, v, l)) return l; //@ over-face
  } else if (to_wall(wall, p0) <= r) return 0; //@ distance touching
  edge = edges(wall, p0, v, r); //@ edge
  corner = corners(wall, p0, v, r); //@ corner
  l = fmin(edge, corner); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-point
double swept_point(Vec p0, Vec v, Wall wall) {
  Plane plane = plane_of(wall);
  Vec p1 = add(p0, v); //@ p1
  double before = dot4(plane, p0); //@ before
  double after = dot4(plane, p1); //@ after
  double l = before * after > 0 ? INFINITY //@
           : pierce(wall, p0, v); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= swept-round
double swept_round(Vec p0, Vec v, double r, Capsule rod) {
  if (to_rod(rod, p0) <= r) return 0; //@ distance touching
  double side = tube(rod, p0, v, r); //@ side
  double end = ends(rod, p0, v, r); //@ end
  double l = fmin(side, end); //@ l
  return l <= 1 ? l : MISS; //@ in-tick
}
//= c-trap
double c_trap(Vec p0, Vec v, Wall wall) {
  Vec P = wall.P, u = wall.u, w = wall.w;
  double s0 = wall.s0, s1 = wall.s1, t0 = wall.t0, t1 = wall.t1;
  Vec m = sub(p0, P); //@
  double det = triple(u, w, v); //@ det
  if (det == 0) return MISS; //@ parallel
  double l = -triple(u, w, m) / det; //@ l
  double s = triple(m, w, v) / det; //@ s
  double t = triple(u, m, v) / det; //@ t
  bool hit = 0 < l < 1; //@ l-inside
  hit &= s0 < s < s1; //@ s-inside
  hit &= t0 < t < t1; //@ t-inside
  return hit ? 1 : MISS; //@ hit miss
}
//= bounce
Vec bounce(Vec v, Vec n, double e) {
  v = sub(v, mul((1+e) * dot(v, n), n)); //@ response
  return v;
}
//= stop
Vec stop(Vec v) {
  v = (Vec){0, 0, 0}; //@ response
  return v;
}
