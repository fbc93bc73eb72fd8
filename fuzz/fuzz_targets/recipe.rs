//! Shapes, walls, meshes and numbers from the fuzzer's bytes.

use arbitrary::Arbitrary;
use hitmask::{Error, Layers, Map, Shape, Triangle, Wall};

/// Mostly small whole numbers, which make edges touch and bodies tie; at times any bits at all.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Number {
    Whole(u8),
    Signed(i8),
    Fine(i16),
    Any(f32),
}

impl Number {
    pub fn get(self) -> f32 {
        match self {
            Self::Whole(value) => f32::from(value % 32),
            Self::Signed(value) => value.into(),
            Self::Fine(value) => f32::from(value) / 100.0,
            Self::Any(value) => value,
        }
    }
}

pub type Point = [Number; 2];

pub fn point(point: Point) -> [f32; 2] {
    point.map(Number::get)
}

#[derive(Arbitrary, Debug)]
pub enum Recipe {
    Circle(Number),
    RingSector([Number; 3]),
    Rect([Number; 3]),
    RectToAim(Point),
    Trapezoid([Number; 3]),
    Capsule(Point),
    Cross(Point),
    Polygon(Vec<Point>, Vec<Vec<Point>>),
    Union(Vec<Recipe>),
    Turned(Number, Box<Recipe>),
    Offset(Point, Box<Recipe>),
}

impl Recipe {
    pub fn build(&self) -> Result<Shape, Error> {
        let ring = |ring: &Vec<Point>| ring.iter().copied().map(point).collect::<Vec<_>>();
        match self {
            Self::Circle(radius) => Shape::circle(radius.get()),
            Self::RingSector([a, b, c]) => Shape::ring_sector(a.get(), b.get(), c.get()),
            Self::Rect([a, b, c]) => Shape::rect_with_back(a.get(), b.get(), c.get()),
            Self::RectToAim([a, b]) => Shape::rect_to_aim(a.get(), b.get()),
            Self::Trapezoid([a, b, c]) => Shape::trapezoid(a.get(), b.get(), c.get()),
            Self::Capsule([a, b]) => Shape::capsule(a.get(), b.get()),
            Self::Cross([a, b]) => Shape::cross(a.get(), b.get()),
            Self::Polygon(outer, holes) => {
                Shape::polygon_with_holes(ring(outer), holes.iter().map(ring))
            }
            Self::Union(parts) => {
                Shape::union(parts.iter().map(Self::build).collect::<Result<Vec<_>, _>>()?)
            }
            Self::Turned(degrees, shape) => shape.build()?.turned_deg(degrees.get()),
            Self::Offset([a, b], shape) => shape.build()?.offset(a.get(), b.get()),
        }
    }
}

#[derive(Arbitrary, Debug)]
pub struct WallRecipe {
    id: u8,
    ends: [Point; 2],
    layers: u8,
    bottom: Option<Number>,
    top: Option<Number>,
}

impl WallRecipe {
    pub fn build(&self) -> Wall {
        let wall = Wall::new(self.id.into(), point(self.ends[0]), point(self.ends[1]));
        let wall = self.bottom.map_or(wall, |bottom| wall.bottom(bottom.get()));
        self.top
            .map_or(wall, |top| wall.top(top.get()))
            .layers(Layers::from_bits(self.layers.into()))
    }
}

/// Triangles as a strip, since shared edges are where a line may slip through.
#[derive(Arbitrary, Debug)]
pub struct MeshRecipe {
    /// Each with the layers of the triangle that it completes.
    corners: Vec<([Number; 3], u8)>,
    clearance: u8,
}

impl MeshRecipe {
    pub fn add_to(&self, map: &Map) -> Result<Map, Error> {
        let triangles = self.corners.windows(3).zip(256..).map(|(strip, id)| {
            Triangle::new(id, [0, 1, 2].map(|corner| strip[corner].0.map(Number::get)))
                .layers(Layers::from_bits(strip[2].1.into()))
        });
        map.with_mesh(triangles, f32::from(self.clearance % 8) / 4.0)
    }
}
