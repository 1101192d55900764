//! The definitions as formulas: a flight, a line, a plane, a quad and a bounce.

use super::{Conclusion, Reasoning, is, symbols};
use crate::collision::response::Response;
use crate::explain::number::{Number, relation};
use crate::explain::{Ink, Subject, Symbol};
use crate::geometry::{DVec3, Extent, Flat};
use crate::sim::Target;
use crate::text::msg;

/// `base + k₁·a + k₂·b… = result` in columns, with the result left out during a prediction.
fn combination(
    subject: &Subject,
    base: (Symbol, DVec3),
    terms: &[(Symbol, f64, Symbol, DVec3)],
    result: DVec3,
) -> String {
    let mut numbers = vec![Number::column(base.1), Number::column(result)];
    let mut tex = format!(r"\small {}", base.0.mark(&numbers[0].tex));
    for &(scalar, k, vector, v) in terms {
        let (k, v) = (Number::new(k), Number::column(v));
        tex += &format!(r"+ {}{}", scalar.mark(&k.operand()), vector.mark(&v.tex));
        numbers.extend([k, v]);
    }
    let answer = if subject.shot.veiled { r"\;?" } else { &numbers[1].tex };
    format!("{tex} {} {}", relation(&numbers.iter().collect::<Vec<_>>()), Ink::Hit.mark(answer))
}

/// A lesson can hold back the later forms until it has taught them.
fn ends_at(subject: &Subject, form: u32) -> bool {
    subject.shot.view.stage.is_some_and(|stage| stage <= form)
}

fn point_on_line(out: &mut Reasoning, subject: &Subject, sphere: usize, along: f64) {
    let spec = &subject.setup.spheres[sphere];
    out.math(format!(r"{} + {}\,{}", Symbol::P0.mark("P"), Symbol::L.mark("L"), Symbol::V.tex()));
    let term = (Symbol::L, along, Symbol::V, spec.velocity);
    out.math(combination(subject, (Symbol::P0, spec.position), &[term], subject.multiplied(sphere, along)));
}

pub fn flight(out: &mut Reasoning, subject: &Subject, sphere: usize) {
    let (added, multiplied) = (subject.added_up(sphere), subject.multiplied(sphere, subject.tick().into()));
    out.note(msg!("by-adding", ticks = subject.tick()));
    let result = (!subject.shot.veiled).then(|| is(Symbol::P1, &Number::vector(added)));
    out.worked(
        format!(r"{p} \leftarrow {p} + {}\qquad {p}", Symbol::V.tex(), p = Symbol::P1.mark("p")),
        result.or(Some(r"=\;?".into())),
    );
    out.note(msg!("by-multiplying"));
    point_on_line(out, subject, sphere, subject.tick().into());
    let has_turned = subject.study.timeline.hits.iter().any(|hit| hit.involves(sphere) && hit.tick <= subject.tick());
    if subject.shot.veiled || added == multiplied {
    } else if has_turned && subject.setup.scene.response != Response::Pass {
        out.note(msg!("has-turned"));
    } else {
        let axis = (added - multiplied).abs().max_position();
        let name = ["x", "y", "z"][axis];
        out.note(msg!("drifted", gap = Number::new(added.distance(multiplied)).marked()));
        out.math(format!("{} = {}", Symbol::P1.mark(&format!("p.{name}")), Number::in_full(added[axis]).tex));
        out.math(format!("{} = {}", Ink::Hit.mark(&format!("(P + Lv).{name}")), Number::in_full(multiplied[axis]).tex));
    }
}

pub fn line(out: &mut Reasoning, subject: &Subject, sphere: usize) {
    let (spec, along, ticks) = (&subject.setup.spheres[sphere], subject.shot.view.along, subject.setup.scene.ticks);
    point_on_line(out, subject, sphere, along);
    if ends_at(subject, 1) {
        return;
    }
    out.note(msg!("on-the-segment"));
    let shown = Symbol::L.mark(&Number::beside(along, &[0.0, ticks.into()]).alone());
    out.condition(
        format!(r"0 \le {shown} \le {ticks}"),
        (!subject.shot.veiled).then(|| (0.0..=ticks.into()).contains(&along)),
    );
    if ends_at(subject, 2) {
        return;
    }
    out.note(msg!("school-form"));
    let ratio = |axis: usize| {
        let (p, v) = (Number::new(spec.position[axis]), Number::new(spec.velocity[axis]));
        let bottom = if spec.velocity[axis] == 0.0 { Ink::Positive.mark("0") } else { v.alone() };
        format!(r"\frac{{{} - {}}}{{{bottom}}}", ["x", "y", "z"][axis], Symbol::P0.mark(&p.operand()))
    };
    let is_defined = spec.velocity.cmpne(DVec3::ZERO).all();
    out.condition([0, 1, 2].map(ratio).join(" = "), Some(is_defined));
    if !is_defined {
        out.note(msg!("divides-by-zero"));
    }
}

fn point_on_plane(out: &mut Reasoning, subject: &Subject, flat: &Flat) {
    let [s, t] = subject.shot.view.point;
    out.math(symbols(r"X = @P + @s\,@u + @t\,@w"));
    let terms = [(Symbol::S, s, Symbol::U, flat.u), (Symbol::T, t, Symbol::W, flat.w)];
    out.math(combination(subject, (Symbol::Origin, flat.origin), &terms, flat.point_at(s, t)));
}

pub fn plane(out: &mut Reasoning, subject: &Subject, flat: &Flat) {
    let (n, d) = (flat.plane.n, flat.plane.d);
    out.note(msg!("form-parametric"));
    point_on_plane(out, subject, flat);
    if ends_at(subject, 1) {
        return;
    }
    out.note(msg!("form-normal"));
    out.math(symbols(r"@n \cdot (X - @P) = 0"));
    let known = |tex: String| (!subject.shot.veiled).then_some(tex);
    out.worked(symbols(r"@n = \frac{@u \times @w}{|@u \times @w|}"), known(is(Symbol::N, &Number::vector(n))));
    if ends_at(subject, 2) {
        return;
    }
    out.note(msg!("form-vector"));
    out.worked(
        symbols(r"@plane = (@n,\, -@n \cdot @P)"),
        known(is(Symbol::Plane, &Number::tuple(&[n.x, n.y, n.z, d]))),
    );
}

pub fn quad(out: &mut Reasoning, subject: &Subject, flat: &Flat) {
    point_on_plane(out, subject, flat);
    let ([s, t], (s_range, t_range), is_open) = (subject.shot.view.point, flat.extent.ranges(), !subject.shot.veiled);
    for (symbol, x, [low, high]) in [(Symbol::S, s, s_range), (Symbol::T, t, t_range)] {
        let [first, last] = [low, high].map(|bound| Number::beside(bound, &[x]).alone());
        let middle = format!("{} {}", symbol.tex(), is(symbol, &Number::beside(x, &[low, high])));
        out.condition(format!(r"{first} \le {middle} \le {last}"), is_open.then(|| (low..=high).contains(&x)));
    }
    if flat.extent == Extent::Triangle {
        out.condition(
            format!(r"{} {} \le 1", symbols("@s + @t"), Number::beside(s + t, &[1.0]).equals()),
            is_open.then_some(s + t <= 1.0),
        );
    }
    let is_yes = out.rows.iter().all(|row| !matches!(row, super::Row::Math { holds: Some(false), .. }));
    let (badge, why) =
        if is_yes { (msg!("badge-inside"), msg!("why-inside")) } else { (msg!("badge-outside"), msg!("why-outside")) };
    out.conclusion = is_open.then_some(Conclusion { is_yes, badge, why });
}

pub fn bounce(out: &mut Reasoning, subject: &Subject) {
    out.math(symbols(r"v' = @v - (1 + e)(@v \cdot @n)\,@n"));
    let Some(hit) = subject.probe.as_ref().and_then(|probe| probe.hit) else {
        return out.note(msg!("no-hit-this-tick"));
    };
    if subject.setup.scene.response != Response::Bounce || matches!(hit.target, Target::Sphere(_)) {
        out.rows.clear();
        if subject.setup.scene.response == Response::Bounce {
            out.note(msg!("shared-bounce", name = subject.called(hit.target)));
            out.math(symbols(r"v' = @v - \frac{1 + e}{2}\big((@v - v_2) \cdot @n\big)\,@n"));
        } else {
            out.note(msg!("no-wall-bounce"));
        }
        return out.math(format!("v' {}", Number::vector(hit.rebound).equals()));
    }
    let (v, n) = (Number::column(hit.leg.velocity), Number::column(hit.normal));
    let (e, approach, rebound) = (
        Number::new(subject.setup.scene.restitution),
        Number::new(hit.leg.velocity.dot(hit.normal)),
        Number::column(hit.rebound),
    );
    out.math(format!(r"{} {},\quad e {}", symbols(r"@v \cdot @n"), approach.equals(), e.equals()));
    let (equals, answer) =
        (relation(&[&v, &n, &e, &approach, &rebound]), if subject.shot.veiled { r"\;?" } else { &rebound.tex });
    let (v, n) = (Symbol::V.mark(&v.tex), Symbol::N.mark(&n.tex));
    out.math(format!(r"\small {v} - (1 + {}){}{n} {equals} {}", e.tex, approach.operand(), Ink::Sphere.mark(answer)));
    if !subject.shot.veiled {
        let (before, after) = (Number::new(hit.leg.velocity.length()), Number::new(hit.rebound.length()));
        out.math(format!(r"|v| {},\quad |v'| {}", before.equals(), after.equals()));
        let count = subject.frame.log.hits.iter().filter(|other| other.involves(hit.sphere)).count();
        out.note(msg!("hit-of-tick", l = Number::new(hit.l).equals_text(), count = count));
    }
}
