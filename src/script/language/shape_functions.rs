//! What a script can ask of a whole shape: its numbers, and the helpers that the built-in listings
//! call but do not show.

use rhai::{Dynamic, Engine};

use super::builtin::{Arguments, Builtin};
use super::shape::ShapeValue;
use super::value::{RhaiResult, refuse};
use super::vector::Vector;
use crate::geometry::{DVec3, Extent};
use crate::methods::Input;
use crate::methods::swept::parts;
use crate::text::msg;

/// Calls one part of `swept` with `(shape, p0, v, r)`.
fn sweep<T: Into<Dynamic>>(a: &Arguments, part: fn(&Input) -> Option<T>) -> Option<Dynamic> {
    let body = a.body(0)?;
    let p0 = a.xyz(1)?;
    let v = a.xyz(2)?;
    let r = a.number(3)?;
    part(&Input { p0, v, p1: p0 + v, r, piece: body.shape.convex()?, side: body.side })
        .map(Into::into)
}

pub const FUNCTIONS: &[Builtin] = &[
    ("nearest(shape, p)", |a| {
        let nearest = a.body(0)?.shape.nearest(a.xyz(1)?);
        Some(Dynamic::from(Vector::point(if nearest.distance < 0.0 {
            a.xyz(1)?
        } else {
            nearest.point
        })))
    }),
    ("distance(shape, p)", |a| match a.body(0) {
        Some(body) => Some(body.shape.nearest(a.xyz(1)?).distance.max(0.0).into()),
        None => Some(a.xyz(0)?.distance(a.xyz(1)?).into()),
    }),
    ("over(wall, p)", |a| Some(a.body(0)?.flat()?.is_over(a.xyz(1)?).into())),
    ("swept(shape, p0, v, r)", |a| sweep(a, parts::whole)),
    ("beside(wall, p0, v, r)", |a| sweep(a, parts::beside)),
    ("edges(wall, p0, v, r)", |a| sweep(a, parts::edges)),
    ("corners(wall, p0, v, r)", |a| sweep(a, parts::corners)),
    ("tube(rod, p0, v, r)", |a| sweep(a, parts::tube)),
    ("ends(rod, p0, v, r)", |a| sweep(a, parts::ends)),
    ("caps(rod, p0, v, r)", |a| sweep(a, parts::caps)),
    ("rims(rod, p0, v, r)", |a| sweep(a, parts::rims)),
    ("first_face(hull, p0, v, r)", |a| sweep(a, parts::first_face)),
    ("pierce(shape, p0, p1)", |a| {
        Some(parts::pierce(a.body(0)?.shape.convex()?, a.xyz(1)?, a.xyz(2)?).into())
    }),
];

fn direction(v: DVec3, foot: DVec3) -> Option<Dynamic> {
    Some(Dynamic::from(Vector::direction(v, Some(foot))))
}

type Property = (&'static str, fn(&ShapeValue) -> Option<Dynamic>);

const PROPERTIES: &[Property] = &[
    ("listing", |body| Some(body.listing.into())),
    ("P", |body| Some(Dynamic::from(Vector::point(body.flat()?.origin)))),
    ("u", |body| direction(body.flat()?.u, body.flat()?.origin)),
    ("w", |body| direction(body.flat()?.w, body.flat()?.origin)),
    ("n", |body| direction(body.flat()?.plane.n, body.flat()?.plane.foot(body.near))),
    ("d", |body| Some(body.flat()?.plane.d.into())),
    ("s0", |body| Some(body.flat()?.extent.ranges().0[0].into())),
    ("s1", |body| Some(body.flat()?.extent.ranges().0[1].into())),
    ("t0", |body| Some(body.flat()?.extent.ranges().1[0].into())),
    ("t1", |body| Some(body.flat()?.extent.ranges().1[1].into())),
    ("triangle", |body| Some((body.flat()?.extent == Extent::Triangle).into())),
    ("center", |body| {
        Some(Dynamic::from(Vector::point(body.rod()?.from.midpoint(body.rod()?.to))))
    }),
    ("radius", |body| Some(body.rod()?.radius.into())),
    ("side", |body| direction(body.side?.0, body.flat()?.plane.foot(body.near))),
    ("eps", |body| Some(body.side?.1.into())),
];

pub fn register(engine: &mut Engine) {
    for &(name, property) in PROPERTIES {
        engine.register_get(name, move |body: &mut ShapeValue| -> RhaiResult {
            property(body).map_or_else(|| refuse(msg!("code-no-property", name = name)), Ok)
        });
    }
}
