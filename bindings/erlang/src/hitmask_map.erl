%% @doc Fixed walls and triangles that the zones of one node share. A map never changes, and is
%% freed by the garbage collector.
-module(hitmask_map).

-export([new/1, new/2, walls_around_tiles/4]).
-export_type([t/0, wall/0, mesh/0]).

-type t() :: reference().
%% A segment that blocks from both sides, at any elevation unless it has a `bottom' or a `top'.
%% Several may share an id.
-type wall() :: #{
    id := non_neg_integer(),
    from := hitmask:point(),
    to := hitmask:point(),
    layers => non_neg_integer(),
    bottom | top => number()
}.
%% Triangles, in flat lists or in binaries; an empty one is left out. A vertex has three numbers: the
%% two of the plane, and then the elevation. Without `indices', which count from 0, every three
%% vertices are a triangle. Ids count from `first_id', or `ids' has one for each triangle, as
%% `layers' does. An eye and the points looked at are at least `clearance' above their feet.
-type mesh() :: #{
    vertices := [number()] | binary(),
    clearance := number(),
    indices | ids | layers => [non_neg_integer()] | binary(),
    first_id => non_neg_integer()
}.

%% @doc Makes a map of all these walls, or refuses them all.
-spec new([wall()] | binary()) -> hitmask:result(t()).
new(Walls) -> hitmask_nif:reply(hitmask_nif:new_map(hitmask_pack:walls(Walls)), fun(M) -> M end).

%% @doc Makes a map of all these walls and triangles, or refuses them all.
-spec new([wall()] | binary(), mesh()) -> hitmask:result(t()).
new(Walls, Mesh) ->
    {Arrays, FirstId, Clearance} = hitmask_pack:mesh(Mesh),
    Reply = hitmask_nif:map_with_mesh(hitmask_pack:walls(Walls), Arrays, FirstId, Clearance),
    hitmask_nif:reply(Reply, fun(Map) -> Map end).

%% @doc The edges between the solid and the free tiles of a grid. `Tiles' has rows of `Columns'
%% bytes, from the origin toward +x and then +y; 0 is free.
-spec walls_around_tiles(binary(), pos_integer(), number(), hitmask:point()) ->
    hitmask:result([wall()]).
walls_around_tiles(Tiles, Columns, TileSize, Origin) ->
    Corner = hitmask_pack:column(point, origin, [Origin]),
    Reply = hitmask_nif:walls_around_tiles(Tiles, Columns, TileSize, Corner),
    hitmask_nif:reply(Reply, fun hitmask_unpack:walls/1).
