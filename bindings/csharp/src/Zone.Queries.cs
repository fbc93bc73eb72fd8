using static Hitmask.Native;

namespace Hitmask;

public sealed unsafe partial class Zone
{
    /// <summary>Whom an instant skill hits, in the skill's order. A cast that names no extras has all of these.</summary>
    public ReadOnlySpan<Hit> Query(in Cast cast, Results results, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        Required(results, nameof(results)).LastHits = default;
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        fixed (Extra* lists = extras)
        {
            hitmask_query(Live, &row, 1, lists, extras.Count(), loan.Object, out Hit* hits, out uint* offsets).CheckOne();
            results.HitRows.Add(hits, offsets[1]);
            return results.LastHits = results.HitRows.Last;
        }
    }

    /// <summary>The hits of many casts, one after the other. <see cref="Results.HitsOf"/> has those of each.</summary>
    public ReadOnlySpan<Hit> Query(ReadOnlySpan<Cast> casts, Results results, ReadOnlySpan<Extra> extras = default)
    {
        Batch<Hit> batch = Required(results, nameof(results)).HitBatch;
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        fixed (Cast* rows = casts)
        fixed (Extra* lists = extras)
        {
            Status status = hitmask_query(
                Live, rows, casts.Count(), lists, extras.Count(), loan.Object, out Hit* hits, out uint* offsets);
            batch.Add(hits, offsets, casts.Length);
            results.LastHits = batch.Rows.Last;
            status.Check();
            return results.Hits;
        }
    }

    /// <summary>A query's answer as bits: bit <c>slot % 64</c> of word <c>slot / 64</c>, for every slot.</summary>
    public ReadOnlySpan<ulong> Mask(in Cast cast, Results results, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        fixed (Extra* lists = extras)
        {
            hitmask_mask(Live, &row, lists, extras.Count(), loan.Object, out ulong* words, out nuint count).Check();
            return Required(results, nameof(results)).MaskWords.Add(words, count);
        }
    }

    /// <summary>Why a query hits or misses a body. For a cast in flight, see <see cref="Watch"/>.</summary>
    public Verdict Explain(in Cast cast, BodyHandle body, ReadOnlySpan<Extra> extras = default)
    {
        Cast row = cast.Alone(extras);
        Verdict verdict;
        fixed (Extra* lists = extras) hitmask_explain(Live, &row, lists, extras.Count(), &body, 1, &verdict).CheckOne();
        return verdict;
    }

    /// <summary>Why a query hits or misses each of these bodies.</summary>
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
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_outline(Live, &cast, tolerance, loan.Object, out Vector2* points, out uint* offsets, out nuint count)
            .Check();
        return Rings(points, offsets, count);
    }

    /// <summary>The edge of a cast in flight, as it stood at the last tick.</summary>
    public Vector2[][] Outline(CastHandle cast, float tolerance)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_outline_flight(
            Live, cast.Value, tolerance, loan.Object, out Vector2* points, out uint* offsets, out nuint count).Check();
        return Rings(points, offsets, count);
    }

    private static Vector2[][] Rings(Vector2* points, uint* offsets, nuint count)
    {
        var rings = new Vector2[count][];
        for (int ring = 0; ring < rings.Length; ring++)
            rings[ring] = Spans.Of(points + offsets[ring], offsets[ring + 1] - offsets[ring]).ToArray();
        return rings;
    }
}
