%% @private The native library, and its replies as the public modules return them.
-module(hitmask_nif).

-export([call/1, reply/1, reply/2]).
-export([normal/1, dirty/1, new_skills/0, define/4, load/3, add_shape/5]).
-export([new_map/1, map_with_mesh/4, walls_around_tiles/4]).
-export([new_zone/1, restore/5, close/1, copy/2, encode/1, write/3, begin_tick/3, answer/3]).
-export_type([raw/0]).

-on_load(init/0).

-type refusal() :: closed | {Status :: pos_integer(), Message :: binary(), BadRows :: binary()}.
-type raw() :: {ok, term()} | {partial, term(), refusal()} | {error, refusal()}.

%% Serves a request on this scheduler if that is quick, and else on a dirty one.
-spec call(tuple()) -> raw().
call(Request) ->
    case normal(Request) of
        dirty -> dirty(Request);
        Reply -> Reply
    end.

%% The reply of a call that has no value.
-spec reply(raw()) -> hitmask:done().
reply({ok, _}) -> ok;
reply({partial, _, Flaw}) -> {partial, hitmask_unpack:refusal(Flaw)};
reply({error, Cause}) -> {error, hitmask_unpack:refusal(Cause)}.

-spec reply(raw(), fun((term()) -> Value)) -> hitmask:batch(Value).
reply({ok, Value}, Unpack) -> {ok, Unpack(Value)};
reply({partial, Value, Flaw}, Unpack) -> {partial, Unpack(Value), hitmask_unpack:refusal(Flaw)};
reply({error, Cause}, _) -> {error, hitmask_unpack:refusal(Cause)}.

-spec init() -> ok | {error, term()}.
init() -> erlang:load_nif(filename:join([code:priv_dir(hitmask), system(), "hitmask_nif"]), 0).

-include("hitmask_system.hrl").

-spec normal(tuple()) -> raw() | dirty.
normal(_Request) -> erlang:nif_error(not_loaded).

-spec dirty(tuple()) -> raw().
dirty(_Request) -> erlang:nif_error(not_loaded).

-spec new_skills() -> reference().
new_skills() -> erlang:nif_error(not_loaded).

-spec define(reference(), integer(), binary(), integer()) -> raw().
define(_Skills, _Kind, _Name, _Meaning) -> erlang:nif_error(not_loaded).

-spec load(reference(), binary(), integer()) -> raw().
load(_Skills, _Text, _Flags) -> erlang:nif_error(not_loaded).

-spec add_shape(reference(), binary(), binary(), binary(), binary()) -> raw().
add_shape(_Skills, _Name, _Parts, _Points, _Targeting) -> erlang:nif_error(not_loaded).

-spec new_map(binary()) -> raw().
new_map(_Walls) -> erlang:nif_error(not_loaded).

-spec map_with_mesh(binary(), {binary(), binary(), binary(), binary()}, integer(), float()) -> raw().
map_with_mesh(_Walls, _Arrays, _FirstId, _Clearance) -> erlang:nif_error(not_loaded).

-spec walls_around_tiles(binary(), integer(), number(), binary()) -> raw().
walls_around_tiles(_Tiles, _Columns, _TileSize, _Origin) -> erlang:nif_error(not_loaded).

-spec new_zone(reference()) -> raw().
new_zone(_Skills) -> erlang:nif_error(not_loaded).

-spec restore(reference(), reference() | nil, binary(), integer(), integer()) -> raw().
restore(_Skills, _Map, _Snapshot, _Flags, _NowNs) -> erlang:nif_error(not_loaded).

-spec close(reference()) -> raw().
close(_Zone) -> erlang:nif_error(not_loaded).

-spec copy(reference(), reference()) -> raw().
copy(_Zone, _Source) -> erlang:nif_error(not_loaded).

-spec encode(reference()) -> raw().
encode(_Recording) -> erlang:nif_error(not_loaded).

-spec write(reference(), term(), term()) -> boolean().
write(_Zone, _Id, _Write) -> erlang:nif_error(not_loaded).

-spec begin_tick(reference(), integer(), reference()) -> raw().
begin_tick(_Zone, _NowNs, _Tag) -> erlang:nif_error(not_loaded).

-spec answer(reference(), non_neg_integer(), reference()) -> boolean().
answer(_Line, _Code, _Tag) -> erlang:nif_error(not_loaded).
