#[derive(Clone, Copy, Debug)]
pub struct Vec3 { pub x: f64, pub y: f64, pub z: f64 }

#[derive(Clone, Copy)]
pub struct Plane { pub n: Vec3, pub d: f64 }

/// `origin + s*u + t*w`. A triangle has both ranges from 0 to 1, and s + t limited to 1 as well.
#[derive(Clone, Copy)]
pub struct Wall { pub origin: Vec3, pub u: Vec3, pub w: Vec3, pub s0: f64, pub s1: f64, pub t0: f64, pub t1: f64, pub triangle: bool }

/// A ball is a capsule whose ends are one point.
#[derive(Clone, Copy)]
pub struct Capsule { pub a: Vec3, pub b: Vec3, pub radius: f64 }

impl std::ops::Add for Vec3 {
    type Output = Vec3;
    fn add(self, b: Vec3) -> Vec3 { Vec3 { x: self.x + b.x, y: self.y + b.y, z: self.z + b.z } }
}

impl std::ops::Sub for Vec3 {
    type Output = Vec3;
    fn sub(self, b: Vec3) -> Vec3 { self + -1.0 * b }
}

impl std::ops::Mul<Vec3> for f64 {
    type Output = Vec3;
    fn mul(self, a: Vec3) -> Vec3 { Vec3 { x: self * a.x, y: self * a.y, z: self * a.z } }
}

impl Vec3 {
    pub fn dot(self, b: Vec3) -> f64 { self.x * b.x + self.y * b.y + self.z * b.z }
    pub fn length(self) -> f64 { self.dot(self).sqrt() }
    pub fn cross(self, b: Vec3) -> Vec3 {
        Vec3 { x: self.y * b.z - self.z * b.y, y: self.z * b.x - self.x * b.z, z: self.x * b.y - self.y * b.x }
    }
}

impl Plane {
    /// plane . (x, y, z, 1): the signed distance.
    pub fn dot(self, p: Vec3) -> f64 { self.n.dot(p) + self.d }
}

impl Wall {
    pub fn plane(self) -> Plane {
        let c = self.u.cross(self.w);
        let n = Vec3 { x: c.x / c.length(), y: c.y / c.length(), z: c.z / c.length() };
        Plane { n, d: -n.dot(self.origin) }
    }
}
