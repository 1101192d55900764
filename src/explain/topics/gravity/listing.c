//= fall vec
typedef struct { Vec p, v; } State;

/* One tick of free flight. Adding all of g before the move, or after it, would drift off the parabola. */
State fall(Vec p0, Vec v, Vec g) {
  Vec step = add(v, mul(0.5, g)); //@ step
  Vec p1 = add(p0, step); //@ end
  v = add(v, g); //@ last
  return (State){p1, v};
}
