-module(floors_tests).

-include_lib("eunit/include/eunit.hrl").

-define(FLOOR, #{
    vertices => [-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3],
    indices => [0, 1, 2, 0, 2, 3],
    clearance => 0.5
}).

%% A floor at the elevation 3, a wall along x = 5, and the skill `nova' with this targeting.
-spec zone(hitmask_map:mesh(), hitmask_skills:targeting()) -> hitmask:zone().
zone(Mesh, Targeting) ->
    Skills = hitmask_skills:new(),
    {ok, _} = hitmask_skills:add_shape(Skills, nova, [#{shape => circle, radius => 8}], Targeting),
    {ok, Map} = hitmask_map:new([#{id => 1, from => {5, -9}, to => {5, 9}}], Mesh),
    Zone = hitmask:new(Skills),
    ok = hitmask:set_map(Zone, Map),
    Zone.

a_floor_hides_the_body_below_it_test() ->
    Zone = zone(?FLOOR#{ids => [70, 60], layers => [1, 2]}, #{}),
    Below = #{id => 7, position => {0, 2}},
    ok = hitmask:insert(Zone, [Below, Below#{id := 8, elevation => 3}]),
    Nova = #{skill => nova, position => {0, 0}, elevation => 3},
    ?assertEqual({ok, [8]}, hitmask:hits(Zone, Nova)),
    ?assertMatch({ok, [#{wall := 60}]}, hitmask:explain(Zone, Nova, [7])),
    Down = #{from => {0, 0}, to => {4, 0}, from_elevation => 6},
    ?assertMatch(
        {ok, [#{wall := 70, elevation := Elevation}, undefined]} when abs(Elevation - 3) < 0.01,
        hitmask:first_walls(Zone, [Down, Down#{wall_layers => 2}])
    ).

the_ground_is_at_most_the_clearance_above_test() ->
    Zone = zone(?FLOOR#{first_id => 40}, #{}),
    Ground = #{triangle => 40, elevation => 3.0},
    ?assertEqual({ok, Ground}, hitmask:ground(Zone, {2, 0, 2.75})),
    Points = [{2, 0, 2.75}, {2, 0, 0}],
    ?assertEqual({ok, [Ground, undefined]}, hitmask_input:play(Zone, {grounds, Points})),
    ?assertMatch({error, #{reason := bad_value}}, hitmask:ground(Zone, {1.0e38, 0, 0})),
    ?assertMatch({error, #{reason := bad_argument}}, hitmask:grounds(Zone, <<0:64>>)).

sight_may_go_to_the_edge_or_come_from_the_caster_test() ->
    Hits = fun(Targeting) ->
        Zone = zone(?FLOOR, Targeting),
        Bodies = [#{id => 7, position => {5.5, 0}, radius => 1}, #{id => 8, position => {8, 0}}],
        ok = hitmask:insert(Zone, Bodies),
        {ok, Ids} = hitmask:hits(Zone, #{skill => nova, position => {0, 0}, caster => 8}),
        Ids
    end,
    Targetings = [#{sight => flanks}, #{sight => edge}, #{sight_from => caster}],
    ?assertEqual([[], [7], [7]], lists:map(Hits, Targetings)).

a_bad_mesh_is_refused_test() ->
    New = fun(Changes) -> hitmask_map:new([], maps:merge(?FLOOR, Changes)) end,
    ?assertMatch({error, #{reason := bad_value}}, New(#{indices => [0, 1, 4]})),
    ?assertMatch({error, #{reason := bad_argument}}, New(#{vertices => <<0:40>>})),
    ?assertMatch({error, #{reason := unequal_lengths}}, New(#{layers => [1]})),
    ?assertError({bad_field, indices, -1}, New(#{indices => [0, 1, -1]})).
