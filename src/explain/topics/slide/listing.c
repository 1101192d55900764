//= slide-on vec
/* The sphere touches the wall with its center at c, at the fraction l of the tick. Returns where it ends the tick. */
Vec slide_on(Vec c, Vec v, Vec n, double l) {
  Vec vn = mul(dot(v, n), n); //@ into
  Vec vt = sub(v, vn); //@ along
  return add(c, mul(1 - l, vt)); //@ end
}
