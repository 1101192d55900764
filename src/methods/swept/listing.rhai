//= swept
// oneframe: swept-shape
fn hit(p0, v, r, wall) {
    // Other shapes go to the built-in test.
    if wall.listing != "swept" {
        return swept(wall, p0, v, r);
    }
    let n = wall.n;
    let p1 = p0 + v;
    let before = dot(n, p0 - wall.P);
    let after = dot(n, p1 - wall.P);
    if least(before, after) > r { return -1; }
    if beside(wall, p0, v, r) { return -1; }
    if abs(before) > r {
        let closing = abs(before - after);
        let l = (abs(before) - r) / closing;
        if over(wall, p0 + l * v) { return l; }
    } else if distance(wall, p0) <= r {
        return 0;
    }
    let edge = edges(wall, p0, v, r);
    let corner = corners(wall, p0, v, r);
    let l = min(edge, corner);
    if l <= 1 { l } else { -1 }
}

// The least distance from the plane in the step.
fn least(a, b) {
    max(max(min(a, b), -max(a, b)), 0)
}
//= swept-point
// oneframe: swept-shape
fn hit(p0, v, r, wall) {
    // Other shapes go to the built-in test.
    if wall.listing != "swept-point" {
        return swept(wall, p0, v, r);
    }
    let p1 = p0 + v;
    let before = dot(wall.n, p0 - wall.P);
    let after = dot(wall.n, p1 - wall.P);
    let l = pierce(wall, p0, p1);
    if l <= 1 { l } else { -1 }
}
//= swept-landing
// oneframe: swept-shape
fn hit(p0, v, r, wall) {
    // Other shapes go to the built-in test.
    if wall.listing != "swept-landing" {
        return swept(wall, p0, v, r);
    }
    let n = wall.side;
    let eps = wall.eps;
    let gap = dot(n, p0 - wall.P) - r;
    let closing = -dot(v, n);
    if gap > closing + eps { return -1; }
    let l = 0;
    if gap > 0 && closing > 0 {
        l = min(gap / closing, 1);
    }
    let p = p0 + l * v;
    if distance(wall, p) <= r + 4 * eps {
        return l;
    }
    -1
}
//= swept-segment
// oneframe: swept-shape
fn hit(p0, v, r, rod) {
    // Other shapes go to the built-in test.
    if rod.listing != "swept-segment" {
        return swept(rod, p0, v, r);
    }
    let l = pierce(rod, p0, p0 + v);
    if l <= 1 { l } else { -1 }
}
//= swept-ball
// oneframe: swept-shape
fn hit(p0, v, r, ball) {
    // Other shapes go to the built-in test.
    if ball.listing != "swept-ball" {
        return swept(ball, p0, v, r);
    }
    let m = p0 - ball.center;
    if length(m) - ball.radius <= r { return 0; }
    let toward = -dot(m, v);
    if toward <= 0 { return -1; }
    let lc = toward / dot(v, v);
    let k = m + lc * v;
    let grown = ball.radius + r;
    let h2 = grown * grown - dot(k, k);
    if h2 < 0 { return -1; }
    let l = max(lc - sqrt(h2 / dot(v, v)), 0);
    if l <= 1 { l } else { -1 }
}
//= swept-capsule
// oneframe: swept-shape
fn hit(p0, v, r, rod) {
    // Other shapes go to the built-in test.
    if rod.listing != "swept-capsule" {
        return swept(rod, p0, v, r);
    }
    if distance(rod, p0) <= r { return 0; }
    let side = tube(rod, p0, v, r);
    let end = ends(rod, p0, v, r);
    let l = min(side, end);
    if l <= 1 { l } else { -1 }
}
//= swept-cylinder
// oneframe: swept-shape
fn hit(p0, v, r, rod) {
    // Other shapes go to the built-in test.
    if rod.listing != "swept-cylinder" {
        return swept(rod, p0, v, r);
    }
    if distance(rod, p0) <= r { return 0; }
    let side = tube(rod, p0, v, r);
    let cap = caps(rod, p0, v, r);
    let l = min(side, cap);
    if l == INFINITY {
        l = rims(rod, p0, v, r);
    }
    if l <= 1 { l } else { -1 }
}
//= swept-hull
// oneframe: swept-shape
fn hit(p0, v, r, hull) {
    // Other shapes go to the built-in test.
    if hull.listing != "swept-hull" {
        return swept(hull, p0, v, r);
    }
    if distance(hull, p0) <= r { return 0; }
    let l = first_face(hull, p0, v, r);
    if l <= 1 { l } else { -1 }
}
