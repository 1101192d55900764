#include <math.h>
#include <stdbool.h>

#define MISS (-1.0)

typedef struct { double x, y, z; } Vec;
typedef struct { Vec n; double d; } Plane;
/* P + s*u + t*w. A triangle has both ranges from 0 to 1, and s + t limited to 1 as well. */
typedef struct { Vec P, u, w; double s0, s1, t0, t1; bool triangle; } Wall;
/* A ball is a capsule whose ends are one point. */
typedef struct { Vec a, b; double radius; } Capsule;

Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec mul(double k, Vec a) { return (Vec){k * a.x, k * a.y, k * a.z}; }
double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double length(Vec a) { return sqrt(dot(a, a)); }
Vec cross(Vec a, Vec b) { return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
double triple(Vec a, Vec b, Vec c) { return dot(cross(a, b), c); }

Plane plane_of(Wall wall) {
  Vec c = cross(wall.u, wall.w);
  Vec n = {c.x / length(c), c.y / length(c), c.z / length(c)};
  return (Plane){n, -dot(n, wall.P)};
}

/* plane . (x, y, z, 1): the signed distance. */
double dot4(Plane plane, Vec p) { return dot(plane.n, p) + plane.d; }
