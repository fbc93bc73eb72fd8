%% @doc One battle on two nodes. Its zone starts on the first, is handed to the second, dies with
%% that, and resumes on the first. Try it with `examples/run'.
-module(handover).

-export([main/0, run/0]).
%% Called on the nodes.
-export([broken_battle/1, unbroken_battle/0, host/0, start_zone/1, init/1]).

-define(TICK_NS, 50_000_000).
-define(ZONE, {local, arena}).
-define(PATIENCE_MS, 60_000).
-define(SKILLS, <<"
    arrow = { shape = 'circle', radius = 0.3, motion = 'straight', speed = 12, range = 30 }
    wave = { shape = 'circle', radius = 9, windup_ms = 300, motion = 'expand', speed = 6 }
    aura = { shape = 'circle', radius = 4, duration_ms = 10000, rehit = 'reentry' }
">>).

-type story() :: #{
    %% By the node that gave them.
    events := [{node(), [map()]}],
    %% What the zone resumed from, after the kill.
    replayed_entries := non_neg_integer()
}.

-spec main() -> ok.
main() ->
    {#{events := Stages, replayed_entries := Replayed}, Unbroken} = run(),
    _ = [io:format("~s gave ~b events~n", [Node, length(Events)]) || {Node, Events} <- Stages],
    io:format("after the kill, ~b entries were played again~n", [Replayed]),
    Unbroken = lists:append([Events || {_, Events} <- Stages]),
    io:format("all ~b equal those of an unbroken run~n", [length(Unbroken)]).

%% @doc The story of the broken battle, and the events of an unbroken one.
-spec run() -> {story(), [map()]}.
run() ->
    handover_nodes:with_two(fun(FirstPeer, Second) ->
        {peer:call(FirstPeer, ?MODULE, broken_battle, [Second], ?PATIENCE_MS),
         peer:call(FirstPeer, ?MODULE, unbroken_battle, [], ?PATIENCE_MS)}
    end).

-spec broken_battle(node()) -> story().
broken_battle(Second) ->
    First = node(),
    {ok, Keeper} = handover_journal:start_link(),
    Journal = #{journal => {handover_journal, Keeper}, checkpoint_every => 16},
    _ = [ok = erpc:call(Node, ?MODULE, host, []) || Node <- [First, Second]],
    Opening = fight(start_zone(Journal), 0, 25),

    %% The handover.
    ok = hitmask_zone:checkpoint(arena),
    ok = supervisor:terminate_child(?MODULE, ?ZONE),
    ok = supervisor:delete_child(?MODULE, ?ZONE),
    Moved = erpc:call(Second, ?MODULE, start_zone, [Journal]),
    Middle = fight(Moved, 26, 50),

    %% The crash.
    Monitor = monitor(process, Moved),
    _ = os:cmd("kill -KILL " ++ erpc:call(Second, os, getpid, [])),
    receive
        {'DOWN', Monitor, process, Moved, noconnection} -> ok
    end,
    {_Snapshot, Entries} = handover_journal:read(Keeper),
    Ending = fight(start_zone(Journal), 51, 80),
    #{events => [Opening, Middle, Ending], replayed_entries => length(Entries)}.

-spec unbroken_battle() -> [map()].
unbroken_battle() ->
    {ok, Zone} = hitmask_zone:start_link(world()),
    {_, Events} = fight(Zone, 0, 80),
    ok = gen_server:stop(Zone),
    Events.

%% @doc Starts this node's supervisor of zones. In a real server, its application does.
-spec host() -> ok.
host() ->
    {ok, Supervisor} = supervisor:start_link({local, ?MODULE}, ?MODULE, []),
    true = unlink(Supervisor),
    ok.

-spec init([]) -> {ok, {supervisor:sup_flags(), []}}.
init([]) -> {ok, {#{strategy => one_for_one}, []}}.

-spec start_zone(map()) -> pid().
start_zone(Journal) ->
    Options = maps:merge(world(), Journal#{name => ?ZONE}),
    {ok, Zone} = supervisor:start_child(?MODULE, hitmask_zone:child_spec(Options)),
    Zone.

%% Each node loads its own skills and map.
-spec world() -> hitmask_zone:options().
world() ->
    Skills = hitmask_skills:new(),
    ok = hitmask_skills:load(Skills, ?SKILLS),
    {ok, Map} = hitmask_map:new([#{id => 1, from => {14, -20}, to => {14, 20}}]),
    #{skills => Skills, map => Map}.

-spec fight(pid(), non_neg_integer(), non_neg_integer()) -> {node(), [map()]}.
fight(Zone, FirstTick, LastTick) ->
    Play = fun(Tick) ->
        Replies = hitmask_zone:play(Zone, inputs(Tick) ++ [{tick, Tick * ?TICK_NS}]),
        [] = [Reply || Reply <- Replies, Reply =/= ok, element(1, Reply) =/= ok],
        {ok, Events} = lists:last(Replies),
        Events
    end,
    {node(Zone), lists:flatmap(Play, lists:seq(FirstTick, LastTick))}.

%% Forty soldiers march in circles and cast in turn. The first carries an aura.
-spec inputs(non_neg_integer()) -> [hitmask_zone:input()].
inputs(0) ->
    Bodies = [#{id => Id, position => place(Id, 0), radius => 0.5} || Id <- lists:seq(1, 40)],
    Aura = #{skill => aura, position => place(1, 0), caster => 1, attached_to => 1, tag => 1000},
    [{keep_history, 4 * ?TICK_NS}, {insert, Bodies}, {start, [Aura]}];
inputs(Tick) ->
    Caster = 1 + Tick rem 39,
    Cast = #{
        skill => element(1 + Tick rem 4, {wave, arrow, arrow, arrow}),
        position => place(Caster, Tick),
        aim => {0, 1},
        caster => Caster,
        time_ns => Tick * ?TICK_NS,
        rewind_ns => Tick rem 3 * ?TICK_NS,
        tag => Tick
    },
    [{walk, [{Id, place(Id, Tick)} || Id <- lists:seq(1, 39)]}, {start, [Cast]}] ++
        [{remove, [40]} || Tick =:= 45] ++ [{cancel, 1000} || Tick =:= 48].

-spec place(pos_integer(), non_neg_integer()) -> hitmask:point().
place(Id, Tick) ->
    Angle = Id + Tick * (Id rem 5 - 2) / 50,
    {Id / 3 * math:cos(Angle), Id / 3 * math:sin(Angle)}.
