%% @doc A table of skills that the zones of one node share. Any process may use or change it at any
%% time, and it is freed by the garbage collector.
-module(hitmask_skills).

-export([new/0, define/4, load/2, load/3, add_shape/3, add_shape/4, find/2, describe/2]).
-export_type([t/0, name/0, skill/0, load_options/0, shape/0, targeting/0, description/0]).

-include("hitmask_rows.hrl").

-type t() :: reference().
-type name() :: binary() | atom().
%% A skill's name, or its number, which saves looking that up.
-type skill() :: name() | pos_integer().
-type load_options() :: #{
    format => toml | csv, ignore_other_keys => boolean(), decimal_mark => comma | point
}.
%% The keys mean what they do in a file of skills.
-type shape() :: #{
    shape :=
        circle | ring | sector | rect | rect_to_aim | trapezoid | capsule | capsule_to_aim | cross
        | polygon,
    radius | inner_radius | angle_deg | length | width | end_width | back => number(),
    turn_deg | offset_forward | offset_side => number(),
    points => [hitmask:point()],
    holes => [[hitmask:point()]]
}.
%% Walls block unless `walls_block' is `false'. `eye_height' is the caster's height by default.
-type targeting() :: #{
    max_targets | wall_layers => non_neg_integer(),
    order => any | nearest | farthest | id | random | lowest | highest,
    order_by => hitmask:kind(),
    same_group | other_group => [hitmask:kind()],
    above | below | eye_height => number(),
    hits_caster | walls_block => boolean(),
    hit_by => body | center,
    sight => center | flanks | edge,
    sight_from => cast | caster
}.
-type description() :: #{
    name := binary(),
    is_instant := boolean(),
    needs_target := boolean(),
    needs_caster := boolean(),
    needs_aim_point := boolean()
}.

%% @doc An empty table.
-spec new() -> t().
new() -> hitmask_nif:new_skills().

%% @doc Says for good what a name in the files stands for: a layer's bits, or a kind from 0 to 3.
-spec define(t(), layer | group_kind | value | wall_layer, name(), non_neg_integer()) ->
    hitmask:done().
define(Skills, What, Name, Meaning) ->
    Kind = hitmask_field:code(name, kind, What),
    hitmask_nif:reply(hitmask_nif:define(Skills, Kind, hitmask_pack:name(Name), Meaning)).

%% @equiv load(Skills, Text, #{})
-spec load(t(), binary()) -> hitmask:done().
load(Skills, Text) -> load(Skills, Text, #{}).

%% @doc Loads all skills of a file's text, or none. One with a known name is replaced in all zones
%% and keeps its number. Shots fly on as they were, and lasting areas change at the next tick.
-spec load(t(), binary(), load_options()) -> hitmask:done().
load(Skills, Text, Options) ->
    Choices = #{
        format => #{toml => 0, csv => ?LOAD_CSV},
        ignore_other_keys => #{false => 0, true => ?LOAD_IGNORE_OTHER_KEYS},
        decimal_mark => #{comma => ?LOAD_DECIMAL_COMMA, point => ?LOAD_DECIMAL_POINT}
    },
    hitmask_field:only(maps:keys(Choices), Options),
    hitmask_nif:reply(hitmask_nif:load(Skills, Text, hitmask_field:flags(Choices, Options))).

%% @equiv add_shape(Skills, Name, Shapes, #{})
-spec add_shape(t(), name(), [shape()]) -> hitmask:result(pos_integer()).
add_shape(Skills, Name, Shapes) -> add_shape(Skills, Name, Shapes, #{}).

%% @doc Adds or replaces an instant skill that hits the union of these shapes. Gives its number.
-spec add_shape(t(), name(), [shape()], targeting()) -> hitmask:result(pos_integer()).
add_shape(Skills, Name, Shapes, Targeting) ->
    {Parts, Points} = hitmask_pack:shape(Shapes),
    Rules = hitmask_pack:targeting(Targeting),
    Reply = hitmask_nif:add_shape(Skills, hitmask_pack:name(Name), Parts, Points, Rules),
    hitmask_nif:reply(Reply, fun(Number) -> Number end).

%% @doc A skill's number. Numbers count from 1, with no gaps.
-spec find(t(), name()) -> hitmask:result(pos_integer()).
find(Skills, Name) ->
    Reply = hitmask_nif:call({look_up, Skills, {find, hitmask_pack:name(Name)}}),
    hitmask_nif:reply(Reply, fun(Number) -> Number end).

%% @doc The name of the skill with this number, and what its casts need.
-spec describe(t(), pos_integer()) -> hitmask:result(description()).
describe(Skills, Number) ->
    Describe = fun({Name, Flags}) ->
        Has = fun(Flag) -> Flags band Flag =/= 0 end,
        #{name => Name, is_instant => Has(?SKILL_IS_INSTANT),
          needs_target => Has(?SKILL_NEEDS_TARGET), needs_caster => Has(?SKILL_NEEDS_CASTER),
          needs_aim_point => Has(?SKILL_NEEDS_AIM_POINT)}
    end,
    hitmask_nif:reply(hitmask_nif:call({look_up, Skills, {describe, Number}}), Describe).
