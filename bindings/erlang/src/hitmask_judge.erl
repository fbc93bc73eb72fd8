%% @private The Erlang side of a tick with a judge, which runs on a thread of its own.
-module(hitmask_judge).

-export([tick/3]).

-spec tick(reference(), non_neg_integer(), fun((binary()) -> term())) -> hitmask_nif:raw().
tick(Zone, NowNs, Judge) ->
    Tag = erlang:unique_integer(),
    case hitmask_nif:begin_tick(Zone, NowNs, Tag) of
        {ok, Answers} -> serve(Tag, Answers, Judge);
        Refusal -> Refusal
    end.

-spec serve(integer(), reference(), fun((binary()) -> term())) -> hitmask_nif:raw().
serve(Tag, Answers, Judge) ->
    receive
        {hitmask_ticked, Tag, Reply} ->
            Reply;
        {hitmask_hit, Tag, Hit} ->
            try hitmask_field:code(answer, Judge(Hit), [hit, pass, stop]) of
                Code ->
                    true = hitmask_nif:answer(Answers, Code),
                    serve(Tag, Answers, Judge)
            catch
                Class:Reason:Stack ->
                    %% A tick cannot be left half done.
                    true = hitmask_nif:answer(Answers, 0),
                    _ = serve(Tag, Answers, fun(_) -> hit end),
                    erlang:raise(Class, Reason, Stack)
            end
    end.
