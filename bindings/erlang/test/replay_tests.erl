%% Replays the scripts of `hitmask-ffi-tool', which `check' writes.
-module(replay_tests).

-include_lib("eunit/include/eunit.hrl").

scripts_give_their_events_test_() ->
    [{Name, {timeout, 60, fun() -> replay(Name) end}} || Name <- ["battle", "cookbook"]].

replay(Name) ->
    {ok, Script} = file:read_file("_build/scripts/" ++ Name ++ ".script"),
    Skills = hitmask_skills:new(),
    Start = #{skills => Skills, zone => hitmask:new(Skills), text => [], walls => [], asked => [],
              compared => 0},
    Lines = binary:split(Script, <<"\n">>, [global, trim]),
    ?assert(map_get(compared, lists:foldl(fun line/2, Start, Lines)) > 50).

line(<<"text ", Text/binary>>, #{text := Kept} = State) ->
    State#{text := [Kept, Text, $\n]};
line(Line, #{zone := Zone} = State) ->
    case step([word(Word) || Word <- binary:split(Line, <<" ">>, [global])], Zone, State) of
        ok -> State;
        #{} = Changes -> maps:merge(State, Changes)
    end.

word(Word) ->
    case {string:to_float(Word), string:to_integer(Word)} of
        {{Float, <<>>}, _} -> Float;
        {_, {Integer, <<>>}} -> Integer;
        _ -> binary_to_atom(Word)
    end.

step([define, Kind, Name, Meaning], _, #{skills := Skills}) ->
    What = element(Kind, {layer, group_kind, value, wall_layer}),
    hitmask_skills:define(Skills, What, Name, Meaning);
step([load], _, #{skills := Skills, text := Text}) ->
    ok = hitmask_skills:load(Skills, iolist_to_binary(Text)),
    #{text => []};
step([cone, Name, Radius, Angle, Most], _, #{skills := Skills}) ->
    Cone = #{shape => sector, radius => Radius, angle_deg => Angle},
    Targeting = #{max_targets => Most, order => nearest},
    {ok, _} = hitmask_skills:add_shape(Skills, Name, [Cone], Targeting),
    ok;
step([wall | Words], _, #{walls := Walls}) ->
    #{walls => Walls ++ [wall(Words)]};
step([map], Zone, #{walls := Walls}) ->
    {ok, Map} = hitmask_map:new(Walls),
    ok = hitmask:set_map(Zone, Map),
    #{map => Map};
step([door | Words], Zone, _) ->
    hitmask:add_doors(Zone, [wall(Words)]);
step([open, Id], Zone, _) ->
    hitmask:remove_doors(Zone, [Id]);
step([history, Length], Zone, _) ->
    hitmask:keep_history(Zone, Length);
step([insert, Id, Layers, X, Y, Radius, Elevation, Height, Facing | Rest], Zone, _) ->
    {Groups, Values} = lists:split(4, Rest),
    hitmask:insert(Zone, [
        #{id => Id, layers => Layers, position => {X, Y}, radius => Radius, elevation => Elevation,
          height => Height, facing_deg => Facing,
          groups => maps:from_list(lists:enumerate(0, Groups)),
          values => maps:from_list(lists:enumerate(0, Values))}
    ]);
step([parts, Id | Numbers], Zone, _) ->
    hitmask:set_parts(Zone, Id, parts(Numbers));
step([Move, Id, X, Y], Zone, _) when Move =:= walk; Move =:= teleport ->
    hitmask:Move(Zone, [{Id, {X, Y}}]);
step([remove, Id], Zone, _) ->
    hitmask:remove(Zone, [Id]);
step([set, Field, Id, Number], Zone, _) ->
    hitmask:set(Zone, element(Field, {radius, elevation, height, facing_deg}), [{Id, Number}]);
step([layers, Id, Bits], Zone, _) ->
    hitmask:set(Zone, layers, [{Id, Bits}]);
step([start | Words], Zone, _) ->
    {ok, [_]} = hitmask:start(Zone, [cast(Words)]),
    ok;
step([tick, Now, Count], Zone, _) ->
    {ok, Events} = hitmask:tick(Zone, Now),
    ?assertEqual(Count, length(Events)),
    #{events => Events};
step([event, Index | Words], _, #{events := Events, compared := Compared}) ->
    ?assertEqual(Words, words(lists:nth(Index + 1, Events))),
    #{compared => Compared + 1};
step([ask | Words], _, #{asked := Asked}) ->
    #{asked => Asked ++ [cast(Words)]};
step([query], Zone, #{asked := Asked}) ->
    {ok, Hits} = hitmask:query(Zone, Asked),
    #{asked => [], hits => Hits};
step([hits, Index | Ids], _, #{hits := Hits}) ->
    ?assertEqual(Ids, lists:nth(Index + 1, Hits));
step([restore], Zone, #{skills := Skills, map := Map}) ->
    {ok, Snapshot} = hitmask:save(Zone),
    {ok, Restored} = hitmask:restore(Skills, Snapshot, #{map => Map}),
    #{zone => Restored}.

wall([Id, X1, Y1, X2, Y2]) -> #{id => Id, from => {X1, Y1}, to => {X2, Y2}}.

parts([]) -> [];
parts([Forward, Side, R | Rest]) -> [#{forward => Forward, side => Side, radius => R} | parts(Rest)].

cast([Skill, Tag, Time, Rewind, Given, X, Y, Facing, AimX, AimY, Caster, Target, Any, All, None]) ->
    maps:from_list(
        [{skill, Skill}, {tag, Tag}, {seed, Tag}, {time_ns, Time}, {rewind_ns, Rewind},
         {position, {X, Y}}, {all_of, All}, {none_of, None}] ++
            [{facing_deg, Facing} || Given band 4096 > 0] ++
            [{any_of, Any} || Given band 1 > 0] ++ [{aim, {AimX, AimY}} || Given band 8 > 0] ++
            [{caster, Caster} || Caster > 0] ++ [{target, Target} || Target > 0]
    ).

words(#{kind := Kind, skill := Skill, position := {X, Y}} = Event) ->
    Endings = [
        finished, capped, reached_target, target_gone, owner_gone, stopped, cancelled, wall, limit
    ],
    Reasons = maps:get(Kind, #{exit => [gone, put_out, ended, left, filtered]}, Endings),
    {AtX, AtY} = maps:get(at, Event, {0.0, 0.0}),
    [place(Kind, [hit, exit, miss, 'end', wall]), binary_to_atom(Skill)] ++
        [maps:get(Key, Event, 0) || Key <- [tag, time_ns, rewind_ns, id, wall, copy, hop]] ++
        [place(maps:get(reason, Event, none), Reasons), maps:get(distance, Event, 0.0)] ++
        [X, Y, AtX, AtY].

place(Word, Words) -> string:str(Words, [Word]).
