//! The positions and indices in a `.glb`'s buffer. The readers of `gltf` panic on some bad files,
//! and do not know quantised positions.

use crate::Mistake;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index, Root};

/// An array that is known to lie within the buffer.
#[derive(Clone, Copy)]
pub(super) struct Accessor<'a> {
    pub count: usize,
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
    is_normalized: bool,
}

impl<'a> Accessor<'a> {
    pub fn positions(
        root: &Root,
        bin: &'a [u8],
        at: Index<json::Accessor>,
    ) -> Result<Self, Mistake> {
        Self::new(root, bin, at, Type::Vec3, |component| component != ComponentType::U32)
    }

    pub fn indices(root: &Root, bin: &'a [u8], at: Index<json::Accessor>) -> Result<Self, Mistake> {
        use ComponentType::{U8, U16, U32};
        Self::new(root, bin, at, Type::Scalar, |component| matches!(component, U8 | U16 | U32))
    }

    fn new(
        root: &Root,
        bin: &'a [u8],
        at: Index<json::Accessor>,
        shape: Type,
        is_allowed: fn(ComponentType) -> bool,
    ) -> Result<Self, Mistake> {
        let mistake = |cause| Mistake::new(format!("accessor {at} {cause}"));
        let accessor = root.get(at).ok_or_else(|| mistake("does not exist"))?;
        if accessor.sparse.is_some() {
            return Err(mistake("is sparse").with_remedy("export without sparse accessors"));
        }
        let component = match accessor.component_type {
            Valid(GenericComponentType(it)) if is_allowed(it) && accessor.type_ == Valid(shape) => {
                it
            }
            _ => return Err(mistake("has the wrong type for its use")),
        };
        let view = accessor.buffer_view.and_then(|view| root.get(view));
        let view = view.ok_or_else(|| mistake("has no buffer view"))?;
        let buffer = root.get(view.buffer).ok_or_else(|| mistake("has no buffer"))?;
        if buffer.uri.is_some() || view.buffer.value() != 0 {
            return Err(mistake("lies in an external buffer").with_remedy("export one whole .glb"));
        }
        let size = component.size() * shape.multiplicity();
        let stride = view.byte_stride.map_or(size, |stride| stride.0);
        if stride < size {
            return Err(mistake("has a stride that is shorter than its elements"));
        }
        let within_buffer = || {
            let whole = |number: json::validation::USize64| usize::try_from(number.0).ok();
            let start = whole(view.byte_offset.unwrap_or_default())?;
            let bytes = bin.get(start..)?.get(..whole(view.byte_length)?)?;
            let bytes = bytes.get(whole(accessor.byte_offset.unwrap_or_default())?..)?;
            let count = whole(accessor.count)?;
            let end = count.saturating_sub(1).checked_mul(stride)?.checked_add(size)?;
            let is_normalized = accessor.normalized;
            let accessor = Self { count, bytes, stride, component, is_normalized };
            (count == 0 || end <= bytes.len()).then_some(accessor)
        };
        within_buffer().ok_or_else(|| mistake("reaches past the end of its buffer"))
    }

    pub fn position(&self, element: usize) -> [f64; 3] {
        [0, 1, 2].map(|axis| {
            let (value, most) = self.number(element, axis);
            let is_scaled = self.is_normalized && self.component != ComponentType::F32;
            if is_scaled { (value / most).max(-1.0) } else { value }
        })
    }

    pub fn index(&self, element: usize) -> usize {
        self.number(element, 0).0 as usize
    }

    /// A component, and the largest value of its type.
    fn number(&self, element: usize, axis: usize) -> (f64, f64) {
        let bytes = &self.bytes[element * self.stride + axis * self.component.size()..];
        macro_rules! read {
            ($type:ty) => {
                (
                    <$type>::from_le_bytes(std::array::from_fn(|i| bytes[i])).into(),
                    <$type>::MAX.into(),
                )
            };
        }
        match self.component {
            ComponentType::I8 => read!(i8),
            ComponentType::U8 => read!(u8),
            ComponentType::I16 => read!(i16),
            ComponentType::U16 => read!(u16),
            ComponentType::U32 => read!(u32),
            ComponentType::F32 => read!(f32),
        }
    }
}
