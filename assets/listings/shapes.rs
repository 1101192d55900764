impl Wall {
    /// Each edge, as its two ends.
    pub fn outline(self) -> Vec<(Vec3, Vec3)> {
        let mut places = vec![(self.s0, self.t0), (self.s1, self.t0), (self.s1, self.t1), (self.s0, self.t1)];
        if self.triangle {
            places.remove(2);
        }
        let points: Vec<Vec3> = places.iter().map(|&(s, t)| self.origin + s * self.u + t * self.w).collect();
        (0..points.len()).map(|i| (points[i], points[(i + 1) % points.len()])).collect()
    }

    /// Does the perpendicular from p land on the wall?
    pub fn over(self, p: Vec3) -> bool {
        self.outline().iter().all(|&(a, b)| (b - a).cross(p - a).dot(self.plane().n) >= 0.0)
    }

    /// While it is within r of the plane, does the center stay well beyond one edge?
    pub fn beside(self, p0: Vec3, v: Vec3, r: f64) -> bool {
        let n = self.plane().n;
        let (middle, half) = (-self.plane().dot(p0) / n.dot(v), r / n.dot(v).abs());
        let ends = if half < 1e3 { [(middle - half).max(0.0), (middle + half).min(1.0)] } else { [0.0, 1.0] };
        self.outline().iter().any(|&(a, b)| {
            let outward = (b - a).cross(n);
            ends.iter().all(|&l| (p0 + l * v - a).dot(outward) > 1.01_f64.sqrt() * r * outward.length())
        })
    }

    pub fn nearest(self, p: Vec3) -> Vec3 {
        if self.over(p) {
            return p - self.plane().dot(p) * self.plane().n;
        }
        let on_edges = self.outline().into_iter().map(|(a, b)| on_segment(a, b, p));
        on_edges.min_by(|&q, &r| (p - q).length().total_cmp(&(p - r).length())).unwrap_or(p)
    }

    pub fn distance(self, p: Vec3) -> f64 { (p - self.nearest(p)).length() }

    pub fn edges(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        self.outline().iter().map(|&(a, b)| touch_tube(p0 - a, v, b - a, r)).fold(f64::INFINITY, f64::min)
    }

    pub fn corners(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        self.outline().iter().map(|&(a, _)| touch_ball(p0 - a, v, r)).fold(f64::INFINITY, f64::min)
    }

    /// When the point p0 + l*v goes through the wall. oneframe itself decides the close calls with exact arithmetic.
    pub fn pierce(self, p0: Vec3, v: Vec3) -> f64 {
        let (before, after) = (self.plane().dot(p0), self.plane().dot(p0 + v));
        let l = before / (before - after);
        if (0.0..=1.0).contains(&l) && self.over(p0 + l * v) { l } else { f64::INFINITY }
    }
}

impl Capsule {
    pub fn distance(self, p: Vec3) -> f64 { ((p - on_segment(self.a, self.b, p)).length() - self.radius).max(0.0) }
    pub fn tube(self, p0: Vec3, v: Vec3, r: f64) -> f64 { touch_tube(p0 - self.a, v, self.b - self.a, self.radius + r) }
    pub fn ends(self, p0: Vec3, v: Vec3, r: f64) -> f64 {
        touch_ball(p0 - self.a, v, self.radius + r).min(touch_ball(p0 - self.b, v, self.radius + r))
    }
}

/// The least distance from the plane during the step.
pub fn least(before: f64, after: f64) -> f64 {
    if before * after <= 0.0 { 0.0 } else { before.abs().min(after.abs()) }
}

pub fn on_segment(a: Vec3, b: Vec3, p: Vec3) -> Vec3 {
    let ab = b - a;
    if ab.dot(ab) == 0.0 { a } else { a + ((p - a).dot(ab) / ab.dot(ab)).clamp(0.0, 1.0) * ab }
}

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
