%% @private From the rows of the C interface to maps and tuples.
-module(hitmask_unpack).

-export([refusal/1, u64s/1, hits/1, rings/1, info/1, bodies/1, events/2, flights/2, verdicts/1]).
-export([holders/2, walls/1, wall_hits/1, grounds/1]).

-include("hitmask_rows.hrl").

%% The name of the skill with a number.
-type names() :: fun((non_neg_integer()) -> binary()).

-spec refusal(closed | {pos_integer(), binary(), binary()}) -> hitmask:error().
refusal(closed) ->
    #{reason => closed, message => <<"the zone is closed">>};
refusal({Status, Message, BadRows}) ->
    Rows = [{Index, status(Own)} || <<Index:?U32, Own:?U32>> <= BadRows],
    with(#{reason => status(Status), message => Message}, [{rows, Rows} || Rows =/= []]).

-spec u64s(binary()) -> [non_neg_integer()].
u64s(Column) -> [Number || <<Number:?U64>> <= Column].

-spec hits({binary(), binary()}) -> [[hitmask:id()]].
hits({Ids, Offsets}) -> [u64s(Own) || Own <- split(Ids, 8, Offsets)].

-spec rings({binary(), binary()}) -> [[hitmask:point()]].
rings({Points, Offsets}) ->
    [[{X, Y} || <<X:?F32, Y:?F32>> <= Ring] || Ring <- split(Points, 8, Offsets)].

%% Cuts rows of so many bytes at the offsets.
-spec split(binary(), pos_integer(), binary()) -> [binary()].
split(Rows, Size, Offsets) ->
    Ends = [End || <<End:?U32>> <= Offsets],
    Cut = fun(End, Start) -> {binary_part(Rows, Size * Start, Size * (End - Start)), End} end,
    element(1, lists:mapfoldl(Cut, 0, tl(Ends))).

-spec info(binary()) -> hitmask:info().
info(<<Last:?U64, Due:?U64, History:?U64, Rewind:?U64, Bodies:?U32, Casts:?U32, _/binary>>) ->
    NextDue =
        case Due of
            16#FFFF_FFFF_FFFF_FFFF -> infinity;
            _ -> Due
        end,
    #{last_tick_ns => Last, next_due_ns => NextDue, history_ns => History,
      max_rewind_ns => Rewind, bodies => Bodies, casts => Casts}.

-spec bodies(binary()) -> [hitmask:body() | undefined].
bodies(Rows) -> [body(Row) || <<Row:80/binary>> <= Rows].

-spec body(binary()) -> hitmask:body() | undefined.
body(<<0:64, _/binary>>) ->
    undefined;
body(<<Id:?U64, Layers:?U64, X:?F32, Y:?F32, Radius:?F32, Elevation:?F32, Height:?F32,
       Facing:?F32, Groups:16/binary, Values:16/binary, _:64>>) ->
    #{id => Id, layers => Layers, position => {X, Y}, radius => Radius, elevation => Elevation,
      height => Height, facing_deg => Facing,
      groups => by_kind([Group || <<Group:?U32>> <= Groups]),
      values => by_kind([Value || <<Value:?F32>> <= Values])}.

-spec by_kind([Value]) -> #{hitmask:kind() => Value}.
by_kind(Values) ->
    maps:from_list([Of || {_, Value} = Of <- lists:enumerate(0, Values), Value /= 0]).

-spec events(binary(), names()) -> [hitmask:event()].
events(Rows, Name) -> [event(Row, Name) || <<Row:144/binary>> <= Rows].

-spec event(binary(), names()) -> hitmask:event().
event(<<Kind:?U32, Skill:?U32, Tag:?U64, Time:?U64, _:64, Id:?U64, Caster:?U64, Cast:?U64,
        Root:?U64, Rewind:?U64, Wall:?U64, Distance:?F64, X:?F32, Y:?F32, AtX:?F32, AtY:?F32,
        FromX:?F32, FromY:?F32, Copy:?U32, Hop:?U32, Reason:?U32, By:?F32, IsGone:?U32,
        HasCasterId:?U32, CasterId:?U64>>,
      Name) ->
    At = {AtX, AtY},
    Own =
        case element(Kind, {hit, exit, miss, 'end', wall}) of
            hit ->
                #{kind => hit, id => Id, at => At, distance => Distance, hop => Hop,
                  from => {FromX, FromY}};
            exit ->
                with(#{kind => exit, id => Id, distance => Distance, reason => exit_reason(Reason)},
                     [{at, At} || IsGone =:= 0]);
            miss ->
                (verdict(Reason, By, Wall))#{kind => miss, id => Id, at => At};
            'end' ->
                #{kind => 'end', reason => ending(Reason)};
            wall ->
                #{kind => wall, wall => Wall, distance => Distance}
        end,
    Event = Own#{skill => Name(Skill), tag => Tag, time_ns => Time, rewind_ns => Rewind,
                 cast => Cast, root => Root, copy => Copy, position => {X, Y}},
    with_caster(Event, Caster, HasCasterId, CasterId).

-spec holders({binary(), binary()}, names()) -> [[hitmask:holder()]].
holders({Rows, Offsets}, Name) ->
    [[holder(Row, Name) || <<Row:48/binary>> <= Own] || Own <- split(Rows, 48, Offsets)].

-spec holder(binary(), names()) -> hitmask:holder().
holder(<<Cast:?U64, Tag:?U64, Caster:?U64, CasterId:?U64, HasCasterId:?U32, Skill:?U32, _:64>>,
       Name) ->
    with_caster(#{cast => Cast, tag => Tag, skill => Name(Skill)}, Caster, HasCasterId, CasterId).

-spec with_caster(map(), non_neg_integer(), non_neg_integer(), non_neg_integer()) -> map().
with_caster(Map, Caster, HasId, Id) ->
    with(Map, [{caster, Caster} || Caster =/= 0] ++ [{caster_id, Id} || HasId =:= 1]).

-spec flights(binary(), names()) -> [hitmask:flight() | undefined].
flights(Rows, Name) -> [flight(Row, Name) || <<Row:112/binary>> <= Rows].

-spec flight(binary(), names()) -> hitmask:flight() | undefined.
flight(<<0:64, _/binary>>, _) ->
    undefined;
flight(<<Cast:?U64, Root:?U64, Tag:?U64, Caster:?U64, Target:?U64, Launch:?U64, Skill:?U32,
         Copy:?U32, X:?F32, Y:?F32, Elevation:?F32, DirectionX:?F32, DirectionY:?F32, Scale:?F32,
         AimDistance:?F32, Radius:?F32, HasRadius:?U32, IsLaunched:?U32, _:128>>,
       Name) ->
    Flight = #{cast => Cast, root => Root, tag => Tag, skill => Name(Skill), copy => Copy,
               launch_ns => Launch, is_launched => IsLaunched =:= 1, position => {X, Y},
               elevation => Elevation, direction => {DirectionX, DirectionY}, scale => Scale,
               aim_distance => AimDistance},
    Bodies = [Body || {_, Id} = Body <- [{caster, Caster}, {target, Target}], Id =/= 0],
    with(Flight, [{radius, Radius} || HasRadius =:= 1] ++ Bodies).

-spec verdicts(binary()) -> [hitmask:verdict()].
verdicts(Rows) ->
    [
        (verdict(Reason, By, Wall))#{text => hd(binary:split(Text, <<0>>))}
     || <<Reason:?U32, By:?F32, Wall:?U64, Text:48/binary>> <= Rows
    ].

-spec verdict(pos_integer(), float(), non_neg_integer()) -> map().
verdict(Code, By, Wall) ->
    Reasons = {
        hit, gone, caster, wrong_layer, no_caster, wrong_group, too_high, too_low, left_out,
        not_the_target, outside, wrong_side, hidden, already_hit, spared, beyond_cap,
        wrong_value, target
    },
    Reason = element(Code, Reasons),
    IsMeasured = lists:member(Reason, [too_high, too_low, outside, wrong_side]),
    with(#{reason => Reason}, [{by, By} || IsMeasured] ++ [{wall, Wall} || Reason =:= hidden]).

-spec walls(binary()) -> [hitmask_map:wall()].
walls(Rows) ->
    [
        with(#{id => Id, layers => Layers, from => {X1, Y1}, to => {X2, Y2}},
             [{bottom, Bottom} || Given band 512 =/= 0] ++ [{top, Top} || Given band 1024 =/= 0])
     || <<Id:?U64, Layers:?U64, X1:?F32, Y1:?F32, X2:?F32, Y2:?F32, Bottom:?F32, Top:?F32,
          Given:?U32, _:32>> <= Rows
    ].

-spec wall_hits(binary()) -> [hitmask:wall_hit() | undefined].
wall_hits(Rows) ->
    [
        case IsMet of
            0 -> undefined;
            1 -> #{wall => Wall, distance => Distance, position => {X, Y}, elevation => Elevation}
        end
     || <<Wall:?U64, Distance:?F64, X:?F32, Y:?F32, IsMet:?U32, Elevation:?F32>> <= Rows
    ].

-spec grounds(binary()) -> [hitmask:ground() | undefined].
grounds(Rows) ->
    [
        case IsFound of
            0 -> undefined;
            1 -> #{triangle => Triangle, elevation => Elevation}
        end
     || <<Triangle:?U64, Elevation:?F32, IsFound:?U32>> <= Rows
    ].

-spec status(pos_integer()) -> atom().
status(Code) ->
    element(Code, {
        bad_rows, bad_argument, bad_value, unequal_lengths, too_many, no_such_body, no_such_cast,
        no_such_skill, no_such_door, no_aim_point, no_target, no_caster, conflict, bad_skill,
        tick_runs_backwards, bad_snapshot, snapshot_mismatch, busy, panic, no_history
    }).

-spec ending(pos_integer()) -> atom().
ending(Code) ->
    element(Code, {
        finished, capped, reached_target, target_gone, owner_gone, stopped, cancelled, wall, limit
    }).

-spec exit_reason(pos_integer()) -> atom().
exit_reason(Code) -> element(Code, {gone, put_out, ended, left, filtered}).

-spec with(map(), [{atom(), term()}]) -> map().
with(Map, []) -> Map;
with(Map, [{Key, Value} | Rest]) -> with(Map#{Key => Value}, Rest).
