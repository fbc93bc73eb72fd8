%% Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
%% A row's macros RECORD and SEGMENTS share a variable for each field.

-define(BODY_SIZE, 80).
-record(body, {
    id = 0 :: non_neg_integer(),
    layers = 0 :: non_neg_integer(),
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    radius = 0.0 :: number(),
    elevation = 0.0 :: number(),
    height = 0.0 :: number(),
    facing_deg = 0.0 :: number(),
    groups = <<0:128>> :: binary(),
    values = <<0:128>> :: binary()
}).
-define(BODY_RECORD,
    #body{id = Id, layers = Layers, x = X,
        y = Y, radius = Radius, elevation = Elevation,
        height = Height, facing_deg = FacingDeg, groups = Groups,
        values = Values}).
-define(BODY_SEGMENTS(Reserved),
    Id:64/native, Layers:64/native, X:32/float-native,
        Y:32/float-native, Radius:32/float-native, Elevation:32/float-native,
        Height:32/float-native, FacingDeg:32/float-native, Groups:16/binary,
        Values:16/binary, Reserved:64).

-define(POINT_SIZE, 8).
-record(point, {
    x = 0.0 :: number(),
    y = 0.0 :: number()
}).
-define(POINT_RECORD,
    #point{x = X, y = Y}).
-define(POINT_SEGMENTS(Reserved),
    X:32/float-native, Y:32/float-native).

-define(BODY_PART_SIZE, 12).
-record(body_part, {
    forward = 0.0 :: number(),
    side = 0.0 :: number(),
    radius = 0.0 :: number()
}).
-define(BODY_PART_RECORD,
    #body_part{forward = Forward, side = Side, radius = Radius}).
-define(BODY_PART_SEGMENTS(Reserved),
    Forward:32/float-native, Side:32/float-native, Radius:32/float-native).

-define(HIT_SIZE, 16).
-record(hit, {
    body = 0 :: non_neg_integer(),
    id = 0 :: non_neg_integer()
}).
-define(HIT_RECORD,
    #hit{body = Body, id = Id}).
-define(HIT_SEGMENTS(Reserved),
    Body:64/native, Id:64/native).

-define(CAST_SIZE, 160).
-record(cast, {
    skill = 0 :: non_neg_integer(),
    given = 0 :: non_neg_integer(),
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    elevation = 0.0 :: number(),
    facing_deg = 0.0 :: number(),
    direction_x = 0.0 :: number(),
    direction_y = 0.0 :: number(),
    caster = 0 :: non_neg_integer(),
    any_of = 0 :: non_neg_integer(),
    all_of = 0 :: non_neg_integer(),
    none_of = 0 :: non_neg_integer(),
    aim_x = 0.0 :: number(),
    aim_y = 0.0 :: number(),
    aim_elevation = 0.0 :: number(),
    scale = 0.0 :: number(),
    max_targets = 0 :: non_neg_integer(),
    first_extra = 0 :: non_neg_integer(),
    extra_count = 0 :: non_neg_integer(),
    range = 0.0 :: number(),
    seed = 0 :: non_neg_integer(),
    rewind_ns = 0 :: non_neg_integer(),
    time_ns = 0 :: non_neg_integer(),
    tag = 0 :: non_neg_integer(),
    target = 0 :: non_neg_integer(),
    attached_to = 0 :: non_neg_integer(),
    speed = 0.0 :: number(),
    seen_at_ns = 0 :: non_neg_integer()
}).
-define(CAST_RECORD,
    #cast{skill = Skill, given = Given, x = X,
        y = Y, elevation = Elevation, facing_deg = FacingDeg,
        direction_x = DirectionX, direction_y = DirectionY, caster = Caster,
        any_of = AnyOf, all_of = AllOf, none_of = NoneOf,
        aim_x = AimX, aim_y = AimY, aim_elevation = AimElevation,
        scale = Scale, max_targets = MaxTargets, first_extra = FirstExtra,
        extra_count = ExtraCount, range = Range, seed = Seed,
        rewind_ns = RewindNs, time_ns = TimeNs, tag = Tag,
        target = Target, attached_to = AttachedTo, speed = Speed,
        seen_at_ns = SeenAtNs}).
-define(CAST_SEGMENTS(Reserved),
    Skill:32/native, Given:32/native, X:32/float-native,
        Y:32/float-native, Elevation:32/float-native, FacingDeg:32/float-native,
        DirectionX:32/float-native, DirectionY:32/float-native, Caster:64/native,
        AnyOf:64/native, AllOf:64/native, NoneOf:64/native,
        AimX:32/float-native, AimY:32/float-native, AimElevation:32/float-native,
        Scale:32/float-native, MaxTargets:32/native, FirstExtra:32/native,
        ExtraCount:32/native, Range:32/float-native, Seed:64/native,
        RewindNs:64/native, TimeNs:64/native, Tag:64/native,
        Target:64/native, AttachedTo:64/native, Speed:32/float-native,
        Reserved:32, SeenAtNs:64/native).

-define(EXTRA_SIZE, 16).
-record(extra, {
    kind = 0 :: non_neg_integer(),
    index = 0 :: non_neg_integer(),
    value = 0 :: non_neg_integer()
}).
-define(EXTRA_RECORD,
    #extra{kind = Kind, index = Index, value = Value}).
-define(EXTRA_SEGMENTS(Reserved),
    Kind:32/native, Index:32/native, Value:64/native).

-define(EVENT_SIZE, 144).
-record(event, {
    kind = 0 :: non_neg_integer(),
    skill = 0 :: non_neg_integer(),
    tag = 0 :: non_neg_integer(),
    time_ns = 0 :: non_neg_integer(),
    body = 0 :: non_neg_integer(),
    id = 0 :: non_neg_integer(),
    caster = 0 :: non_neg_integer(),
    cast = 0 :: non_neg_integer(),
    root = 0 :: non_neg_integer(),
    rewind_ns = 0 :: non_neg_integer(),
    wall = 0 :: non_neg_integer(),
    distance = 0.0 :: number(),
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    at_x = 0.0 :: number(),
    at_y = 0.0 :: number(),
    from_x = 0.0 :: number(),
    from_y = 0.0 :: number(),
    copy = 0 :: non_neg_integer(),
    hop = 0 :: non_neg_integer(),
    reason = 0 :: non_neg_integer(),
    by = 0.0 :: number(),
    is_gone = 0 :: non_neg_integer(),
    has_caster_id = 0 :: non_neg_integer(),
    caster_id = 0 :: non_neg_integer()
}).
-define(EVENT_RECORD,
    #event{kind = Kind, skill = Skill, tag = Tag,
        time_ns = TimeNs, body = Body, id = Id,
        caster = Caster, cast = Cast, root = Root,
        rewind_ns = RewindNs, wall = Wall, distance = Distance,
        x = X, y = Y, at_x = AtX,
        at_y = AtY, from_x = FromX, from_y = FromY,
        copy = Copy, hop = Hop, reason = Reason,
        by = By, is_gone = IsGone, has_caster_id = HasCasterId,
        caster_id = CasterId}).
-define(EVENT_SEGMENTS(Reserved),
    Kind:32/native, Skill:32/native, Tag:64/native,
        TimeNs:64/native, Body:64/native, Id:64/native,
        Caster:64/native, Cast:64/native, Root:64/native,
        RewindNs:64/native, Wall:64/native, Distance:64/float-native,
        X:32/float-native, Y:32/float-native, AtX:32/float-native,
        AtY:32/float-native, FromX:32/float-native, FromY:32/float-native,
        Copy:32/native, Hop:32/native, Reason:32/native,
        By:32/float-native, IsGone:32/native, HasCasterId:32/native,
        CasterId:64/native).

-define(HOLDER_SIZE, 48).
-record(holder, {
    cast = 0 :: non_neg_integer(),
    tag = 0 :: non_neg_integer(),
    caster = 0 :: non_neg_integer(),
    caster_id = 0 :: non_neg_integer(),
    has_caster_id = 0 :: non_neg_integer(),
    skill = 0 :: non_neg_integer()
}).
-define(HOLDER_RECORD,
    #holder{cast = Cast, tag = Tag, caster = Caster,
        caster_id = CasterId, has_caster_id = HasCasterId, skill = Skill}).
-define(HOLDER_SEGMENTS(Reserved),
    Cast:64/native, Tag:64/native, Caster:64/native,
        CasterId:64/native, HasCasterId:32/native, Skill:32/native,
        Reserved:64).

-define(FLIGHT_SIZE, 112).
-record(flight, {
    cast = 0 :: non_neg_integer(),
    root = 0 :: non_neg_integer(),
    tag = 0 :: non_neg_integer(),
    caster = 0 :: non_neg_integer(),
    target = 0 :: non_neg_integer(),
    launch_ns = 0 :: non_neg_integer(),
    skill = 0 :: non_neg_integer(),
    copy = 0 :: non_neg_integer(),
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    elevation = 0.0 :: number(),
    direction_x = 0.0 :: number(),
    direction_y = 0.0 :: number(),
    scale = 0.0 :: number(),
    aim_distance = 0.0 :: number(),
    radius = 0.0 :: number(),
    has_radius = 0 :: non_neg_integer(),
    is_launched = 0 :: non_neg_integer()
}).
-define(FLIGHT_RECORD,
    #flight{cast = Cast, root = Root, tag = Tag,
        caster = Caster, target = Target, launch_ns = LaunchNs,
        skill = Skill, copy = Copy, x = X,
        y = Y, elevation = Elevation, direction_x = DirectionX,
        direction_y = DirectionY, scale = Scale, aim_distance = AimDistance,
        radius = Radius, has_radius = HasRadius, is_launched = IsLaunched}).
-define(FLIGHT_SEGMENTS(Reserved),
    Cast:64/native, Root:64/native, Tag:64/native,
        Caster:64/native, Target:64/native, LaunchNs:64/native,
        Skill:32/native, Copy:32/native, X:32/float-native,
        Y:32/float-native, Elevation:32/float-native, DirectionX:32/float-native,
        DirectionY:32/float-native, Scale:32/float-native, AimDistance:32/float-native,
        Radius:32/float-native, HasRadius:32/native, IsLaunched:32/native,
        Reserved:128).

-define(BAD_ROW_SIZE, 8).
-record(bad_row, {
    index = 0 :: non_neg_integer(),
    status = 0 :: non_neg_integer()
}).
-define(BAD_ROW_RECORD,
    #bad_row{index = Index, status = Status}).
-define(BAD_ROW_SEGMENTS(Reserved),
    Index:32/native, Status:32/native).

-define(VERDICT_SIZE, 64).
-record(verdict, {
    reason = 0 :: non_neg_integer(),
    by = 0.0 :: number(),
    wall = 0 :: non_neg_integer(),
    text = <<0:384>> :: binary()
}).
-define(VERDICT_RECORD,
    #verdict{reason = Reason, by = By, wall = Wall,
        text = Text}).
-define(VERDICT_SEGMENTS(Reserved),
    Reason:32/native, By:32/float-native, Wall:64/native,
        Text:48/binary).

-define(SHAPE_PART_SIZE, 56).
-record(shape_part, {
    kind = 0 :: non_neg_integer(),
    corners = 0 :: non_neg_integer(),
    radius = 0.0 :: number(),
    inner_radius = 0.0 :: number(),
    angle_deg = 0.0 :: number(),
    length = 0.0 :: number(),
    width = 0.0 :: number(),
    end_width = 0.0 :: number(),
    back = 0.0 :: number(),
    turn_deg = 0.0 :: number(),
    offset_forward = 0.0 :: number(),
    offset_side = 0.0 :: number()
}).
-define(SHAPE_PART_RECORD,
    #shape_part{kind = Kind, corners = Corners, radius = Radius,
        inner_radius = InnerRadius, angle_deg = AngleDeg, length = Length,
        width = Width, end_width = EndWidth, back = Back,
        turn_deg = TurnDeg, offset_forward = OffsetForward, offset_side = OffsetSide}).
-define(SHAPE_PART_SEGMENTS(Reserved),
    Kind:32/native, Corners:32/native, Radius:32/float-native,
        InnerRadius:32/float-native, AngleDeg:32/float-native, Length:32/float-native,
        Width:32/float-native, EndWidth:32/float-native, Back:32/float-native,
        TurnDeg:32/float-native, OffsetForward:32/float-native, OffsetSide:32/float-native,
        Reserved:64).

-define(TARGETING_SIZE, 48).
-record(targeting, {
    wall_layers = 0 :: non_neg_integer(),
    given = 0 :: non_neg_integer(),
    rules = 0 :: non_neg_integer(),
    max_targets = 0 :: non_neg_integer(),
    order = 0 :: non_neg_integer(),
    order_by = 0 :: non_neg_integer(),
    same_group = 0 :: non_neg_integer(),
    other_group = 0 :: non_neg_integer(),
    above = 0.0 :: number(),
    below = 0.0 :: number(),
    eye_height = 0.0 :: number()
}).
-define(TARGETING_RECORD,
    #targeting{wall_layers = WallLayers, given = Given, rules = Rules,
        max_targets = MaxTargets, order = Order, order_by = OrderBy,
        same_group = SameGroup, other_group = OtherGroup, above = Above,
        below = Below, eye_height = EyeHeight}).
-define(TARGETING_SEGMENTS(Reserved),
    WallLayers:64/native, Given:32/native, Rules:32/native,
        MaxTargets:32/native, Order:32/native, OrderBy:32/native,
        SameGroup:32/native, OtherGroup:32/native, Above:32/float-native,
        Below:32/float-native, EyeHeight:32/float-native).

-define(WALL_SIZE, 48).
-record(wall, {
    id = 0 :: non_neg_integer(),
    layers = 0 :: non_neg_integer(),
    x1 = 0.0 :: number(),
    y1 = 0.0 :: number(),
    x2 = 0.0 :: number(),
    y2 = 0.0 :: number(),
    bottom = 0.0 :: number(),
    top = 0.0 :: number(),
    given = 0 :: non_neg_integer()
}).
-define(WALL_RECORD,
    #wall{id = Id, layers = Layers, x1 = X1,
        y1 = Y1, x2 = X2, y2 = Y2,
        bottom = Bottom, top = Top, given = Given}).
-define(WALL_SEGMENTS(Reserved),
    Id:64/native, Layers:64/native, X1:32/float-native,
        Y1:32/float-native, X2:32/float-native, Y2:32/float-native,
        Bottom:32/float-native, Top:32/float-native, Given:32/native,
        Reserved:32).

-define(LINE_SIZE, 40).
-record(line, {
    wall_layers = 0 :: non_neg_integer(),
    x1 = 0.0 :: number(),
    y1 = 0.0 :: number(),
    x2 = 0.0 :: number(),
    y2 = 0.0 :: number(),
    elevation1 = 0.0 :: number(),
    elevation2 = 0.0 :: number(),
    given = 0 :: non_neg_integer()
}).
-define(LINE_RECORD,
    #line{wall_layers = WallLayers, x1 = X1, y1 = Y1,
        x2 = X2, y2 = Y2, elevation1 = Elevation1,
        elevation2 = Elevation2, given = Given}).
-define(LINE_SEGMENTS(Reserved),
    WallLayers:64/native, X1:32/float-native, Y1:32/float-native,
        X2:32/float-native, Y2:32/float-native, Elevation1:32/float-native,
        Elevation2:32/float-native, Given:32/native, Reserved:32).

-define(WALL_HIT_SIZE, 32).
-record(wall_hit, {
    wall = 0 :: non_neg_integer(),
    distance = 0.0 :: number(),
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    is_met = 0 :: non_neg_integer(),
    elevation = 0.0 :: number()
}).
-define(WALL_HIT_RECORD,
    #wall_hit{wall = Wall, distance = Distance, x = X,
        y = Y, is_met = IsMet, elevation = Elevation}).
-define(WALL_HIT_SEGMENTS(Reserved),
    Wall:64/native, Distance:64/float-native, X:32/float-native,
        Y:32/float-native, IsMet:32/native, Elevation:32/float-native).

-define(POINT3_SIZE, 12).
-record(point3, {
    x = 0.0 :: number(),
    y = 0.0 :: number(),
    elevation = 0.0 :: number()
}).
-define(POINT3_RECORD,
    #point3{x = X, y = Y, elevation = Elevation}).
-define(POINT3_SEGMENTS(Reserved),
    X:32/float-native, Y:32/float-native, Elevation:32/float-native).

-define(GROUND_SIZE, 16).
-record(ground, {
    triangle = 0 :: non_neg_integer(),
    elevation = 0.0 :: number(),
    is_found = 0 :: non_neg_integer()
}).
-define(GROUND_RECORD,
    #ground{triangle = Triangle, elevation = Elevation, is_found = IsFound}).
-define(GROUND_SEGMENTS(Reserved),
    Triangle:64/native, Elevation:32/float-native, IsFound:32/native).

-define(ZONE_INFO_SIZE, 64).
-record(zone_info, {
    last_tick_ns = 0 :: non_neg_integer(),
    next_due_ns = 0 :: non_neg_integer(),
    history_ns = 0 :: non_neg_integer(),
    max_rewind_ns = 0 :: non_neg_integer(),
    bodies = 0 :: non_neg_integer(),
    casts = 0 :: non_neg_integer()
}).
-define(ZONE_INFO_RECORD,
    #zone_info{last_tick_ns = LastTickNs, next_due_ns = NextDueNs, history_ns = HistoryNs,
        max_rewind_ns = MaxRewindNs, bodies = Bodies, casts = Casts}).
-define(ZONE_INFO_SEGMENTS(Reserved),
    LastTickNs:64/native, NextDueNs:64/native, HistoryNs:64/native,
        MaxRewindNs:64/native, Bodies:32/native, Casts:32/native,
        Reserved:192).

-define(COUNTERS_SIZE, 64).
-record(counters, {
    bodies = 0 :: non_neg_integer(),
    casts = 0 :: non_neg_integer(),
    tests = 0 :: non_neg_integer(),
    events = 0 :: non_neg_integer(),
    bytes = 0 :: non_neg_integer()
}).
-define(COUNTERS_RECORD,
    #counters{bodies = Bodies, casts = Casts, tests = Tests,
        events = Events, bytes = Bytes}).
-define(COUNTERS_SEGMENTS(Reserved),
    Bodies:64/native, Casts:64/native, Tests:64/native,
        Events:64/native, Bytes:64/native, Reserved:192).

-define(STATUS_OK, 0).
-define(STATUS_BAD_ROWS, 1).
-define(STATUS_BAD_ARGUMENT, 2).
-define(STATUS_BAD_VALUE, 3).
-define(STATUS_UNEQUAL_LENGTHS, 4).
-define(STATUS_TOO_MANY, 5).
-define(STATUS_NO_SUCH_BODY, 6).
-define(STATUS_NO_SUCH_CAST, 7).
-define(STATUS_NO_SUCH_SKILL, 8).
-define(STATUS_NO_SUCH_DOOR, 9).
-define(STATUS_NO_AIM_POINT, 10).
-define(STATUS_NO_TARGET, 11).
-define(STATUS_NO_CASTER, 12).
-define(STATUS_CONFLICT, 13).
-define(STATUS_BAD_SKILL, 14).
-define(STATUS_TICK_RUNS_BACKWARDS, 15).
-define(STATUS_BAD_SNAPSHOT, 16).
-define(STATUS_SNAPSHOT_MISMATCH, 17).
-define(STATUS_BUSY, 18).
-define(STATUS_PANIC, 19).
-define(STATUS_NO_HISTORY, 20).
-define(STATUS_NO_POSITION, 21).
-define(INTERFACE_VERSION, 2).
-define(INTERFACE_SLOT_MASK, 16777215).
-define(NAME_LAYER, 1).
-define(NAME_GROUP_KIND, 2).
-define(NAME_VALUE, 3).
-define(NAME_WALL_LAYER, 4).
-define(LOAD_CSV, 1).
-define(LOAD_IGNORE_OTHER_KEYS, 2).
-define(LOAD_DECIMAL_COMMA, 4).
-define(LOAD_DECIMAL_POINT, 8).
-define(SKILL_IS_INSTANT, 1).
-define(SKILL_NEEDS_TARGET, 2).
-define(SKILL_NEEDS_CASTER, 4).
-define(SKILL_NEEDS_AIM_POINT, 8).
-define(SHAPE_CIRCLE, 1).
-define(SHAPE_RING, 2).
-define(SHAPE_SECTOR, 3).
-define(SHAPE_RECT, 4).
-define(SHAPE_RECT_TO_AIM, 5).
-define(SHAPE_TRAPEZOID, 6).
-define(SHAPE_CAPSULE, 7).
-define(SHAPE_CAPSULE_TO_AIM, 8).
-define(SHAPE_CROSS, 9).
-define(SHAPE_POLYGON, 10).
-define(SHAPE_HOLE, 11).
-define(ORDER_ANY, 0).
-define(ORDER_NEAREST, 1).
-define(ORDER_FARTHEST, 2).
-define(ORDER_ID, 3).
-define(ORDER_RANDOM, 4).
-define(ORDER_LOWEST, 5).
-define(ORDER_HIGHEST, 6).
-define(RULE_HITS_CASTER, 1).
-define(RULE_HIT_BY_CENTER, 2).
-define(RULE_SIGHT_FLANKS, 8).
-define(RULE_IGNORES_WALLS, 16).
-define(RULE_SIGHT_EDGE, 32).
-define(RULE_SIGHT_FROM_CASTER, 64).
-define(GIVEN_ANY_OF, 1).
-define(GIVEN_MAX_TARGETS, 2).
-define(GIVEN_DIRECTION, 4).
-define(GIVEN_AIM, 8).
-define(GIVEN_AIM_ELEVATION, 16).
-define(GIVEN_RANGE, 32).
-define(GIVEN_ABOVE, 64).
-define(GIVEN_BELOW, 128).
-define(GIVEN_WALL_LAYERS, 256).
-define(GIVEN_BOTTOM, 512).
-define(GIVEN_TOP, 1024).
-define(GIVEN_ELEVATION, 2048).
-define(GIVEN_FACING_DEG, 4096).
-define(GIVEN_SEED, 8192).
-define(GIVEN_TIME_NS, 16384).
-define(GIVEN_SEEN_AT_NS, 32768).
-define(GIVEN_SCALE, 65536).
-define(GIVEN_SPEED, 131072).
-define(GIVEN_EYE_HEIGHT, 262144).
-define(GIVEN_POSITION, 524288).
-define(EXTRA_KIND_EXCEPT, 1).
-define(EXTRA_KIND_GROUP, 2).
-define(FIELD_RADIUS, 1).
-define(FIELD_ELEVATION, 2).
-define(FIELD_HEIGHT, 3).
-define(FIELD_FACING_DEG, 4).
-define(EVENT_KIND_HIT, 1).
-define(EVENT_KIND_EXIT, 2).
-define(EVENT_KIND_MISS, 3).
-define(EVENT_KIND_END, 4).
-define(EVENT_KIND_WALL, 5).
-define(ENDING_FINISHED, 1).
-define(ENDING_CAPPED, 2).
-define(ENDING_REACHED_TARGET, 3).
-define(ENDING_TARGET_GONE, 4).
-define(ENDING_OWNER_GONE, 5).
-define(ENDING_STOPPED, 6).
-define(ENDING_CANCELLED, 7).
-define(ENDING_WALL, 8).
-define(ENDING_LIMIT, 9).
-define(EXIT_REASON_GONE, 1).
-define(EXIT_REASON_PUT_OUT, 2).
-define(EXIT_REASON_ENDED, 3).
-define(EXIT_REASON_LEFT, 4).
-define(EXIT_REASON_FILTERED, 5).
-define(REASON_HIT, 1).
-define(REASON_GONE, 2).
-define(REASON_CASTER, 3).
-define(REASON_WRONG_LAYER, 4).
-define(REASON_NO_CASTER, 5).
-define(REASON_WRONG_GROUP, 6).
-define(REASON_TOO_HIGH, 7).
-define(REASON_TOO_LOW, 8).
-define(REASON_LEFT_OUT, 9).
-define(REASON_NOT_THE_TARGET, 10).
-define(REASON_OUTSIDE, 11).
-define(REASON_WRONG_SIDE, 12).
-define(REASON_HIDDEN, 13).
-define(REASON_ALREADY_HIT, 14).
-define(REASON_SPARED, 15).
-define(REASON_BEYOND_CAP, 16).
-define(REASON_WRONG_VALUE, 17).
-define(REASON_TARGET, 18).
-define(ANSWER_HIT, 0).
-define(ANSWER_PASS, 1).
-define(ANSWER_STOP, 2).
-define(ANSWER_HIT_AND_STOP, 3).
-define(RESTORE_NEW_CLOCK, 1).
-define(RESTORE_CANCEL_CHANGED_SKILLS, 2).
-define(RESTORE_ALLOW_OTHER_MAP, 4).
