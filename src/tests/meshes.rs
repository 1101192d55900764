//! Mesh files.

use fastrand::Rng;

use super::files::mutate;
use crate::geometry::Surface;
use crate::scene::mesh;

const L_SHAPE: &str = "mtllib missing.mtl\no L\nv 2 1 0\nv 1 1 0 1.0\nv 1 2 0 0.5 0.5 0.5\nv 0 2 0\nv 0 0 0\nv 2 0 0\nvt 0 0\nusemtl\ns off\nf 1/1 2/1 3//1 \\\n -3 -2/1/1 -1 # concave\n";
const FACET: &str = "solid a vertex\n facet normal nan 0 0\n  outer loop\n   vertex 0 0 0\n   vertex 2E+0 0 0\n   vertex 0 3 0\n  endloop\n endfacet\nendsolid\n";

fn binary_stl(header: &str) -> Vec<u8> {
    let floats = [0.0_f32, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0].map(f32::to_le_bytes).concat();
    [format!("{header:80}").as_bytes(), &1_u32.to_le_bytes(), &floats, &[0, 0]].concat()
}

fn measure(bytes: &[u8], is_stl: bool) -> Result<(usize, f64), String> {
    let surface = Surface::new(mesh::parse(bytes, is_stl).map_err(|(line, cause)| format!("{line:?} {cause}"))?);
    Ok((surface.triangles.len(), surface.area()))
}

#[test]
fn meshes_are_read_as_tools_write_them() {
    let utf16: Vec<u8> = format!("\u{feff}{L_SHAPE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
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

#[test]
fn a_bad_mesh_is_refused_with_its_line_and_cause() {
    let cases: [(Vec<u8>, bool, &str); 8] = [
        ("v 0 0 0\nf 1 2 3".into(), false, "Some(2) the face names vertex `2`"),
        ("v 0,5 0 0".into(), false, "Some(1) decimals take a point"),
        ("v １ 0 0".into(), false, "full-width"),
        ("v 0 nan 0".into(), false, "`nan` is not a number"),
        ("# nothing".into(), false, "no triangles"),
        (FACET.replace("endsolid", "").into(), true, "cut short"),
        (FACET.replace("   vertex 0 3 0\n", "").into(), true, "three vertices"),
        (binary_stl("")[..120].to_vec(), true, "declares 1 triangles but holds 0"),
    ];
    for (bytes, is_stl, cause) in cases {
        let error = measure(&bytes, is_stl).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn mangled_meshes_are_read_or_refused() {
    let (random, mut outcomes) = (&mut Rng::with_seed(14), [0, 0]);
    for round in 0..6_000 {
        let (original, is_stl) =
            [(L_SHAPE.into(), false), (FACET.into(), true), (binary_stl("x"), true)][round % 3].clone();
        let outcome = measure(&mutate(random, original), is_stl);
        assert!(outcome.iter().all(|(_, area)| area.is_finite()));
        outcomes[usize::from(outcome.is_ok())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}
