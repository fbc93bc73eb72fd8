package hitmask;

import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class ClosingTest extends Fixture {
    @Test
    void useAfterCloseIsAnError() {
        WallMap map = new WallMap(Collections.emptyList());
        map.close();
        assertThrows(IllegalStateException.class, () -> zone.setMap(map));
        skills.close();
        assertThrows(IllegalStateException.class, () -> new Zone(skills));
        assertHits(new Cast(NOVA), 1, 2);
        zone.close();
        assertEquals("this Zone is closed", assertThrows(IllegalStateException.class, zone::save).getMessage());
        assertEquals(2, hits.id(1));
    }

    @Test
    void anObjectIsFreedOnceWhenItsLastCallEnds() {
        List<Long> freed = new ArrayList<>();
        NativeObject object = new NativeObject("thing", 8, freed::add);
        Call call = object.begin();
        object.close();
        assertEquals(Collections.emptyList(), freed);
        call.close();
        object.close();
        assertEquals(Collections.singletonList(8L), freed);
    }

    @Test
    void aJudgeMayCloseItsZone() {
        zone.start(new Cast(ARROW).timeNanos(0));
        zone.tick(SECOND, hit -> {
            zone.close();
            return Judge.Answer.HIT;
        }, events);
        assertEquals("HIT 1, HIT 2, HIT 3", story());
        assertThrows(IllegalStateException.class, () -> zone.tick(SECOND, events));
    }

    @Test
    void threadsQueryAtOnceUntilAnotherCloses() throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool();
        CountDownLatch underWay = new CountDownLatch(3);
        List<Future<?>> readers = new ArrayList<>();
        for (int cap = 0; cap < 3; cap++) {
            int most = cap;
            readers.add(threads.submit(() -> {
                try {
                    query(most, 500);
                } finally {
                    underWay.countDown();
                }
                query(most, Integer.MAX_VALUE);
            }));
        }
        underWay.await();
        zone.close();
        threads.shutdown();
        for (Future<?> reader : readers) {
            Throwable cause = assertThrows(ExecutionException.class, reader::get).getCause();
            assertEquals(IllegalStateException.class, cause.getClass(), cause::toString);
        }
    }

    private void query(int most, int times) {
        Hits own = new Hits();
        for (int i = 0; i < times; i++) {
            assertEquals(most, zone.query(new Cast(NOVA).maxTargets(most), own).size());
        }
    }
}
