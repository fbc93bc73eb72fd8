%% @private From the rows of the C interface to maps and tuples.
-module(hitmask_unpack).

-export([refusal/1, u64s/1, hits/1, rings/1, info/1, bodies/1, events/2, flights/2, verdicts/1]).
-export([counters/1, holders/2, walls/1, wall_hits/1, grounds/1]).

-compile({inline, [event/2]}).

-include("hitmask_rows.hrl").

%% The names of the skills in some rows, by their numbers.
-type names() :: #{non_neg_integer() => binary()}.

%% About what making the map of a row takes of the heap.
-define(ROW_WORDS, 64).
%% For up to so many rows, the heap grows well enough by itself.
-define(FEW_ROWS, 32).
%% The keys of every event `E'. A map is built several times as fast from one literal as key by key.
-define(COMMON, skill => Skill, tag => E#event.tag, time_ns => E#event.time_ns,
    rewind_ns => E#event.rewind_ns, cast => E#event.cast, root => E#event.root,
    copy => E#event.copy, position => {E#event.x, E#event.y}, caster => E#event.caster,
    caster_id => E#event.caster_id).

-spec refusal(closed | {pos_integer(), binary(), binary()}) -> hitmask:error().
refusal(closed) ->
    #{reason => closed, message => <<"the zone is closed">>};
refusal({Status, Message, BadRows}) ->
    Row = fun(#bad_row{index = Index, status = Own}) -> {Index, hitmask_rows:word(status, Own)} end,
    Rows = hitmask_rows:unpack(bad_row, BadRows, Row),
    with(Rows =/= [], rows, Rows, #{reason => hitmask_rows:word(status, Status), message => Message}).

-spec u64s(binary()) -> [non_neg_integer()].
u64s(Column) -> [Number || <<Number:64/native>> <= Column].

-spec hits({binary(), binary()}) -> [[hitmask:id()]].
hits({Ids, Offsets}) -> [u64s(Own) || Own <- split(Ids, 8, Offsets)].

-spec rings({binary(), binary()}) -> [[hitmask:point()]].
rings({Points, Offsets}) ->
    Pair = fun(#point{x = X, y = Y}) -> {X, Y} end,
    [hitmask_rows:unpack(point, Ring, Pair) || Ring <- split(Points, ?POINT_SIZE, Offsets)].

%% Cuts rows of so many bytes at the offsets.
-spec split(binary(), pos_integer(), binary()) -> [binary()].
split(Rows, Size, Offsets) ->
    Ends = [End || <<End:32/native>> <= Offsets],
    Cut = fun(End, Start) -> {binary_part(Rows, Size * Start, Size * (End - Start)), End} end,
    element(1, lists:mapfoldl(Cut, 0, tl(Ends))).

-spec info(binary()) -> hitmask:info().
info(Row) ->
    case as_map(zone_info, record_info(fields, zone_info), Row) of
        #{next_due_ns := 16#FFFF_FFFF_FFFF_FFFF} = Info -> Info#{next_due_ns := infinity};
        Info -> Info
    end.

-spec counters(binary()) -> hitmask:counters().
counters(Row) -> as_map(counters, record_info(fields, counters), Row).

-spec as_map(atom(), [atom()], binary()) -> map().
as_map(Name, Keys, Row) ->
    [[Name | Values]] = hitmask_rows:unpack(Name, Row, fun tuple_to_list/1),
    maps:from_list(lists:zip(Keys, Values)).

-spec bodies(binary()) -> [hitmask:body() | undefined].
bodies(Rows) ->
    with_heap(byte_size(Rows) div ?BODY_SIZE, fun() -> hitmask_rows:unpack(body, Rows, fun body/1) end).

-spec body(#body{}) -> hitmask:body() | undefined.
body(#body{id = 0}) ->
    undefined;
body(B) ->
    #{id => B#body.id, layers => B#body.layers, position => {B#body.x, B#body.y},
      radius => B#body.radius, elevation => B#body.elevation, height => B#body.height,
      facing_deg => B#body.facing_deg,
      groups => groups(B#body.groups), values => values(B#body.values)}.

-spec groups(binary()) -> #{hitmask:kind() => pos_integer()}.
groups(<<0:128>>) -> #{};
groups(Column) -> by_kind([Group || <<Group:32/native>> <= Column]).

-spec values(binary()) -> #{hitmask:kind() => float()}.
values(<<0:128>>) -> #{};
values(Column) -> by_kind([Value || <<Value:32/float-native>> <= Column]).

-spec by_kind([Value]) -> #{hitmask:kind() => Value}.
by_kind(Values) ->
    maps:from_list([Of || {_, Value} = Of <- lists:enumerate(0, Values), Value /= 0]).

-spec events(binary(), names()) -> [hitmask:event()].
events(Rows, Names) ->
    with_heap(byte_size(Rows) div ?EVENT_SIZE, fun() -> each_event(Rows, Names) end).

%% With `event' inlined no record is made, which is three times as fast as `hitmask_rows:unpack'.
-spec each_event(binary(), names()) -> [hitmask:event()].
each_event(<<?EVENT_SEGMENTS(_), Rest/binary>>, Names) ->
    Event = event(?EVENT_RECORD, map_get(Skill, Names)),
    [without_caster(Caster, HasCasterId, Event) | each_event(Rest, Names)];
each_event(<<>>, _) ->
    [].

%% Lets the heap grow in one step. Growing by the usual steps copies thousands of maps many times.
-spec with_heap(non_neg_integer(), fun(() -> Value)) -> Value.
with_heap(Rows, Build) when Rows =< ?FEW_ROWS ->
    Build();
with_heap(Rows, Build) ->
    {min_heap_size, Usual} = process_info(self(), min_heap_size),
    _ = process_flag(min_heap_size, max(Usual, Rows * ?ROW_WORDS)),
    try
        Build()
    after
        process_flag(min_heap_size, Usual)
    end.

-spec event(#event{}, binary()) -> map().
event(#event{kind = ?EVENT_KIND_HIT} = E, Skill) ->
    #{?COMMON, kind => hit, id => E#event.id, at => {E#event.at_x, E#event.at_y},
      distance => E#event.distance, hop => E#event.hop, from => {E#event.from_x, E#event.from_y}};
event(#event{kind = ?EVENT_KIND_EXIT} = E, Skill) ->
    Exit = #{?COMMON, kind => exit, id => E#event.id, at => {E#event.at_x, E#event.at_y},
             distance => E#event.distance, reason => hitmask_rows:word(exit_reason, E#event.reason)},
    without(E#event.is_gone =:= 1, at, Exit);
event(#event{kind = ?EVENT_KIND_MISS} = E, Skill) ->
    Miss = #{?COMMON, kind => miss, id => E#event.id, at => {E#event.at_x, E#event.at_y}},
    with_verdict(E#event.reason, E#event.by, E#event.wall, Miss);
event(#event{kind = ?EVENT_KIND_END} = E, Skill) ->
    #{?COMMON, kind => 'end', reason => hitmask_rows:word(ending, E#event.reason)};
event(#event{kind = ?EVENT_KIND_WALL} = E, Skill) ->
    #{?COMMON, kind => wall, wall => E#event.wall, distance => E#event.distance}.

-spec holders({binary(), binary()}, names()) -> [[hitmask:holder()]].
holders({Rows, Offsets}, Names) ->
    Holder = fun(#holder{caster = Caster} = H) ->
        without_caster(Caster, H#holder.has_caster_id, #{
            cast => H#holder.cast, tag => H#holder.tag, skill => map_get(H#holder.skill, Names),
            caster => Caster, caster_id => H#holder.caster_id
        })
    end,
    with_heap(byte_size(Rows) div ?HOLDER_SIZE, fun() ->
        [hitmask_rows:unpack(holder, Own, Holder) || Own <- split(Rows, ?HOLDER_SIZE, Offsets)]
    end).

%% Drops the keys of a caster that is gone, or that there never was.
-spec without_caster(non_neg_integer(), non_neg_integer(), map()) -> map().
without_caster(Caster, HasId, Map) ->
    without(Caster =:= 0, caster, without(HasId =:= 0, caster_id, Map)).

-spec flights(binary(), names()) -> [hitmask:flight() | undefined].
flights(Rows, Names) ->
    Unpack = fun() -> hitmask_rows:unpack(flight, Rows, fun(F) -> flight(F, Names) end) end,
    with_heap(byte_size(Rows) div ?FLIGHT_SIZE, Unpack).

-spec flight(#flight{}, names()) -> hitmask:flight() | undefined.
flight(#flight{cast = 0}, _) ->
    undefined;
flight(#flight{caster = Caster, target = Target} = F, Names) ->
    Flight = #{
        cast => F#flight.cast, root => F#flight.root, tag => F#flight.tag,
        skill => map_get(F#flight.skill, Names), copy => F#flight.copy,
        launch_ns => F#flight.launch_ns, is_launched => F#flight.is_launched =:= 1,
        position => {F#flight.x, F#flight.y}, elevation => F#flight.elevation,
        direction => {F#flight.direction_x, F#flight.direction_y}, scale => F#flight.scale,
        aim_distance => F#flight.aim_distance
    },
    WithBodies = with(Caster =/= 0, caster, Caster, with(Target =/= 0, target, Target, Flight)),
    with(F#flight.has_radius =:= 1, radius, F#flight.radius, WithBodies).

-spec verdicts(binary()) -> [hitmask:verdict()].
verdicts(Rows) ->
    hitmask_rows:unpack(verdict, Rows, fun(#verdict{reason = Code, by = By, wall = Wall} = V) ->
        with_verdict(Code, By, Wall, #{text => hd(binary:split(V#verdict.text, <<0>>))})
    end).

-spec with_verdict(non_neg_integer(), number(), non_neg_integer(), map()) -> map().
with_verdict(Code, By, Wall, Map) ->
    Reason = hitmask_rows:word(reason, Code),
    IsMeasured = lists:member(Reason, [too_high, too_low, outside, wrong_side]),
    with(IsMeasured, by, By, with(Reason =:= hidden, wall, Wall, Map#{reason => Reason})).

-spec walls(binary()) -> [hitmask_map:wall()].
walls(Rows) ->
    hitmask_rows:unpack(wall, Rows, fun(#wall{given = Given} = W) ->
        Wall = #{id => W#wall.id, layers => W#wall.layers, from => {W#wall.x1, W#wall.y1},
                 to => {W#wall.x2, W#wall.y2}},
        WithTop = with(Given band ?GIVEN_TOP =/= 0, top, W#wall.top, Wall),
        with(Given band ?GIVEN_BOTTOM =/= 0, bottom, W#wall.bottom, WithTop)
    end).

-spec wall_hits(binary()) -> [hitmask:wall_hit() | undefined].
wall_hits(Rows) ->
    hitmask_rows:unpack(wall_hit, Rows, fun
        (#wall_hit{is_met = 0}) ->
            undefined;
        (#wall_hit{wall = Wall, distance = Distance, x = X, y = Y, elevation = Elevation}) ->
            #{wall => Wall, distance => Distance, position => {X, Y}, elevation => Elevation}
    end).

-spec grounds(binary()) -> [hitmask:ground() | undefined].
grounds(Rows) ->
    hitmask_rows:unpack(ground, Rows, fun
        (#ground{is_found = 0}) -> undefined;
        (#ground{triangle = Id, elevation = Elevation}) -> #{triangle => Id, elevation => Elevation}
    end).

-spec with(boolean(), atom(), term(), map()) -> map().
with(true, Key, Value, Map) -> Map#{Key => Value};
with(false, _, _, Map) -> Map.

-spec without(boolean(), atom(), map()) -> map().
without(true, Key, Map) -> maps:remove(Key, Map);
without(false, _, Map) -> Map.
