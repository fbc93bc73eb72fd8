%% The calls for one body or cast.
-module(single_tests).

-include_lib("eunit/include/eunit.hrl").

zone() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, <<"nova = { shape = 'circle', radius = 5 }">>),
    Zone = hitmask:new(Skills),
    ok = hitmask:insert(Zone, #{id => 7, position => {1, 0}}),
    Zone.

writes() ->
    Fields = [{facing_deg, 90}, {radius, 0.5}, {layers, 1 bsl 63}, {{group, 2}, 5}, {{value, 3}, 0.25}],
    [{walk, [], {6, 7.5}}, {teleport, [], {8, 9}} | [{set, [Field], To} || {Field, To} <- Fields]].

a_write_to_one_body_does_what_a_batch_does_test() ->
    {Single, Bulk} = {zone(), zone()},
    [
        begin
            ok = apply(hitmask, Call, [Single | Field] ++ [7, To]),
            ok = apply(hitmask, Call, [Bulk | Field] ++ [[{7, To}]]),
            ?assertEqual(hitmask:bodies(Bulk, [7]), hitmask:bodies(Single, [7]))
        end
     || {Call, Field, To} <- writes()
    ],
    ok = hitmask:remove(Single, 7),
    ok = hitmask:insert(Single, #{id => 7, position => {0, 0}}).

a_bad_write_is_refused_with_its_body_test() ->
    Zone = zone(),
    Before = hitmask:save(Zone),
    [
        ?assertMatch({error, #{reason := no_such_body, id := 8}},
                     apply(hitmask, Call, [Zone | Field] ++ [8, To]))
     || {Call, Field, To} <- writes()
    ],
    ?assertMatch({error, #{reason := no_such_body, id := 8}}, hitmask:remove(Zone, 8)),
    ?assertMatch({error, #{reason := bad_value, id := 7}}, hitmask:set(Zone, radius, 7, -1)),
    ?assertMatch({error, #{reason := conflict, id := 7}},
                 hitmask:insert(Zone, #{id => 7, position => {0, 0}})),
    ?assertError({bad_field, position, north}, hitmask:walk(Zone, 7, north)),
    ?assertError({bad_field, position, _}, hitmask:walk(Zone, 7, {1.0e300, 0})),
    ?assertError({bad_field, group, _}, hitmask:set(Zone, {group, 0}, 7, 1 bsl 32)),
    ?assertEqual(Before, hitmask:save(Zone)),
    ok = hitmask:close(Zone),
    ?assertMatch({error, #{reason := closed}}, hitmask:walk(Zone, 7, {0, 0})).

one_cast_is_started_and_cancelled_test() ->
    Zone = zone(),
    Nova = #{skill => nova, position => {0, 0}, time_ns => 9},
    {ok, Cast} = hitmask:start(Zone, Nova),
    ok = hitmask:cancel(Zone, Cast),
    ?assertMatch({ok, [#{reason := cancelled, cast := Cast}]}, hitmask:tick(Zone, 1)),
    ?assertMatch({error, #{reason := no_such_cast}}, hitmask:cancel(Zone, Cast)),
    ?assertMatch({error, #{reason := no_such_body}}, hitmask:start(Zone, Nova#{caster => 8})).
