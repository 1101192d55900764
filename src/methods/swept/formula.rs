//! The swept test as formulas, for each kind of shape.

use super::case::SweepCase;
use crate::figure::number::relation;
use crate::figure::{
    ColorRole, Comparison, Digits, Number, Reasoning, Symbol, Trace, is, small, symbols,
};
use crate::geometry::Feature;
use crate::methods::Input;
use crate::text::keyword::Keyword;
use crate::text::msg;

pub fn formula(trace: &Trace, out: &mut Reasoning) -> &'static str {
    match Input::of(trace).as_ref().map(SweepCase::of) {
        Some(SweepCase::Wall(_)) => wall(trace, out),
        Some(SweepCase::Point(_)) => {
            signed_distances(trace, out);
            first_touch(trace, out, &[]);
        }
        Some(SweepCase::Landing(_, side)) => landing(trace, out, side.rounding),
        Some(SweepCase::Segment(_)) | None => first_touch(trace, out, &[]),
        Some(SweepCase::Ball(rod)) => ball(trace, out, rod.radius),
        Some(SweepCase::Capsule(_)) => solid(trace, out, &["side", "end"]),
        Some(SweepCase::Cylinder(_)) => solid(trace, out, &["side", "cap"]),
        Some(SweepCase::Hull(_)) => solid(trace, out, &[]),
    }
    let holds = |check: &str| trace.check(check) == Some(true);
    match trace.touch.map_or(Feature::Face, |touch| touch.feature) {
        _ if holds("out-of-reach") => "why-out-of-reach",
        _ if holds("beside") => "why-beside",
        _ if trace.answer.is_none() => "why-no-touch",
        Feature::Face | Feature::Cap(_) => "why-face",
        Feature::Edge(_) | Feature::Rim(_) => "why-edge",
        Feature::Corner(_) => "why-corner",
        Feature::Side | Feature::Dome(_) => "why-curve",
    }
}

/// Writes `before` and `after`. Measuring from P, and not adding d, keeps more digits far from (0,
/// 0, 0).
fn signed_distances(trace: &Trace, out: &mut Reasoning) {
    for (symbol, point) in [(Symbol::Before, "@p0"), (Symbol::After, "@p1")] {
        let color_role = trace.color_role(symbol);
        let number = trace
            .shown(symbol.name())
            .map(|x| format!("{} {}", relation(&[&x]), symbol.mark_in(color_role, &small(&x.tex))));
        out.worked(
            format!(
                "{} = {}",
                symbol.tex_in(color_role),
                symbols(&format!(r"@n \cdot ({point} - @P)"))
            ),
            number,
        );
    }
}

fn wall(trace: &Trace, out: &mut Reasoning) {
    signed_distances(trace, out);
    let is_in_reach = trace.check("out-of-reach").map(|is_out| !is_out);
    out.within_radius(trace, r"\min|@n \cdot (p - @P)|", "least", is_in_reach);
    if is_in_reach == Some(false) || trace.check("beside") == Some(true) {
        return;
    }
    if trace.check("touching").is_some() {
        touching_at_start(trace, out);
    } else {
        let mut numbers = None;
        if let (Some(before), Some(closing), Some(l)) =
            (trace.number("before"), trace.number("closing"), trace.shown("l-face"))
        {
            numbers = Some(time_to_face([before.abs(), trace.r.unwrap_or(0.0), closing], &l));
        }
        // If the face is missed, another l follows.
        let l = if trace.check("over-face") == Some(false) {
            Symbol::L.mark(r"l_{\mathrm{face}}")
        } else {
            Symbol::L.tex()
        };
        out.worked(
            symbols(&format!(r"{l} = \frac{{|@before| - @r}}{{|@before - @after|}}")),
            numbers,
        );
        let foot = symbols(&format!(r"\mathrm{{foot}}(@p0 + {l}\,@v)"));
        out.compare(
            &foot,
            Comparison::In,
            r"\mathrm{wall}",
            "ask-on-face",
            trace.check("over-face"),
        );
    }
    if trace.number("l-edge").is_some() {
        first_touch(trace, out, &["edge", "corner"]);
    }
}

/// The numbers of `(gap − r) / closing`, and its result.
fn time_to_face([gap, r, closing]: [f64; 3], l: &Number) -> String {
    let Some(digits) =
        Digits::to_give(l, |shown| (shown.read(gap) - shown.read(r)) / shown.read(closing))
    else {
        return is(Symbol::L, l);
    };
    let [gap, r, closing] = [gap, r, closing].map(|x| digits.number(x));
    let first = relation(&[&gap, &r, &closing]);
    let second = relation(&[&gap, &r, &closing, l]);
    let [gap, r, closing] = [gap, r, closing].map(|x| small(&x.tex));
    format!(
        r"{first} \frac{{{gap} - {}}}{{{closing}}} {second} {}",
        Symbol::R.mark(&r),
        Symbol::L.mark(&l.tex)
    )
}

fn landing(trace: &Trace, out: &mut Reasoning, rounding: f64) {
    out.note(msg!("landing", rounding = Number::new(rounding).equals_text()));
    let number = |name: &str| trace.shown(name).map(|x| small(&x.equals()));
    out.worked(symbols(r"\mathrm{gap} = @n \cdot (@p0 - @P) - @r"), number("gap"));
    out.worked(symbols(r"\mathrm{closing} = -@v \cdot @n"), number("closing"));
    let reaches = trace.check("falls-short").map(|is_short| !is_short);
    out.compare(
        r"\mathrm{gap}",
        Comparison::AtMost,
        r"\mathrm{closing} + \varepsilon",
        "ask-reaches",
        reaches,
    );
    if reaches != Some(false) {
        let l = trace.shown("l").map(|l| small(&is(Symbol::L, &l)));
        out.worked(symbols(r"@l = \mathrm{clamp}(\mathrm{gap} / \mathrm{closing},\, 0,\, 1)"), l);
        let distance = symbols(r"\mathrm{dist}(@p0 + @l\,@v)");
        let reach = symbols(r"@r + 4\varepsilon");
        out.compare(&distance, Comparison::AtMost, &reach, "ask-on-face", trace.check("on-wall"));
    }
}

/// Writes the test against a ball: forward to the closest approach, and back by Pythagoras.
fn ball(trace: &Trace, out: &mut Reasoning, radius: f64) {
    let m = trace.vector("m").map(|m| Number::vector(m).equals());
    out.math(format!(
        r"{} {},\quad R {}",
        symbols("m = @p0 - c"),
        m.unwrap_or_default(),
        small(&Number::new(radius).equals())
    ));
    out.within_radius(trace, r"\max(|m| - R,\, 0)", "dist-0", trace.check("touching"));
    if trace.check("touching") == Some(true) {
        return;
    }
    let number = |name: &str| trace.shown(name).map(|x| small(&x.equals())).unwrap_or_default();
    let is_closing = trace.check("leaving").map(|is_leaving| !is_leaving);
    out.compare(
        &(symbols(r"-m \cdot @v") + number("toward").as_str()),
        Comparison::Greater,
        "0",
        "ask-closing",
        is_closing,
    );
    if is_closing == Some(false) {
        return;
    }
    out.math(format!("{} {}", symbols(r"l_c = -m \cdot @v \,/\, |@v|^2"), number("l-closest")));
    let meets = trace.check("passes-by").map(|passes| !passes);
    let half_chord = symbols(r"h^2 = (R + @r)^2 - |m + l_c @v|^2") + number("h²").as_str();
    out.compare(&half_chord, Comparison::AtLeast, "0", "ask-reaches", meets);
    if meets != Some(false) {
        let l = trace.shown("l").map(|l| small(&is(Symbol::L, &l))).unwrap_or_default();
        let left = symbols(r"@l = l_c - h \,/\, |@v|") + l.as_str();
        out.compare(&left, Comparison::AtMost, "1", "ask-in-tick", trace.check("in-tick"));
    }
}

fn solid(trace: &Trace, out: &mut Reasoning, features: &[&str]) {
    out.math(symbols(r"\mathrm{dist}(@p0 + @l\,@v) = @r"));
    touching_at_start(trace, out);
    if trace.check("touching") != Some(true) {
        first_touch(trace, out, features);
    }
}

fn touching_at_start(trace: &Trace, out: &mut Reasoning) {
    out.within_radius(trace, r"\mathrm{dist}(@p0)", "dist-0", trace.check("touching"));
}

/// Writes the l of each kind of feature, and whether the earliest is within the tick.
fn first_touch(trace: &Trace, out: &mut Reasoning, features: &[&str]) {
    let mut each = Vec::new();
    for feature in features {
        let name = ColorRole::Hit.mark(&format!(r"l_{{\mathrm{{{feature}}}}}"));
        match trace.shown(&format!("l-{feature}")) {
            Some(l) => each.push(format!("{name} {}", small(&l.equals()))),
            None => each.push(name),
        }
    }
    if !each.is_empty() {
        out.math(each.join(r",\quad "));
    }
    let l = trace.shown("l").map(|l| small(&is(Symbol::L, &l)));
    out.compare(
        &(Symbol::L.tex() + l.unwrap_or_default().as_str()),
        Comparison::AtMost,
        "1",
        "ask-in-tick",
        trace.check("in-tick"),
    );
}
