%% @private From maps and tuples to the rows of the C interface. Binaries pass as they are.
-module(hitmask_pack).

-export([name/1, column/3, columns/3, bodies/1, parts/1, casts/2, walls/1, lines/1]).
-export([mesh/1, points3/1, shape/1, targeting/1]).

-include("hitmask_rows.hrl").

-define(CHECK(Type, Key, Value), (hitmask_field:check(Type, Key, Value))).
%% An optional field of the variable `Map'.
-define(GET(Type, Key), hitmask_field:get(Type, Key, Map)).
%% Clauses of `cast_keys' for a key that is a field, without a flag and with one.
-define(PLAIN(Key, Type),
    cast_keys([{Key, Value} | Rest], Given, Row) ->
        cast_keys(Rest, Given, Row#cast{Key = ?CHECK(Type, Key, Value)})).
-define(FLAGGED(Key, Type, Flag),
    cast_keys([{Key, Value} | Rest], Given, Row) ->
        cast_keys(Rest, Given bor Flag, Row#cast{Key = ?CHECK(Type, Key, Value)})).

-type cell() :: u32 | u64 | number | point.
%% Gives the number of a skill.
-type numbers() :: fun((term()) -> non_neg_integer()).

-spec name(hitmask_skills:name()) -> binary().
name(Name) when is_binary(Name) -> Name;
name(Name) when is_atom(Name) -> atom_to_binary(Name);
name(Other) -> hitmask_field:refuse(name, Other).

-spec column(cell(), atom(), list() | binary()) -> binary().
column(_, _, Packed) when is_binary(Packed) -> Packed;
column(Type, Key, Values) -> cells(Type, Key, ?CHECK(list, Key, Values)).

-spec cells(cell(), atom(), list()) -> binary().
cells(u32, Key, Values) -> <<<<?CHECK(u32, Key, Value):32/native>> || Value <- Values>>;
cells(u64, Key, Values) -> <<<<?CHECK(u64, Key, Value):64/native>> || Value <- Values>>;
cells(number, Key, Values) -> <<<<?CHECK(number, Key, Value):32/float-native>> || Value <- Values>>;
cells(point, Key, Points) ->
    <<<<(element(1, ?CHECK(point, Key, P))):32/float-native, (element(2, P)):32/float-native>>
      || P <- Points>>.

%% A list of pairs as two columns, the first of ids or handles.
-spec columns(cell(), atom(), hitmask:pairs(_, _)) -> {binary(), binary()}.
columns(_, _, {Names, Values}) when is_binary(Names), is_binary(Values) ->
    {Names, Values};
columns(Type, Key, Pairs) ->
    Names = [element(1, ?CHECK(pair, Key, Pair)) || Pair <- ?CHECK(list, Key, Pairs)],
    {cells(u64, id, Names), cells(Type, Key, [Value || {_, Value} <- Pairs])}.

-spec bodies([hitmask:body()] | binary()) -> binary().
bodies(Bodies) -> rows(fun body/1, Bodies).

-spec body(map()) -> #body{}.
body(Map) ->
    Keys = [id, position, radius, layers, elevation, height, facing_deg, groups, values],
    hitmask_field:only(Keys, Map),
    Id = hitmask_field:need(id, id, Map),
    {X, Y} = hitmask_field:need(point, position, Map),
    #body{id = Id, layers = ?GET(u64, layers), x = X, y = Y, radius = ?GET(number, radius),
          elevation = ?GET(number, elevation), height = ?GET(number, height),
          facing_deg = ?GET(number, facing_deg), groups = by_kind(u32, groups, Map),
          values = by_kind(number, values, Map)}.

-spec by_kind(cell(), atom(), map()) -> binary().
by_kind(Type, Key, Map) ->
    Given = ?GET(map, Key),
    _ = [?CHECK(kind, Key, Kind) || Kind <- maps:keys(Given)],
    cells(Type, Key, [maps:get(Kind, Given, 0) || Kind <- [0, 1, 2, 3]]).

-spec parts([hitmask:part()] | binary()) -> binary().
parts(Parts) -> rows(fun part/1, Parts).

-spec part(map()) -> #body_part{}.
part(Map) ->
    hitmask_field:only([forward, side, radius], Map),
    #body_part{forward = ?GET(number, forward), side = ?GET(number, side),
               radius = ?GET(number, radius)}.

%% The rows of casts and of their extras.
-spec casts(hitmask:casts(), numbers()) -> {binary(), binary()}.
casts({Casts, Extras}, _) when is_binary(Casts), is_binary(Extras) -> {Casts, Extras};
casts(Casts, Number) -> casts(?CHECK(list, casts, Casts), Number, [], [], 0).

-spec casts(list(), numbers(), [binary()], iolist(), non_neg_integer()) -> {binary(), binary()}.
casts([Map | Rest], Number, Rows, Extras, First) ->
    Cast = cast_keys(maps:to_list(?CHECK(map, cast, Map)), ?GIVEN_POSITION, #cast{}),
    Skill = Number(hitmask_field:need(any, skill, Map)),
    {X, Y} = hitmask_field:need(point, position, Map),
    Own = extras(Map),
    Count = length(Own),
    Row = Cast#cast{skill = Skill, x = X, y = Y, first_extra = First, extra_count = Count},
    casts(Rest, Number, [hitmask_rows:pack(Row) | Rows], [Extras | Own], First + Count);
casts([], _, [Row], _, 0) ->
    {Row, <<>>};
casts([], _, Rows, Extras, _) ->
    {iolist_to_binary(lists:reverse(Rows)), iolist_to_binary(Extras)}.

%% A cast has few of its many keys, so this goes by those that it has.
-spec cast_keys([{term(), term()}], non_neg_integer(), #cast{}) -> #cast{}.
?PLAIN(caster, id);
?PLAIN(target, id);
?PLAIN(attached_to, id);
?PLAIN(all_of, u64);
?PLAIN(none_of, u64);
?PLAIN(tag, u64);
?PLAIN(rewind_ns, u64);
?PLAIN(scale, factor);
?PLAIN(speed, factor);
?FLAGGED(any_of, u64, ?GIVEN_ANY_OF);
?FLAGGED(max_targets, u32, ?GIVEN_MAX_TARGETS);
?FLAGGED(aim_elevation, number, ?GIVEN_AIM_ELEVATION);
?FLAGGED(range, number, ?GIVEN_RANGE);
?FLAGGED(elevation, number, ?GIVEN_ELEVATION);
?FLAGGED(facing_deg, number, ?GIVEN_FACING_DEG);
?FLAGGED(seed, u64, ?GIVEN_SEED);
?FLAGGED(time_ns, u64, ?GIVEN_TIME_NS);
?FLAGGED(seen_at_ns, u64, ?GIVEN_SEEN_AT_NS);
cast_keys([{direction, Value} | Rest], Given, Row) ->
    {X, Y} = ?CHECK(point, direction, Value),
    cast_keys(Rest, Given bor ?GIVEN_DIRECTION, Row#cast{direction_x = X, direction_y = Y});
cast_keys([{aim, Value} | Rest], Given, Row) ->
    {X, Y} = ?CHECK(point, aim, Value),
    cast_keys(Rest, Given bor ?GIVEN_AIM, Row#cast{aim_x = X, aim_y = Y});
cast_keys([{Key, _} | Rest], Given, Row) when
    Key =:= skill; Key =:= position; Key =:= except; Key =:= groups
->
    cast_keys(Rest, Given, Row);
cast_keys([{Key, _} | _], _, _) ->
    error({unknown_key, Key});
cast_keys([], Given, Row) ->
    Row#cast{given = Given}.

-spec extras(map()) -> [binary()].
extras(Map) when not is_map_key(except, Map), not is_map_key(groups, Map) ->
    [];
extras(Map) ->
    Except = [
        #extra{kind = ?EXTRA_KIND_EXCEPT, value = ?CHECK(id, except, Id)} || Id <- ?GET(list, except)
    ],
    Groups = [
        #extra{kind = ?EXTRA_KIND_GROUP, index = ?CHECK(kind, groups, Kind),
               value = ?CHECK(u32, groups, Group)}
     || {Kind, OfKind} <- maps:to_list(?GET(map, groups)),
        %% With no extra at all, the caster's own group would count.
        Group <- ?CHECK(list, groups, OfKind) ++ [0 || OfKind =:= []]
    ],
    lists:map(fun hitmask_rows:pack/1, Except ++ Groups).

-spec walls([hitmask_map:wall()] | binary()) -> binary().
walls(Walls) -> rows(fun wall/1, Walls).

-spec wall(map()) -> #wall{}.
wall(Map) ->
    hitmask_field:only([id, from, to, layers, bottom, top], Map),
    Id = hitmask_field:need(u64, id, Map),
    [{X1, Y1}, {X2, Y2}] = ends(Map),
    #wall{id = Id, layers = ?GET(u64, layers), x1 = X1, y1 = Y1, x2 = X2, y2 = Y2,
          bottom = ?GET(number, bottom), top = ?GET(number, top), given = given(Map)}.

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

-spec line(map()) -> #line{}.
line(Map) ->
    hitmask_field:only([from, to, from_elevation, to_elevation, wall_layers], Map),
    [{X1, Y1}, {X2, Y2}] = ends(Map),
    #line{wall_layers = ?GET(u64, wall_layers), x1 = X1, y1 = Y1, x2 = X2, y2 = Y2,
          elevation1 = ?GET(number, from_elevation), elevation2 = ?GET(number, to_elevation),
          given = given(Map)}.

-spec ends(map()) -> [hitmask:point()].
ends(Map) -> [hitmask_field:need(point, End, Map) || End <- [from, to]].

%% The rows of a shape's parts, and of their corners.
-spec shape([hitmask_skills:shape()]) -> {binary(), binary()}.
shape(Shapes) ->
    Pieces = lists:flatmap(fun(Map) -> pieces(?CHECK(map, shape, Map)) end, Shapes),
    {Parts, Corners} = lists:unzip(Pieces),
    {<<(hitmask_rows:pack(Part)) || Part <- Parts>>, column(point, points, lists:append(Corners))}.

-spec pieces(map()) -> [{#shape_part{}, [hitmask:point()]}].
pieces(Map) ->
    Sizes = record_info(fields, shape_part) -- [kind, corners],
    hitmask_field:only([shape, points, holes | Sizes], Map),
    Shape = hitmask_field:need(any, shape, Map),
    %% A row cannot tell a size that is missing from one of 0.
    _ = [hitmask_field:need(any, Key, Map) || Key <- needs(Shape)],
    Points = ?GET(list, points),
    Part = #shape_part{
        kind = hitmask_field:code(shape, shape, Shape), corners = length(Points),
        radius = ?GET(number, radius), inner_radius = ?GET(number, inner_radius),
        angle_deg = ?GET(number, angle_deg), length = ?GET(number, length),
        width = ?GET(number, width), end_width = ?GET(number, end_width), back = ?GET(number, back),
        turn_deg = ?GET(number, turn_deg), offset_forward = ?GET(number, offset_forward),
        offset_side = ?GET(number, offset_side)
    },
    Holes = [?CHECK(list, holes, Hole) || Hole <- ?GET(list, holes)],
    [{Part, Points} | [{#shape_part{kind = ?SHAPE_HOLE, corners = length(H)}, H} || H <- Holes]].

-spec needs(term()) -> [atom()].
needs(Shape) when Shape =:= circle; Shape =:= capsule_to_aim -> [radius];
needs(ring) -> [inner_radius, radius];
needs(sector) -> [radius, angle_deg];
needs(Shape) when Shape =:= rect; Shape =:= cross -> [length, width];
needs(rect_to_aim) -> [width];
needs(trapezoid) -> [length, width, end_width];
needs(capsule) -> [length, radius];
needs(polygon) -> [points];
needs(Other) -> hitmask_field:refuse(shape, Other).

-spec targeting(hitmask_skills:targeting()) -> binary().
targeting(Map) ->
    Rules = #{
        hits_caster => #{false => 0, true => ?RULE_HITS_CASTER},
        hit_by => #{body => 0, center => ?RULE_HIT_BY_CENTER},
        sight => #{center => 0, flanks => ?RULE_SIGHT_FLANKS, edge => ?RULE_SIGHT_EDGE},
        sight_from => #{cast => 0, caster => ?RULE_SIGHT_FROM_CASTER},
        walls_block => #{true => 0, false => ?RULE_IGNORES_WALLS}
    },
    hitmask_field:only(maps:keys(Rules) ++ record_info(fields, targeting) -- [given, rules], Map),
    Kinds = fun(Key) ->
        lists:sum([1 bsl ?CHECK(kind, Key, Kind) || Kind <- lists:usort(?GET(list, Key))])
    end,
    hitmask_rows:pack(#targeting{
        wall_layers = ?GET(u64, wall_layers), given = given(Map),
        rules = hitmask_field:flags(Rules, Map), max_targets = ?GET(u32, max_targets),
        order = hitmask_field:code(order, order, maps:get(order, Map, any)),
        order_by = ?GET(kind, order_by), same_group = Kinds(same_group),
        other_group = Kinds(other_group), above = ?GET(number, above), below = ?GET(number, below),
        eye_height = ?GET(number, eye_height)
    }).

%% The flags that say which optional fields a row has.
-spec given(map()) -> non_neg_integer().
given(Map) ->
    lists:sum([Flag || Key <- maps:keys(Map), Flag <- [hitmask_rows:code(given, Key)], Flag /= unknown]).

-spec rows(fun((map()) -> tuple()), [map()] | binary()) -> binary().
rows(_, Packed) when is_binary(Packed) ->
    Packed;
rows(Record, Maps) ->
    <<(hitmask_rows:pack(Record(?CHECK(map, row, Map)))) || Map <- ?CHECK(list, rows, Maps)>>.
