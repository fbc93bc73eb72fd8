-module(handover_tests).

-include_lib("eunit/include/eunit.hrl").

a_zone_outlives_a_handover_and_a_killed_node_test_() ->
    {timeout, 240, fun() ->
        {#{events := Stages, replayed_entries := Replayed}, Unbroken} = handover:run(),
        [{'first@127.0.0.1', A}, {'second@127.0.0.1', B}, {'first@127.0.0.1', C}] = Stages,
        ?assertEqual(Unbroken, A ++ B ++ C),
        %% 25 ticks on the second node, with a snapshot at the 16th.
        ?assertEqual(9, Replayed),
        %% Casts that were under way at each break hit somebody after it.
        ?assertNotEqual([], [Tag || #{kind := hit, tag := Tag} <- B, Tag =< 25]),
        ?assertNotEqual([], [Tag || #{kind := hit, tag := Tag} <- C, Tag =< 41]),
        ?assertNotEqual([], [Tag || #{kind := hit, tag := Tag} <- C, Tag > 41, Tag =< 50]),
        ?assertMatch([#{reason := cancelled}], [E || #{kind := 'end', tag := 1000} = E <- B])
    end}.
