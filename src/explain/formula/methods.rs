//! The five methods as formulas. Every number and every tick or cross is read from the record.

use super::{Conclusion, Reasoning, is, sum, symbols};
use crate::collision::response::Response;
use crate::collision::{Check, Var};
use crate::explain::listing::Listing;
use crate::explain::number::{Number, relation};
use crate::explain::{Ink, Probe, Subject, Symbol, Verdict};
use crate::geometry::{DVec3, Extent, Feature, Flat};
use crate::keyword::Keyword;
use crate::text::{Message, msg};

pub fn explain(out: &mut Reasoning, subject: &Subject, probe: &Probe) {
    if probe.verdict == Verdict::CannotTest {
        let name = subject.called(probe.pair.target);
        return out.note(msg!("cannot-test", method = probe.method.name(), names = name));
    }
    if probe.is_relative() {
        out.note(msg!("relative-motion", name = subject.called(probe.pair.target)));
        let relative = (!subject.shot.veiled).then(|| is(Symbol::V, &Number::vector(probe.leg.velocity)));
        out.worked(symbols("@v = v_1 - v_2"), relative);
    }
    if probe.listing == Listing::CTrap && subject.setup.scene.response != Response::Pass {
        out.note(msg!("trap-moves-nothing", method = probe.method.name()));
    }
    if probe.leg.since > 0.0 {
        out.note(msg!("later-leg", l = Number::new(probe.leg.since).equals_text()));
    }
    match (probe.listing, probe.flat()) {
        (Listing::Axis, Some(flat)) => axis(out, probe, flat),
        (Listing::Parametric | Listing::CTrap, Some(flat)) => parametric(out, probe, flat),
        (Listing::PlaneSign, Some(flat)) => plane_sign(out, probe, flat),
        (Listing::Overlap, _) => overlap(out, probe),
        (Listing::Swept | Listing::SweptPoint, Some(flat)) => swept_flat(out, probe, flat),
        _ => swept_round(out, probe),
    }
    if subject.tick() == 0 && !subject.shot.veiled {
        out.note(msg!("nothing-moved"));
    } else if probe.is_decided() {
        let is_yes = probe.verdict.is_hit();
        let badge = match probe.verdict {
            Verdict::Miss => "badge-miss",
            _ if is_yes => "badge-hit",
            _ => "badge-not-counted",
        };
        out.conclusion = Some(Conclusion { is_yes, badge: msg!(badge), why: why(probe) });
    }
}

/// A recorded number, if the code has been stepped that far.
fn value(probe: &Probe, var: Var) -> Option<Number> {
    probe.number(var).map(|x| probe.shown(var, x))
}

fn the_move(out: &mut Reasoning, probe: &Probe) {
    out.worked(symbols("@p1 = @p0 + @v"), probe.vector(Var::P1).map(|p1| is(Symbol::P1, &Number::vector(p1))));
}

fn axis(out: &mut Reasoning, probe: &Probe, flat: &Flat) {
    out.math(symbols("@p1 = @p0 + @v"));
    if let Some(p1) = probe.vector(Var::P1) {
        let [p0, v, p1] = [probe.leg.p0, probe.leg.step(), p1].map(Number::column);
        let equals = relation(&[&p0, &v, &p1]);
        out.math(format!(
            "{} {equals} {} + {}",
            Symbol::P1.mark(&p1.tex),
            Symbol::P0.mark(&p0.tex),
            Symbol::V.mark(&v.tex)
        ));
    }
    let holds = probe.check(Check::PastZ);
    let numbers = holds.map(|_| {
        let (z, wall) =
            (Number::beside(probe.leg.p1.z, &[flat.origin.z]), Number::beside(flat.origin.z, &[probe.leg.p1.z]));
        format!(r":\quad {} > {}", Symbol::P1.mark(&z.alone()), Symbol::Origin.mark(&wall.alone()))
    });
    out.condition(symbols("@p1.z > @P.z") + &numbers.unwrap_or_default(), holds);
}

fn parametric(out: &mut Reasoning, probe: &Probe, flat: &Flat) {
    let is_trap = probe.listing == Listing::CTrap;
    out.math(symbols(r"@P + @s\,@u + @t\,@w = @p0 + @l\,@v"));
    if probe.reached > 0 && !is_trap {
        let given = [
            (Symbol::Origin, flat.origin),
            (Symbol::U, flat.u),
            (Symbol::W, flat.w),
            (Symbol::P0, probe.leg.p0),
            (Symbol::V, probe.leg.step()),
        ];
        let columns = given.map(|(_, v)| Number::column(v));
        let equals = relation(&columns.each_ref());
        let [origin, u, w, p0, v] = std::array::from_fn(|i| given[i].0.mark(&columns[i].tex));
        let [s, t, l] = [Symbol::S, Symbol::T, Symbol::L].map(Symbol::tex);
        out.math(format!(r"\footnotesize {origin}\!+{s}{u}\!+{t}{w}\!{equals}\!{p0}\!+{l}{v}"));
    }
    if probe.check(Check::Parallel) == Some(true) {
        return out.condition(symbols(r"(@u \times @w) \cdot @v \neq 0:\quad 0 \neq 0"), Some(false));
    }
    let (s_range, t_range) = flat.extent.ranges();
    let unknowns = [
        (Symbol::L, Var::L, Check::LInside, [0.0, 1.0]),
        (Symbol::S, Var::S, Check::SInside, s_range),
        (Symbol::T, Var::T, Check::TInside, t_range),
    ];
    let solved = unknowns
        .iter()
        .filter_map(|&(symbol, var, ..)| Some(format!("{} {}", symbol.tex(), is(symbol, &value(probe, var)?))));
    if probe.number(Var::L).is_some() {
        out.math(solved.collect::<Vec<_>>().join(r",\quad "));
    }
    for (symbol, var, check, range) in unknowns {
        let (holds, x) = (probe.check(check), probe.number(var));
        let [low, high] = range.map(|bound| Number::beside(bound, x.as_slice()).alone());
        let middle =
            value(probe, var).filter(|_| holds.is_some()).map_or(symbol.tex(), |x| symbol.mark(&small(&x.alone())));
        let tex = match x.filter(|_| holds.is_some()) {
            Some(x) if is_trap => {
                format!(r"({low} < {middle}) < {high} \;\;\Rightarrow\;\; {} < {high}", u8::from(range[0] < x))
            }
            None if is_trap => format!("({low} < {middle}) < {high}"),
            _ => format!("{low} < {middle} < {high}"),
        };
        out.condition(tex, holds);
    }
    if flat.extent == Extent::Triangle && !is_trap {
        let holds = probe.check(Check::SumInside);
        let total = holds
            .and(probe.number(Var::S).zip(probe.number(Var::T)))
            .map(|(s, t)| small(&Number::beside(s + t, &[1.0]).equals()));
        out.condition(format!("{} {} < 1", symbols("@s + @t"), total.unwrap_or_default()), holds);
    }
}

/// Fractions at the height of a line of text.
fn small(tex: &str) -> String {
    tex.replace(r"\frac", r"\tfrac")
}

/// `before` and `after`, each as `n·p + d`.
fn signed_distances(out: &mut Reasoning, probe: &Probe, flat: &Flat) {
    let ends: [(Symbol, Var, &str, DVec3); 2] =
        [(Symbol::Before, Var::Before, "@p0", probe.leg.p0), (Symbol::After, Var::After, "@p1", probe.leg.p1)];
    for (symbol, var, point, p) in ends {
        let ink = probe.ink(symbol);
        let numbers = value(probe, var).map(|x| {
            let parts = sum(flat.plane.n.dot(p), flat.plane.d);
            small(&format!("{} {} {}", parts.equals(), relation(&[&parts, &x]), symbol.mark_in(ink, &x.tex)))
        });
        let name = symbol.mark_in(ink, &format!(r"\mathrm{{{}}}", symbol.name()));
        out.worked(format!(r"{name} = {}", symbols(&format!(r"@plane \cdot {point}"))), numbers);
    }
}

fn signed_value(probe: &Probe, symbol: Symbol, var: Var) -> Option<(String, Number)> {
    value(probe, var).map(|x| (symbol.mark_in(probe.ink(symbol), &small(&x.operand())), x))
}

fn plane_sign(out: &mut Reasoning, probe: &Probe, flat: &Flat) {
    let (n, d) = (flat.plane.n, flat.plane.d);
    out.math(format!("{} {}", Symbol::Plane.tex(), is(Symbol::Plane, &Number::tuple(&[n.x, n.y, n.z, d]))));
    the_move(out, probe);
    signed_distances(out, probe, flat);
    let fraction_unused = Ink::Faint.mark(r"l = \frac{\mathrm{before}}{\mathrm{before} - \mathrm{after}}");
    let both = signed_value(probe, Symbol::Before, Var::Before).zip(signed_value(probe, Symbol::After, Var::After));
    let (Some(((before, x), (after, y))), Some(product)) = (both, value(probe, Var::Product)) else {
        out.condition(symbols(r"@before \times @after < 0"), None);
        return out.math(fraction_unused);
    };
    let equals = relation(&[&x, &y, &product]);
    out.condition(
        format!(r"{before} \times {after} {equals} {} < 0", small(&product.tex)),
        probe.check(Check::SignsDiffer),
    );
    if let Some(l) = value(probe, Var::L) {
        let top = Symbol::Before.mark_in(probe.ink(Symbol::Before), &small(&x.tex));
        let (first, second) = (relation(&[&x, &y]), relation(&[&x, &y, &l]));
        out.math(format!(
            r"{} {first} \frac{{{top}}}{{{top} - {after}}} {second} {}",
            Symbol::L.tex(),
            Symbol::L.mark(&l.tex)
        ));
    } else {
        out.math(fraction_unused);
    }
}

fn overlap(out: &mut Reasoning, probe: &Probe) {
    the_move(out, probe);
    let nearest = probe.vector(Var::Nearest).map(|q| is(Symbol::Nearest, &Number::vector(q)));
    out.worked(symbols(r"@q = \mathrm{nearest}(@p1)"), nearest);
    out.worked(symbols("@dist = |@p1 - @q|"), value(probe, Var::Distance).map(|x| is(Symbol::Distance, &x)));
    within_radius(out, probe, "@dist", Check::Within);
}

fn within_radius(out: &mut Reasoning, probe: &Probe, name: &str, check: Check) {
    let holds = probe.check(check);
    let numbers = holds.and(probe.number(Var::Distance)).map(|x| {
        let (distance, r) = (probe.shown(Var::Distance, x), Number::beside(probe.radius, &[x]));
        small(&format!(r":\quad {} \le {}", Symbol::Distance.mark(&distance.alone()), Symbol::R.mark(&r.alone())))
    });
    out.condition(symbols(&format!(r"{name} \le @r")) + &numbers.unwrap_or_default(), holds);
}

fn swept_flat(out: &mut Reasoning, probe: &Probe, flat: &Flat) {
    signed_distances(out, probe, flat);
    if probe.listing == Listing::SweptPoint {
        return first_touch(out, probe, &[]);
    }
    let ends = probe.number(Var::Before).zip(probe.number(Var::After));
    let holds = probe.check(Check::OutOfReach).map(|far| !far);
    let least =
        holds.and(ends).map(|(before, after)| if before * after <= 0.0 { 0.0 } else { before.abs().min(after.abs()) });
    let numbers = least.map(|least| {
        let (shown, r) = (Number::beside(least, &[probe.radius]), Number::beside(probe.radius, &[least]));
        small(&format!(r":\quad {} \le {}", shown.alone(), Symbol::R.mark(&r.alone())))
    });
    out.condition(symbols(r"\min|@plane \cdot p| \le @r") + &numbers.unwrap_or_default(), holds);
    if holds == Some(false) || probe.check(Check::Beside) == Some(true) {
        return;
    }
    if probe.check(Check::Touching).is_some() {
        within_radius(out, probe, r"\mathrm{dist}(@p0)", Check::Touching);
    } else {
        let numbers = value(probe, Var::FaceL).zip(ends).map(|(l, (before, after))| {
            let [gap, r, closing] = [before.abs(), probe.radius, (before - after).abs()].map(Number::new);
            let (first, second) = (relation(&[&gap, &r, &closing]), relation(&[&gap, &r, &closing, &l]));
            let [gap, r, closing] = [gap, r, closing].map(|x| small(&x.tex));
            format!(r"{first} \frac{{{gap} - {}}}{{{closing}}} {second} {}", Symbol::R.mark(&r), Symbol::L.mark(&l.tex))
        });
        out.worked(symbols(r"@l = \frac{|@before| - @r}{|@before - @after|}"), numbers);
        out.condition(symbols(r"\mathrm{foot}(@p0 + @l\,@v) \in \mathrm{wall}"), probe.check(Check::OverFace));
    }
    if probe.number(Var::EdgeL).is_some() {
        first_touch(out, probe, &[Var::EdgeL, Var::CornerL]);
    }
}

fn swept_round(out: &mut Reasoning, probe: &Probe) {
    out.math(symbols(r"\mathrm{dist}(@p0 + @l\,@v) = @r"));
    within_radius(out, probe, r"\mathrm{dist}(@p0)", Check::Touching);
    if probe.check(Check::Touching) != Some(true) {
        first_touch(out, probe, &[Var::SideL, Var::EndL]);
    }
}

/// The l of each kind of feature, and whether the least of them is within the tick.
fn first_touch(out: &mut Reasoning, probe: &Probe, features: &[Var]) {
    let each = features.iter().map(|&var| {
        let name = Ink::Hit.mark(&format!(r"l_{{\mathrm{{{}}}}}", var.name()));
        value(probe, var).map_or(name.clone(), |l| format!("{name} {}", small(&l.equals())))
    });
    if !features.is_empty() {
        out.math(each.collect::<Vec<_>>().join(r",\quad "));
    }
    let l = value(probe, Var::L).map(|l| small(&is(Symbol::L, &l)));
    out.condition(format!(r"{} {} \le 1", Symbol::L.tex(), l.unwrap_or_default()), probe.check(Check::InTick));
}

/// The verdict in words.
fn why(probe: &Probe) -> Message {
    if !matches!(probe.verdict, Verdict::Hit | Verdict::Miss) {
        return msg!(format!("why-{}", probe.verdict.name()));
    }
    let (number, check) =
        (|var: Var| probe.number(var).unwrap_or(0.0), |check: Check| probe.check(check) == Some(true));
    msg!(match (probe.listing, probe.verdict.is_hit()) {
        (Listing::Axis, true) => "why-past-z",
        (Listing::Axis, false) => "why-not-past-z",
        (Listing::PlaneSign, true) => "why-signs-differ",
        (Listing::PlaneSign, false) if number(Var::Product) == 0.0 => "why-product-zero",
        (Listing::PlaneSign, false) => "why-same-side",
        (Listing::Parametric | Listing::CTrap, false) if check(Check::Parallel) => "why-parallel",
        (Listing::CTrap, true) => "why-c-true",
        (Listing::CTrap, false) => "why-c-false",
        (Listing::Parametric, true) => "why-all-inside",
        (Listing::Parametric, false) if check(Check::LInside) => "why-outside-range",
        (Listing::Parametric, false) if number(Var::L) == 0.0 || number(Var::L) == 1.0 => "why-l-on-bound",
        (Listing::Parametric, false) if number(Var::L) > 1.0 => "why-not-yet",
        (Listing::Parametric, false) => "why-plane-behind",
        (Listing::Overlap, true) => "why-within",
        (Listing::Overlap, false) => "why-not-within",
        (_, false) if check(Check::OutOfReach) => "why-out-of-reach",
        (_, false) if check(Check::Beside) => "why-beside",
        (_, false) => "why-no-touch",
        (_, true) => match probe.hit.map_or(Feature::Face, |hit| hit.feature) {
            Feature::Face | Feature::Cap(_) => "why-face",
            Feature::Edge(_) | Feature::Rim(_) => "why-edge",
            Feature::Corner(_) => "why-corner",
            Feature::Side | Feature::Dome(_) => "why-curve",
        },
    })
}
