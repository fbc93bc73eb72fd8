%% @private The inputs of a zone's server. No handle goes in or out, so that an input does the same
%% when it is played again from a journal.
-module(hitmask_input).

-export([play/2, is_change/1]).

-define(QUESTIONS, [
    {info, 0}, {save, 0}, {bodies, 1}, {bodies, 2}, {slots, 0}, {hits, 1}, {query, 1},
    {query_packed, 1}, {mask, 1}, {explain, 2}, {outline, 2}, {doors, 0}, {sees, 1},
    {first_walls, 1}, {ground, 1}, {grounds, 1}, {counters, 0}
]).
-define(CHANGES, [
    {walk, 1}, {walk, 2}, {insert, 1}, {remove, 1}, {teleport, 1}, {teleport, 2}, {set, 2},
    {set, 3}, {set_parts, 2}, {cancel_by, 1}, {keep_history, 1}, {add_doors, 1}, {remove_doors, 1}
]).

%% Raises an error for a malformed input, before it has changed anything.
-spec play(hitmask:zone(), hitmask_zone:input()) -> term().
play(Zone, {tick, NowNs}) ->
    without_handles(hitmask:tick(Zone, NowNs));
play(Zone, {flights}) ->
    without_handles(hitmask:flights(Zone));
play(Zone, {start, Casts}) ->
    case hitmask:start(Zone, Casts) of
        {ok, _} -> ok;
        {partial, _, Flaw} -> {partial, Flaw};
        Refusal -> Refusal
    end;
play(Zone, {inside, Tag}) ->
    tagged(Zone, Tag, cast, fun(Cast) -> hitmask:inside(Zone, Cast) end);
play(Zone, {areas_holding, Ids}) ->
    Plain = fun(Lists) -> [lists:map(fun plain/1, Holders) || Holders <- Lists] end,
    case hitmask:areas_holding(Zone, Ids) of
        {ok, Lists} -> {ok, Plain(Lists)};
        {partial, Lists, Flaw} -> {partial, Plain(Lists), Flaw};
        Refusal -> Refusal
    end;
play(Zone, {cancel, Tag}) ->
    tagged(Zone, Tag, root, fun(Cast) -> hitmask:cancel(Zone, [Cast]) end);
play(Zone, {steer, Tag, Direction}) ->
    tagged(Zone, Tag, cast, fun(Cast) -> hitmask:steer(Zone, [{Cast, Direction}]) end);
play(Zone, {Function, Tag, Argument}) when
    Function =:= attach; Function =:= put_out; Function =:= watch; Function =:= outline_flight
->
    tagged(Zone, Tag, cast, fun(Cast) -> hitmask:Function(Zone, Cast, Argument) end);
play(Zone, Input) when tuple_size(Input) > 0 ->
    [Function | Arguments] = tuple_to_list(Input),
    Call = {Function, length(Arguments)},
    case lists:member(Call, ?CHANGES ++ ?QUESTIONS) of
        true -> apply(hitmask, Function, [Zone | Arguments]);
        false -> error({unknown_input, Call})
    end;
play(_, Other) ->
    error({unknown_input, Other}).

-spec is_change(hitmask_zone:input()) -> boolean().
is_change(Input) ->
    Call = {element(1, Input), tuple_size(Input) - 1},
    AboutCasts = [{flights, 0}, {outline_flight, 2}, {inside, 1}, {areas_holding, 1}],
    not lists:member(Call, AboutCasts ++ ?QUESTIONS).

%% The replies of a call for each cast with this tag.
-spec tagged(hitmask:zone(), non_neg_integer(), cast | root, fun((hitmask:handle()) -> Reply)) ->
    hitmask:result([Reply]).
tagged(Zone, Tag, Key, Call) ->
    Wanted = hitmask_field:check(u64, tag, Tag),
    {ok, Flights} = hitmask:flights(Zone),
    %% In an order that a snapshot keeps.
    Sorted = lists:sort([{plain(F), map_get(Key, F)} || F <- Flights, map_get(tag, F) =:= Wanted]),
    case lists:uniq([Handle || {_, Handle} <- Sorted]) of
        [] -> {error, #{reason => no_such_cast, message => <<"no cast in flight has this tag">>}};
        Handles -> {ok, lists:map(Call, Handles)}
    end.

-spec without_handles(hitmask:result([map()])) -> hitmask:result([map()]).
without_handles({ok, Maps}) -> {ok, lists:map(fun plain/1, Maps)};
without_handles(Refusal) -> Refusal.

-spec plain(map()) -> map().
plain(Map) -> maps:without([cast, root], Map).
