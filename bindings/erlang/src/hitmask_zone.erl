%% @doc A zone as a `gen_server', for a supervisor of yours.
%%
%% With a journal, it records every change before it replies, and a snapshot now and then. It starts
%% from what the journal has, so a restart, on any node, goes on where it left off. A journal is a
%% module with the callbacks of this one; keep it where it outlives the zone.
-module(hitmask_zone).
-behaviour(gen_server).

-export([child_spec/1, start_link/1, play/2, play/3, checkpoint/1, recording/1]).
-export([init/1, handle_call/3, handle_cast/2]).
-export_type([options/0, input/0, entry/0]).

%% The last snapshot, and the entries since, the oldest first.
-callback read(Journal :: term()) -> {Snapshot :: binary() | none, [entry()]}.
-callback append(Journal :: term(), entry()) -> ok.
%% Replaces the snapshot and drops all entries, as one step.
-callback replace(Journal :: term(), Snapshot :: binary()) -> ok.

%% `skills' and `map' must have been made on the zone's own node.
-type options() :: #{
    skills := hitmask_skills:t(),
    map => hitmask_map:t(),
    name => {local, atom()} | {global, term()} | {via, module(), term()},
    journal => {module(), term()},
    checkpoint_every => pos_integer(),
    record_ns => hitmask:ns(),
    cancel_changed_skills | allow_other_map => boolean()
}.
%% A function of `hitmask' and its arguments after the zone, such as `{walk, Moves}' or `{info}'.
%% Casts in flight go by their tags, since handles would not outlive a restart.
-type input() :: tuple().
-opaque entry() :: [input()].

-record(state, {
    zone :: hitmask:zone(),
    journal :: {module(), term()} | none,
    checkpoint_every :: pos_integer(),
    entries = 0 :: non_neg_integer()
}).

%% @doc The child of a supervisor. Its id is its `name', if it has one.
-spec child_spec(options()) -> supervisor:child_spec().
child_spec(Options) ->
    #{id => maps:get(name, Options, ?MODULE), start => {?MODULE, start_link, [Options]}}.

%% @doc Starts a zone from its journal, or else empty.
-spec start_link(options()) -> gen_server:start_ret().
start_link(#{name := Name} = Options) -> gen_server:start_link(Name, ?MODULE, Options, []);
start_link(Options) -> gen_server:start_link(?MODULE, Options, []).

%% @equiv play(Server, Inputs, 5000)
-spec play(gen_server:server_ref(), [input()]) -> [Reply :: term()].
play(Server, Inputs) -> play(Server, Inputs, 5000).

%% @doc Makes these calls in order, and gives their replies. The journal gets them all or none.
%% A malformed input has the reply `{error, #{reason := bad_argument}}'.
-spec play(gen_server:server_ref(), [input()], timeout()) -> [Reply :: term()].
play(Server, Inputs, Timeout) when length(Inputs) >= 0 ->
    gen_server:call(Server, {play, Inputs}, Timeout).

%% @doc Gives the journal a snapshot now, as before the zone moves to another node.
-spec checkpoint(gen_server:server_ref()) -> ok.
checkpoint(Server) -> gen_server:call(Server, checkpoint, infinity).

%% @doc What a zone with the option `record_ns' has recorded. The caller encodes it, on the zone's
%% node, while the zone goes on.
-spec recording(gen_server:server_ref()) -> hitmask:result(binary()).
recording(Server) ->
    {Node, Zone} = gen_server:call(Server, zone, infinity),
    erpc:call(Node, hitmask, recording, [Zone]).

%% @private
-spec init(options()) -> {ok, #state{}} | {stop, hitmask:error()}.
init(#{skills := Skills} = Options) ->
    Restoring = [map, cancel_changed_skills, allow_other_map],
    hitmask_field:only([skills, name, journal, checkpoint_every, record_ns | Restoring], Options),
    Every = hitmask_field:check(id, checkpoint_every, maps:get(checkpoint_every, Options, 100)),
    Journal = maps:get(journal, Options, none),
    {Snapshot, Entries} =
        case Journal of
            {Module, Name} -> Module:read(Name);
            none -> {none, []}
        end,
    case open(Skills, Snapshot, maps:with(Restoring, Options)) of
        {ok, Zone} ->
            _ = [apply_input(Zone, Input) || Entry <- Entries, Input <- Entry],
            ok = hitmask:record(Zone, maps:get(record_ns, Options, 0)),
            {ok, #state{zone = Zone, journal = Journal, checkpoint_every = Every,
                        entries = length(Entries)}};
        {error, Error} ->
            {stop, Error}
    end.

%% @private
-spec handle_call({play, [input()]} | checkpoint | zone, gen_server:from(), #state{}) ->
    {reply, term(), #state{}}.
handle_call({play, Inputs}, _From, #state{zone = Zone} = State) ->
    Replies = [apply_input(Zone, Input) || Input <- Inputs],
    Changes = [Input || {Input, Reply} <- lists:zip(Inputs, Replies), has_changed(Input, Reply)],
    {reply, Replies, record(Changes, State)};
handle_call(zone, _From, #state{zone = Zone} = State) ->
    {reply, {node(), Zone}, State};
handle_call(checkpoint, _From, State) ->
    {reply, ok, save(State)}.

%% @private
-spec handle_cast(term(), #state{}) -> {noreply, #state{}}.
handle_cast(_Unknown, State) -> {noreply, State}.

-spec open(hitmask_skills:t(), binary() | none, map()) -> hitmask:result(hitmask:zone()).
open(Skills, none, Options) ->
    Zone = hitmask:new(Skills),
    _ = [ok = hitmask:set_map(Zone, Map) || #{map := Map} <- [Options]],
    {ok, Zone};
open(Skills, Snapshot, Options) ->
    hitmask:restore(Skills, Snapshot, Options).

-spec record([input()], #state{}) -> #state{}.
record(Changes, #state{journal = Journal} = State) when Changes =:= []; Journal =:= none ->
    State;
record(_, #state{entries = Count, checkpoint_every = Every} = State) when Count + 1 >= Every ->
    save(State);
record(Changes, #state{journal = {Module, Name}, entries = Count} = State) ->
    ok = Module:append(Name, Changes),
    State#state{entries = Count + 1}.

-spec save(#state{}) -> #state{}.
save(#state{journal = none} = State) ->
    State;
save(#state{zone = Zone, journal = {Module, Name}} = State) ->
    {ok, Snapshot} = hitmask:save(Zone),
    ok = Module:replace(Name, Snapshot),
    State#state{entries = 0}.

-spec has_changed(input(), term()) -> boolean().
has_changed(_, {error, _}) -> false;
has_changed(Input, _) -> hitmask_input:is_change(Input).

-spec apply_input(hitmask:zone(), input()) -> term().
apply_input(Zone, Input) ->
    try
        hitmask_input:play(Zone, Input)
    catch
        error:Cause ->
            Message = io_lib:format("~0tP", [Cause, 12]),
            {error, #{reason => bad_argument, message => unicode:characters_to_binary(Message)}}
    end.
