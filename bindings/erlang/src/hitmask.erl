%% @doc A zone: bodies, doors, history and casts in flight.
%%
%% It is changed in place, like an ETS table, and any process of its node may call it. For a zone
%% that is a process, and can move between nodes, see {@link hitmask_zone}.
-module(hitmask).

-export([new/1, close/1, info/1, keep_history/2, save/1, restore/2, restore/3]).
-export([copy/2, counters/1, record/2, recording/1]).
-export([insert/2, remove/2, walk/2, walk/3, teleport/2, teleport/3, set/3, set/4, set_parts/3]).
-export([bodies/2, bodies/3, slots/1]).
-export([hits/2, query/2, query_packed/2, mask/2, explain/3, outline/3]).
-export([start/2, tick/2, tick/3, tick_packed/2, cancel/2, cancel_by/2, steer/2, attach/3]).
-export([put_out/3, watch/3, flights/1, flights/2, outline_flight/3]).
-export([inside/2, areas_holding/2, areas_holding_packed/2]).
-export([set_map/2, add_doors/2, remove_doors/2, doors/1, sees/2, first_walls/2]).
-export([ground/2, grounds/2]).

-export_type([zone/0, id/0, handle/0, ns/0, kind/0, point/0, pairs/2, body/0, field/0, part/0]).
-export_type([cast/0, casts/0, event/0, flight/0, verdict/0, line/0, wall_hit/0, info/0]).
-export_type([point3/0, ground/0, counters/0, answer/0]).
-export_type([holder/0, restore_options/0, error/0, done/0, result/1, batch/1]).

-include("hitmask_rows.hrl").

%% A write to the body `Id' of `Zone'. If the short way has not done it, a batch of one waits for the
%% zone, or says what is wrong.
-define(WRITE_ONE(Write, Batch),
    case hitmask_nif:write(Zone#zone.native, Id, Write) of
        true -> ok;
        false -> of_body(Id, Batch)
    end).

-record(zone, {native :: reference(), skills :: hitmask_skills:t()}).

-opaque zone() :: #zone{}.
%% Your name for a body, unique in its zone.
-type id() :: 1..16#FFFF_FFFF_FFFF_FFFF.
%% A cast in flight. It is valid in one zone only, and not in that zone's restored snapshot.
-type handle() :: pos_integer().
-type ns() :: non_neg_integer().
%% A kind of group, such as party or guild, or of value, such as health.
-type kind() :: 0..3.
-type point() :: {number(), number()}.
-type point3() :: {X :: number(), Y :: number(), Elevation :: number()}.
%% Pairs, or their two columns as binaries.
-type pairs(Name, Value) :: [{Name, Value}] | {binary(), binary()}.
-type body() :: #{
    id := id(),
    position := point(),
    layers => non_neg_integer(),
    radius | elevation | height | facing_deg => number(),
    groups => #{kind() => non_neg_integer()},
    values => #{kind() => number()}
}.
-type field() :: layers | radius | elevation | height | facing_deg | {group | value, kind()}.
%% A further disc of a body, in the body's own frame.
-type part() :: #{forward | side | radius => number()}.
%% It faces `aim', else `direction', else `facing_deg', else its `target'. By default it has its
%% caster's elevation and groups, starts at the last tick, and has a seed of its own. `seen_at_ns',
%% the time that the player saw, can stand in for the lag `rewind_ns'; both need a history.
-type cast() :: #{
    skill := hitmask_skills:skill(),
    position := point(),
    aim | direction => point(),
    facing_deg | elevation | aim_elevation | scale | range | speed => number(),
    caster | target | attached_to => id(),
    any_of | all_of | none_of | max_targets | seed | tag => non_neg_integer(),
    time_ns | rewind_ns | seen_at_ns => ns(),
    except => [id()],
    groups => #{kind() => [non_neg_integer()]}
}.
-type casts() :: [cast()] | {Casts :: binary(), Extras :: binary()}.
%% It has only the keys that its kind has a use for, and `caster' only while that is in the zone.
%% `caster_id' outlives the caster. An exit's reason is `gone', `put_out', `ended', `left' or
%% `filtered'.
-type event() :: #{
    kind := hit | exit | miss | 'end' | wall,
    skill := binary(),
    tag := non_neg_integer(),
    time_ns := ns(),
    cast := handle(),
    root := handle(),
    copy := non_neg_integer(),
    id | caster | caster_id => id(),
    position | at | from => point(),
    distance | by => float(),
    rewind_ns | hop | wall => non_neg_integer(),
    reason => atom()
}.
%% An area that holds a body. Its keys are those of an event.
-type holder() :: #{
    cast := handle(), tag := non_neg_integer(), skill := binary(), caster | caster_id => id()
}.
-type flight() :: #{
    cast := handle(),
    root := handle(),
    tag := non_neg_integer(),
    skill := binary(),
    copy := non_neg_integer(),
    launch_ns := ns(),
    is_launched := boolean(),
    position := point(),
    direction := point(),
    elevation := float(),
    scale := float(),
    aim_distance := float(),
    radius => float(),
    caster | target => id()
}.
-type verdict() :: #{reason := atom(), text := binary(), by => float(), wall => non_neg_integer()}.
-type line() :: #{
    from := point(),
    to := point(),
    from_elevation | to_elevation => number(),
    wall_layers => non_neg_integer()
}.
%% `position' is just before the wall, where a body can be put.
-type wall_hit() :: #{
    wall := non_neg_integer(), distance := float(), position := point(), elevation := float()
}.
-type ground() :: #{triangle := non_neg_integer(), elevation := float()}.
-type info() :: #{
    last_tick_ns := ns(),
    next_due_ns := ns() | infinity,
    history_ns := ns(),
    max_rewind_ns := ns(),
    bodies := non_neg_integer(),
    casts := non_neg_integer()
}.
%% `tests' are the shapes that were tested in the last tick and in the queries before it, and
%% `events' are that tick's. `bytes' is the memory of the zone's state and its recording.
-type counters() :: #{
    bodies := non_neg_integer(),
    casts := non_neg_integer(),
    tests := non_neg_integer(),
    events := non_neg_integer(),
    bytes := non_neg_integer()
}.
%% After `pass' the body uses up no place, and after `stop' or `hit_and_stop' the cast ends.
-type answer() :: hit | pass | stop | hit_and_stop.
%% With `now_ns', all times are shifted so that the last tick was then.
-type restore_options() :: #{
    map => hitmask_map:t(), now_ns => ns(), cancel_changed_skills | allow_other_map => boolean()
}.
%% `rows' are those that a batch has skipped, counted from 0. A write to one body has its `id'.
-type error() :: #{
    reason := atom(), message := binary(), rows => [{non_neg_integer(), atom()}], id => id()
}.
-type done() :: ok | {partial, error()} | {error, error()}.
-type result(Value) :: {ok, Value} | {error, error()}.
-type batch(Value) :: result(Value) | {partial, Value, error()}.
%% Rows, and the numbers of the skills in them, each once.
-type named() :: {binary(), [non_neg_integer()]}.

%%% The zone

%% @doc An empty zone that casts these skills, and those that are loaded into them later.
-spec new(hitmask_skills:t()) -> zone().
new(Skills) ->
    {ok, Native} = hitmask_nif:new_zone(Skills),
    #zone{native = Native, skills = Skills}.

%% @doc Frees it now, without waiting for the garbage collector.
-spec close(zone()) -> done().
close(#zone{native = Native}) -> hitmask_nif:reply(hitmask_nif:close(Native)).

%% @doc How it stands.
-spec info(zone()) -> result(info()).
info(Zone) -> ask(Zone, info, fun hitmask_unpack:info/1).

%% @doc Its size, and its work in the last tick, for a server's metrics.
-spec counters(zone()) -> result(counters()).
counters(Zone) -> ask(Zone, counters, fun hitmask_unpack:counters/1).

%% @doc Makes `Zone' a copy of another zone with the same table of skills, as for a rollback. The
%% handles of `Source' hold in it.
-spec copy(Zone :: zone(), Source :: zone()) -> done().
copy(#zone{native = Zone}, #zone{native = Source}) ->
    hitmask_nif:reply(hitmask_nif:copy(Zone, Source)).

%% @doc Keeps at least so much of its life from now on for {@link recording/1}, or with 0 none.
-spec record(zone(), ns()) -> done().
record(Zone, LengthNs) -> change(Zone, {record, u64(length_ns, LengthNs)}).

%% @doc What it has recorded, as a file for `hitmask draw --recording'. The zone is held only to
%% copy that, so it can tick while another process calls this.
-spec recording(zone()) -> result(binary()).
recording(Zone) ->
    case ask(Zone, recording, fun same/1) of
        {ok, Copy} -> hitmask_nif:reply(hitmask_nif:encode(Copy), fun same/1);
        Refusal -> Refusal
    end.

%% @doc Keeps so much of the past for rewound casts, from the next tick on.
-spec keep_history(zone(), ns()) -> done().
keep_history(Zone, LengthNs) -> change(Zone, {keep_history, u64(length_ns, LengthNs)}).

%% @doc Its whole state. Skills and the map are named, not copied.
-spec save(zone()) -> result(binary()).
save(Zone) -> ask(Zone, save, fun same/1).

%% @equiv restore(Skills, Snapshot, #{})
-spec restore(hitmask_skills:t(), binary()) -> result(zone()).
restore(Skills, Snapshot) -> restore(Skills, Snapshot, #{}).

%% @doc A zone that gives the events that the saved one would have, but for the casts' handles.
-spec restore(hitmask_skills:t(), binary(), restore_options()) -> result(zone()).
restore(Skills, Snapshot, Options) ->
    Choices = #{
        cancel_changed_skills => #{false => 0, true => ?RESTORE_CANCEL_CHANGED_SKILLS},
        allow_other_map => #{false => 0, true => ?RESTORE_ALLOW_OTHER_MAP}
    },
    hitmask_field:only([map, now_ns | maps:keys(Choices)], Options),
    Clock = [?RESTORE_NEW_CLOCK || is_map_key(now_ns, Options)],
    Flags = lists:sum([hitmask_field:flags(Choices, Options) | Clock]),
    NowNs = hitmask_field:get(u64, now_ns, Options),
    Reply = hitmask_nif:restore(Skills, maps:get(map, Options, nil), Snapshot, Flags, NowNs),
    hitmask_nif:reply(Reply, fun(Native) -> #zone{native = Native, skills = Skills} end).

%%% Bodies

%% @doc Adds a body, or many. If an id is taken, or given twice, none is added.
-spec insert(zone(), body() | [body()] | binary()) -> done().
insert(Zone, #{} = Body) -> of_body(maps:get(id, Body, none), insert(Zone, [Body]));
insert(Zone, Bodies) -> change(Zone, {insert, hitmask_pack:bodies(Bodies)}).

%% @doc Takes out a body, or many. Their ids may be used again.
-spec remove(zone(), id() | [id()] | binary()) -> done().
remove(Zone, Id) when is_integer(Id) -> ?WRITE_ONE(remove, remove(Zone, [Id]));
remove(Zone, Ids) -> change(Zone, {remove, u64s(id, Ids)}).

%% @doc Moves a body. Moving shapes see it walk straight from where it stood at the last tick.
-spec walk(zone(), id(), point()) -> done().
walk(Zone, Id, To) -> ?WRITE_ONE({walk, To}, walk(Zone, [{Id, To}])).

%% @doc Moves many bodies.
-spec walk(zone(), pairs(id(), point())) -> done().
walk(Zone, Moves) -> write(Zone, [walk], point, position, Moves).

%% @doc Moves a body without crossing the ground between.
-spec teleport(zone(), id(), point()) -> done().
teleport(Zone, Id, To) -> ?WRITE_ONE({teleport, To}, teleport(Zone, [{Id, To}])).

%% @doc Teleports many bodies.
-spec teleport(zone(), pairs(id(), point())) -> done().
teleport(Zone, Moves) -> write(Zone, [teleport], point, position, Moves).

%% @doc Changes one field of a body.
-spec set(zone(), field(), id(), number()) -> done().
set(Zone, Field, Id, To) ->
    {Call, _, _} = setter(Field),
    ?WRITE_ONE(list_to_tuple(Call ++ [To]), set(Zone, Field, [{Id, To}])).

%% @doc Changes one field of many bodies.
-spec set(zone(), field(), pairs(id(), number())) -> done().
set(Zone, Field, Pairs) ->
    {Call, Type, Key} = setter(Field),
    write(Zone, Call, Type, Key, Pairs).

%% @doc Replaces a body's further discs, as of a dragon. It is hit once if any disc is.
-spec set_parts(zone(), id(), [part()] | binary()) -> done().
set_parts(Zone, Id, Parts) -> change(Zone, {set_parts, u64(id, Id), hitmask_pack:parts(Parts)}).

%% @equiv bodies(Zone, Ids, 0)
-spec bodies(zone(), [id()] | binary()) -> batch([body() | undefined]).
bodies(Zone, Ids) -> bodies(Zone, Ids, 0).

%% @doc Copies of bodies, as a cast with this `rewind_ns' sees them.
-spec bodies(zone(), [id()] | binary(), ns()) -> batch([body() | undefined]).
bodies(Zone, Ids, RewindNs) ->
    ask(Zone, {get_bodies, u64s(id, Ids), u64(rewind_ns, RewindNs)}, fun hitmask_unpack:bodies/1).

%% @doc Every body with its slot, which is its bit in a mask for as long as it stays.
-spec slots(zone()) -> result([{Slot :: non_neg_integer(), id()}]).
slots(Zone) ->
    ask(Zone, list_bodies, fun(Rows) -> [{S, Id} || <<S:64/native, Id:64/native>> <= Rows] end).

%%% Instant skills

%% @doc Whom one cast hits, in its skill's order.
-spec hits(zone(), cast()) -> result([id()]).
hits(Zone, Cast) ->
    case query_packed(Zone, [Cast]) of
        {ok, {Ids, _}} -> {ok, hitmask_unpack:u64s(Ids)};
        Failure -> {error, of_only_row(Failure)}
    end.

%% @doc Whom each of these casts hits. A bad row hits nobody.
-spec query(zone(), casts()) -> batch([[id()]]).
query(Zone, Casts) ->
    with_casts(Zone, Casts, fun(Rows, Extras) ->
        ask(Zone, {query, Rows, Extras}, fun hitmask_unpack:hits/1)
    end).

%% @doc The same as two binaries: the ids of all hits, and where each cast's start among them.
-spec query_packed(zone(), casts()) -> batch({Ids :: binary(), Offsets :: binary()}).
query_packed(Zone, Casts) ->
    with_casts(Zone, Casts, fun(Rows, Extras) -> ask(Zone, {query, Rows, Extras}, fun same/1) end).

%% @doc Whom one cast hits, as bit `Slot rem 8' of byte `Slot div 8'. See {@link slots/1}.
-spec mask(zone(), cast()) -> result(binary()).
mask(Zone, Cast) ->
    with_casts(Zone, [Cast], fun(Row, Extras) -> ask(Zone, {mask, Row, Extras}, fun same/1) end).

%% @doc Why a cast hits or misses each of these bodies.
-spec explain(zone(), cast(), [id()] | binary()) -> result([verdict()]).
explain(Zone, Cast, Ids) ->
    with_casts(Zone, [Cast], fun(Row, Extras) ->
        ask(Zone, {explain, Row, Extras, u64s(id, Ids)}, fun hitmask_unpack:verdicts/1)
    end).

%% @doc The edge of any skill's shape, as closed rings that stray from it by at most `Tolerance'.
-spec outline(zone(), cast(), number()) -> result([[point()]]).
outline(Zone, Cast, Tolerance) ->
    with_casts(Zone, [Cast], fun(Row, _) ->
        ask(Zone, {outline, Row, tolerance(Tolerance)}, fun hitmask_unpack:rings/1)
    end).

%%% Casts in flight

%% @doc Starts a cast of any skill, or many. What they do comes as events of ticks.
-spec start(zone(), cast()) -> result(handle());
           (zone(), casts()) -> batch([handle() | undefined]).
start(Zone, #{} = Cast) ->
    only(start(Zone, [Cast]));
start(Zone, Casts) ->
    Handles = fun(Column) -> [handle(Bits) || Bits <- hitmask_unpack:u64s(Column)] end,
    with_casts(Zone, Casts, fun(Rows, Extras) -> change(Zone, {start, Rows, Extras}, Handles) end).

%% @doc Works off all that is due, and gives the events in the order of their times. Call it once a
%% tick, after moving the bodies.
-spec tick(zone(), ns()) -> result([event()]).
tick(Zone, NowNs) -> change(Zone, {tick, u64(now_ns, NowNs)}, events(Zone)).

%% @doc A tick with your say on each hit. The judge may call {@link bodies/3}; for all else the zone
%% is `busy'. If the judge fails, the tick is finished as if it had said `hit', and its events are
%% lost.
-spec tick(zone(), ns(), fun((event()) -> answer())) -> result([event()]).
tick(#zone{native = Native} = Zone, NowNs, Judge) when is_function(Judge, 1) ->
    Events = events(Zone),
    Ask = fun(Hit) -> Judge(maps:without([position, distance, rewind_ns], hd(Events(Hit)))) end,
    hitmask_nif:reply(hitmask_judge:tick(Native, u64(now_ns, NowNs), Ask), Events).

%% @doc A tick whose events are rows in a binary.
-spec tick_packed(zone(), ns()) -> result(binary()).
tick_packed(Zone, NowNs) -> change(Zone, {tick, u64(now_ns, NowNs)}, fun unnamed/1).

%% @doc Ends a cast, or many, with their copies and the skills that they have started.
-spec cancel(zone(), handle() | [handle()] | binary()) -> done().
cancel(Zone, Cast) when is_integer(Cast) -> only(cancel(Zone, [Cast]));
cancel(Zone, Casts) -> change(Zone, {cancel, u64s(cast, Casts)}).

%% @doc Cancels the casts of a body that is in the zone, as a stun does, and gives their number.
%% It leaves those of passive skills.
-spec cancel_by(zone(), id()) -> result(non_neg_integer()).
cancel_by(Zone, Caster) -> change(Zone, {cancel_by, u64(caster, Caster)}, fun same/1).

%% @doc Turns still or straight casts to face along these vectors.
-spec steer(zone(), pairs(handle(), point())) -> done().
steer(Zone, Turns) -> write(Zone, [steer], point, direction, Turns).

%% @doc Makes a still cast or a wind-up follow a body, or with `none' stay where it is.
-spec attach(zone(), handle(), id() | none) -> done().
attach(Zone, Cast, none) -> change(Zone, {attach, u64(cast, Cast), 0});
attach(Zone, Cast, Id) -> change(Zone, {attach, u64(cast, Cast), hitmask_field:check(id, id, Id)}).

%% @doc Puts a body out of a shape with `rehit = "reentry"', and says whether it was inside.
-spec put_out(zone(), handle(), id()) -> result(boolean()).
put_out(Zone, Cast, Id) -> change(Zone, {put_out, u64(cast, Cast), u64(id, Id)}, fun same/1).

%% @doc The bodies inside a cast with `rehit = "reentry"', in no order: all that its events have
%% hit and not let go.
-spec inside(zone(), handle()) -> result([id()]).
inside(Zone, Cast) -> ask(Zone, {inside, u64(cast, Cast)}, fun hitmask_unpack:u64s/1).

%% @doc The casts that have each of these bodies inside, in no order. With views, that is who sees
%% it. A body that is not in the zone is a bad row, and has none.
-spec areas_holding(zone(), [id()] | binary()) -> batch([[holder()]]).
areas_holding(Zone, Ids) ->
    Unpack = fun({Lists, Skills}) -> hitmask_unpack:holders(Lists, names(Zone, Skills)) end,
    ask(Zone, {areas_holding, u64s(id, Ids)}, Unpack).

%% @doc The same as two binaries: the rows of all holders, and where each body's start among them.
-spec areas_holding_packed(zone(), [id()] | binary()) ->
    batch({Holders :: binary(), Offsets :: binary()}).
areas_holding_packed(Zone, Ids) -> ask(Zone, {areas_holding, u64s(id, Ids)}, fun unnamed/1).

%% @doc From now on, the cast reports a `miss' for each of these bodies that it does not hit.
-spec watch(zone(), handle(), [id()] | binary()) -> done().
watch(Zone, Cast, Ids) -> change(Zone, {watch, u64(cast, Cast), u64s(id, Ids)}).

%% @doc Every cast that has not ended, in no order.
-spec flights(zone()) -> result([flight()]).
flights(Zone) -> ask(Zone, list_flights, whereabouts(Zone)).

%% @doc Where these casts are, as of the last tick.
-spec flights(zone(), [handle()] | binary()) -> batch([flight() | undefined]).
flights(Zone, Casts) -> ask(Zone, {get_flights, u64s(cast, Casts)}, whereabouts(Zone)).

%% @doc {@link outline/3} for a cast in flight.
-spec outline_flight(zone(), handle(), number()) -> result([[point()]]).
outline_flight(Zone, Cast, Tolerance) ->
    ask(Zone, {outline_flight, u64(cast, Cast), tolerance(Tolerance)}, fun hitmask_unpack:rings/1).

%%% Walls

%% @doc Puts the zone on a map, in place of any before. The doors stay.
-spec set_map(zone(), hitmask_map:t()) -> done().
set_map(Zone, Map) -> change(Zone, {set_map, Map}).

%% @doc Adds walls to this zone alone, such as a gate that shuts.
-spec add_doors(zone(), [hitmask_map:wall()] | binary()) -> done().
add_doors(Zone, Doors) -> change(Zone, {add_doors, hitmask_pack:walls(Doors)}).

%% @doc Removes every door with one of these ids.
-spec remove_doors(zone(), [non_neg_integer()] | binary()) -> done().
remove_doors(Zone, Ids) -> change(Zone, {remove_doors, u64s(id, Ids)}).

%% @doc The doors, in no order.
-spec doors(zone()) -> result([hitmask_map:wall()]).
doors(Zone) -> ask(Zone, list_doors, fun hitmask_unpack:walls/1).

%% @doc Whether each line is free of walls and doors. A bad row is `false'.
-spec sees(zone(), [line()] | binary()) -> batch([boolean()]).
sees(Zone, Lines) ->
    ask(Zone, {sees, hitmask_pack:lines(Lines)}, fun(Seen) -> [Is =:= 1 || <<Is>> <= Seen] end).

%% @doc Where each line first meets a wall or a door, as for a blink.
-spec first_walls(zone(), [line()] | binary()) -> batch([wall_hit() | undefined]).
first_walls(Zone, Lines) ->
    ask(Zone, {first_walls, hitmask_pack:lines(Lines)}, fun hitmask_unpack:wall_hits/1).

%% @doc The highest triangle at a point that is at most the map's clearance above that point.
-spec ground(zone(), point3()) -> result(ground() | undefined).
ground(Zone, Point) -> only(grounds(Zone, [Point])).

%% @doc The same for each of many points.
-spec grounds(zone(), [point3()] | binary()) -> batch([ground() | undefined]).
grounds(Zone, Points) ->
    ask(Zone, {grounds, hitmask_pack:points3(Points)}, fun hitmask_unpack:grounds/1).

%%% Plumbing

-spec ask(zone(), term(), fun((term()) -> Value)) -> batch(Value).
ask(#zone{native = Native}, Question, Unpack) ->
    hitmask_nif:reply(hitmask_nif:call({ask, Native, Question}), Unpack).

-spec change(zone(), tuple()) -> done().
change(#zone{native = Native}, Change) ->
    hitmask_nif:reply(hitmask_nif:call({change, Native, Change})).

-spec change(zone(), tuple(), fun((term()) -> Value)) -> batch(Value).
change(#zone{native = Native}, Change, Unpack) ->
    hitmask_nif:reply(hitmask_nif:call({change, Native, Change}), Unpack).

-spec write(zone(), [term()], u32 | u64 | number | point, atom(), pairs(_, _)) -> done().
write(Zone, Call, Type, Key, Pairs) ->
    {Names, Values} = hitmask_pack:columns(Type, Key, Pairs),
    change(Zone, list_to_tuple(Call ++ [Names, Values])).

%% The call that writes a field, and the type and the key of its values.
-spec setter(field()) -> {[term()], u32 | u64 | number, atom()}.
setter(layers) -> {[set_layers], u64, layers};
setter({group, Kind}) -> {[set_groups, hitmask_field:check(kind, group, Kind)], u32, group};
setter({value, Kind}) -> {[set_values, hitmask_field:check(kind, value, Kind)], number, value};
setter(Field) -> {[set_numbers, hitmask_field:code(field, field, Field)], number, Field}.

%% The reply of a batch of one.
-spec only(done() | batch([Value])) -> ok | result(Value).
only(ok) -> ok;
only({ok, [Value]}) -> {ok, Value};
only(Failure) -> {error, of_only_row(Failure)}.

-spec of_body(term(), done()) -> done().
of_body(_, ok) -> ok;
of_body(Id, Failure) -> {error, (of_only_row(Failure))#{id => Id}}.

-spec of_only_row({error | partial, error()} | {partial, term(), error()}) -> error().
of_only_row({error, Error}) ->
    Error;
of_only_row({partial, _, Flaw}) ->
    of_only_row({partial, Flaw});
of_only_row({partial, #{rows := [{0, Reason}], message := Message}}) ->
    #{reason => Reason, message => lists:last(binary:split(Message, <<": ">>))}.

%% A name that no skill has refuses the whole call.
-spec with_casts(zone(), casts(), fun((binary(), binary()) -> Reply)) -> Reply | {error, error()}.
with_casts(#zone{skills = Skills}, Casts, Call) ->
    try hitmask_pack:casts(Casts, fun(Skill) -> number(Skills, Skill) end) of
        {Rows, Extras} -> Call(Rows, Extras)
    catch
        throw:{error, _} = Refusal -> Refusal
    end.

-spec number(hitmask_skills:t(), hitmask_skills:skill()) -> non_neg_integer().
number(_, Number) when is_integer(Number) ->
    hitmask_field:check(u32, skill, Number);
number(Skills, Name) ->
    case hitmask_skills:find(Skills, Name) of
        {ok, Number} -> Number;
        Refusal -> throw(Refusal)
    end.

-spec events(zone()) -> fun((named()) -> [event()]).
events(Zone) -> fun({Rows, Skills}) -> hitmask_unpack:events(Rows, names(Zone, Skills)) end.

-spec whereabouts(zone()) -> fun((named()) -> [flight() | undefined]).
whereabouts(Zone) -> fun({Rows, Skills}) -> hitmask_unpack:flights(Rows, names(Zone, Skills)) end.

-spec names(zone(), [non_neg_integer()]) -> #{non_neg_integer() => binary()}.
names(#zone{skills = Skills}, Numbers) ->
    Name = fun(Number) ->
        case hitmask_skills:describe(Skills, Number) of
            {ok, Description} -> map_get(name, Description);
            %% A restored cast that was cancelled because its skill is missing.
            {error, #{reason := no_such_skill}} -> <<>>
        end
    end,
    maps:from_list([{Number, Name(Number)} || Number <- Numbers]).

-spec unnamed({Rows, [non_neg_integer()]}) -> Rows.
unnamed({Rows, _Skills}) -> Rows.

-spec handle(non_neg_integer()) -> handle() | undefined.
handle(0) -> undefined;
handle(Bits) -> Bits.

-spec u64(atom(), non_neg_integer()) -> non_neg_integer().
u64(Key, Value) -> hitmask_field:check(u64, Key, Value).

-spec u64s(atom(), [non_neg_integer()] | binary()) -> binary().
u64s(Key, Values) -> hitmask_pack:column(u64, Key, Values).

-spec tolerance(number()) -> float().
tolerance(Value) -> float(hitmask_field:check(number, tolerance, Value)).

-spec same(Value) -> Value.
same(Value) -> Value.
