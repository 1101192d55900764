//! Reading OBJ and STL files, with the mistakes that real exporters make.

use fastrand::Rng;

use super::files::mutate;
use crate::geometry::{DVec3, Polytope, Surface};
use crate::scene::mesh;

const L_SHAPE: &str = "mtllib missing.mtl\no L\nv 2 1 0\nv 1 1 0 1.0\nv 1 2 0 0.5 0.5 0.5\nv 0 2 0\nv 0 0 0\nv 2 0 0\nvt 0 0\nusemtl\ns off\nf 1/1 2/1 3//1 \\\n -3 -2/1/1 -1 # concave\n";
const FACET: &str = "solid a vertex\n facet normal nan 0 0\n  outer loop\n   vertex 0 0 0\n   vertex 2E+0 0 0\n   vertex 0 3 0\n  endloop\n endfacet\nendsolid\n";

fn binary_stl(header: &str) -> Vec<u8> {
    let floats = [0.0_f32, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0]
        .map(f32::to_le_bytes)
        .concat();
    [format!("{header:80}").as_bytes(), &1_u32.to_le_bytes(), &floats, &[0, 0]].concat()
}

fn measure(bytes: &[u8], is_stl: bool) -> Result<(usize, f64), String> {
    let surface = Surface::new(
        mesh::parse(bytes, is_stl)
            .map_err(|error| format!("{:?} {}", error.line, error.cause))?
            .triangles,
    );
    Ok((surface.triangles.len(), surface.area()))
}

#[test]
fn meshes_are_read_as_tools_write_them() {
    let utf16: Vec<u8> =
        format!("\u{feff}{L_SHAPE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let shift_jis_name = [b"o \x95\x5c\n", L_SHAPE.as_bytes()].concat();
    for bytes in [
        L_SHAPE.into(),
        format!("\u{feff}{}", L_SHAPE.replace('\n', "\r\n")).into(),
        L_SHAPE.replace('\n', "\r").into(),
        utf16,
        shift_jis_name,
    ] {
        assert_eq!(measure(&bytes, false), Ok((4, 3.0)));
    }
    for bytes in [
        FACET.into(),
        FACET.to_uppercase().into(),
        binary_stl("solid looks like text"),
        [binary_stl(""), vec![0; 7]].concat(),
    ] {
        assert_eq!(measure(&bytes, true), Ok((1, 3.0)));
    }
    assert_eq!(measure(FACET.repeat(2).as_bytes(), true), Ok((2, 6.0)));
    assert_eq!(measure(b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\nf 1 1 1", false), Ok((2, 0.0)));
}

/// The triangles, the area and the keys of the warnings.
fn quirks(bytes: &[u8], is_stl: bool) -> (usize, f64, String) {
    let warnings = mesh::parse(bytes, is_stl).unwrap().warnings;
    let (count, area) = measure(bytes, is_stl).unwrap();
    (count, area, warnings.iter().map(|warning| &*warning.cause.key).collect::<Vec<_>>().join(" "))
}

#[test]
fn an_exporter_s_mistakes_in_text_are_read_with_a_warning() {
    let two = FACET.repeat(2);
    assert_eq!(quirks(two.as_bytes(), true), (2, 6.0, String::new()));
    let slips = [
        ("endsolid", "end solid a"),
        ("endsolid", "END  SOLID"),
        ("endsolid", "endsolidname"),
        ("endloop", "end loop"),
        ("\n  endloop", " endloop"),
        ("\n  endloop", "endloop"),
        ("endloop\n ", "endloop"),
        ("\nendsolid", "endsolid"),
        ("\n", " "),
    ];
    for (right, wrong) in slips {
        assert_eq!(
            quirks(two.replace(right, wrong).as_bytes(), true),
            (2, 6.0, "stl-spacing".into()),
            "{wrong}"
        );
    }
    let short = FACET.replace("   vertex 0 3 0\n", "") + FACET;
    assert_eq!(quirks(short.as_bytes(), true), (1, 3.0, "face-skipped".into()));
    assert_eq!(
        quirks(format!("{L_SHAPE}f 1 2\nf 1\nf").as_bytes(), false),
        (4, 3.0, "face-skipped".into())
    );
}

#[test]
fn a_binary_stl_is_read_whole_whatever_its_counts_say() {
    let file = |header: &str, declared: u32, attribute: &[u8]| {
        let record = [&binary_stl("")[84..132], attribute].concat();
        [format!("{header:80}").as_bytes(), &declared.to_le_bytes(), &record.repeat(3)].concat()
    };
    let payload = |length: u8| [vec![length, 0], vec![7; length.into()]].concat();
    for header in ["", "solid a"] {
        for declared in [0, 1, 2, 4, u32::MAX] {
            assert_eq!(
                quirks(&file(header, declared, &[0, 0]), true),
                (3, 9.0, "stl-count".into()),
                "{declared}"
            );
        }
        for length in [1, 4, 50] {
            assert_eq!(
                quirks(&file(header, 3, &payload(length)), true),
                (3, 9.0, "stl-attributes".into())
            );
        }
        assert_eq!(
            quirks(&file(header, 1, &payload(4)), true),
            (3, 9.0, "stl-attributes stl-count".into())
        );
        // A color is no count, and padding or a signature is no triangle.
        assert_eq!(quirks(&file(header, 3, &[0x1f, 0x80]), true), (3, 9.0, String::new()));
        for tail in [vec![0; 100], vec![0xff; 50], b"0.123456789 ".repeat(9)] {
            assert_eq!(
                quirks(&[file(header, 3, &[0, 0]), tail].concat(), true),
                (3, 9.0, "stl-trailing".into())
            );
        }
    }
}

#[test]
fn a_bent_face_keeps_every_corner() {
    let random = &mut Rng::with_seed(15);
    for _ in 0..3_000 {
        let mut corners: Vec<[i8; 3]> = (0..27).map(|i| [i % 3, i / 3 % 3, i / 9]).collect();
        random.shuffle(&mut corners);
        corners.truncate(random.usize(5..9));
        let points: Vec<DVec3> =
            corners.iter().map(|corner| corner.map(f64::from).into()).collect();
        if !Polytope::hull(&points).has_volume {
            continue;
        }
        let mut text: String =
            points.iter().map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
        text += &(1..=points.len()).fold("f".to_owned(), |face, index| format!("{face} {index}"));
        let triangles = mesh::parse(text.as_bytes(), false).unwrap().triangles;
        assert_eq!(triangles.len(), points.len() - 2, "{text}");
        assert!(points.iter().all(|p| triangles.as_flattened().contains(p)), "{text}");
    }
}

#[test]
fn a_bad_mesh_is_refused_with_its_line_and_cause() {
    let cases: [(Vec<u8>, bool, &str); 8] = [
        ("v 0 0 0\nf 1 2 3".into(), false, "Some(2) the face names vertex `2`"),
        ("v 0,5 0 0".into(), false, "Some(1) decimals take a point"),
        ("v １ 0 0".into(), false, "full-width"),
        ("v 0 nan 0".into(), false, "`nan` is not a number"),
        ("# nothing".into(), false, "no triangles"),
        (FACET.replace("endsolid", "").into(), true, "cut short"),
        (FACET.replace("   vertex 0 3 0\n", "").into(), true, "Some(6) a face needs from 3"),
        (binary_stl("")[..120].to_vec(), true, "declares 1 triangles but holds 0"),
    ];
    for (bytes, is_stl, cause) in cases {
        let error = measure(&bytes, is_stl).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn mangled_meshes_are_read_or_refused() {
    let random = &mut Rng::with_seed(14);
    let mut outcomes = [0, 0];
    for round in 0..6_000 {
        let (original, is_stl) =
            [(L_SHAPE.into(), false), (FACET.into(), true), (binary_stl("x"), true)][round % 3]
                .clone();
        let outcome = measure(&mutate(random, original), is_stl);
        assert!(outcome.iter().all(|(_, area)| area.is_finite()));
        outcomes[usize::from(outcome.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
