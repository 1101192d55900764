//= swept wall-parts
pub fn swept(p0: Vec3, v: Vec3, r: f64, wall: Wall) -> Option<f64> {
    let (n, origin) = (wall.plane().n, wall.origin);
    let p1 = p0 + v; //@ p1
    let before = n.dot(p0 - origin); //@ before
    let after = n.dot(p1 - origin); //@ after
    if least(before, after) > r { return None } //@ least out-of-reach
    if wall.beside(p0, v, r) { return None } //@ beside
    if before.abs() > r { //@
        let l = (before.abs() - r) //@
            / (before - after).abs(); //@ closing l-face
        if wall.over(p0 + l * v) { return Some(l) } //@ over-face
    } else if wall.distance(p0) <= r { return Some(0.0) } //@ dist-0 touching
    let edge = wall.edges(p0, v, r); //@ l-edge
    let corner = wall.corners(p0, v, r); //@ l-corner
    let l = edge.min(corner); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-point pierce
pub fn swept_point(p0: Vec3, v: Vec3, wall: Wall) -> Option<f64> {
    let (n, origin) = (wall.plane().n, wall.origin);
    let p1 = p0 + v; //@ p1
    let before = n.dot(p0 - origin); //@ before
    let after = n.dot(p1 - origin); //@ after
    let l = wall.pierce(p0, p1); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-landing on-wall
/// For a point on the side that n points to. eps is the rounding to allow for.
pub fn swept_landing(p0: Vec3, v: Vec3, r: f64, wall: Wall, n: Vec3, eps: f64) -> Option<f64> {
    let origin = wall.origin;
    let gap = n.dot(p0 - origin) - r; //@ gap
    let closing = -v.dot(n); //@ closing
    if gap > closing + eps { return None } //@ falls-short
    let l = if gap > 0.0 && closing > 0.0 { //@
        (gap / closing).min(1.0) } else { 0.0 }; //@ l
    let p = p0 + l * v; //@
    if wall.distance(p) <= r + 4.0 * eps { //@ on-wall
        Some(l) //@ hit
    } else { None } //@ miss
}
//= swept-segment segments capsule
pub fn swept_segment(p0: Vec3, v: Vec3, rod: Capsule) -> Option<f64> {
    let (p1, a, b) = (p0 + v, rod.a, rod.b);
    let l = segments_meet(p0, p1, a, b); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-ball ball
pub fn swept_ball(p0: Vec3, v: Vec3, r: f64, ball: Ball) -> Option<f64> {
    let Ball { center: c, radius } = ball;
    let m = p0 - c; //@ m
    if (m.length() - radius).max(0.0) <= r { return Some(0.0) } //@ dist-0 touching
    let toward = -m.dot(v); //@ toward
    if toward <= 0.0 { return None } //@ leaving
    let lc = toward / v.dot(v); //@ l-closest
    let k = m + lc * v; //@ offset
    let h2 = (radius + r).powi(2) - k.dot(k); //@ h²
    if h2 < 0.0 { return None } //@ passes-by
    let l = lc - (h2 / v.dot(v)).sqrt(); //@ l
    (l <= 1.0).then_some(l.max(0.0)) //@ in-tick
}
//= swept-capsule capsule-parts
pub fn swept_capsule(p0: Vec3, v: Vec3, r: f64, rod: Capsule) -> Option<f64> {
    if rod.distance(p0) <= r { return Some(0.0) } //@ dist-0 touching
    let side = rod.tube(p0, v, r); //@ l-side
    let end = rod.ends(p0, v, r); //@ l-end
    let l = side.min(end); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-cylinder cylinder-parts
pub fn swept_cylinder(p0: Vec3, v: Vec3, r: f64, rod: Cylinder) -> Option<f64> {
    if rod.distance(p0) <= r { return Some(0.0) } //@ dist-0 touching
    let side = rod.tube(p0, v, r); //@ l-side
    let cap = rod.caps(p0, v, r); //@ l-cap
    let l = if side.min(cap).is_infinite() { //@
        rod.rims(p0, v, r) //@
    } else { side.min(cap) }; //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= swept-hull hull-parts
pub fn swept_hull(p0: Vec3, v: Vec3, r: f64, hull: Hull) -> Option<f64> {
    if hull.distance(p0) <= r { return Some(0.0) } //@ dist-0 touching
    let l = hull.first_face(p0, v, r); //@ l
    (l <= 1.0).then_some(l) //@ in-tick
}
//= touch vec
/// When m + l*v enters the ball of radius r around the origin.
pub fn touch_ball(m: Vec3, v: Vec3, r: f64) -> f64 {
    let closest = -m.dot(v) / v.dot(v);
    let miss = m + closest * v;
    let enters = closest > 0.0 && miss.dot(miss) <= r * r;
    if enters { (closest - ((r * r - miss.dot(miss)) / v.dot(v)).sqrt()).max(0.0) } else { f64::INFINITY }
}

/// When m + l*v meets the side of the cylinder that runs from the origin along `axis`.
pub fn touch_tube(m: Vec3, v: Vec3, axis: Vec3, r: f64) -> f64 {
    let (m_along, v_along) = (m.dot(axis) / axis.dot(axis), v.dot(axis) / axis.dot(axis));
    let l = touch_ball(m - m_along * axis, v - v_along * axis, r);
    if (0.0..=1.0).contains(&(m_along + l * v_along)) { l } else { f64::INFINITY }
}
//= wall-parts on-wall touch
/// The least distance from the plane during the step.
pub fn least(before: f64, after: f64) -> f64 { before.min(after).max(-before.max(after)).max(0.0) }

impl Wall {
    /// While it is within r of the plane, does the center stay well beyond one edge?
    pub fn beside(self, p0: Vec3, v: Vec3, r: f64) -> bool {
        let n = self.plane().n;
        let (before, after) = (n.dot(p0 - self.origin), n.dot(p0 + v - self.origin));
        let (middle, half) = (before / (before - after), r / (before - after).abs());
        let ends = if half < 1e3 { [(middle - half).max(0.0), (middle + half).min(1.0)] } else { [0.0, 1.0] };
        self.outline().iter().any(|&(a, b)| {
            let outward = (b - a).cross(n);
            ends.iter().all(|&l| (p0 + l * v - a).dot(outward) > 1.01_f64.sqrt() * r * outward.length())
        })
    }

    pub fn edges(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        self.outline().iter().map(|&(a, b)| touch_tube(p0 - a, v, b - a, r)).fold(f64::INFINITY, f64::min)
    }

    pub fn corners(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        self.outline().iter().map(|&(a, _)| touch_ball(p0 - a, v, r)).fold(f64::INFINITY, f64::min)
    }
}
//= capsule-parts capsule touch
impl Capsule {
    pub fn distance(self, p: Vec3) -> f64 { (p - self.nearest(p)).length() }
    pub fn tube(self, p0: Vec3, v: Vec3, r: f64) -> f64 { touch_tube(p0 - self.a, v, self.b - self.a, self.radius + r) }
    pub fn ends(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        touch_ball(p0 - self.a, v, self.radius + r).min(touch_ball(p0 - self.b, v, self.radius + r))
    }
}
//= cylinder-parts cylinder touch
impl Cylinder {
    pub fn distance(self, p: Vec3) -> f64 { (p - self.nearest(p)).length() }
    pub fn tube(self, p0: Vec3, v: Vec3, r: f64) -> f64 { touch_tube(p0 - self.a, v, self.b - self.a, self.radius + r) }

    pub fn caps(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        let axis = (self.b - self.a).unit();
        let touch_disc = |m: Vec3, n: Vec3| {
            let (gap, closing) = (m.dot(n) - r, -v.dot(n));
            let lands = gap >= 0.0 && closing > 0.0 && (m + gap / closing * v).cross(n).length() <= self.radius;
            if lands { gap / closing } else { f64::INFINITY }
        };
        touch_disc(p0 - self.a, -1.0 * axis).min(touch_disc(p0 - self.b, axis))
    }

    /// Newton's method. The gap is a convex function of l, so it walks up to the first touch and never past it.
    pub fn rims(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        let mut l = 0.0;
        for _ in 0..200 {
            let p = p0 + l * v;
            let away = p - self.nearest(p);
            let (gap, closing) = (away.length() - r, -v.dot(away.unit()));
            if gap <= 1e-15 * (r + self.radius + p.length()) {
                break;
            }
            if closing <= 0.0 || l + gap / closing > 2.0 {
                return f64::INFINITY;
            }
            l += gap / closing;
        }
        l
    }
}
//= hull-parts hull swept swept-point
impl Hull {
    pub fn distance(&self, p: Vec3) -> f64 { (p - self.nearest(p)).length() }

    /// Whatever is touched first belongs to a face that the center is in front of.
    pub fn first_face(&self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        let in_front = self.faces.iter().filter(|face| {
            !self.solid || face.plane().n.dot(p0 - face.origin) >= -1e-13 * (p0 - face.origin).length()
        });
        let times = in_front.filter_map(|&face| if r == 0.0 { swept_point(p0, v, face) } else { swept(p0, v, r, face) });
        times.fold(f64::INFINITY, f64::min)
    }
}
//= exact vec
/// Adds x to a sum with no rounding, kept as parts whose digits do not overlap, smallest first (Shewchuk, 1997).
pub fn add_to(sum: &mut Vec<f64>, mut x: f64) {
    for part in sum.iter_mut() {
        let total = x + *part;
        let taken = total - x;
        *part = (x - (total - taken)) + (*part - taken);
        x = total;
    }
    sum.push(x);
    sum.retain(|&part| part != 0.0);
}

/// A product, and what its rounding loses.
pub fn halves(a: f64, b: f64) -> [f64; 2] { [a * b, a.mul_add(b, -(a * b))] }

pub fn along(p: Vec3, axis: usize) -> f64 { [p.x, p.y, p.z][axis % 3] }

/// (b - a) x (c - a) . (p - a), with its sign exact.
pub fn volume(a: Vec3, b: Vec3, c: Vec3, p: Vec3) -> f64 {
    let mut sum = Vec::new();
    for (x, y, z) in [(b, c, p), (c, a, p), (a, b, p), (b, a, c)] {
        for i in 0..3 {
            for (sign, j, k) in [(1.0, i + 1, i + 2), (-1.0, i + 2, i + 1)] {
                for half in halves(sign * along(x, i), along(y, j)) {
                    for part in halves(half, along(z, k)) {
                        add_to(&mut sum, part);
                    }
                }
            }
        }
    }
    sum.iter().sum()
}

/// Twice the area of a, b, c as seen along an axis, with its sign exact.
pub fn area(a: Vec3, b: Vec3, c: Vec3, axis: usize) -> f64 {
    let shadow = |p: Vec3, z: f64| Vec3 { x: along(p, axis + 1), y: along(p, axis + 2), z };
    volume(shadow(a, 0.0), shadow(b, 0.0), shadow(c, 0.0), shadow(a, 1.0))
}

pub fn same_side(a: f64, b: f64) -> bool { (a > 0.0 && b > 0.0) || (a < 0.0 && b < 0.0) }
pub fn disagree(a: f64, b: f64, c: f64) -> bool { a.max(b).max(c) > 0.0 && a.min(b).min(c) < 0.0 }
//= segments exact
/// When the point first meets the segment from a to b.
pub fn segments_meet(p0: Vec3, p1: Vec3, a: Vec3, b: Vec3) -> f64 {
    // Segments in one plane meet exactly when their shadows along all three axes do.
    let are_apart = |i: usize| {
        same_side(area(a, b, p0, i), area(a, b, p1, i))
            || same_side(area(p0, p1, a, i), area(p0, p1, b, i))
            || along(p0, i).min(along(p1, i)) > along(a, i).max(along(b, i))
            || along(p0, i).max(along(p1, i)) < along(a, i).min(along(b, i))
    };
    if volume(p0, p1, a, b) != 0.0 || (0..3).any(are_apart) {
        return f64::INFINITY;
    }
    for i in 0..3 {
        let (before, after) = (area(a, b, p0, i), area(a, b, p1, i));
        if before != after {
            return before / (before - after);
        }
    }
    // All four points are on one line.
    let v = p1 - p0;
    if p0 == p1 { 0.0 } else { ((a - p0).dot(v).min((b - p0).dot(v)) / v.dot(v)).clamp(0.0, 1.0) }
}
//= pierce segments corners
pub fn pierce_triangle(a: Vec3, b: Vec3, c: Vec3, p0: Vec3, p1: Vec3) -> f64 {
    let (before, after) = (volume(a, b, c, p0), volume(a, b, c, p1));
    if before != 0.0 || after != 0.0 {
        // The line goes through the triangle when it passes all three edges on the same hand.
        let misses = same_side(before, after) || disagree(volume(p0, p1, a, b), volume(p0, p1, b, c), volume(p0, p1, c, a));
        return if misses { f64::INFINITY } else { before / (before - after) };
    }
    // It moves in the triangle's plane: it starts on the triangle, or comes in over an edge.
    if (0..3).any(|i| area(a, b, c, i) != 0.0 && !disagree(area(a, b, p0, i), area(b, c, p0, i), area(c, a, p0, i))) {
        return 0.0;
    }
    segments_meet(p0, p1, a, b).min(segments_meet(p0, p1, b, c)).min(segments_meet(p0, p1, c, a))
}

impl Wall {
    /// When the point first meets the wall. A point has no radius to absorb rounding, so exact signs decide.
    pub fn pierce(self, p0: Vec3, p1: Vec3) -> f64 {
        let edges = self.outline();
        let fan = edges[1..edges.len() - 1].iter();
        fan.map(|&(b, c)| pierce_triangle(edges[0].0, b, c, p0, p1)).fold(f64::INFINITY, f64::min)
    }
}
