//= c-trap wall
double c_trap(Vec p0, Vec v, Wall wall) {
  Vec P = wall.P, u = wall.u, w = wall.w;
  double s0 = wall.s0, s1 = wall.s1, t0 = wall.t0, t1 = wall.t1;
  Vec m = sub(p0, P); //@
  double det = triple(u, w, v); //@ det
  if (det == 0) return MISS; //@ parallel
  double l = -triple(u, w, m) / det; //@ l
  double s = triple(m, w, v) / det; //@ s
  double t = triple(u, m, v) / det; //@ t
  bool hit = 0 < l < 1; //@ l-above l-inside
  hit &= s0 < s < s1; //@ s-above s-inside
  hit &= t0 < t < t1; //@ t-above t-inside
  return hit ? 1 : MISS; //@ hit miss
}
