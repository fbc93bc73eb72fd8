namespace Hitmask.Tests;

/// <summary>The view of the body 9 holds the bodies 1 and 2.</summary>
internal sealed class ViewTests : Arena
{
    private readonly BodyHandle player;
    private readonly CastHandle view;

    public ViewTests()
    {
        skills.Load("""
            [view]
            shape = 'circle'
            radius = 5
            until_cancelled = true
            rehit = 'reentry'
            exit_margin = 2
            passive = true
            """);
        player = zone.Insert(new Body { Id = 9 });
        view = zone.Start(CastOf("view") with { Caster = player, Tag = 7, NoneOf = 4 });
        zone.Tick(0, results);
    }

    public void AnAreaNamesItsBodiesAndABodyItsAreas()
    {
        Equal("1 2", string.Join(' ', zone.Inside(view, results).ToArray().Select(hit => hit.Id).OrderBy(id => id)));
        Equal(2, zone.AreasHolding([near, player, far], results).Length);
        Equal(0, results.HoldersOf(1).Length);
        Holder area = results.HoldersOf(2)[0];
        Equal((view, 7UL, skills.Find("view"), player), (area.Cast, area.Tag, area.Skill, area.Caster));
        Equal(9UL, area.CasterId);
        Equal(area, zone.AreasHolding(near, results)[0]);
        Throws<ArgumentOutOfRangeException>(() => results.HoldersOf(3));
    }

    public void WhatIsNoAreaOrNoBodyIsRefused()
    {
        Refused(Status.Conflict, () => zone.Inside(zone.Start(arrow), results));
        Refused(Status.NoSuchBody, () => zone.AreasHolding(default(BodyHandle), results));
        Refused(Status.BadRows, () => zone.AreasHolding([default, near], results));
        Equal(view, results.HoldersOf(1)[0].Cast);
    }

    public void AnExitSaysWhy()
    {
        zone.Walk([far], [new(7, 0)]);
        Equal("", ExitsAt(Second), "within the margin, the exit");
        zone.Walk([far], [new(8, 0)]);
        zone.PutOut(view, near);
        Equal("1 PutOut, 2 Left", ExitsAt(2 * Second));
        zone.Walk([far], [new(3, 0)]);
        zone.Insert(new Body { Id = 3 });
        Equal("", ExitsAt(3 * Second));
        zone.Remove([near]);
        zone.SetLayers([far], [4]);
        Equal("1 Gone, 2 Filtered", ExitsAt(4 * Second));
        zone.Cancel(view);
        Equal("3 Ended", ExitsAt(5 * Second));
    }

    public void AStunLeavesPassiveCasts()
    {
        zone.Start(arrow with { Caster = player });
        Equal(1, zone.CancelBy(player));
        Equal("", ExitsAt(Second));
        Equal(2, zone.Inside(view, results).Length);
    }

    public void AnEventHasTheIdOfACasterThatIsGone()
    {
        zone.Cancel(view);
        zone.Remove([player]);
        zone.Start(nova);
        Equal(6, zone.Tick(Second, results).Length);
        foreach (CastEvent happened in results.Events) Equal(happened.Cast == view ? 9UL : null, happened.CasterId);
    }

    private string ExitsAt(ulong nowNs) => string.Join(", ", zone.Tick(nowNs, results).ToArray()
        .Where(e => e.ExitReason is not null).OrderBy(e => e.Id).Select(e => $"{e.Id} {e.ExitReason}"));
}
