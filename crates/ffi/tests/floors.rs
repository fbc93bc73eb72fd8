//! Maps with a mesh, the ground, and the rules of sight that go with them.

use hitmask_ffi::codes::{Given, Rule, Shape, Status};
use hitmask_ffi::rows::*;
use hitmask_ffi::{Map, Mesh, Results, Skills, Zone};

/// A square at the elevation 3. Its first triangle has y < x, and its second y > x.
const FLOOR: Mesh = Mesh {
    vertices: &[-9.0, -9.0, 3.0, 9.0, -9.0, 3.0, 9.0, 9.0, 3.0, -9.0, 9.0, 3.0],
    indices: &[0, 1, 2, 0, 2, 3],
    first_id: 40,
    ids: &[],
    layers: &[],
    clearance: 0.5,
};
const GATE: Wall = Wall {
    id: 1,
    layers: 0,
    x1: 5.0,
    y1: -9.0,
    x2: 5.0,
    y2: 9.0,
    bottom: 0.0,
    top: 0.0,
    given: 0,
    reserved: 0,
};

fn zone_on(skills: &Skills, mesh: &Mesh) -> Zone {
    let mut zone = Zone::new(skills);
    zone.set_map(&Map::with_mesh(&[GATE], mesh).unwrap());
    zone
}

fn nova(skills: &Skills, targeting: Targeting) -> Cast {
    let circle = ShapePart { kind: Shape::Circle as u32, radius: 8.0, ..ShapePart::default() };
    let skill = skills.add_shape("nova", &[circle], &[], &targeting).unwrap();
    Cast { skill, given: Given::Position as u32, ..Cast::default() }
}

fn insert(zone: &mut Zone, body: Body) -> u64 {
    let mut handle = [0];
    zone.insert(&[body], &mut handle).unwrap();
    handle[0]
}

fn hits(zone: &Zone, cast: Cast) -> Vec<u64> {
    let mut results = Results::default();
    zone.query(&[cast], &[], &mut results).unwrap();
    results.hits().iter().map(|hit| hit.id).collect()
}

#[test]
fn a_floor_hides_by_its_layers_and_is_named_by_its_ids() {
    let skills = Skills::default();
    let mut zone =
        zone_on(&skills, &Mesh { first_id: 0, ids: &[70, 60], layers: &[1, 2], ..FLOOR });
    let below = insert(&mut zone, Body { id: 7, x: 2.0, ..Body::default() });
    insert(&mut zone, Body { id: 8, y: 2.0, ..Body::default() });
    let stone = Targeting { wall_layers: 1, given: Given::WallLayers as u32, ..Default::default() };
    let cast = Cast { elevation: 3.0, ..nova(&skills, stone) };
    assert_eq!(hits(&zone, cast), [8]);
    let mut verdict = [Verdict::default()];
    zone.explain(&cast, &[], &[below], &mut verdict).unwrap();
    assert_eq!(verdict[0].wall, 70);
}

#[test]
fn the_ground_skips_a_bad_point() {
    let soup = [0.0, -9.0, 0.0, 0.0, 9.0, 0.0, 8.0, 0.0, 2.0];
    let zone = zone_on(&Skills::default(), &Mesh { vertices: &soup, indices: &[], ..FLOOR });
    let points =
        [0.6, 0.4, f32::NAN, f32::INFINITY].map(|elevation| Point3 { x: 4.0, y: 0.0, elevation });
    let mut grounds = [Ground::default(); 4];
    let error = zone.grounds(&points, &mut grounds).unwrap_err();
    assert_eq!(error.bad_rows(), [BadRow { index: 2, status: Status::BadValue as u32 }]);
    let ramp = Ground { triangle: 40, elevation: 1.0, is_found: 1 };
    assert_eq!(grounds, [ramp, Ground::default(), Ground::default(), ramp]);
    assert_eq!(zone.grounds(&points, &mut []).unwrap_err().status(), Status::UnequalLengths);
}

#[test]
fn sight_may_go_to_the_edge_or_come_from_the_caster() {
    let skills = Skills::default();
    let mut zone = zone_on(&skills, &FLOOR);
    let with = |rule: Rule| nova(&skills, Targeting { rules: rule as u32, ..Default::default() });
    insert(&mut zone, Body { id: 7, x: 5.5, radius: 1.0, ..Body::default() });
    assert_eq!(hits(&zone, with(Rule::SightFlanks)), [0; 0]);
    assert_eq!(hits(&zone, with(Rule::SightEdge)), [7]);
    let caster = insert(&mut zone, Body { id: 8, x: 8.0, ..Body::default() });
    assert_eq!(hits(&zone, Cast { caster, ..with(Rule::SightFlanks) }), [0; 0]);
    assert_eq!(hits(&zone, Cast { caster, ..with(Rule::SightFromCaster) }), [7]);
}

#[test]
fn a_bad_mesh_is_refused_with_its_cause() {
    use Status::{BadArgument, BadValue, UnequalLengths};
    let with_vertex = |number: f32| [FLOOR.vertices, &[0.0, number, 0.0]].concat();
    let (nan, far) = (with_vertex(f32::NAN), with_vertex(f32::MAX));
    for (mesh, status, words) in [
        (Mesh { vertices: &[0.0; 11], ..FLOOR }, BadArgument, "11 numbers in vertices"),
        (Mesh { indices: &[0, 1], ..FLOOR }, BadArgument, "2 indices"),
        (Mesh { indices: &[], ..FLOOR }, BadArgument, "4 vertices and no indices"),
        (Mesh { indices: &[0, 1, 4], ..FLOOR }, BadValue, "vertex index"),
        (Mesh { vertices: &[], ..FLOOR }, BadValue, "vertex index"),
        (Mesh { vertices: &nan, ..FLOOR }, BadValue, "vertex 4: "),
        (Mesh { vertices: &far, indices: &[0, 1, 2, 0, 1, 4], ..FLOOR }, BadValue, "triangle 1: "),
        (Mesh { first_id: 0, ids: &[1], ..FLOOR }, UnequalLengths, "2 triangles, but 1 ids"),
        (Mesh { layers: &[1; 3], ..FLOOR }, UnequalLengths, "2 triangles, but 3 layers"),
        (Mesh { ids: &[1, 2], ..FLOOR }, BadArgument, "not both"),
        (Mesh { first_id: u64::MAX, ..FLOOR }, BadValue, "first id"),
        (Mesh { clearance: -1.0, ..FLOOR }, BadValue, "clearance"),
    ] {
        let error = Map::with_mesh(&[], &mesh).unwrap_err();
        assert!(error.status() == status && error.to_string().contains(words), "{words}: {error}");
    }
}
