//! A helper that checks a printed line of arithmetic as a student would: it parses the characters
//! and works them out.

/// A number, or a vector.
type Value = Vec<f64>;

/// How many relations in the line have numbers on both sides. It panics if one of them is false.
pub fn check_line(line: &str) -> usize {
    let mut checked = 0;
    for statement in split_outside_brackets(line) {
        let mut sides = vec![String::new()];
        let mut relations = Vec::new();
        let mut depth = 0;
        for word in statement.split(' ') {
            if depth == 0
                && ["=", "≈", "<", ">", "≤", "≥", "≠", "<?", ">?", "≤?", "≥?"].contains(&word)
            {
                relations.push(word);
                sides.push(String::new());
            } else {
                depth += word.matches('(').count() as i32 - word.matches(')').count() as i32;
                *sides.last_mut().unwrap() += word;
            }
        }
        for (pair, relation) in sides.windows(2).zip(relations) {
            if let (Some(left), Some(right), false) =
                (evaluate(&pair[0]), evaluate(&pair[1]), relation.ends_with('?'))
            {
                assert!(
                    holds(&left, relation, &right, pair),
                    "`{} {relation} {}` is false in: {line}",
                    pair[0],
                    pair[1]
                );
                checked += 1;
            }
        }
    }
    checked
}

pub fn split_outside_brackets(line: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_a_break = |c: char| {
        depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        c == ',' && depth == 0
    };
    line.split(is_a_break).map(str::trim).collect()
}

fn holds(left: &Value, relation: &str, right: &Value, texts: &[String]) -> bool {
    let size = left.iter().chain(right).fold(0.0, |most: f64, x| most.max(x.abs()));
    // The result is the shorter side. A rounded number is good to half of its last digit, of which
    // it has at least three.
    let (result, text) =
        if texts[0].len() < texts[1].len() { (left, &texts[0]) } else { (right, &texts[1]) };
    let slack = |axis: usize| {
        let written = text.split(',').nth(axis).unwrap().split(['×', '/']).next().unwrap();
        let digits = written
            .chars()
            .filter(char::is_ascii_digit)
            .collect::<String>()
            .trim_start_matches('0')
            .len();
        let leading =
            if result[axis] == 0.0 && result.len() > 1 { size } else { result[axis].abs() };
        0.5 * 10.0_f64.powf(leading.log10().floor() + 1.0 - digits.max(3) as f64)
    };
    left.len() == right.len()
        && (0..left.len()).all(|axis| {
            let a = left[axis];
            let b = right[axis];
            match relation {
                "=" => a == b || (a - b).abs() <= 1e-11 * size,
                "≈" => a == b || (a - b).abs() <= slack(axis),
                "<" => a < b,
                ">" => a > b,
                "≤" => a <= b,
                "≥" => a >= b,
                _ => a != b,
            }
        })
}

/// `None` if it has letters in it.
fn evaluate(text: &str) -> Option<Value> {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    // 3×10⁻⁵ becomes 3e-5, so that it is read to the last bit.
    let mut plain = String::new();
    for c in text.chars().filter(|&c| c != '≈') {
        let Some(place) = RAISED.chars().position(|raised| raised == c) else {
            plain.push(c);
            continue;
        };
        if !plain
            .rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '-')
            .next()
            .unwrap()
            .contains('e')
        {
            plain = plain
                .strip_suffix("×10")
                .map(str::to_owned)
                .or_else(|| Some(plain.strip_suffix("10")?.to_owned() + "1"))?
                + "e";
        }
        plain.push(b"0123456789-"[place].into());
    }
    let mut rest = plain.as_str();
    sum(&mut rest).filter(|_| rest.is_empty())
}

fn take(rest: &mut &str, signs: &str) -> Option<char> {
    let sign = rest.chars().next().filter(|&c| signs.contains(c))?;
    *rest = &rest[sign.len_utf8()..];
    Some(sign)
}

fn sum(rest: &mut &str) -> Option<Value> {
    let mut total = product(rest)?;
    while let Some(sign) = take(rest, "+−") {
        let term = product(rest).filter(|term| term.len() == total.len())?;
        total =
            total.iter().zip(term).map(|(a, b)| if sign == '+' { a + b } else { a - b }).collect();
    }
    Some(total)
}

fn product(rest: &mut &str) -> Option<Value> {
    let mut total = factor(rest)?;
    while let Some(sign) = take(rest, "×/").or(rest.starts_with('(').then_some('×')) {
        total = match (&total[..], sign, &factor(rest)?[..]) {
            ([k], '×', many) | (many, '×', [k]) => many.iter().map(|x| k * x).collect(),
            (many, _, [k]) => many.iter().map(|x| x / k).collect(),
            _ => return None,
        };
    }
    Some(total)
}

fn factor(rest: &mut &str) -> Option<Value> {
    match take(rest, "+−(∞") {
        Some('+') => factor(rest),
        Some('−') => Some(factor(rest)?.iter().map(|x| -x).collect()),
        Some('∞') => Some(vec![f64::INFINITY]),
        Some(_) => {
            let mut parts = sum(rest)?;
            while take(rest, ",").is_some() {
                parts.extend(sum(rest)?);
            }
            take(rest, ")").map(|_| parts)
        }
        None => {
            let (number, after) = rest.split_at(
                rest.find(|c: char| !c.is_ascii_digit() && !".e-".contains(c))
                    .unwrap_or(rest.len()),
            );
            *rest = after;
            Some(vec![number.parse().ok()?])
        }
    }
}

#[test]
fn the_checker_passes_true_lines_and_fails_false_ones() {
    let lines = [
        ("x = 106.749 − 104.26 ≈ +2.489", 1),
        ("(1, 2) + (−1/2)(2, 3×10⁻⁵) = (0, 1.999985), 0 < 10⁻⁷ ≤ 1", 3),
    ];
    for (line, count) in lines {
        assert_eq!(check_line(line), count, "{line}");
    }
    for line in [
        "(−49) × (−46) = 2254 < 0",
        "106.7 − 104.3 ≈ +2.489",
        "l = 1/3 = 0.3333",
        "(1, 2) + (1, 1) = (2, 4)",
    ] {
        assert!(std::panic::catch_unwind(|| check_line(line)).is_err(), "{line}");
    }
}
