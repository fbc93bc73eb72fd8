-module(defaults_tests).

-include_lib("eunit/include/eunit.hrl").

-define(SECOND, 1_000_000_000).
-define(assertHits(Ids, Zone, Cast), ?assertEqual({Ids, Ids}, queried_and_started(Zone, Cast))).

-spec skills() -> hitmask_skills:t().
skills() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:define(Skills, group_kind, party, 0),
    ok = hitmask_skills:load(Skills, <<"
        nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
        beam = { shape = 'rect', length = 5, width = 1 }
        pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
        heal = { shape = 'circle', radius = 5, same_group = ['party'] }
        spark = { shape = 'circle', radius = 1, copies = 1024 }
        [burst]
        shape = 'circle'
        radius = 5
        copies = 40
        then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }]
    ">>),
    Skills.

%% Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All
%% face north.
-spec zone(hitmask_skills:t()) -> hitmask:zone().
zone(Skills) ->
    Zone = hitmask:new(Skills),
    Places = [{1, {2, 0}, 0}, {2, {0, 2}, 0}, {3, {-2, 0}, 10}, {4, {0, -2}, 10}],
    ok = hitmask:insert(Zone, [
        #{id => Id, position => At, elevation => Up, facing_deg => 90} || {Id, At, Up} <- Places
    ]),
    Zone.

-spec cast(hitmask_skills:skill(), map()) -> hitmask:cast().
cast(Skill, Fields) -> Fields#{skill => Skill, position => {0, 0}}.

-spec play(hitmask:zone(), hitmask:cast()) -> [hitmask:event()].
play(Zone, Cast) ->
    {ok, _} = hitmask:start(Zone, [Cast]),
    {ok, #{last_tick_ns := Now}} = hitmask:info(Zone),
    {ok, Events} = hitmask:tick(Zone, Now),
    Events.

-spec queried_and_started(hitmask:zone(), hitmask:cast()) -> {[hitmask:id()], [hitmask:id()]}.
queried_and_started(Zone, Cast) ->
    {ok, Ids} = hitmask:hits(Zone, Cast),
    {Ids, [Id || #{kind := hit, id := Id} <- play(Zone, Cast)]}.

walls_block_test() ->
    Skills = skills(),
    Zone = zone(Skills),
    Circle = fun(Targeting, Fields) ->
        Shape = [#{shape => circle, radius => 5}],
        {ok, Number} = hitmask_skills:add_shape(Skills, circle, Shape, Targeting#{order => id}),
        cast(Number, Fields)
    end,
    ok = hitmask:add_doors(Zone, [#{id => 9, from => {1, -1}, to => {1, 1}, top => 1}]),
    ok = hitmask:set(Zone, height, [{2, 4}]),
    ?assertHits([2, 3, 4], Zone, Circle(#{}, #{})),
    ?assertHits([2, 3, 4], Zone, Circle(#{walls_block => true}, #{})),
    ?assertHits([1, 2, 3, 4], Zone, Circle(#{walls_block => false}, #{})),
    ?assertHits([1, 2, 3, 4], Zone, Circle(#{eye_height => 4}, #{})),
    ?assertHits([1, 3, 4], Zone, Circle(#{}, #{caster => 2})),
    ?assertHits([3, 4], Zone, Circle(#{eye_height => 0}, #{caster => 2})).

a_pose_is_completed_from_the_caster_and_the_target_test() ->
    Zone = zone(skills()),
    ?assertHits([4], Zone, cast(nova, #{caster => 3})),
    ?assertHits([1, 2], Zone, cast(nova, #{caster => 3, elevation => 0})),
    ?assertHits([2], Zone, cast(beam, #{target => 2})),
    ?assertHits([1], Zone, cast(beam, #{target => 2, facing_deg => 0})),
    ?assertHits([2], Zone, cast(beam, #{caster => 3, aim => {0, 0}})),
    {ok, [Ring]} = hitmask:outline(Zone, cast(beam, #{target => 2}), 0.1),
    ?assertEqual(5.0, lists:max([Y || {_, Y} <- Ring])).

a_random_order_differs_unless_it_has_a_seed_test() ->
    Zone = zone(skills()),
    Victims = fun(Fields) ->
        lists:usort([map_get(id, hd(play(Zone, cast(pick, Fields)))) || _ <- lists:seq(1, 50)])
    end,
    ?assertEqual([1, 2, 3, 4], Victims(#{})),
    ?assertMatch([_], Victims(#{seed => 0})).

a_cast_starts_at_the_last_tick_test() ->
    Zone = zone(skills()),
    {ok, []} = hitmask:tick(Zone, 60 * ?SECOND),
    ?assertMatch([#{time_ns := 60 * ?SECOND} | _], play(Zone, cast(nova, #{}))),
    ?assertMatch([#{time_ns := 0} | _], play(Zone, cast(nova, #{time_ns => 0}))).

what_cannot_be_answered_is_refused_test() ->
    Zone = zone(skills()),
    Casts = [cast(heal, #{}), cast(nova, #{rewind_ns => 1})],
    Rows = [{0, no_caster}, {1, no_history}],
    ?assertMatch({partial, _, #{rows := Rows}}, hitmask:query(Zone, Casts)),
    ?assertMatch({partial, _, #{rows := Rows}}, hitmask:start(Zone, Casts)).

a_cast_may_name_the_time_that_the_player_saw_test() ->
    Zone = zone(skills()),
    ok = hitmask:keep_history(Zone, 5 * ?SECOND),
    {ok, []} = hitmask:tick(Zone, 0),
    ok = hitmask:walk(Zone, [{1, {50, 0}}]),
    {ok, []} = hitmask:tick(Zone, ?SECOND),
    ?assertHits([2], Zone, cast(nova, #{})),
    ?assertHits([1, 2], Zone, cast(nova, #{seen_at_ns => 0})).

a_limit_ends_a_family_and_not_the_tick_test() ->
    ?assertMatch(#{reason := limit}, lists:last(play(zone(skills()), cast(burst, #{})))).
