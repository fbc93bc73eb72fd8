%% @doc Times a file of `hitmask-ffi-tool ticks': in bulk, with binaries; the natural way, with a
%% call for each body and cast, and maps; and with a judge. Then it times the other jobs.
-module(ticks).

-export([main/1]).

-include("../src/hitmask_rows.hrl").

-define(U32, 32/little).
-define(U64, 64/little).
-define(REPEATS, 21).

%% The arguments of a tick's calls: binaries, or lists.
-record(tick, {moves, writes, fallen, successors, starts, queries, expected :: tally()}).

-type way() :: bulk | natural | judged.
%% The number of hits, and the sum of their ids, of which only the low 32 bits count.
-type tally() :: {non_neg_integer(), non_neg_integer()}.
%% Bodies' ids, by their numbers in the file.
-type ids() :: #{non_neg_integer() => hitmask:id()}.

-spec main([string()]) -> ok.
main([File, Rounds]) ->
    {ok, <<"HMTICKS2", Size:?U32, Count:?U32, _:32, TickMs:?U32, Rest/binary>>} =
        file:read_file(File),
    {[Text, Rows], Recorded} = take([Size, ?BODY_SIZE * Count], Rest),
    Bodies = bodies(Rows),
    Ticks = ticks(Recorded, maps:from_list(lists:enumerate(0, ids(Bodies)))),
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, Text),
    Round = fun(Way) ->
        Zone = hitmask:new(Skills),
        ok = hitmask:insert(Zone, Bodies),
        {ok, []} = hitmask:tick(Zone, 0),
        {Zone, [time(Way, Zone, N * TickMs * 1_000_000, form(Way, Skills, Tick))
                || {N, Tick} <- lists:enumerate(Ticks)]}
    end,
    Ways = [bulk, natural, judged],
    Times = [{Way, element(2, Round(Way))} || _ <- lists:seq(1, list_to_integer(Rounds)), Way <- Ways],
    _ = [print_median(Way, [Time || {Of, Own} <- Times, Of =:= Way, Time <- Own]) || Way <- Ways],
    {Played, _} = Round(bulk),
    time_jobs(Played, Skills, form(natural, Skills, lists:last(Ticks))).

%% The calls beyond a tick. crates/ffi/tool/README.md describes each job.
-spec time_jobs(hitmask:zone(), hitmask_skills:t(), #tick{}) -> ok.
time_jobs(Zone, Skills, #tick{moves = Moves, fallen = Fallen, queries = Queries}) ->
    Walkers = [Id || {Id, _} <- Moves] -- Fallen,
    time_job(holders, fun() ->
        {ok, {Holders, _}} = hitmask:areas_holding_packed(Zone, Walkers),
        sum_caster_ids(Holders, 0)
    end),
    time_job(bodies, fun() -> {ok, _} = hitmask:bodies(Zone, Walkers) end),
    time_job(flights, fun() -> {ok, _} = hitmask:flights(Zone) end),
    time_job(masks, fun() -> lists:foreach(fun(Cast) -> {ok, _} = hitmask:mask(Zone, Cast) end, Queries) end),
    time_job(explain, fun() -> [{ok, _} = hitmask:explain(Zone, Cast, [hd(Walkers)]) || Cast <- Queries] end),
    time_job(snapshot, fun() ->
        {ok, Snapshot} = hitmask:save(Zone),
        {ok, _} = hitmask:restore(Skills, Snapshot)
    end),
    ok = hitmask:add_doors(Zone, [#{id => N, from => {X + 1, Y - 3}, to => {X + 1, Y + 3}}
                                  || {N, {_, {X, Y}}} <- lists:enumerate(0, Moves), N rem 10 =:= 0]),
    time_job(sight, fun() ->
        {ok, _} = hitmask:sees(Zone, [#{from => {X, Y}, to => {X + 10, Y + 5}} || {_, {X, Y}} <- Moves])
    end).

-spec sum_caster_ids(binary(), non_neg_integer()) -> non_neg_integer().
sum_caster_ids(<<_:192, Low:?U32, _:160, Rest/binary>>, Sum) -> sum_caster_ids(Rest, Sum + Low);
sum_caster_ids(<<>>, Sum) -> Sum.

-spec time_job(atom(), fun(() -> term())) -> ok.
time_job(Name, Job) -> print_median(Name, [element(1, timed(Job)) || _ <- lists:seq(1, ?REPEATS)]).

-spec print_median(atom(), [float()]) -> ok.
print_median(Name, Micros) ->
    io:format("~s ~.2f us~n", [Name, lists:nth(1 + length(Micros) div 2, lists:sort(Micros))]).

-spec timed(fun(() -> Result)) -> {Micros :: float(), Result}.
timed(Job) ->
    Start = erlang:monotonic_time(nanosecond),
    Result = Job(),
    {(erlang:monotonic_time(nanosecond) - Start) / 1000, Result}.

-spec time(way(), hitmask:zone(), hitmask:ns(), #tick{}) -> float().
time(Way, Zone, NowNs, #tick{expected = Expected} = Tick) ->
    {Micros, {Count, Sum}} = timed(fun() -> play(Way, Zone, NowNs, Tick) end),
    %% The file's ids are less by 1.
    Expected = {Count, (Sum - Count) band 16#FFFF_FFFF},
    Micros.

-spec play(way(), hitmask:zone(), hitmask:ns(), #tick{}) -> tally().
play(natural, Zone, NowNs, Tick) ->
    _ = [ok = hitmask:walk(Zone, Id, To) || {Id, To} <- Tick#tick.moves],
    _ = [ok = hitmask:set(Zone, layers, Id, Layers) || {Id, Layers} <- Tick#tick.writes],
    _ = [ok = hitmask:remove(Zone, Id) || Id <- Tick#tick.fallen],
    _ = [ok = hitmask:insert(Zone, Body) || Body <- Tick#tick.successors],
    _ = [{ok, _} = hitmask:start(Zone, Cast) || Cast <- Tick#tick.starts],
    {ok, Events} = hitmask:tick(Zone, NowNs),
    Ask = fun(Cast, {Count, Sum}) ->
        {ok, Hits} = hitmask:hits(Zone, Cast),
        {Count + length(Hits), Sum + lists:sum(Hits)}
    end,
    lists:foldl(Ask, tally_events(Events, 0, 0), Tick#tick.queries);
play(Way, Zone, NowNs, Tick) ->
    ok = hitmask:walk(Zone, Tick#tick.moves),
    ok = hitmask:set(Zone, layers, Tick#tick.writes),
    ok = hitmask:remove(Zone, Tick#tick.fallen),
    ok = hitmask:insert(Zone, Tick#tick.successors),
    {ok, _} = hitmask:start(Zone, {Tick#tick.starts, <<>>}),
    {ok, Events} =
        case Way of
            bulk -> hitmask:tick_packed(Zone, NowNs);
            judged -> hitmask:tick(Zone, NowNs, fun(_) -> hit end)
        end,
    {ok, {Ids, _Offsets}} = hitmask:query_packed(Zone, {Tick#tick.queries, <<>>}),
    tally_events(Events, byte_size(Ids) div 8, sum(Ids, 0)).

-spec sum(binary(), non_neg_integer()) -> non_neg_integer().
sum(<<Low:?U32, _:32, Rest/binary>>, Sum) -> sum(Rest, Sum + Low);
sum(<<>>, Sum) -> Sum.

-spec tally_events(binary() | [hitmask:event()], non_neg_integer(), non_neg_integer()) -> tally().
tally_events(Events, Count, Sum) when is_list(Events) ->
    Ids = [Id || #{id := Id} <- Events],
    {Count + length(Ids), Sum + lists:sum(Ids)};
tally_events(<<Kind:?U32, _:224, Low:?U32, _:864, Rest/binary>>, Count, Sum) when
    Kind =:= ?EVENT_KIND_HIT; Kind =:= ?EVENT_KIND_EXIT
->
    tally_events(Rest, Count + 1, Sum + Low);
tally_events(<<_:?EVENT_SIZE/binary, Rest/binary>>, Count, Sum) ->
    tally_events(Rest, Count, Sum);
tally_events(<<>>, Count, Sum) ->
    {Count, Sum}.

%% A server knows its bodies' ids, so numbers become ids here. The timed calls find their handles.
-spec ticks(binary(), ids()) -> [#tick{}].
ticks(<<>>, _) ->
    [];
ticks(<<Moves:?U32, Writes:?U32, Deaths:?U32, Starts:?U32, Queries:?U32, Hits:?U32, Sum:?U32, _:32,
        Data/binary>>, Ids) ->
    Sizes = [4 * Moves, 8 * Moves, 4 * Writes, 8 * Writes, 4 * Deaths, ?BODY_SIZE * Deaths,
             ?CAST_SIZE * Starts, ?CAST_SIZE * Queries],
    {[Walkers, Points, Flagged, Layers, Fallen, Rows, Started, Asked], Rest} = take(Sizes, Data),
    Named = fun(Numbers) -> <<<<(map_get(N, Ids)):?U64>> || <<N:?U32>> <= Numbers>> end,
    Successors = bodies(Rows),
    Next = maps:merge(Ids, maps:from_list(lists:zip([N || <<N:?U32>> <= Fallen], ids(Successors)))),
    WithIds = fun(#cast{caster = Caster, attached_to = Carrier} = Cast) ->
        Cast#cast{caster = maps:get(Caster - 1, Next, 0), attached_to = maps:get(Carrier - 1, Next, 0)}
    end,
    Tick = #tick{moves = {Named(Walkers), Points}, writes = {Named(Flagged), Layers},
                 fallen = Named(Fallen), successors = Successors, expected = {Hits, Sum},
                 starts = rewrite(cast, Started, WithIds), queries = rewrite(cast, Asked, WithIds)},
    [Tick | ticks(Rest, Next)].

%% The file's ids count from 0, which is no id here.
-spec bodies(binary()) -> binary().
bodies(Rows) -> rewrite(body, Rows, fun(#body{id = Id} = Body) -> Body#body{id = Id + 1} end).

-spec ids(binary()) -> [hitmask:id()].
ids(Bodies) -> hitmask_rows:unpack(body, Bodies, fun(#body{id = Id}) -> Id end).

-spec rewrite(atom(), binary(), fun((tuple()) -> tuple())) -> binary().
rewrite(Name, Rows, Change) ->
    <<(hitmask_rows:pack(Record)) || Record <- hitmask_rows:unpack(Name, Rows, Change)>>.

-spec take([non_neg_integer()], binary()) -> {[binary()], binary()}.
take(Sizes, Data) ->
    Take = fun(Size, From) ->
        <<Array:Size/binary, _:(-Size band 7)/binary, Rest/binary>> = From,
        {Array, Rest}
    end,
    lists:mapfoldl(Take, Data, Sizes).

-spec form(way(), hitmask_skills:t(), #tick{}) -> #tick{}.
form(Way, _, Tick) when Way =/= natural ->
    Tick;
form(natural, Skills, #tick{moves = {Walkers, Points}, writes = {Flagged, Layers}} = Tick) ->
    List = fun hitmask_unpack:u64s/1,
    Pairs = hitmask_rows:unpack(point, Points, fun(#point{x = X, y = Y}) -> {X, Y} end),
    Casts = fun(Rows) -> hitmask_rows:unpack(cast, Rows, fun(Row) -> cast(Skills, Row) end) end,
    Tick#tick{moves = lists:zip(List(Walkers), Pairs), writes = lists:zip(List(Flagged), List(Layers)),
              fallen = List(Tick#tick.fallen), successors = hitmask_unpack:bodies(Tick#tick.successors),
              starts = Casts(Tick#tick.starts), queries = Casts(Tick#tick.queries)}.

-spec cast(hitmask_skills:t(), #cast{}) -> map().
cast(Skills, C) ->
    {ok, #{name := Name}} = hitmask_skills:describe(Skills, C#cast.skill),
    Cast = #{skill => binary_to_atom(Name), position => {C#cast.x, C#cast.y}},
    Optional = [
        {caster, C#cast.caster}, {attached_to, C#cast.attached_to}, {any_of, C#cast.any_of},
        {none_of, C#cast.none_of}, {time_ns, C#cast.time_ns}, {elevation, C#cast.elevation},
        {direction, {C#cast.direction_x, C#cast.direction_y}}
    ],
    maps:merge(Cast, maps:from_list([Pair || {_, Is} = Pair <- Optional, Is /= 0, Is /= {0, 0}])).
