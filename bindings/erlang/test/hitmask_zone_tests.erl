-module(hitmask_zone_tests).

-include_lib("eunit/include/eunit.hrl").

-export([init/1]).

init(Options) -> {ok, {#{}, [hitmask_zone:child_spec(Options)]}}.

options() ->
    Skills = hitmask_skills:new(),
    Text = <<"shot = { shape = 'circle', radius = 1, motion = 'straight', speed = 10, range = 50 }">>,
    ok = hitmask_skills:load(Skills, Text),
    {ok, Keeper} = handover_journal:start_link(),
    #{skills => Skills, journal => {handover_journal, Keeper}}.

shoot() -> {start, [#{skill => shot, position => {0, 0}, tag => 5}]}.

its_supervisor_brings_it_back_as_it_was_test() ->
    {ok, Supervisor} = supervisor:start_link(?MODULE, (options())#{name => {local, arena}}),
    Bodies = [#{id => 1, position => {0, 20}}, #{id => 2, position => {20, 0}}],
    [ok, ok, {ok, []}] = hitmask_zone:play(arena, [{insert, Bodies}, shoot(), {tick, 0}]),
    ok = hitmask_zone:checkpoint(arena),
    [{ok, [ok]}] = hitmask_zone:play(arena, [{steer, 5, {0, 1}}]),
    Old = whereis(arena),
    exit(Old, kill),
    ?assertMatch(
        [{ok, [#{kind := hit, id := 1}]}],
        hitmask_zone:play(successor(Old), [{tick, 3_000_000_000}])
    ),
    gen_server:stop(Supervisor).

successor(Old) ->
    case whereis(arena) of
        New when is_pid(New), New =/= Old -> New;
        _ -> timer:sleep(1), successor(Old)
    end.

bad_inputs_and_questions_stay_out_of_the_journal_test() ->
    #{journal := {_, Keeper}} = Options = options(),
    {ok, Zone} = hitmask_zone:start_link(Options),
    Malformed = [{close}, {}, 7, {walk, [oops]}, {cancel, tag}, {tick, -1}, {start, [#{}]}],
    [?assertMatch({error, #{reason := bad_argument}}, R) || R <- hitmask_zone:play(Zone, Malformed)],
    ?assertMatch(
        [{error, #{reason := no_such_cast}}, {ok, #{bodies := 0}}, {ok, []}],
        hitmask_zone:play(Zone, [{cancel, 5}, {info}, {flights}])
    ),
    ?assertEqual({none, []}, handover_journal:read(Keeper)),
    [ok, {partial, _}, _] = hitmask_zone:play(Zone, [shoot(), {remove, [9]}, {info}]),
    ?assertEqual({none, [[shoot(), {remove, [9]}]]}, handover_journal:read(Keeper)),
    gen_server:stop(Zone).

other_skills_are_refused_unless_their_casts_may_be_cancelled_test() ->
    Options = options(),
    {ok, Zone} = hitmask_zone:start_link(Options),
    [ok] = hitmask_zone:play(Zone, [shoot()]),
    ok = hitmask_zone:checkpoint(Zone),
    gen_server:stop(Zone),
    Other = Options#{skills := hitmask_skills:new()},
    ?assertMatch({stop, #{reason := snapshot_mismatch}}, hitmask_zone:init(Other)),
    {ok, Lenient} = hitmask_zone:start_link(Other#{cancel_changed_skills => true}),
    ?assertMatch([{ok, [#{reason := cancelled, tag := 5}]}], hitmask_zone:play(Lenient, [{tick, 1}])),
    gen_server:stop(Lenient).
