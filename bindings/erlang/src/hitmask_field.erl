%% @private Checks the terms that go into rows. Bit syntax would cut a large integer short, and a
%% misspelt key would pass for an absent one.
-module(hitmask_field).

-export([check/3, get/3, need/3, only/2, flags/2, code/3, refuse/2]).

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

%% The flags of the options that are given. `Choices' has the flag of each word, by option.
-spec flags(#{atom() => #{atom() => non_neg_integer()}}, map()) -> non_neg_integer().
flags(Choices, Options) ->
    Flag = fun(Key, Word) ->
        case Choices of
            #{Key := #{Word := Bits}} -> Bits;
            #{Key := _} -> refuse(Key, Word);
            #{} -> 0
        end
    end,
    lists:sum([Flag(Key, Word) || {Key, Word} <- maps:to_list(Options)]).

%% A word's number in an enum of the C interface.
-spec code(Enum :: atom(), Key :: atom(), term()) -> non_neg_integer().
code(Enum, Key, Word) ->
    case hitmask_rows:code(Enum, Word) of
        unknown -> refuse(Key, Word);
        Code -> Code
    end.

-spec refuse(atom(), term()) -> no_return().
refuse(Key, Value) -> error({bad_field, Key, Value}).
