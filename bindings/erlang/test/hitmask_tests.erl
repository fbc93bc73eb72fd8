-module(hitmask_tests).

-include_lib("eunit/include/eunit.hrl").
-include("../src/hitmask_rows.hrl").

-define(SECOND, 1_000_000_000).
-define(assertRefused(Reason, Call), ?assertMatch({error, #{reason := Reason}}, Call)).

skills() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:define(Skills, group_kind, party, 1),
    ok = hitmask_skills:load(Skills, <<"
        nova = { shape = 'circle', radius = 5, order = 'id' }
        heal = { shape = 'circle', radius = 5, order = 'id', same_group = ['party'] }
        shot = { shape = 'circle', radius = 0.5, motion = 'straight', speed = 10, range = 20, max_targets = 1 }
        aura = { shape = 'circle', radius = 3, duration_ms = 9000, rehit = 'reentry' }
    ">>),
    Skills.

%% Bodies 1, 2 and 3, at 2, 4 and 8 along x.
zone() -> zone(skills()).

zone(Skills) ->
    Zone = hitmask:new(Skills),
    ok = hitmask:insert(Zone, [#{id => Id, position => {1 bsl Id, 0}} || Id <- [1, 2, 3]]),
    Zone.

cast(Skill) -> cast(Skill, #{}).
cast(Skill, Fields) -> maps:merge(#{skill => Skill, position => {0, 0}}, Fields).

hits(Zone, Skill, Fields) ->
    {ok, Ids} = hitmask:hits(Zone, cast(Skill, Fields)),
    Ids.

kinds({ok, Events}) -> [{Kind, maps:get(id, E, maps:get(reason, E, 0))} || #{kind := Kind} = E <- Events].

every_field_of_a_body_is_written_and_read_test() ->
    Zone = zone(),
    Body = #{id => 1 bsl 64 - 1, position => {1.5, -2.0}, layers => 1 bsl 63, radius => 0.5,
             elevation => 3.0, height => 2.0, facing_deg => 90.0, groups => #{3 => 7},
             values => #{2 => 0.25}},
    ok = hitmask:insert(Zone, [Body]),
    ?assertEqual({ok, [Body]}, hitmask:bodies(Zone, [map_get(id, Body)])),
    ok = hitmask:teleport(Zone, [{1, {1.5, -2}}]),
    Fields = [{{group, 3}, 7}, {{value, 2}, 0.25}],
    Plain = maps:to_list(maps:with([layers, radius, elevation, height, facing_deg], Body)),
    [ok = hitmask:set(Zone, Field, [{1, Value}]) || {Field, Value} <- Fields ++ Plain],
    ?assertEqual({ok, [Body#{id := 1}]}, hitmask:bodies(Zone, [1])).

casts_filter_cap_and_leave_out_test() ->
    Zone = zone(),
    ok = hitmask:set(Zone, layers, [{1, 2#01}, {2, 2#11}]),
    ok = hitmask:set(Zone, {group, 1}, [{1, 7}, {2, 8}, {3, 7}]),
    [
        ?assertEqual({Fields, Ids}, {Fields, hits(Zone, Skill, Fields)})
     || {Skill, Fields, Ids} <- [
            {nova, #{}, [1, 2]},
            {nova, #{any_of => 0}, []},
            {nova, #{all_of => 2#11}, [2]},
            {nova, #{none_of => 2#10}, [1]},
            {nova, #{caster => 1}, [2]},
            {nova, #{except => [2, 99]}, [1]},
            {nova, #{scale => 2}, [1, 2, 3]},
            {nova, #{max_targets => 1}, [1]},
            {heal, #{caster => 3}, [1]},
            {heal, #{groups => #{1 => [8, 9]}}, [2]},
            {heal, #{caster => 3, groups => #{1 => []}}, []}
        ]
    ],
    Casts = [cast(nova, #{except => [Id]}) || Id <- [1, 2]],
    ?assertEqual({ok, [[2], [1]]}, hitmask:query(Zone, Casts)).

parts_are_hit_and_removed_ids_are_free_test() ->
    Zone = zone(),
    ok = hitmask:set_parts(Zone, 3, [#{forward => -4, radius => 1}]),
    ok = hitmask:remove(Zone, [1]),
    ?assertEqual([2, 3], hits(Zone, nova, #{})),
    ok = hitmask:insert(Zone, [#{id => 1, position => {0, 1}}]),
    ?assertEqual([1, 2, 3], hits(Zone, nova, #{})).

binaries_need_no_alignment_test() ->
    Zone = zone(),
    Shifted = fun(Bytes) -> binary_part(<<0, Bytes/binary, 0:800>>, 1, byte_size(Bytes)) end,
    Ids = binary:copy(<<3:64/native>>, 20),
    Points = binary:copy(<<1:32/float-native, 0:32>>, 20),
    ok = hitmask:walk(Zone, {Shifted(Ids), Shifted(Points)}),
    Row = <<1:32/native, ?GIVEN_POSITION:32/native, 0:24/unit:8, 1:64/native, 0:120/unit:8>>,
    ?assertEqual(
        {ok, {<<2:64/native, 3:64/native>>, <<0:32, 2:32/native>>}},
        hitmask:query_packed(Zone, {Shifted(Row), <<>>})
    ),
    {ok, _} = hitmask:start(Zone, {Row, <<>>}),
    ?assertMatch(
        {ok, <<1:32/native, _:20/binary, 2:64/native, 2:64/native, 1:64/native, _/binary>>},
        hitmask:tick_packed(Zone, 1)
    ),
    ?assertRefused(bad_argument, hitmask:remove(Zone, <<1, 2, 3>>)),
    ?assertRefused(unequal_lengths, hitmask:walk(Zone, {Ids, <<>>})),
    NaN = <<16#7FC00000:32/native, 0:32>>,
    ?assertMatch({partial, #{rows := [{0, bad_value}]}}, hitmask:walk(Zone, {<<1:64/native>>, NaN})).

masks_verdicts_and_outlines_test() ->
    Zone = zone(),
    {ok, <<Bits:64/little, _/binary>>} = hitmask:mask(Zone, cast(nova)),
    {ok, Slots} = hitmask:slots(Zone),
    ?assertEqual([1, 2], [Id || {Slot, Id} <- Slots, (Bits bsr Slot) band 1 =:= 1]),
    ?assertMatch(
        {ok, [#{reason := hit}, #{reason := outside, by := 3.0, text := <<"outside", _/binary>>},
              #{reason := gone}]},
        hitmask:explain(Zone, cast(nova), [1, 3, 9])
    ),
    {ok, [[_, _, _ | _] = Ring]} = hitmask:outline(Zone, cast(nova), 0.1),
    [?assert(abs(math:sqrt(X * X + Y * Y) - 5) =< 0.11) || {X, Y} <- Ring].

shapes_are_built_in_code_test() ->
    Skills = skills(),
    Zone = zone(Skills),
    Hits = fun(Shapes, Targeting, Fields) ->
        {ok, Number} = hitmask_skills:add_shape(Skills, made, Shapes, Targeting),
        hits(Zone, Number, Fields)
    end,
    Square = fun(From, To) -> [{From, -To}, {To, -To}, {To, To}, {From, To}] end,
    Frame = #{shape => polygon, points => Square(0, 9), holes => [Square(3, 5)]},
    ?assertEqual([3, 1], Hits([Frame], #{order => farthest}, #{})),
    Dots = [#{shape => circle, radius => 1, offset_forward => X} || X <- [4, 8]],
    ?assertEqual([2, 3], Hits(Dots, #{order => id}, #{})),
    ?assertEqual([1], Hits([#{shape => rect_to_aim, width => 1}], #{}, #{aim => {3, 0}})),
    ok = hitmask:set(Zone, {value, 2}, [{2, 5}, {3, 9}]),
    ?assertEqual([3], Hits(Dots, #{order => highest, order_by => 2, max_targets => 1}, #{})),
    ok = hitmask:set(Zone, {group, 2}, [{1, 4}, {2, 4}]),
    ?assertEqual([3], Hits(Dots, #{other_group => [2]}, #{caster => 1})),
    ?assertEqual([2], Hits(Dots, #{same_group => [2], hits_caster => true}, #{caster => 2})),
    ok = hitmask:set(Zone, elevation, [{2, 3}]),
    ?assertEqual([3], Hits(Dots, #{above => 1}, #{})),
    ?assertRefused(bad_skill, hitmask_skills:add_shape(Skills, x, [#{shape => circle, radius => -1}])),
    ?assertError({missing_key, radius}, hitmask_skills:add_shape(Skills, x, [#{shape => circle}])).

files_of_skills_load_or_say_why_not_test() ->
    Skills = skills(),
    Sheet = <<"skill;shape;radius;mana\nnova;circle;2,5;9\n">>,
    Options = #{format => csv, decimal_mark => comma, ignore_other_keys => true},
    ok = hitmask_skills:load(Skills, Sheet, Options),
    ?assertEqual([1], hits(zone(Skills), <<"nova">>, #{})),
    ?assertEqual({ok, 2}, hitmask_skills:find(Skills, heal)),
    ?assertMatch(
        {ok, #{name := <<"heal">>, is_instant := true, needs_caster := true, needs_target := false}},
        hitmask_skills:describe(Skills, 2)
    ),
    ?assertRefused(bad_skill, hitmask_skills:load(Skills, <<"x = { shape = 'blob' }">>)),
    ?assertRefused(bad_argument, hitmask_skills:find(Skills, <<255>>)),
    %% A dirty scheduler has a small stack.
    Nest = fun(Depth) ->
        Open = binary:copy(<<"{ shape = 'union', parts = [">>, Depth),
        Close = binary:copy(<<"] }">>, Depth),
        <<"x = ", Open/binary, "{ shape = 'circle', radius = 1 }", Close/binary>>
    end,
    ?assertMatch(ok, hitmask_skills:load(Skills, Nest(15))),
    [?assertRefused(bad_skill, hitmask_skills:load(Skills, Nest(Depth))) || Depth <- [38, 5000]].

walls_and_doors_block_lines_test() ->
    Zone = zone(),
    {ok, [_, _, _, _] = Walls} = hitmask_map:walls_around_tiles(<<0, 1>>, 2, 2, {3, -1}),
    {ok, Map} = hitmask_map:new(Walls),
    ok = hitmask:set_map(Zone, Map),
    Door = #{id => 9, from => {-1.0, 3.0}, to => {1.0, 3.0}, layers => 1, top => 2.0},
    ok = hitmask:add_doors(Zone, [Door]),
    ?assertEqual({ok, [Door]}, hitmask:doors(Zone)),
    Up = #{from => {0, 0}, to => {0, 8}},
    Lines = [Up#{to := {8, 0}}, Up, Up#{wall_layers => 2}, Up#{from_elevation => 3, to_elevation => 3}],
    ?assertEqual({ok, [false, false, true, true]}, hitmask:sees(Zone, Lines)),
    ?assertMatch(
        {ok, [#{distance := 5.0}, #{wall := 9, distance := 3.0}, undefined, undefined]},
        hitmask:first_walls(Zone, Lines)
    ),
    ?assertMatch({partial, #{rows := [{1, no_such_door}]}}, hitmask:remove_doors(Zone, [9, 9])).

flights_are_steered_watched_and_cancelled_test() ->
    Zone = zone(),
    Shot = cast(shot, #{caster => 3, tag => 4, direction => {0, -1}, speed => 1, range => 30}),
    {ok, [Cast, Aura]} = hitmask:start(Zone, [Shot, cast(aura)]),
    ?assertEqual([{hit, 1}], kinds(hitmask:tick(Zone, 0))),
    ok = hitmask:steer(Zone, [{Cast, {0, 1}}]),
    ?assertEqual({ok, true}, hitmask:put_out(Zone, Aura, 1)),
    ?assertEqual([{exit, 1}, {hit, 1}], kinds(hitmask:tick(Zone, ?SECOND))),
    ?assertMatch(
        {partial, [#{skill := <<"shot">>, caster := 3, tag := 4, position := {0.0, 1.0}}, undefined], _},
        hitmask:flights(Zone, [Cast, 12345])
    ),
    ?assertMatch({ok, [[_ | _]]}, hitmask:outline_flight(Zone, Aura, 0.1)),
    ?assertEqual({ok, 1}, hitmask:cancel_by(Zone, 3)),
    ok = hitmask:watch(Zone, Aura, [3]),
    ?assertMatch(
        {ok, [#{kind := 'end', reason := cancelled, caster := 3, cast := Cast},
              #{kind := miss, id := 3, reason := outside, by := 5.0}]},
        hitmask:tick(Zone, 2 * ?SECOND)
    ),
    ok = hitmask:attach(Zone, Aura, 3),
    ok = hitmask:walk(Zone, [{3, {8, 40}}]),
    ?assert(lists:member({exit, 1}, kinds(hitmask:tick(Zone, 3 * ?SECOND)))),
    ok = hitmask:attach(Zone, Aura, none),
    ok = hitmask:cancel(Zone, [Aura]),
    ?assertEqual({'end', cancelled}, lists:last(kinds(hitmask:tick(Zone, 4 * ?SECOND)))),
    ?assertEqual({ok, []}, hitmask:flights(Zone)),
    ?assertRefused(tick_runs_backwards, hitmask:tick(Zone, 0)).

an_event_never_names_the_successor_of_its_caster_test() ->
    Zone = zone(),
    {ok, _} = hitmask:start(Zone, [cast(shot, #{caster => 3})]),
    {ok, []} = hitmask:tick(Zone, 0),
    ok = hitmask:remove(Zone, [3]),
    ok = hitmask:insert(Zone, [#{id => 3, position => {0, 9}}]),
    {ok, [#{id := 1} = Hit, _]} = hitmask:tick(Zone, ?SECOND),
    ?assertNot(is_map_key(caster, Hit)).

the_past_is_kept_and_restored_on_a_new_clock_test() ->
    Skills = skills(),
    Zone = zone(Skills),
    ok = hitmask:keep_history(Zone, 5 * ?SECOND),
    {ok, []} = hitmask:tick(Zone, 0),
    ok = hitmask:walk(Zone, [{1, {50, 0}}]),
    {ok, []} = hitmask:tick(Zone, ?SECOND),
    {ok, Snapshot} = hitmask:save(Zone),
    {ok, Later} = hitmask:restore(Skills, Snapshot, #{now_ns => 9 * ?SECOND}),
    ?assertEqual(
        {ok, #{last_tick_ns => 9 * ?SECOND, next_due_ns => infinity, history_ns => 5 * ?SECOND,
               max_rewind_ns => ?SECOND, bodies => 3, casts => 0}},
        hitmask:info(Later)
    ),
    ?assertEqual([1, 2], hits(Later, nova, #{rewind_ns => ?SECOND})),
    ?assertMatch({ok, [#{position := {2.0, 0.0}}]}, hitmask:bodies(Later, [1], ?SECOND)),
    {ok, Map} = hitmask_map:new([#{id => 1, from => {0, 1}, to => {1, 1}}]),
    ?assertRefused(snapshot_mismatch, hitmask:restore(Skills, Snapshot, #{map => Map})),
    {ok, _} = hitmask:restore(Skills, Snapshot, #{map => Map, allow_other_map => true}),
    ?assertRefused(bad_snapshot, hitmask:restore(Skills, <<"junk">>)).

bad_rows_are_skipped_and_bad_calls_change_nothing_test() ->
    Zone = zone(),
    Body = #{id => 4, position => {0, 0}},
    ?assertRefused(conflict, hitmask:insert(Zone, [Body, Body])),
    ?assertRefused(conflict, hitmask:insert(Zone, [Body, Body#{id := 1}])),
    ?assertRefused(bad_value, hitmask:insert(Zone, <<0:640>>)),
    ?assertMatch({partial, #{rows := [{0, bad_value}]}}, hitmask:insert(Zone, [Body#{radius => -1}])),
    ?assertMatch({partial, [undefined], #{rows := [{0, no_such_body}]}}, hitmask:bodies(Zone, [4])),
    ok = hitmask:insert(Zone, [Body]),
    ?assertMatch(
        {partial, [[], [1, 2, 4], []], #{rows := [{0, no_such_body}, {2, conflict}]}},
        hitmask:query(Zone, [cast(nova, #{caster => 9}), cast(nova), cast(shot)])
    ),
    ?assertMatch(
        {error, #{reason := no_such_body, message := <<"the caster", _/binary>>}},
        hitmask:hits(Zone, cast(nova, #{caster => 9}))
    ),
    ?assertRefused(no_such_skill, hitmask:start(Zone, [cast(shot), cast(typo)])),
    ?assertMatch({ok, #{casts := 0}}, hitmask:info(Zone)).

malformed_terms_raise_test() ->
    Zone = zone(),
    [
        ?assertError({bad_field, Key, _}, hitmask:hits(Zone, cast(nova, #{Key => Value})))
     || {Key, Value} <- [
            {tag, -1}, {tag, 1 bsl 64}, {max_targets, 1 bsl 32}, {caster, 0}, {scale, 0},
            {position, {1.0e300, 0}}, {aim, [1, 2]}, {facing_deg, north}, {groups, #{4 => [1]}}
        ]
    ],
    ?assertError({unknown_key, raduis}, hitmask:insert(Zone, [#{id => 5, raduis => 1}])),
    ?assertError({missing_key, position}, hitmask:insert(Zone, [#{id => 5}])),
    ?assertError({bad_field, position, oops}, hitmask:walk(Zone, [{1, {9, 9}}, oops])),
    ?assertError(_, hitmask:set_map(Zone, make_ref())),
    ?assertEqual([1, 2], hits(Zone, nova, #{})).

a_judge_has_a_say_on_each_hit_test() ->
    Judged = fun(Judge) ->
        Zone = zone(),
        {ok, _} = hitmask:start(Zone, [cast(shot, #{caster => 3})]),
        kinds(hitmask:tick(Zone, ?SECOND, fun(Hit) ->
            ?assertRefused(busy, hitmask:info(Zone)),
            ?assertRefused(busy, hitmask:close(Zone)),
            Judge(Hit)
        end))
    end,
    Dodge = fun(#{id := 1, caster := 3}) -> pass; (_) -> hit end,
    ?assertEqual([{hit, 2}, {'end', capped}], Judged(Dodge)),
    ?assertEqual([{'end', stopped}], Judged(fun(_) -> stop end)).

a_zone_outlives_its_judge_test() ->
    Zone = zone(),
    {ok, _} = hitmask:start(Zone, [cast(nova)]),
    ?assertError({bad_field, answer, yes}, hitmask:tick(Zone, 1, fun(_) -> yes end)),
    ?assertMatch({ok, #{last_tick_ns := 1, casts := 0}}, hitmask:info(Zone)),
    {ok, _} = hitmask:start(Zone, [cast(nova)]),
    {_, Monitor} = spawn_monitor(fun() -> hitmask:tick(Zone, 2, fun(_) -> exit(self(), kill) end) end),
    receive
        {'DOWN', Monitor, _, _, killed} -> ok
    end,
    ?assertMatch({ok, #{last_tick_ns := 2, casts := 0}}, settled(Zone)).

settled(Zone) ->
    case hitmask:info(Zone) of
        {error, #{reason := busy}} -> timer:sleep(1), settled(Zone);
        Reply -> Reply
    end.

processes_share_a_zone_until_one_closes_it_test() ->
    Zone = zone(),
    Test = self(),
    Work = fun Work(Round) ->
        Round =:= 100 andalso (Test ! warm),
        case {hitmask:walk(Zone, [{3, {9, Round}}]), hitmask:hits(Zone, cast(nova))} of
            {ok, {ok, [1, 2]}} -> Work(Round + 1);
            {_, {error, #{reason := Reason}}} -> exit(Reason)
        end
    end,
    Workers = [spawn_monitor(fun() -> Work(0) end) || _ <- [1, 2, 3]],
    [receive warm -> ok end || _ <- Workers],
    ok = hitmask:close(Zone),
    [receive {'DOWN', M, _, _, Why} -> ?assertEqual(closed, Why) end || {_, M} <- Workers],
    ok = hitmask:close(Zone),
    ?assertRefused(closed, hitmask:tick(Zone, 0, fun(_) -> hit end)).

long_calls_leave_the_normal_schedulers_test() ->
    Stays = fun(Kind, Call) ->
        {ok, Zone} = hitmask_nif:new_zone(skills()),
        Bodies = <<<<Id:64/native, 0:576>> || Id <- lists:seq(1, 5000)>>,
        {ok, _} = hitmask_nif:dirty({change, Zone, {insert, Bodies}}),
        hitmask_nif:normal({Kind, Zone, Call}) =/= dirty
    end,
    Query = fun(Count) -> {query, binary:copy(<<1:32/native, 0:1248>>, Count), <<>>} end,
    Walk = fun(Count) -> {walk, binary:copy(<<1:64/native>>, Count), <<0:Count/unit:64>>} end,
    ?assert(Stays(ask, Query(1))),
    ?assert(Stays(change, Walk(3500))),
    ?assertNot(Stays(ask, Query(500))),
    ?assertNot(Stays(change, Walk(50_000))),
    ?assertNot(Stays(change, {tick, 0})),
    ?assertNot(Stays(ask, save)).
