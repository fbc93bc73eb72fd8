%% @doc The simplest journal: a process on a node that outlives the zone. Mnesia would do as well.
-module(handover_journal).
-behaviour(gen_server).
-behaviour(hitmask_zone).

-export([start_link/0, read/1, append/2, replace/2]).
-export([init/1, handle_call/3, handle_cast/2]).

-type state() :: {Snapshot :: binary() | none, NewestFirst :: [hitmask_zone:entry()]}.

-spec start_link() -> gen_server:start_ret().
start_link() -> gen_server:start_link(?MODULE, [], []).

-spec read(pid()) -> {binary() | none, [hitmask_zone:entry()]}.
read(Keeper) -> gen_server:call(Keeper, read).

-spec append(pid(), hitmask_zone:entry()) -> ok.
append(Keeper, Entry) -> gen_server:call(Keeper, {append, Entry}).

-spec replace(pid(), binary()) -> ok.
replace(Keeper, Snapshot) -> gen_server:call(Keeper, {replace, Snapshot}).

-spec init([]) -> {ok, state()}.
init([]) -> {ok, {none, []}}.

-spec handle_call(term(), gen_server:from(), state()) -> {reply, term(), state()}.
handle_call(read, _, {Snapshot, Entries} = State) ->
    {reply, {Snapshot, lists:reverse(Entries)}, State};
handle_call({append, Entry}, _, {Snapshot, Entries}) ->
    {reply, ok, {Snapshot, [Entry | Entries]}};
handle_call({replace, Snapshot}, _, _) ->
    {reply, ok, {Snapshot, []}}.

-spec handle_cast(term(), state()) -> {noreply, state()}.
handle_cast(_, State) -> {noreply, State}.
