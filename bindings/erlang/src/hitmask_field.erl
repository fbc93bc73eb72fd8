%% @private Checks the terms that go into rows. Bit syntax would cut a large integer short, and a
%% misspelt key would pass for an absent one.
-module(hitmask_field).

-export([check/3, get/3, need/3, only/2, given/2, flags/2, code/3, refuse/2]).

-define(MAX_F32, 3.4028234663852886e38).
-define(IS_F32(Value), is_number(Value), Value >= -?MAX_F32, Value =< ?MAX_F32).

-type type() :: id | u32 | u64 | kind | number | factor | point | pair | list | map.

-spec check(type(), atom(), Value) -> Value.
check(id, _, Value) when is_integer(Value), Value > 0, Value bsr 64 =:= 0 -> Value;
check(u32, _, Value) when is_integer(Value), Value bsr 32 =:= 0 -> Value;
check(u64, _, Value) when is_integer(Value), Value bsr 64 =:= 0 -> Value;
check(kind, _, Value) when is_integer(Value), Value >= 0, Value =< 3 -> Value;
check(number, _, Value) when ?IS_F32(Value) -> Value;
%% In a row, 0 stands for a factor that is not given.
check(factor, Key, Value) when abs(Value) >= 1.0e-44 -> check(number, Key, Value);
check(point, _, {X, Y} = Value) when ?IS_F32(X), ?IS_F32(Y) -> Value;
check(pair, _, {_, _} = Value) -> Value;
check(list, _, Value) when length(Value) >= 0 -> Value;
check(map, _, Value) when is_map(Value) -> Value;
check(_, Key, Value) -> refuse(Key, Value).

%% An optional field, or its type's zero.
-spec get(type(), atom(), map()) -> term().
get(Type, Key, Map) ->
    case Map of
        #{Key := Value} -> check(Type, Key, Value);
        #{} when Type =:= point -> {0, 0};
        #{} when Type =:= list -> [];
        #{} when Type =:= map -> #{};
        #{} -> 0
    end.

-spec need(type() | any, atom(), map()) -> term().
need(Type, Key, Map) ->
    case Map of
        #{Key := Value} when Type =:= any -> Value;
        #{Key := Value} -> check(Type, Key, Value);
        #{} -> error({missing_key, Key})
    end.

-spec only([atom()], map()) -> ok.
only(Keys, Map) ->
    case [Key || Key <- maps:keys(Map), not lists:member(Key, Keys)] of
        [] -> ok;
        [Unknown | _] -> error({unknown_key, Unknown})
    end.

%% The flags that say which of these fields a row has.
-spec given([atom()], map()) -> non_neg_integer().
given(Keys, Map) -> lists:sum([flag(Key) || Key <- Keys, is_map_key(Key, Map)]).

%% The flags of the options that are true.
-spec flags([{atom(), pos_integer()}], map()) -> non_neg_integer().
flags(Flags, Map) ->
    lists:sum([Flag * code(Key, maps:get(Key, Map, false), [false, true]) || {Key, Flag} <- Flags]).

%% The place of a word among the choices, from 0.
-spec code(atom(), term(), [term()]) -> non_neg_integer().
code(_, Word, [Word | _]) -> 0;
code(Key, Word, [_ | Choices]) -> 1 + code(Key, Word, Choices);
code(Key, Word, []) -> refuse(Key, Word).

-spec refuse(atom(), term()) -> no_return().
refuse(Key, Value) -> error({bad_field, Key, Value}).

-spec flag(atom()) -> pos_integer().
flag(any_of) -> 1;
flag(max_targets) -> 2;
flag(direction) -> 4;
flag(aim) -> 8;
flag(aim_elevation) -> 16;
flag(range) -> 32;
flag(above) -> 64;
flag(below) -> 128;
flag(wall_layers) -> 256;
flag(bottom) -> 512;
flag(top) -> 1024;
flag(elevation) -> 2048;
flag(facing_deg) -> 4096;
flag(seed) -> 8192;
flag(time_ns) -> 16384;
flag(seen_at_ns) -> 32768;
flag(eye_height) -> 262144.
