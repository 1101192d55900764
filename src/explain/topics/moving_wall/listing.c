//= moving-wall vec
/* The sphere's velocity after it bounces off a wall that moves at vw. Test for the hit with the same v. */
Vec bounce_off(Vec v1, Vec vw, Vec n, double e) {
  Vec v = sub(v1, vw); //@ seen
  v = sub(v, mul((1+e) * dot(v, n), n)); //@ turned
  return add(v, vw); //@ after
}
