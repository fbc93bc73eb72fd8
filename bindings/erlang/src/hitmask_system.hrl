%% The folder of priv/ that has this system's library. The script `package' includes this too.
-spec system() -> string().
system() ->
    Triple = erlang:system_info(system_architecture),
    Processor =
        case lists:takewhile(fun(Letter) -> Letter =/= $- end, Triple) of
            Name when Name =:= "win32"; Name =:= "amd64" -> "x86_64";
            "arm64" -> "aarch64";
            Name -> Name
        end,
    Os =
        case os:type() of
            {win32, _} -> "windows";
            {unix, darwin} -> "macos";
            {unix, Other} -> atom_to_list(Other)
        end,
    Os ++ "-" ++ Processor ++ [Letter || lists:suffix("musl", Triple), Letter <- "-musl"].
