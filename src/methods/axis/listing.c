//= axis wall
double axis(Vec p0, Vec v, Wall wall) {
  Vec P = wall.P;
  Vec p1 = add(p0, v); //@ p1
  if (p1.z > P.z) //@ past-z
    return 1; //@ hit
  return MISS; //@ miss
}
