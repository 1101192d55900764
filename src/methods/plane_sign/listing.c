//= plane-sign wall
double plane_sign(Vec p0, Vec v, Wall wall) {
  Plane plane = plane_of(wall);
  Vec p1 = add(p0, v); //@ p1
  double before = dot4(plane, p0); //@ n·p0 before
  double after = dot4(plane, p1); //@ n·p1 after
  if (before * after < 0) //@ product signs-differ
    return before / (before - after); //@ l
  return MISS; //@ miss
}
