//= impulse vec
typedef struct { Vec v1, v2; } Velocities;

/* Two spheres touch, and n is the unit vector from the second's center to the first's. */
Velocities collide(Vec v1, Vec v2, Vec n, double m1, double m2, double e) {
  double a = dot(sub(v1, v2), n); //@ approach
  double j = -(1+e) * a / (1/m1 + 1/m2); //@ j
  v1 = add(v1, mul(j / m1, n)); //@ first
  v2 = sub(v2, mul(j / m2, n)); //@ second
  return (Velocities){v1, v2};
}
