%% @private The Erlang side of a tick with a judge, which runs on a thread of its own.
%%
%% Each message comes with a reference that was made just before the `receive'. Only then does that
%% skip the messages which were already in the mailbox.
-module(hitmask_judge).

-export([tick/3]).

-include("hitmask_rows.hrl").

-type judge() :: fun((term()) -> term()).
-type letter() :: {hit, term()} | {ticked, hitmask_nif:raw()}.

-spec tick(reference(), non_neg_integer(), judge()) -> hitmask_nif:raw().
tick(Zone, NowNs, Judge) ->
    Tag = make_ref(),
    case hitmask_nif:begin_tick(Zone, NowNs, Tag) of
        {ok, Line} -> receive {Tag, Letter} -> serve(Letter, Line, Judge) end;
        Refusal -> Refusal
    end.

-spec serve(letter(), reference(), judge()) -> hitmask_nif:raw().
serve({ticked, Reply}, _, _) ->
    Reply;
serve({hit, Hit}, Line, Judge) ->
    try hitmask_field:code(answer, answer, Judge(Hit)) of
        Code -> serve(answer(Line, Code), Line, Judge)
    catch
        Class:Reason:Stack ->
            %% A tick cannot be left half done.
            _ = serve(answer(Line, ?ANSWER_HIT), Line, fun(_) -> hit end),
            erlang:raise(Class, Reason, Stack)
    end.

-spec answer(reference(), non_neg_integer()) -> letter().
answer(Line, Code) ->
    Tag = make_ref(),
    true = hitmask_nif:answer(Line, Code, Tag),
    receive
        {Tag, Letter} -> Letter
    end.
