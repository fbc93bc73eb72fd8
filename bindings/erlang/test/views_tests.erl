-module(views_tests).

-include_lib("eunit/include/eunit.hrl").

-define(SECOND, 1_000_000_000).
-define(VIEW, #{skill => view, position => {0, 0}, caster => 1, tag => 7, none_of => 1}).

-spec skills() -> hitmask_skills:t().
skills() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, <<"
        channel = { shape = 'circle', radius = 1, duration_ms = 9000 }
        [view]
        shape = 'circle'
        radius = 5
        until_cancelled = true
        rehit = 'reentry'
        exit_margin = 2
        passive = true
    ">>),
    Skills.

-spec bodies() -> [hitmask:body()].
bodies() -> [#{id => 1, position => {0, 0}} | [#{id => Id, position => {3, 0}} || Id <- [2, 3, 4, 5]]].

%% The view of body 1 holds the bodies 2 to 5.
-spec zone() -> {hitmask:zone(), hitmask:handle()}.
zone() ->
    Zone = hitmask:new(skills()),
    ok = hitmask:insert(Zone, bodies()),
    {ok, [View]} = hitmask:start(Zone, [?VIEW]),
    {ok, [_, _, _, _]} = hitmask:tick(Zone, 0),
    {Zone, View}.

-spec exits(hitmask:zone(), hitmask:ns()) -> [{hitmask:id(), atom()}].
exits(Zone, NowNs) ->
    {ok, Events} = hitmask:tick(Zone, NowNs),
    lists:sort([{Id, Reason} || #{kind := exit, id := Id, reason := Reason} <- Events]).

an_area_names_its_bodies_and_a_body_its_areas_test() ->
    {Zone, View} = zone(),
    {ok, Inside} = hitmask:inside(Zone, View),
    ?assertEqual([2, 3, 4, 5], lists:sort(Inside)),
    Holder = #{cast => View, tag => 7, skill => <<"view">>, caster => 1, caster_id => 1},
    ?assertEqual({ok, [[Holder], [], [Holder]]}, hitmask:areas_holding(Zone, [2, 1, 3])),
    ?assertMatch(
        {partial, [[], [Holder]], #{rows := [{0, no_such_body}]}}, hitmask:areas_holding(Zone, [9, 2])
    ),
    ?assertMatch(
        {ok, {<<View:64/native, _:40/binary>>, <<0:32, 1:32/native>>}},
        hitmask:areas_holding_packed(Zone, <<2:64/native>>)
    ).

an_exit_says_why_test() ->
    {Zone, View} = zone(),
    ok = hitmask:walk(Zone, [{2, {6, 0}}]),
    ?assertEqual([], exits(Zone, ?SECOND), "it is within the margin"),
    ok = hitmask:walk(Zone, [{2, {8, 0}}]),
    ok = hitmask:remove(Zone, [3]),
    {ok, true} = hitmask:put_out(Zone, View, 4),
    ok = hitmask:set(Zone, layers, [{5, 1}]),
    ?assertEqual([{2, left}, {3, gone}, {4, put_out}, {5, filtered}], exits(Zone, 2 * ?SECOND)),
    ?assertEqual([], exits(Zone, 3 * ?SECOND)),
    ok = hitmask:cancel(Zone, [View]),
    ?assertEqual([{4, ended}], exits(Zone, 4 * ?SECOND)).

a_stun_leaves_passive_casts_test() ->
    {Zone, View} = zone(),
    {ok, [Channel]} = hitmask:start(Zone, [#{skill => channel, position => {0, 0}, caster => 1}]),
    ?assertMatch({error, #{reason := conflict}}, hitmask:inside(Zone, Channel)),
    ?assertEqual({ok, 1}, hitmask:cancel_by(Zone, 1)),
    ?assertMatch({ok, [#{kind := 'end', cast := Channel}]}, hitmask:tick(Zone, ?SECOND)),
    ?assertMatch({ok, [_, _, _, _]}, hitmask:inside(Zone, View)).

an_event_has_the_id_of_a_caster_that_is_gone_test() ->
    {Zone, View} = zone(),
    ok = hitmask:cancel(Zone, [View]),
    ok = hitmask:remove(Zone, [1]),
    {ok, _} = hitmask:start(Zone, [#{skill => channel, position => {3, 0}}]),
    {ok, Events} = hitmask:tick(Zone, ?SECOND),
    ?assertEqual(
        [#{tag => 0}, #{tag => 7, caster_id => 1}],
        lists:usort([maps:with([tag, caster, caster_id], Event) || Event <- Events])
    ).

a_server_answers_by_tags_test() ->
    {ok, Server} = hitmask_zone:start_link(#{skills => skills()}),
    Questions = [{inside, 7}, {areas_holding, [2]}, {areas_holding, [9, 2]}],
    [ok, ok, _, {ok, [{ok, Inside}]}, Whole, Partial] =
        hitmask_zone:play(Server, [{insert, bodies()}, {start, [?VIEW]}, {tick, 0} | Questions]),
    ?assertEqual([2, 3, 4, 5], lists:sort(Inside)),
    Holder = #{tag => 7, skill => <<"view">>, caster => 1, caster_id => 1},
    ?assertEqual({ok, [[Holder]]}, Whole),
    ?assertMatch({partial, [[], [Holder]], _}, Partial),
    ?assertNot(lists:any(fun hitmask_input:is_change/1, Questions)),
    ok = gen_server:stop(Server).
