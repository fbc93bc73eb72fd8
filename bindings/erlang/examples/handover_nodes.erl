%% @doc Two nodes on loopback with an epmd of their own, all of which end with the caller.
-module(handover_nodes).

-export([with_two/1]).

-define(HOST, "127.0.0.1").

%% @doc Calls `Use' with the first node's `peer' and the second's name.
-spec with_two(fun((pid(), node()) -> Result)) -> Result.
with_two(Use) ->
    EpmdPort = free_port(),
    Epmd = start_epmd(EpmdPort),
    Cookie = binary_to_list(binary:encode_hex(crypto:strong_rand_bytes(16))),
    {FirstPeer, _} = start_node(first, EpmdPort, Cookie),
    {SecondPeer, Second} = start_node(second, EpmdPort, Cookie),
    try
        Use(FirstPeer, Second)
    after
        %% One that was killed has stopped already.
        _ = [catch peer:stop(Peer) || Peer <- [SecondPeer, FirstPeer]],
        port_close(Epmd)
    end.

-spec start_node(atom(), inet:port_number(), string()) -> {pid(), node()}.
start_node(Name, EpmdPort, Cookie) ->
    Paths = [filename:absname(filename:dirname(code:which(M))) || M <- [hitmask, ?MODULE]],
    {ok, Peer, Node} = peer:start(#{
        name => Name,
        host => ?HOST,
        longnames => true,
        %% So the caller needs no distribution, and a node halts when the caller's does.
        connection => standard_io,
        wait_boot => 60_000,
        env => [{"ERL_EPMD_PORT", integer_to_list(EpmdPort)}],
        args => [
            "-start_epmd", "false", "-setcookie", Cookie,
            "-kernel", "inet_dist_use_interface", "{127,0,0,1}", "-pa" | Paths
        ]
    }),
    {Peer, Node}.

-spec free_port() -> inet:port_number().
free_port() ->
    {ok, Socket} = gen_tcp:listen(0, [{ip, loopback}]),
    {ok, Port} = inet:port(Socket),
    ok = gen_tcp:close(Socket),
    Port.

%% The shell ends epmd when its input closes.
-spec start_epmd(inet:port_number()) -> port().
start_epmd(Port) ->
    Script = "epmd -address " ?HOST " -port \"$0\" & read -r _; kill $!",
    Arguments = ["-c", Script, integer_to_list(Port)],
    Epmd = open_port({spawn_executable, "/bin/sh"}, [{args, Arguments}]),
    await(Port, 500),
    Epmd.

-spec await(inet:port_number(), non_neg_integer()) -> ok.
await(Port, Tries) ->
    case gen_tcp:connect({127, 0, 0, 1}, Port, [{active, false}]) of
        {ok, Socket} ->
            %% It complains of a caller who asks nothing, so ask for its names.
            ok = gen_tcp:send(Socket, <<1:16, $n>>),
            {ok, _} = gen_tcp:recv(Socket, 0),
            gen_tcp:close(Socket);
        {error, econnrefused} when Tries > 0 ->
            timer:sleep(20),
            await(Port, Tries - 1)
    end.
