//! Behaviour that the kernels rely on, but that the underlying SIMD crates do not promise.

use super::{Backend, Cpu, Ints, Lanes, Lanes8, per_lane, set_bits, with_lanes};

fn cpus() -> impl Iterator<Item = Cpu> {
    Backend::available().map(|backend| Cpu::new(backend).unwrap())
}

#[test]
fn min_and_max_give_their_second_operand_for_nan_and_for_equal_zeros() {
    let pairs = [[f32::NAN, 1.0], [1.0, f32::NAN], [0.0, -0.0], [-0.0, 0.0]];
    for (cpu, pair) in cpus().flat_map(|cpu| pairs.map(|pair| (cpu, pair))) {
        let [first, second] = std::hint::black_box(pair);
        let results = with_lanes!(cpu, |lanes| {
            let first = lanes.splat(first);
            [Lanes::min(first, second), Lanes::max(first, second)].map(|v| Lanes8::to_array(v)[5])
        });
        assert_eq!(results.map(f32::to_bits), [second.to_bits(); 2], "{cpu:?} {pair:?}");
    }
}

#[test]
fn packing_keeps_the_lanes_in_order() {
    for (cpu, bits) in cpus().flat_map(|cpu| (0..=u8::MAX).map(move |bits| (cpu, bits))) {
        let packed = with_lanes!(cpu, |lanes| lanes.ints([0, 1, 2, 3, 4, 5, 6, 7]).pack(bits));
        assert!(set_bits(bits).zip(packed).all(|(lane, value)| lane == value as usize), "{cpu:?}");
    }
}

#[test]
fn transposing_keeps_every_bit_even_of_a_signalling_nan() {
    let bits = |lane: usize, column: usize| 0x7F80_0001 + (4 * lane + column) as u32;
    let rows = per_lane(|lane| [0, 1, 2, 3].map(|column| f32::from_bits(bits(lane, column))));
    let expected = [0, 1, 2, 3].map(|column| per_lane(|lane| bits(lane, column)));
    for cpu in cpus() {
        let (columns, pairs) = with_lanes!(cpu, |lanes| (
            Lanes8::transpose(lanes, rows).map(|it| Ints::to_array(it.to_ints())),
            Lanes8::unzip(lanes, rows.map(|[x, y, ..]| [x, y]))
                .map(|it| Ints::to_array(it.to_ints())),
        ));
        assert_eq!((&columns[..], &pairs[..]), (&expected[..], &expected[..2]), "{cpu:?}");
    }
}
