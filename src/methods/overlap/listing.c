//= overlap
double overlap(Vec p0, Vec v, double r, Shape wall) {
  Vec p1 = add(p0, v); //@ p1
  Vec q = nearest(wall, p1); //@ q
  double dist = length(sub(p1, q)); //@ dist
  if (dist <= r) //@ within
    return 1; //@ hit
  return MISS; //@ miss
}
