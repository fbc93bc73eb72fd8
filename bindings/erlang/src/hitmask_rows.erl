%% Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
%% @private Codes as atoms, and rows as records.
-module(hitmask_rows).

-export([code/2, word/2, pack/1, unpack/3]).

-include("hitmask_rows.hrl").

-spec code(Enum :: atom(), Word :: term()) -> non_neg_integer() | unknown.
code(status, 'ok') -> 0;
code(status, 'bad_rows') -> 1;
code(status, 'bad_argument') -> 2;
code(status, 'bad_value') -> 3;
code(status, 'unequal_lengths') -> 4;
code(status, 'too_many') -> 5;
code(status, 'no_such_body') -> 6;
code(status, 'no_such_cast') -> 7;
code(status, 'no_such_skill') -> 8;
code(status, 'no_such_door') -> 9;
code(status, 'no_aim_point') -> 10;
code(status, 'no_target') -> 11;
code(status, 'no_caster') -> 12;
code(status, 'conflict') -> 13;
code(status, 'bad_skill') -> 14;
code(status, 'tick_runs_backwards') -> 15;
code(status, 'bad_snapshot') -> 16;
code(status, 'snapshot_mismatch') -> 17;
code(status, 'busy') -> 18;
code(status, 'panic') -> 19;
code(status, 'no_history') -> 20;
code(status, 'no_position') -> 21;
code(interface, 'version') -> 2;
code(interface, 'slot_mask') -> 16777215;
code(name, 'layer') -> 1;
code(name, 'group_kind') -> 2;
code(name, 'value') -> 3;
code(name, 'wall_layer') -> 4;
code(load, 'csv') -> 1;
code(load, 'ignore_other_keys') -> 2;
code(load, 'decimal_comma') -> 4;
code(load, 'decimal_point') -> 8;
code(skill, 'is_instant') -> 1;
code(skill, 'needs_target') -> 2;
code(skill, 'needs_caster') -> 4;
code(skill, 'needs_aim_point') -> 8;
code(shape, 'circle') -> 1;
code(shape, 'ring') -> 2;
code(shape, 'sector') -> 3;
code(shape, 'rect') -> 4;
code(shape, 'rect_to_aim') -> 5;
code(shape, 'trapezoid') -> 6;
code(shape, 'capsule') -> 7;
code(shape, 'capsule_to_aim') -> 8;
code(shape, 'cross') -> 9;
code(shape, 'polygon') -> 10;
code(shape, 'hole') -> 11;
code(order, 'any') -> 0;
code(order, 'nearest') -> 1;
code(order, 'farthest') -> 2;
code(order, 'id') -> 3;
code(order, 'random') -> 4;
code(order, 'lowest') -> 5;
code(order, 'highest') -> 6;
code(rule, 'hits_caster') -> 1;
code(rule, 'hit_by_center') -> 2;
code(rule, 'sight_flanks') -> 8;
code(rule, 'ignores_walls') -> 16;
code(rule, 'sight_edge') -> 32;
code(rule, 'sight_from_caster') -> 64;
code(given, 'any_of') -> 1;
code(given, 'max_targets') -> 2;
code(given, 'direction') -> 4;
code(given, 'aim') -> 8;
code(given, 'aim_elevation') -> 16;
code(given, 'range') -> 32;
code(given, 'above') -> 64;
code(given, 'below') -> 128;
code(given, 'wall_layers') -> 256;
code(given, 'bottom') -> 512;
code(given, 'top') -> 1024;
code(given, 'elevation') -> 2048;
code(given, 'facing_deg') -> 4096;
code(given, 'seed') -> 8192;
code(given, 'time_ns') -> 16384;
code(given, 'seen_at_ns') -> 32768;
code(given, 'scale') -> 65536;
code(given, 'speed') -> 131072;
code(given, 'eye_height') -> 262144;
code(given, 'position') -> 524288;
code(extra_kind, 'except') -> 1;
code(extra_kind, 'group') -> 2;
code(field, 'radius') -> 1;
code(field, 'elevation') -> 2;
code(field, 'height') -> 3;
code(field, 'facing_deg') -> 4;
code(event_kind, 'hit') -> 1;
code(event_kind, 'exit') -> 2;
code(event_kind, 'miss') -> 3;
code(event_kind, 'end') -> 4;
code(event_kind, 'wall') -> 5;
code(ending, 'finished') -> 1;
code(ending, 'capped') -> 2;
code(ending, 'reached_target') -> 3;
code(ending, 'target_gone') -> 4;
code(ending, 'owner_gone') -> 5;
code(ending, 'stopped') -> 6;
code(ending, 'cancelled') -> 7;
code(ending, 'wall') -> 8;
code(ending, 'limit') -> 9;
code(exit_reason, 'gone') -> 1;
code(exit_reason, 'put_out') -> 2;
code(exit_reason, 'ended') -> 3;
code(exit_reason, 'left') -> 4;
code(exit_reason, 'filtered') -> 5;
code(reason, 'hit') -> 1;
code(reason, 'gone') -> 2;
code(reason, 'caster') -> 3;
code(reason, 'wrong_layer') -> 4;
code(reason, 'no_caster') -> 5;
code(reason, 'wrong_group') -> 6;
code(reason, 'too_high') -> 7;
code(reason, 'too_low') -> 8;
code(reason, 'left_out') -> 9;
code(reason, 'not_the_target') -> 10;
code(reason, 'outside') -> 11;
code(reason, 'wrong_side') -> 12;
code(reason, 'hidden') -> 13;
code(reason, 'already_hit') -> 14;
code(reason, 'spared') -> 15;
code(reason, 'beyond_cap') -> 16;
code(reason, 'wrong_value') -> 17;
code(reason, 'target') -> 18;
code(answer, 'hit') -> 0;
code(answer, 'pass') -> 1;
code(answer, 'stop') -> 2;
code(answer, 'hit_and_stop') -> 3;
code(restore, 'new_clock') -> 1;
code(restore, 'cancel_changed_skills') -> 2;
code(restore, 'allow_other_map') -> 4;
code(_, _) -> unknown.

-spec word(Enum :: atom(), non_neg_integer()) -> atom().
word(status, 0) -> 'ok';
word(status, 1) -> 'bad_rows';
word(status, 2) -> 'bad_argument';
word(status, 3) -> 'bad_value';
word(status, 4) -> 'unequal_lengths';
word(status, 5) -> 'too_many';
word(status, 6) -> 'no_such_body';
word(status, 7) -> 'no_such_cast';
word(status, 8) -> 'no_such_skill';
word(status, 9) -> 'no_such_door';
word(status, 10) -> 'no_aim_point';
word(status, 11) -> 'no_target';
word(status, 12) -> 'no_caster';
word(status, 13) -> 'conflict';
word(status, 14) -> 'bad_skill';
word(status, 15) -> 'tick_runs_backwards';
word(status, 16) -> 'bad_snapshot';
word(status, 17) -> 'snapshot_mismatch';
word(status, 18) -> 'busy';
word(status, 19) -> 'panic';
word(status, 20) -> 'no_history';
word(status, 21) -> 'no_position';
word(interface, 2) -> 'version';
word(interface, 16777215) -> 'slot_mask';
word(name, 1) -> 'layer';
word(name, 2) -> 'group_kind';
word(name, 3) -> 'value';
word(name, 4) -> 'wall_layer';
word(load, 1) -> 'csv';
word(load, 2) -> 'ignore_other_keys';
word(load, 4) -> 'decimal_comma';
word(load, 8) -> 'decimal_point';
word(skill, 1) -> 'is_instant';
word(skill, 2) -> 'needs_target';
word(skill, 4) -> 'needs_caster';
word(skill, 8) -> 'needs_aim_point';
word(shape, 1) -> 'circle';
word(shape, 2) -> 'ring';
word(shape, 3) -> 'sector';
word(shape, 4) -> 'rect';
word(shape, 5) -> 'rect_to_aim';
word(shape, 6) -> 'trapezoid';
word(shape, 7) -> 'capsule';
word(shape, 8) -> 'capsule_to_aim';
word(shape, 9) -> 'cross';
word(shape, 10) -> 'polygon';
word(shape, 11) -> 'hole';
word(order, 0) -> 'any';
word(order, 1) -> 'nearest';
word(order, 2) -> 'farthest';
word(order, 3) -> 'id';
word(order, 4) -> 'random';
word(order, 5) -> 'lowest';
word(order, 6) -> 'highest';
word(rule, 1) -> 'hits_caster';
word(rule, 2) -> 'hit_by_center';
word(rule, 8) -> 'sight_flanks';
word(rule, 16) -> 'ignores_walls';
word(rule, 32) -> 'sight_edge';
word(rule, 64) -> 'sight_from_caster';
word(given, 1) -> 'any_of';
word(given, 2) -> 'max_targets';
word(given, 4) -> 'direction';
word(given, 8) -> 'aim';
word(given, 16) -> 'aim_elevation';
word(given, 32) -> 'range';
word(given, 64) -> 'above';
word(given, 128) -> 'below';
word(given, 256) -> 'wall_layers';
word(given, 512) -> 'bottom';
word(given, 1024) -> 'top';
word(given, 2048) -> 'elevation';
word(given, 4096) -> 'facing_deg';
word(given, 8192) -> 'seed';
word(given, 16384) -> 'time_ns';
word(given, 32768) -> 'seen_at_ns';
word(given, 65536) -> 'scale';
word(given, 131072) -> 'speed';
word(given, 262144) -> 'eye_height';
word(given, 524288) -> 'position';
word(extra_kind, 1) -> 'except';
word(extra_kind, 2) -> 'group';
word(field, 1) -> 'radius';
word(field, 2) -> 'elevation';
word(field, 3) -> 'height';
word(field, 4) -> 'facing_deg';
word(event_kind, 1) -> 'hit';
word(event_kind, 2) -> 'exit';
word(event_kind, 3) -> 'miss';
word(event_kind, 4) -> 'end';
word(event_kind, 5) -> 'wall';
word(ending, 1) -> 'finished';
word(ending, 2) -> 'capped';
word(ending, 3) -> 'reached_target';
word(ending, 4) -> 'target_gone';
word(ending, 5) -> 'owner_gone';
word(ending, 6) -> 'stopped';
word(ending, 7) -> 'cancelled';
word(ending, 8) -> 'wall';
word(ending, 9) -> 'limit';
word(exit_reason, 1) -> 'gone';
word(exit_reason, 2) -> 'put_out';
word(exit_reason, 3) -> 'ended';
word(exit_reason, 4) -> 'left';
word(exit_reason, 5) -> 'filtered';
word(reason, 1) -> 'hit';
word(reason, 2) -> 'gone';
word(reason, 3) -> 'caster';
word(reason, 4) -> 'wrong_layer';
word(reason, 5) -> 'no_caster';
word(reason, 6) -> 'wrong_group';
word(reason, 7) -> 'too_high';
word(reason, 8) -> 'too_low';
word(reason, 9) -> 'left_out';
word(reason, 10) -> 'not_the_target';
word(reason, 11) -> 'outside';
word(reason, 12) -> 'wrong_side';
word(reason, 13) -> 'hidden';
word(reason, 14) -> 'already_hit';
word(reason, 15) -> 'spared';
word(reason, 16) -> 'beyond_cap';
word(reason, 17) -> 'wrong_value';
word(reason, 18) -> 'target';
word(answer, 0) -> 'hit';
word(answer, 1) -> 'pass';
word(answer, 2) -> 'stop';
word(answer, 3) -> 'hit_and_stop';
word(restore, 1) -> 'new_clock';
word(restore, 2) -> 'cancel_changed_skills';
word(restore, 4) -> 'allow_other_map'.

-spec pack(Record :: tuple()) -> binary().
pack(?BODY_RECORD) -> <<?BODY_SEGMENTS(0)>>;
pack(?POINT_RECORD) -> <<?POINT_SEGMENTS(0)>>;
pack(?BODY_PART_RECORD) -> <<?BODY_PART_SEGMENTS(0)>>;
pack(?HIT_RECORD) -> <<?HIT_SEGMENTS(0)>>;
pack(?CAST_RECORD) -> <<?CAST_SEGMENTS(0)>>;
pack(?EXTRA_RECORD) -> <<?EXTRA_SEGMENTS(0)>>;
pack(?EVENT_RECORD) -> <<?EVENT_SEGMENTS(0)>>;
pack(?HOLDER_RECORD) -> <<?HOLDER_SEGMENTS(0)>>;
pack(?FLIGHT_RECORD) -> <<?FLIGHT_SEGMENTS(0)>>;
pack(?BAD_ROW_RECORD) -> <<?BAD_ROW_SEGMENTS(0)>>;
pack(?VERDICT_RECORD) -> <<?VERDICT_SEGMENTS(0)>>;
pack(?SHAPE_PART_RECORD) -> <<?SHAPE_PART_SEGMENTS(0)>>;
pack(?TARGETING_RECORD) -> <<?TARGETING_SEGMENTS(0)>>;
pack(?WALL_RECORD) -> <<?WALL_SEGMENTS(0)>>;
pack(?LINE_RECORD) -> <<?LINE_SEGMENTS(0)>>;
pack(?WALL_HIT_RECORD) -> <<?WALL_HIT_SEGMENTS(0)>>;
pack(?POINT3_RECORD) -> <<?POINT3_SEGMENTS(0)>>;
pack(?GROUND_RECORD) -> <<?GROUND_SEGMENTS(0)>>;
pack(?ZONE_INFO_RECORD) -> <<?ZONE_INFO_SEGMENTS(0)>>;
pack(?COUNTERS_RECORD) -> <<?COUNTERS_SEGMENTS(0)>>.

%% Each row of a binary, as `Convert' makes it of its record.
-spec unpack(RecordName :: atom(), binary(), Convert :: fun((tuple()) -> Value)) -> [Value].
unpack(body, <<?BODY_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?BODY_RECORD) | unpack(body, Rest, Convert)];
unpack(point, <<?POINT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?POINT_RECORD) | unpack(point, Rest, Convert)];
unpack(body_part, <<?BODY_PART_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?BODY_PART_RECORD) | unpack(body_part, Rest, Convert)];
unpack(hit, <<?HIT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?HIT_RECORD) | unpack(hit, Rest, Convert)];
unpack(cast, <<?CAST_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?CAST_RECORD) | unpack(cast, Rest, Convert)];
unpack(extra, <<?EXTRA_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?EXTRA_RECORD) | unpack(extra, Rest, Convert)];
unpack(event, <<?EVENT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?EVENT_RECORD) | unpack(event, Rest, Convert)];
unpack(holder, <<?HOLDER_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?HOLDER_RECORD) | unpack(holder, Rest, Convert)];
unpack(flight, <<?FLIGHT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?FLIGHT_RECORD) | unpack(flight, Rest, Convert)];
unpack(bad_row, <<?BAD_ROW_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?BAD_ROW_RECORD) | unpack(bad_row, Rest, Convert)];
unpack(verdict, <<?VERDICT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?VERDICT_RECORD) | unpack(verdict, Rest, Convert)];
unpack(shape_part, <<?SHAPE_PART_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?SHAPE_PART_RECORD) | unpack(shape_part, Rest, Convert)];
unpack(targeting, <<?TARGETING_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?TARGETING_RECORD) | unpack(targeting, Rest, Convert)];
unpack(wall, <<?WALL_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?WALL_RECORD) | unpack(wall, Rest, Convert)];
unpack(line, <<?LINE_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?LINE_RECORD) | unpack(line, Rest, Convert)];
unpack(wall_hit, <<?WALL_HIT_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?WALL_HIT_RECORD) | unpack(wall_hit, Rest, Convert)];
unpack(point3, <<?POINT3_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?POINT3_RECORD) | unpack(point3, Rest, Convert)];
unpack(ground, <<?GROUND_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?GROUND_RECORD) | unpack(ground, Rest, Convert)];
unpack(zone_info, <<?ZONE_INFO_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?ZONE_INFO_RECORD) | unpack(zone_info, Rest, Convert)];
unpack(counters, <<?COUNTERS_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?COUNTERS_RECORD) | unpack(counters, Rest, Convert)];
unpack(_, <<>>, _) ->
    [].
