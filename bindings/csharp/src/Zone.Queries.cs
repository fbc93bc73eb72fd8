using static Hitmask.Native;

namespace Hitmask;

public sealed unsafe partial class Zone
{
    /// <summary>Whom an instant skill hits, in the skill's order.</summary>
    public ReadOnlySpan<Hit> Query(in Cast cast, Results results, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        QueryInto(Required(results, nameof(results)), Spans.Of(&row, 1), extras).CheckOne();
        return results.Hits;
    }

    /// <summary>The hits of many casts, one after the other. <see cref="Results.HitsOf"/> has those of each.</summary>
    public ReadOnlySpan<Hit> Query(ReadOnlySpan<Cast> casts, Results results, ReadOnlySpan<Extra> extras = default)
    {
        QueryInto(Required(results, nameof(results)), casts, extras).Check();
        return results.Hits;
    }

    /// <summary>A query's answer as bits: bit <c>slot % 64</c> of word <c>slot / 64</c>, for every slot.</summary>
    public ReadOnlySpan<ulong> Mask(in Cast cast, Results results, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        using Scratch.Loan loan = Scratch.Borrow();
        fixed (Extra* lists = extras)
        {
            hitmask_mask(Live, &row, lists, extras.Count(), loan.Scratch, out ulong* words, out nuint count).Check();
            return Required(results, nameof(results)).MaskWords.Fill(words, count);
        }
    }

    /// <summary>Why a query hits or misses each of these bodies. For a cast in flight, see <see cref="Watch"/>.</summary>
    public Verdict[] Explain(in Cast cast, ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        var verdicts = new Verdict[bodies.Length];
        fixed (Extra* lists = extras)
        fixed (BodyHandle* handles = bodies)
        fixed (Verdict* answers = verdicts)
            hitmask_explain(Live, &row, lists, extras.Count(), handles, bodies.Count(), answers).Check();
        return verdicts;
    }

    /// <summary>
    /// The edge of any skill's shape at a cast's pose, as closed rings that stray from it by at most the tolerance.
    /// Outer rings run counter-clockwise and holes clockwise.
    /// </summary>
    public Vector2[][] Outline(Cast cast, float tolerance)
    {
        using Scratch.Loan loan = Scratch.Borrow();
        hitmask_outline(Live, &cast, tolerance, loan.Scratch, out Vector2* points, out uint* offsets, out nuint count)
            .Check();
        return Rings(points, offsets, count);
    }

    /// <summary>The edge of a cast in flight, as it stood at the last tick.</summary>
    public Vector2[][] Outline(CastHandle cast, float tolerance)
    {
        using Scratch.Loan loan = Scratch.Borrow();
        hitmask_outline_flight(Live, cast, tolerance, loan.Scratch, out Vector2* points, out uint* offsets, out nuint count)
            .Check();
        return Rings(points, offsets, count);
    }

    private Status QueryInto(Results results, ReadOnlySpan<Cast> casts, ReadOnlySpan<Extra> extras)
    {
        using Scratch.Loan loan = Scratch.Borrow();
        fixed (Cast* rows = casts)
        fixed (Extra* lists = extras)
        {
            Status status = hitmask_query(
                Live, rows, casts.Count(), lists, extras.Count(), loan.Scratch, out Hit* hits, out uint* offsets);
            bool isAnswered = status is Status.Ok or Status.BadRows;
            results.Offsets.Fill(offsets, isAnswered ? casts.Count() + 1 : 0);
            results.HitRows.Fill(hits, isAnswered ? offsets[casts.Length] : 0);
            return status;
        }
    }

    private static Vector2[][] Rings(Vector2* points, uint* offsets, nuint count)
    {
        var rings = new Vector2[count][];
        for (int ring = 0; ring < rings.Length; ring++)
            rings[ring] = Spans.Of(points + offsets[ring], offsets[ring + 1] - offsets[ring]).ToArray();
        return rings;
    }
}
