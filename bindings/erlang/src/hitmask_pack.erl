%% @private From maps and tuples to the rows of the C interface. Binaries pass as they are.
-module(hitmask_pack).

-export([name/1, column/3, columns/3, bodies/1, parts/1, casts/2, walls/1, lines/1]).
-export([mesh/1, points3/1, shape/1, targeting/1]).

-include("hitmask_rows.hrl").

-define(CHECK(Type, Key, Value), (hitmask_field:check(Type, Key, Value))).
%% An optional field of the variable `Map'.
-define(GET(Type, Key), (hitmask_field:get(Type, Key, Map))).
-define(NUMBER(Key), ?GET(number, Key):?F32).

-type cell() :: u32 | u64 | number | point.

-spec name(hitmask_skills:name()) -> binary().
name(Name) when is_binary(Name) -> Name;
name(Name) when is_atom(Name) -> atom_to_binary(Name);
name(Other) -> hitmask_field:refuse(name, Other).

-spec column(cell(), atom(), list() | binary()) -> binary().
column(_, _, Packed) when is_binary(Packed) -> Packed;
column(Type, Key, Values) -> cells(Type, Key, ?CHECK(list, Key, Values)).

-spec cells(cell(), atom(), list()) -> binary().
cells(u32, Key, Values) -> <<<<?CHECK(u32, Key, Value):?U32>> || Value <- Values>>;
cells(u64, Key, Values) -> <<<<?CHECK(u64, Key, Value):?U64>> || Value <- Values>>;
cells(number, Key, Values) -> <<<<?CHECK(number, Key, Value):?F32>> || Value <- Values>>;
cells(point, Key, Points) ->
    <<<<(element(1, ?CHECK(point, Key, P))):?F32, (element(2, P)):?F32>> || P <- Points>>.

%% A list of pairs as two columns, the first of ids or handles.
-spec columns(cell(), atom(), hitmask:pairs(_, _)) -> {binary(), binary()}.
columns(_, _, {Names, Values}) when is_binary(Names), is_binary(Values) ->
    {Names, Values};
columns(Type, Key, Pairs) ->
    Names = [element(1, ?CHECK(pair, Key, Pair)) || Pair <- ?CHECK(list, Key, Pairs)],
    {cells(u64, id, Names), cells(Type, Key, [Value || {_, Value} <- Pairs])}.

-spec bodies([hitmask:body()] | binary()) -> binary().
bodies(Bodies) -> rows(fun body/1, Bodies).

-spec body(map()) -> binary().
body(Map) ->
    Keys = [id, position, radius, layers, elevation, height, facing_deg, groups, values],
    hitmask_field:only(Keys, Map),
    Id = hitmask_field:need(id, id, Map),
    {X, Y} = hitmask_field:need(point, position, Map),
    <<Id:?U64, ?GET(u64, layers):?U64, X:?F32, Y:?F32,
      ?NUMBER(radius), ?NUMBER(elevation), ?NUMBER(height), ?NUMBER(facing_deg),
      (by_kind(u32, groups, Map))/binary, (by_kind(number, values, Map))/binary, 0:64>>.

-spec by_kind(cell(), atom(), map()) -> binary().
by_kind(Type, Key, Map) ->
    Given = ?GET(map, Key),
    _ = [?CHECK(kind, Key, Kind) || Kind <- maps:keys(Given)],
    column(Type, Key, [maps:get(Kind, Given, 0) || Kind <- [0, 1, 2, 3]]).

-spec parts([hitmask:part()] | binary()) -> binary().
parts(Parts) -> rows(fun part/1, Parts).

-spec part(map()) -> binary().
part(Map) ->
    hitmask_field:only([forward, side, radius], Map),
    <<?NUMBER(forward), ?NUMBER(side), ?NUMBER(radius)>>.

%% The rows of casts and of their extras. `Number' gives that of a skill.
-spec casts(hitmask:casts(), fun((term()) -> non_neg_integer())) -> {binary(), binary()}.
casts({Casts, Extras}, _) when is_binary(Casts), is_binary(Extras) ->
    {Casts, Extras};
casts(Casts, Number) ->
    Add = fun(Map, {Rows, Extras}) ->
        Own = extras(?CHECK(map, cast, Map)),
        Skill = Number(hitmask_field:need(any, skill, Map)),
        Row = cast(Map, Skill, byte_size(Extras) div 16, byte_size(Own) div 16),
        {<<Rows/binary, Row/binary>>, <<Extras/binary, Own/binary>>}
    end,
    lists:foldl(Add, {<<>>, <<>>}, ?CHECK(list, casts, Casts)).

-spec cast(map(), integer(), integer(), integer()) -> binary().
cast(Map, Skill, FirstExtra, ExtraCount) ->
    Keys = [
        skill, position, caster, direction, facing_deg, aim, any_of, all_of, none_of, time_ns, tag,
        target, elevation, aim_elevation, scale, max_targets, range, speed, seed, rewind_ns,
        seen_at_ns, attached_to, except, groups
    ],
    hitmask_field:only(Keys, Map),
    Flagged = [
        any_of, max_targets, direction, aim, aim_elevation, range, elevation, facing_deg, seed,
        time_ns, seen_at_ns
    ],
    Given = hitmask_field:given(Flagged, Map),
    {X, Y} = hitmask_field:need(point, position, Map),
    {DirectionX, DirectionY} = ?GET(point, direction),
    {AimX, AimY} = ?GET(point, aim),
    <<Skill:?U32, Given:?U32, X:?F32, Y:?F32, ?NUMBER(elevation), ?NUMBER(facing_deg),
      DirectionX:?F32, DirectionY:?F32, ?GET(id, caster):?U64,
      ?GET(u64, any_of):?U64, ?GET(u64, all_of):?U64, ?GET(u64, none_of):?U64,
      AimX:?F32, AimY:?F32, ?NUMBER(aim_elevation), ?GET(factor, scale):?F32,
      ?GET(u32, max_targets):?U32, FirstExtra:?U32, ExtraCount:?U32, ?NUMBER(range),
      ?GET(u64, seed):?U64, ?GET(u64, rewind_ns):?U64, ?GET(u64, time_ns):?U64,
      ?GET(u64, tag):?U64, ?GET(id, target):?U64, ?GET(id, attached_to):?U64,
      ?GET(factor, speed):?F32, 0:32, ?GET(u64, seen_at_ns):?U64>>.

-spec extras(map()) -> binary().
extras(Map) ->
    Except = [<<1:?U32, 0:?U32, ?CHECK(id, except, Id):?U64>> || Id <- ?GET(list, except)],
    Groups = [
        <<2:?U32, ?CHECK(kind, groups, Kind):?U32, ?CHECK(u32, groups, Group):?U64>>
     || {Kind, OfKind} <- maps:to_list(?GET(map, groups)),
        %% With no extra at all, the caster's own group would count.
        Group <- ?CHECK(list, groups, OfKind) ++ [0 || OfKind =:= []]
    ],
    iolist_to_binary([Except, Groups]).

-spec walls([hitmask_map:wall()] | binary()) -> binary().
walls(Walls) -> rows(fun wall/1, Walls).

-spec wall(map()) -> binary().
wall(Map) ->
    hitmask_field:only([id, from, to, layers, bottom, top], Map),
    <<(hitmask_field:need(u64, id, Map)):?U64, ?GET(u64, layers):?U64, (ends(Map))/binary,
      ?NUMBER(bottom), ?NUMBER(top), (hitmask_field:given([bottom, top], Map)):?U32, 0:32>>.

%% The vertices, indices, ids and layers of a mesh, its first id, and its clearance.
-spec mesh(hitmask_map:mesh()) -> {{binary(), binary(), binary(), binary()}, integer(), float()}.
mesh(Map) ->
    Keys = [vertices, indices, first_id, ids, layers, clearance],
    hitmask_field:only(Keys, ?CHECK(map, mesh, Map)),
    Vertices = column(number, vertices, hitmask_field:need(any, vertices, Map)),
    Optional = fun(Type, Key) -> column(Type, Key, maps:get(Key, Map, [])) end,
    Arrays = {Vertices, Optional(u32, indices), Optional(u64, ids), Optional(u64, layers)},
    {Arrays, ?GET(u64, first_id), float(hitmask_field:need(number, clearance, Map))}.

-spec points3([hitmask:point3()] | binary()) -> binary().
points3(Packed) when is_binary(Packed) -> Packed;
points3(Points) -> <<(point3(Point)) || Point <- ?CHECK(list, points, Points)>>.

-spec point3(term()) -> binary().
point3({X, Y, Elevation}) -> cells(number, point, [X, Y, Elevation]);
point3(Other) -> hitmask_field:refuse(point, Other).

-spec lines([hitmask:line()] | binary()) -> binary().
lines(Lines) -> rows(fun line/1, Lines).

-spec line(map()) -> binary().
line(Map) ->
    hitmask_field:only([from, to, from_elevation, to_elevation, wall_layers], Map),
    <<?GET(u64, wall_layers):?U64, (ends(Map))/binary, ?NUMBER(from_elevation),
      ?NUMBER(to_elevation), (hitmask_field:given([wall_layers], Map)):?U32, 0:32>>.

-spec ends(map()) -> binary().
ends(Map) -> column(point, from, [hitmask_field:need(point, End, Map) || End <- [from, to]]).

%% The rows of a shape's parts, and of their corners.
-spec shape([hitmask_skills:shape()]) -> {binary(), binary()}.
shape(Shapes) ->
    Pieces = lists:flatmap(fun(Map) -> pieces(?CHECK(map, shape, Map)) end, Shapes),
    {Rows, Corners} = lists:unzip(Pieces),
    {iolist_to_binary(Rows), column(point, points, lists:append(Corners))}.

-spec pieces(map()) -> [{binary(), [hitmask:point()]}].
pieces(Map) ->
    Sizes = [
        radius, inner_radius, angle_deg, length, width, end_width, back, turn_deg, offset_forward,
        offset_side
    ],
    hitmask_field:only([shape, points, holes | Sizes], Map),
    Kinds = [
        {circle, [radius]}, {ring, [inner_radius, radius]}, {sector, [radius, angle_deg]},
        {rect, [length, width]}, {rect_to_aim, [width]}, {trapezoid, [length, width, end_width]},
        {capsule, [length, radius]}, {capsule_to_aim, [radius]}, {cross, [length, width]},
        {polygon, [points]}
    ],
    Shape = hitmask_field:need(any, shape, Map),
    Kind = 1 + hitmask_field:code(shape, Shape, [Word || {Word, _} <- Kinds]),
    %% A row cannot tell a size that is missing from one of 0.
    _ = [hitmask_field:need(any, Key, Map) || Key <- element(2, lists:nth(Kind, Kinds))],
    Points = ?GET(list, points),
    Row = <<Kind:?U32, (length(Points)):?U32, <<<<?NUMBER(Key)>> || Key <- Sizes>>/binary, 0:64>>,
    Holes = [?CHECK(list, holes, Hole) || Hole <- ?GET(list, holes)],
    [{Row, Points} | [{<<11:?U32, (length(Hole)):?U32, 0:384>>, Hole} || Hole <- Holes]].

-spec targeting(hitmask_skills:targeting()) -> binary().
targeting(Map) ->
    Keys = [
        max_targets, order, order_by, same_group, other_group, above, below, hits_caster, hit_by,
        walls_block, sight, sight_from, wall_layers, eye_height
    ],
    hitmask_field:only(Keys, Map),
    Choice = fun(Key, Words) -> hitmask_field:code(Key, maps:get(Key, Map, hd(Words)), Words) end,
    Rules =
        Choice(hits_caster, [false, true]) + 2 * Choice(hit_by, [body, center]) +
            element(1 + Choice(sight, [center, flanks, edge]), {0, 8, 32}) +
            16 * Choice(walls_block, [true, false]) + 64 * Choice(sight_from, [cast, caster]),
    Order = Choice(order, [any, nearest, farthest, id, random, lowest, highest]),
    Kinds = fun(Key) ->
        lists:sum([1 bsl ?CHECK(kind, Key, Kind) || Kind <- lists:usort(?GET(list, Key))])
    end,
    Given = hitmask_field:given([max_targets, above, below, wall_layers, eye_height], Map),
    <<?GET(u64, wall_layers):?U64, Given:?U32, Rules:?U32,
      ?GET(u32, max_targets):?U32, Order:?U32, ?GET(kind, order_by):?U32,
      (Kinds(same_group)):?U32, (Kinds(other_group)):?U32, ?NUMBER(above), ?NUMBER(below),
      ?NUMBER(eye_height)>>.

-spec rows(fun((map()) -> binary()), [map()] | binary()) -> binary().
rows(_, Packed) when is_binary(Packed) -> Packed;
rows(Row, Maps) -> <<(Row(?CHECK(map, row, Map))) || Map <- ?CHECK(list, rows, Maps)>>.
