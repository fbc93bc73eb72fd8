%% @doc Fixed walls that the zones of one node share. A map never changes, and is freed by the
%% garbage collector.
-module(hitmask_map).

-export([new/1, walls_around_tiles/4]).
-export_type([t/0, wall/0]).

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

%% @doc Makes a map of all these walls, or refuses them all.
-spec new([wall()] | binary()) -> hitmask:result(t()).
new(Walls) -> hitmask_nif:reply(hitmask_nif:new_map(hitmask_pack:walls(Walls)), fun(M) -> M end).

%% @doc The edges between the solid and the free tiles of a grid. `Tiles' has rows of `Columns'
%% bytes, from the origin toward +x and then +y; 0 is free.
-spec walls_around_tiles(binary(), pos_integer(), number(), hitmask:point()) ->
    hitmask:result([wall()]).
walls_around_tiles(Tiles, Columns, TileSize, Origin) ->
    Corner = hitmask_pack:column(point, origin, [Origin]),
    Reply = hitmask_nif:walls_around_tiles(Tiles, Columns, TileSize, Corner),
    hitmask_nif:reply(Reply, fun hitmask_unpack:walls/1).
