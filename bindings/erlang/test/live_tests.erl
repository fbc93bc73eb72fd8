%% What a running server needs: a judge, rollback, reloading, recordings and counters.
-module(live_tests).

-include_lib("eunit/include/eunit.hrl").

-define(SECOND, 1_000_000_000).
-define(NOVA, #{skill => nova, position => {0, 0}}).

skills() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, <<"
        nova = { shape = 'circle', radius = 5, order = 'nearest' }
        stomp = { shape = 'circle', radius = 5, at = 'caster' }
        view = { shape = 'circle', radius = 3, until_cancelled = true, rehit = 'reentry' }
    ">>),
    Skills.

%% Bodies 1, 2 and 3, at 2, 4 and 8 along x.
zone(Skills) ->
    Zone = hitmask:new(Skills),
    ok = hitmask:insert(Zone, [#{id => Id, position => {1 bsl Id, 0}} || Id <- [1, 2, 3]]),
    Zone.

kinds({ok, Events}) -> [{Kind, maps:get(id, E, maps:get(reason, E, 0))} || #{kind := Kind} = E <- Events].

a_judge_reads_bodies_and_stops_after_a_hit_test() ->
    Zone = zone(skills()),
    {ok, _} = hitmask:start(Zone, ?NOVA),
    Judge = fun(#{id := Id}) ->
        {partial, [#{position := {X, _}}, undefined], _} = hitmask:bodies(Zone, [Id, 99]),
        {_, Other} = spawn_monitor(fun() -> exit(hitmask:bodies(Zone, [Id])) end),
        receive {'DOWN', Other, _, _, Reply} -> ?assertMatch({error, #{reason := busy}}, Reply) end,
        ?assertMatch({error, #{reason := busy}}, hitmask:walk(Zone, Id, {0, 0})),
        if X < 3 -> pass; true -> hit_and_stop end
    end,
    ?assertEqual([{hit, 2}, {'end', stopped}], kinds(hitmask:tick(Zone, 1, Judge))).

%% Passing over a message costs a reduction.
a_judge_does_not_scan_the_mailbox_test() ->
    Zone = zone(skills()),
    Letters = 50_000,
    {_, Monitor} = spawn_monitor(fun() ->
        [self() ! {letter, N} || N <- lists:seq(1, Letters)],
        {ok, _} = hitmask:start(Zone, [?NOVA, ?NOVA]),
        true = garbage_collect(),
        {reductions, Before} = process_info(self(), reductions),
        {ok, Events} = hitmask:tick(Zone, 1, fun(_) -> hit end),
        {reductions, After} = process_info(self(), reductions),
        exit({length(Events), After - Before, process_info(self(), message_queue_len)})
    end),
    receive
        {'DOWN', Monitor, _, _, Outcome} ->
            ?assertMatch({6, Work, {_, Letters}} when Work < Letters, Outcome)
    end.

a_copy_rolls_back_with_its_ids_and_handles_test() ->
    Skills = skills(),
    {Zone, Spare} = {zone(Skills), hitmask:new(Skills)},
    {ok, View} = hitmask:start(Zone, ?NOVA#{skill := view}),
    {ok, _} = hitmask:tick(Zone, 1),
    ok = hitmask:copy(Spare, Zone),
    ok = hitmask:remove(Zone, 1),
    {ok, _} = hitmask:tick(Zone, 2),
    ok = hitmask:copy(Zone, Spare),
    ?assertEqual({ok, [1]}, hitmask:inside(Zone, View)),
    ok = hitmask:walk(Zone, 1, {50, 0}),
    ?assertEqual([{exit, 1}], kinds(hitmask:tick(Zone, 2))),
    [?assertMatch({error, #{reason := conflict}}, hitmask:copy(Zone, Z)) || Z <- [Zone, zone(skills())]],
    ok = hitmask:close(Spare),
    ?assertMatch({error, #{reason := closed}}, hitmask:copy(Zone, Spare)).

a_reload_moves_lasting_areas_test() ->
    Skills = skills(),
    Zone = zone(Skills),
    {ok, _} = hitmask:start(Zone, ?NOVA#{skill := view}),
    ?assertEqual([{hit, 1}], kinds(hitmask:tick(Zone, 1))),
    Wider = <<"view = { shape = 'circle', radius = 5, until_cancelled = true, rehit = 'reentry' }">>,
    ok = hitmask_skills:load(Skills, Wider),
    ?assertEqual([{hit, 2}], kinds(hitmask:tick(Zone, 2))).

a_query_stands_at_its_caster_test() ->
    ?assertEqual({ok, [2]}, hitmask:hits(zone(skills()), ?NOVA#{skill := stomp, caster => 3})).

a_zone_records_and_counts_test() ->
    Zone = zone(skills()),
    ?assertMatch({error, #{reason := conflict}}, hitmask:recording(Zone)),
    ok = hitmask:record(Zone, 10 * ?SECOND),
    {ok, Short} = hitmask:recording(Zone),
    {ok, _} = hitmask:start(Zone, ?NOVA),
    {ok, _} = hitmask:tick(Zone, 1),
    {ok, Longer} = hitmask:recording(Zone),
    ?assert(byte_size(Longer) > byte_size(Short)),
    ?assertMatch({ok, #{bodies := 3, casts := 0, events := 3, tests := 1}}, hitmask:counters(Zone)).

a_server_takes_single_calls_and_records_test() ->
    {ok, Server} = hitmask_zone:start_link(#{skills => skills(), record_ns => ?SECOND}),
    Inputs = [
        {insert, #{id => 7, position => {9, 0}}}, {walk, 7, {1, 0}}, {set, radius, 7, 1},
        {start, ?NOVA}, {tick, 1}, {counters}
    ],
    ?assertMatch([ok, ok, ok, ok, {ok, [#{id := 7}, _]}, {ok, #{bodies := 1}}],
                 hitmask_zone:play(Server, Inputs)),
    ?assertMatch({ok, <<_, _/binary>>}, hitmask_zone:recording(Server)),
    ok = gen_server:stop(Server).
