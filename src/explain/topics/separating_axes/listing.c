//= separates vec
typedef struct { Vec center, axes[3]; double half[3]; } Box;

/* Half the length of a box's shadow on L. */
double reach(Box box, Vec L) {
  double r = 0;
  for (int i = 0; i < 3; i++) r += box.half[i] * fabs(dot(box.axes[i], L));
  return r;
}

bool separates(Box A, Box B, Vec L) {
  Vec m = sub(B.center, A.center); //@ m
  double d = fabs(dot(m, L)); //@ d
  double ra = reach(A, L); //@ ra
  double rb = reach(B, L); //@ rb
  return d > ra + rb; //@ apart
}

bool boxes_touch(Box A, Box B) {
  for (int i = 0; i < 3; i++) {
    if (separates(A, B, A.axes[i]) || separates(A, B, B.axes[i])) return false;
    for (int j = 0; j < 3; j++) {
      Vec L = cross(A.axes[i], B.axes[j]);
      if (length(L) > 1e-7 && separates(A, B, unit(L))) return false; /* Parallel edges give no axis. */
    }
  }
  return true;
}
