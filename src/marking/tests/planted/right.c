// Each gives the first l >= 0 at which a sphere of radius r at p0 + v * l touches, or INFINITY.

double at_plane(double h, double approach, double r) {
    if (fabs(h) <= r) return 0;
    if (h * approach >= 0) return INFINITY;
    return (fabs(h) - r) / fabs(approach);
}

double at_ball(Vec m, Vec v, double r) {
    double c = dot(m, m) - r * r;
    if (c <= 0) return 0;
    Vec aside = cross(m, v);
    double discriminant = dot(v, v) * r * r - dot(aside, aside);
    if (dot(m, v) >= 0 || discriminant < 0) return INFINITY;
    return c / (sqrt(discriminant) - dot(m, v));
}

double at_edge(Vec p0, Vec v, double r, Vec a, Vec e) {
    Vec m = sub(p0, a);
    double l = at_ball(cross(m, e), cross(v, e), r * length(e));
    if (l == INFINITY) return l;
    double along = dot(add(m, mul(l, v)), e);
    if (along >= 0 && along <= dot(e, e)) return l;
    return fmin(at_ball(m, v, r), at_ball(sub(m, e), v, r));
}

double at_flat(Vec p0, Vec v, double r, Vec P, Vec u, Vec w, bool is_triangle) {
    Vec n = cross(u, w);
    double l = at_plane(dot(n, sub(p0, P)), dot(n, v), r * length(n));
    if (l == INFINITY) return l;
    Vec m = add(sub(p0, P), mul(l, v));
    double s = dot(cross(m, w), n) / dot(n, n), t = dot(cross(u, m), n) / dot(n, n);
    if (s >= 0 && t >= 0 && s <= 1 && t <= 1 && (!is_triangle || s + t <= 1)) return l;
    l = fmin(at_edge(p0, v, r, P, u), at_edge(p0, v, r, P, w));
    if (is_triangle) return fmin(l, at_edge(p0, v, r, add(P, u), sub(w, u)));
    return fmin(l, fmin(at_edge(p0, v, r, add(P, u), w), at_edge(p0, v, r, add(P, w), u)));
}

double part(Vec a, int i) { return i == 0 ? a.x : i == 1 ? a.y : a.z; }
Vec on_axis(int i, double x) { return vec(i == 0 ? x : 0, i == 1 ? x : 0, i == 2 ? x : 0); }

double at_slabs(Vec p0, Vec v, Vec lo, Vec hi) {
    double enter = 0.0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        if (part(v, i) == 0) {
            if (part(p0, i) < part(lo, i) || part(p0, i) > part(hi, i)) return INFINITY;
        } else {
            double a = part(sub(lo, p0), i) / part(v, i), b = part(sub(hi, p0), i) / part(v, i);
            enter = fmax(enter, fmin(a, b));
            leave = fmin(leave, fmax(a, b));
        }
    }
    return enter <= leave ? enter : INFINITY;
}

double at_box(Vec p0, Vec v, double r, Vec lo, Vec hi) {
    double grown = at_slabs(p0, v, sub(lo, vec(r, r, r)), add(hi, vec(r, r, r)));
    if (r == 0 || grown == INFINITY) return grown;
    Vec size = sub(hi, lo);
    double l = INFINITY;
    for (int k = 0; k < 3; k++) {
        l = fmin(l, at_slabs(p0, v, sub(lo, on_axis(k, r)), add(hi, on_axis(k, r))));
        Vec u = on_axis((k + 1) % 3, part(size, (k + 1) % 3)), w = on_axis((k + 2) % 3, part(size, (k + 2) % 3));
        Vec corners[] = {lo, add(lo, u), add(lo, w), add(add(lo, u), w)};
        for (int j = 0; j < 4; j++) l = fmin(l, at_edge(p0, v, r, corners[j], on_axis(k, part(size, k))));
    }
    return l;
}
