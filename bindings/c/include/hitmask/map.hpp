// Fixed walls and floors.
#pragma once

#include "convert.hpp"
#include "results.hpp"

namespace hitmask {

/// A map's triangles, as `hitmask_map_with_mesh` takes them. An empty span is left out.
struct Mesh {
    /// Three for each vertex: the two of the plane, and then the elevation.
    std::span<const float> vertices{};
    /// Three vertices for each triangle. Without them, every three vertices are a triangle.
    std::span<const std::uint32_t> indices{};
    /// The triangles' ids count from this, unless `ids` has one for each.
    std::uint64_t first_id = 0;
    std::span<const std::uint64_t> ids{};
    /// Wall layers for each triangle.
    std::span<const std::uint64_t> layers{};
    /// How far above their feet an eye and the points looked at are, at least.
    float clearance = 0;
};

/// Fixed walls and triangles, which any number of zones and threads may share. Zones keep their map
/// alive.
class Map : public detail::Owner<HitmaskMap, hitmask_map_free> {
public:
    explicit Map(std::span<const Wall> walls)
        : Owner(hitmask_map_new, detail::c_rows(walls), walls.size()) {}
    Map(std::span<const Wall> walls, const Mesh& mesh)
        : Owner(hitmask_map_with_mesh, detail::c_rows(walls), walls.size(), mesh.vertices.data(),
                mesh.vertices.size(), mesh.indices.data(), mesh.indices.size(), mesh.first_id,
                mesh.ids.data(), mesh.ids.size(), mesh.layers.data(), mesh.layers.size(),
                mesh.clearance) {}
};

/// The edges between the solid and the free (0) tiles of a grid, as walls for a map.
[[nodiscard]] inline Answer<Wall> walls_around_tiles(std::span<const std::uint8_t> tiles,
                                                     std::size_t columns, float tile_size,
                                                     Point origin, Results& results) {
    return results.keep(detail::from_c(
        detail::borrow<HitmaskWall>(hitmask_walls_around_tiles, tiles.data(), tiles.size(), columns,
                                    tile_size, origin.x, origin.y, results.get())));
}

} // namespace hitmask
