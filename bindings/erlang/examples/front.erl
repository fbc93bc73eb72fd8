%% @doc Times the ticks of the scene `front', from a file of `hitmask-ffi-tool ticks'.
-module(front).

-export([main/1]).

-define(U32, 32/little).
-define(U64, 64/little).
-define(F32, 32/float-little).
-define(ROUNDS, 5).

%% The arguments of a tick's calls, and the number of hits with the sum of their ids.
-type tick() :: {term(), term(), term(), term(), hitmask:casts(), tally()}.
-type tally() :: {non_neg_integer(), non_neg_integer()}.
%% Bodies' ids, by their numbers in the file.
-type ids() :: #{non_neg_integer() => hitmask:id()}.

-spec main([string()]) -> ok.
main([File, RustMicros]) ->
    {ok, <<"HMTICKS1", Size:?U32, Count:?U32, _:64, Rest/binary>>} = file:read_file(File),
    {[Text, Rows], Recorded} = take([Size, 80 * Count], Rest),
    Bodies = bodies(Rows),
    Ticks = ticks(Recorded, maps:from_list(lists:enumerate(0, ids(Bodies)))),
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, Text),
    Rust = list_to_float(RustMicros),
    io:format("rust ~.1f us a tick~n", [Rust]),
    Report = fun(Name, Form, Rounds) ->
        Times = lists:append([play(Skills, Bodies, Ticks, Form) || _ <- lists:seq(1, Rounds)]),
        Median = lists:nth(1 + length(Times) div 2, lists:sort(Times)),
        io:format("erlang, ~s ~.1f us a tick, ~.2f times rust~n", [Name, Median, Median / Rust])
    end,
    Report("binaries", fun(Tick) -> Tick end, ?ROUNDS),
    Report("maps and tuples", fun as_terms/1, 1).

-spec play(hitmask_skills:t(), binary(), [tick()], fun((tick()) -> tick())) -> [float()].
play(Skills, Bodies, Ticks, Form) ->
    Zone = hitmask:new(Skills),
    ok = hitmask:insert(Zone, Bodies),
    [time(Zone, Form(Tick)) || Tick <- Ticks].

-spec time(hitmask:zone(), tick()) -> float().
time(Zone, {Moves, Writes, Fallen, Successors, Casts, Expected}) ->
    Start = erlang:monotonic_time(nanosecond),
    ok = hitmask:walk(Zone, Moves),
    ok = hitmask:set(Zone, layers, Writes),
    ok = hitmask:remove(Zone, Fallen),
    ok = hitmask:insert(Zone, Successors),
    Expected = tally(Zone, Casts),
    (erlang:monotonic_time(nanosecond) - Start) / 1000.

%% The sum is of the file's ids, which are less by 1.
-spec tally(hitmask:zone(), hitmask:casts()) -> tally().
tally(Zone, {_, _} = Packed) ->
    {ok, {Ids, _Offsets}} = hitmask:query_packed(Zone, Packed),
    Count = byte_size(Ids) div 8,
    {Count, (sum(Ids, 0) - Count) band 16#FFFF_FFFF};
tally(Zone, Casts) ->
    {ok, Hits} = hitmask:query(Zone, Casts),
    Ids = lists:append(Hits),
    {length(Ids), (lists:sum(Ids) - length(Ids)) band 16#FFFF_FFFF}.

-spec sum(binary(), non_neg_integer()) -> non_neg_integer().
sum(<<Id:?U64, Rest/binary>>, Sum) -> sum(Rest, Sum + Id);
sum(<<>>, Sum) -> Sum.

%% A server knows its bodies' ids, so numbers become ids here. The timed calls find their handles.
-spec ticks(binary(), ids()) -> [tick()].
ticks(<<>>, _) ->
    [];
ticks(<<Moves:?U32, Writes:?U32, Deaths:?U32, Count:?U32, Hits:?U32, Sum:?U32, Data/binary>>,
      Ids) ->
    Sizes = [4 * Moves, 8 * Moves, 4 * Writes, 8 * Writes, 4 * Deaths, 80 * Deaths, 160 * Count],
    {[Walkers, Points, Flagged, Layers, Fallen, Rows, Casts], Rest} = take(Sizes, Data),
    Named = fun(Numbers) -> <<<<(map_get(N, Ids)):?U64>> || <<N:?U32>> <= Numbers>> end,
    Successors = bodies(Rows),
    Next = maps:merge(Ids, maps:from_list(lists:zip([N || <<N:?U32>> <= Fallen], ids(Successors)))),
    WithCasters = <<
        <<Head/binary, (maps:get(Caster - 1, Next, 0)):?U64, Tail/binary>>
     || <<Head:32/binary, Caster:?U64, Tail:120/binary>> <= Casts
    >>,
    Tick = {{Named(Walkers), Points}, {Named(Flagged), Layers}, Named(Fallen), Successors,
            {WithCasters, <<>>}, {Hits, Sum}},
    [Tick | ticks(Rest, Next)].

%% The file's ids count from 0, which is no id here.
-spec bodies(binary()) -> binary().
bodies(Rows) -> <<<<(Id + 1):?U64, Tail/binary>> || <<Id:?U64, Tail:72/binary>> <= Rows>>.

-spec ids(binary()) -> [hitmask:id()].
ids(Bodies) -> [Id || <<Id:?U64, _:72/binary>> <= Bodies].

-spec take([non_neg_integer()], binary()) -> {[binary()], binary()}.
take(Sizes, Data) ->
    Take = fun(Size, From) ->
        <<Array:Size/binary, _:(-Size band 7)/binary, Rest/binary>> = From,
        {Array, Rest}
    end,
    lists:mapfoldl(Take, Data, Sizes).

-spec as_terms(tick()) -> tick().
as_terms({{Walkers, Points}, {Flagged, Layers}, Fallen, Successors, {Casts, _}, Expected}) ->
    List = fun(Column) -> [Number || <<Number:?U64>> <= Column] end,
    Bodies = [
        #{id => Id, layers => Bits, position => {X, Y}, radius => Radius, elevation => Z}
     || <<Id:?U64, Bits:?U64, X:?F32, Y:?F32, Radius:?F32, Z:?F32, _:48/binary>> <= Successors
    ],
    {lists:zip(List(Walkers), [{X, Y} || <<X:?F32, Y:?F32>> <= Points]),
     lists:zip(List(Flagged), List(Layers)), List(Fallen), Bodies,
     [cast(Row) || <<Row:160/binary>> <= Casts], Expected}.

-spec cast(binary()) -> map().
cast(<<Skill:?U32, _:32, X:?F32, Y:?F32, Z:?F32, _:32, Dx:?F32, Dy:?F32, Caster:?U64, AnyOf:?U64,
       _:64, NoneOf:?U64, _/binary>>) ->
    Cast = #{skill => Skill, position => {X, Y}, elevation => Z, direction => {Dx, Dy},
             caster => Caster, any_of => AnyOf, none_of => NoneOf},
    maps:filter(fun(_, Value) -> Value =/= 0 end, Cast).
