package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueriesTest extends Fixture {
    private Cast cast(Shape... shapes) {
        return new Cast(skills.add("shape", new Targeting().order(Targeting.Order.ID), shapes));
    }

    private Cast cast(Targeting targeting) {
        return new Cast(skills.add("rule", targeting, Shape.circle(7.75f))).at(0, 0);
    }

    @Test
    void aCastNarrowsItsSkill() {
        assertHits(new Cast(NOVA).anyOf(2), 2);
        assertHits(new Cast(NOVA).anyOf(0));
        assertHits(new Cast(NOVA).allOf(3), 2);
        assertHits(new Cast(NOVA).noneOf(2), 1);
        assertHits(new Cast(NOVA).at(0, 0).caster(near), 2);
        assertHits(new Cast(NOVA).maxTargets(1), 1);
        assertHits(new Cast(NOVA).scale(2).except(middle), 1, 3);
        assertHits(new Cast(NOVA).except(near).anyOf(0).reset().skill(NOVA), 1, 2);
        assertThrows(IllegalArgumentException.class, () -> new Cast(NOVA).scale(0));
        assertThrows(IllegalArgumentException.class, () -> new Cast(NOVA).maxTargets(-1));
        assertThrows(IllegalArgumentException.class, () -> new Cast(NOVA).rewindNanos(-1));
    }

    @Test
    void eachCastOfABatchHasItsOwnExtrasAndHits() {
        List<Cast> casts = new LinkedList<>(Arrays.asList(
                new Cast(NOVA).except(near), new Cast(ARROW), new Cast(NOVA).scale(2).except(middle).except(far)));
        HitmaskException refusal = assertRefused(Status.BAD_ROWS, () -> zone.query(casts, hits));
        assertEquals(Collections.singletonMap(1, Status.CONFLICT), refusal.badRows());
        assertArrayEquals(new long[] {2, 1}, hits.ids());
        assertArrayEquals(new int[] {3, 1, 1, 1, 2},
                new int[] {hits.castCount(), hits.start(1), hits.end(1), hits.start(2), hits.end(2)});
        assertEquals(0, zone.query(Collections.emptyList(), hits).size());
        assertThrows(IndexOutOfBoundsException.class, () -> hits.id(0));
        assertThrows(IndexOutOfBoundsException.class, () -> hits.start(0));
    }

    @Test
    void aMaskHasTheSlotsOfTheHits() {
        BitSet expected = new BitSet();
        for (int id = 10; id < 200; id++) {
            expected.set(Zone.slot(zone.insert(new Body(id).at(100, id % 3 * 4))), id % 3 < 2);
        }
        BitSet mask = zone.mask(new Cast(NOVA), new BitSet());
        assertEquals(expected, zone.mask(new Cast(NOVA).at(100, 0), mask));
    }

    @Test
    void aVerdictSaysWhy() {
        Verdict verdict = zone.explain(new Cast(NOVA), far);
        assertEquals(Reason.OUTSIDE, verdict.reason());
        assertEquals(2.5f, verdict.by());
        assertTrue(verdict.toString().matches("outside by 2\\.50*"), verdict.toString());
        assertEquals(Reason.LEFT_OUT, zone.explain(new Cast(NOVA).except(near), near).reason());
    }

    @Test
    void shapesAreBuiltInCode() {
        assertHits(cast(Shape.ring(3, 5)), 2);
        assertHits(cast(Shape.sector(5, 90)).facingDeg(180));
        assertHits(cast(Shape.sector(3, 9, 90)), 2, 3);
        assertHits(cast(Shape.rect(1, 1).back(4)).direction(-1, 0), 1, 2);
        assertHits(cast(Shape.rectToAim(1)).aim(3, 0), 1);
        assertHits(cast(Shape.trapezoid(9, 0, 6)).at(0, 2), 3);
        assertHits(cast(Shape.capsule(3, 1)), 1, 2);
        assertHits(cast(Shape.capsuleToAim(1)).aim(7, 0), 1, 2, 3);
        assertHits(cast(Shape.cross(3, 1)).at(4, 2), 2);
        assertHits(cast(Shape.circle(1).offset(8, 0), Shape.rect(2, 1).turnDeg(-90).offset(2, 2)), 1, 3);
        float[] hole = {3, -1, 5, -1, 5, 1, 3, 1};
        Cast frame = cast(Shape.polygon(new float[] {0, -3, 9, -3, 9, 3, 0, 3}, hole));
        assertHits(frame, 1, 3);
        float[][] rings = zone.outline(frame, 0.1f);
        assertEquals(2, rings.length);
        for (int i = 0; i < 8; i += 2) {
            assertEquals(3, Math.abs(rings[0][i + 1]));
            assertEquals(1, Math.abs(rings[1][i] - 4));
        }
        assertRefused(Status.BAD_SKILL, () -> cast(Shape.circle(-1)));
    }

    @Test
    void targetingIsBuiltInCode() {
        long[] bodies = {near, middle, far};
        zone.setGroup(1, bodies, new int[] {5, 5, 6}, 3);
        zone.setValue(3, bodies, new float[] {2, 1, 3}, 3);
        assertHits(cast(new Targeting().order(Targeting.Order.LOWEST).orderBy(3).maxTargets(2)), 2, 1);
        assertHits(cast(new Targeting().order(Targeting.Order.FARTHEST).hitByCenter(true)), 2, 1);
        assertHits(cast(new Targeting().otherGroup(1)).caster(near), 3);
        assertHits(cast(new Targeting().sameGroup(1).hitsCaster(true)).caster(far), 3);
        assertHits(cast(new Targeting().sameGroup(1)).group(1, 6), 3);
        assertHits(cast(new Targeting().above(1)).elevation(-2));
        assertHits(cast(new Targeting().below(1)).elevation(2));
    }

    @Test
    void skillsAreNamedAndDescribed() {
        String name = "火球 \uD83D\uDD25";
        skills.defineLayer("ghost", 2);
        skills.load("skill,shape,radius,any_of,damage\n" + name + ",circle,5,ghost,9\n",
                Skills.LoadOption.CSV, Skills.LoadOption.IGNORE_OTHER_KEYS);
        assertEquals(Arrays.asList("nova", "arrow", "aura", name), skills.names());
        assertHits(new Cast(skills.find(name)), 2);
        skills.load("bolt = { motion = 'homing', shape = 'circle', radius = 1, speed = 5, range = 9 }");
        int bolt = skills.find("bolt");
        assertTrue(skills.needsTarget(bolt) && skills.isInstant(NOVA));
        assertFalse(skills.isInstant(bolt) || skills.needsCaster(bolt) || skills.needsAimPoint(bolt));
        assertTrue(skills.needsAimPoint(skills.add("beam", new Targeting(), Shape.rectToAim(1))));
        assertTrue(assertRefused(Status.NO_SUCH_SKILL, () -> skills.find(name + "!")).getMessage().contains(name));
        assertTrue(assertRefused(Status.BAD_SKILL, () -> skills.load("a = { shape = 'blob' }"))
                .getMessage().contains("blob"));
    }
}
