using static Hitmask.Native;

namespace Hitmask;

public sealed unsafe partial class Zone
{
    /// <summary>Starts a cast of any skill. What it does comes as the events of ticks.</summary>
    public CastHandle Start(in Cast cast, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        CastHandle handle;
        fixed (Extra* lists = extras) hitmask_start(Live, &row, 1, lists, extras.Count(), &handle).CheckOne();
        return handle;
    }

    /// <summary>Starts casts, and writes a handle for each.</summary>
    public void Start(ReadOnlySpan<Cast> casts, Span<CastHandle> handles, ReadOnlySpan<Extra> extras = default)
    {
        Refusals.NeedRoom(handles.Length, casts.Length, nameof(handles));
        fixed (Cast* rows = casts)
        fixed (Extra* lists = extras)
        fixed (CastHandle* answers = handles)
            hitmask_start(Live, rows, casts.Count(), lists, extras.Count(), answers).Check();
    }

    /// <summary>
    /// Works off all that is due, and returns the events in the order of their times. Call it once a tick, after moving
    /// the bodies. After an exception of the judge, the tick is whole all the same, and its events are in
    /// <see cref="Results.Events"/>.
    /// </summary>
    public ReadOnlySpan<CastEvent> Tick(ulong nowNs, Results results, Judge? judge = null)
    {
        Required(results, nameof(results));
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        using Judging judging = new(judge);
        CastEvent* events = null;
        nuint count = 0;
        Status status = judge is null
            ? hitmask_tick(Live, nowNs, loan.Object, out events, out count)
            : hitmask_tick_with(Live, nowNs, Judging.Callback, null, loan.Object, out events, out count);
        results.Clear();
        results.EventRows.Add(events, count);
        Judging.Rethrow();
        status.Check();
        return results.Events;
    }

    /// <summary>Ends a cast as of the last tick, with its copies and all skills that they have started.</summary>
    public void Cancel(CastHandle cast) => hitmask_cancel(Live, &cast, 1).CheckOne();

    /// <summary>Cancels many casts.</summary>
    public void Cancel(ReadOnlySpan<CastHandle> casts)
    {
        fixed (CastHandle* handles = casts) hitmask_cancel(Live, handles, casts.Count()).Check();
    }

    /// <summary>
    /// Cancels the casts of one caster, as a stun does, and returns their number. It leaves those of passive skills.
    /// </summary>
    public int CancelBy(BodyHandle caster)
    {
        hitmask_cancel_by(Live, caster.Value, out nuint count).Check();
        return (int)count;
    }

    /// <summary>Turns a still or straight cast to face along a vector, as of the last tick.</summary>
    public void Steer(CastHandle cast, Vector2 direction) => hitmask_steer(Live, &cast, 1, &direction, 1).CheckOne();

    /// <summary>Turns still or straight casts to face along these vectors, as of the last tick.</summary>
    public void Steer(ReadOnlySpan<CastHandle> casts, ReadOnlySpan<Vector2> directions)
    {
        fixed (CastHandle* handles = casts)
        fixed (Vector2* column = directions)
            hitmask_steer(Live, handles, casts.Count(), column, directions.Count()).Check();
    }

    /// <summary>Makes a still cast or a wind-up follow a body, or with the default handle stay where it is.</summary>
    public void Attach(CastHandle cast, BodyHandle body) => hitmask_attach(Live, cast.Value, body.Value).Check();

    /// <summary>Puts a body out of a shape with <c>rehit = "reentry"</c>, and says whether it was inside.</summary>
    public bool PutOut(CastHandle cast, BodyHandle body)
    {
        hitmask_put_out(Live, cast.Value, body.Value, out uint wasInside).Check();
        return wasInside != 0;
    }

    /// <summary>
    /// The bodies inside a cast with <c>rehit = "reentry"</c>, in no order: all that its events have hit and not let go.
    /// </summary>
    public ReadOnlySpan<Hit> Inside(CastHandle cast, Results results)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_inside(Live, cast.Value, loan.Object, out Hit* bodies, out nuint count).Check();
        return Required(results, nameof(results)).Bodies.Add(bodies, count);
    }

    /// <summary>
    /// The casts that have a body inside, in no order. With views, that is who sees it. A body that is gone is refused
    /// only if no area still holds it.
    /// </summary>
    public ReadOnlySpan<Holder> AreasHolding(BodyHandle body, Results results)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_areas_holding(Live, &body, 1, loan.Object, out Holder* holders, out uint* offsets).CheckOne();
        return Required(results, nameof(results)).HolderRows.Add(holders, offsets[1]);
    }

    /// <summary>The areas of many bodies, one after the other. <see cref="Results.HoldersOf"/> has those of each.</summary>
    public ReadOnlySpan<Holder> AreasHolding(ReadOnlySpan<BodyHandle> bodies, Results results)
    {
        Batch<Holder> batch = Required(results, nameof(results)).HolderBatch;
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        fixed (BodyHandle* handles = bodies)
        {
            Status status = hitmask_areas_holding(
                Live, handles, bodies.Count(), loan.Object, out Holder* holders, out uint* offsets);
            batch.Add(holders, offsets, bodies.Length);
            status.Check();
            return batch.Rows.Last;
        }
    }

    /// <summary>From now on, each test of the cast reports a miss for each of these bodies that it does not hit.</summary>
    public void Watch(CastHandle cast, ReadOnlySpan<BodyHandle> bodies)
    {
        fixed (BodyHandle* handles = bodies) hitmask_watch(Live, cast.Value, handles, bodies.Count()).Check();
    }

    /// <summary>Where a cast is.</summary>
    public Flight GetFlight(CastHandle cast)
    {
        Flight flight;
        hitmask_get_flights(Live, &cast, 1, &flight).CheckOne();
        return flight;
    }

    /// <summary>Writes where each of these casts is.</summary>
    public void GetFlights(ReadOnlySpan<CastHandle> casts, Span<Flight> flights)
    {
        Refusals.NeedRoom(flights.Length, casts.Length, nameof(flights));
        fixed (CastHandle* handles = casts)
        fixed (Flight* answers = flights)
            hitmask_get_flights(Live, handles, casts.Count(), answers).Check();
    }

    /// <summary>Every cast that has not ended, in no order.</summary>
    public ReadOnlySpan<Flight> ListFlights(Results results)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_list_flights(Live, loan.Object, out Flight* flights, out nuint count).Check();
        return Required(results, nameof(results)).Flights.Add(flights, count);
    }
}
