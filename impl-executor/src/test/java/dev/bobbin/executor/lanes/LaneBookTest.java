package dev.bobbin.executor.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The lanes' rules, with no pool and no thread. */
class LaneBookTest {
    private final LaneBook book = new LaneBook();
    private PoolConfig config = limit(2);

    private static PoolConfig limit(int threads) {
        return PoolConfig.parse(Map.of("core", 8, "owner.maxThreads", threads));
    }

    private LaneTicket enter(String owner, Object key, int priority) {
        Runnable body = () -> {};
        Envelope task = new Envelope(body, new Terms(null).withOwner(owner).withPriority(priority));
        LaneTicket ticket = new LaneTicket(task, null);
        task.ticket = ticket;
        if (key != null) {
            book.joinKey(ticket, key, key.hashCode());
        }
        book.joinOwner(ticket, config);
        book.enter(ticket);
        return ticket;
    }

    private List<LaneTicket> admitted() {
        List<LaneTicket> tickets = new ArrayList<>();
        for (Envelope task = book.takeAdmitted(), next; task != null; task = next) {
            next = task.next;
            task.next = null;
            tickets.add(LaneTicket.of(task));
        }
        return tickets;
    }

    private List<LaneTicket> finish(LaneTicket ticket) {
        book.exit(ticket);
        book.release(ticket);
        return admitted();
    }

    @Test
    void anOwnerHasAsManyTasksInThePoolAsItsLimit() {
        List<LaneTicket> tickets =
                IntStream.range(0, 4).mapToObj(i -> enter("a", null, 0)).toList();
        assertThat(enter("b", null, 0).stage).isEqualTo(LaneTicket.Stage.ADMITTED);
        assertThat(book.held.size()).isEqualTo(2);
        assertThat(finish(tickets.get(1))).containsExactly(tickets.get(2));
    }

    @Test
    void aTaskKeepsItsKeysTurnWhileItWaitsForItsOwner() {
        config = limit(1);
        LaneTicket running = enter("a", null, 0);
        LaneTicket first = enter("a", "key", 0);
        LaneTicket second = enter("b", "key", 0);
        assertThat(finish(running)).containsExactly(first);
        assertThat(finish(first)).containsExactly(second);
    }

    @Test
    void oneEndCanAdmitATaskOfTheOwnerAndOneOfTheKey() {
        config = limit(1);
        LaneTicket running = enter("a", "key", 0);
        LaneTicket ofOwner = enter("a", null, 0);
        LaneTicket ofKey = enter("b", "key", 0);
        assertThat(finish(running)).containsExactly(ofOwner, ofKey);
    }

    @Test
    void aRaisedLimitAdmitsByPriorityAndThenByArrival() {
        config = limit(1);
        book.byPriority = true;
        enter("a", null, 0);
        List<LaneTicket> held = IntStream.of(-1, 0, 5, 0, 5)
                .mapToObj(rank -> enter("a", null, rank))
                .toList();
        assertThat(book.applyLimits(limit(8))).isEmpty();
        assertThat(admitted()).containsExactly(held.get(2), held.get(4), held.get(1), held.get(3), held.get(0));
    }

    @Test
    void aLaneGoesWithItsLastTask() {
        List<LaneTicket> tickets = IntStream.range(0, 10_000)
                .mapToObj(i -> enter("owner " + i, i, 0))
                .toList();
        tickets.forEach(this::finish);
        LaneTicket again = enter("owner 7", 7, 0);
        assertThat(again.key).isNotSameAs(tickets.get(7).key);
        assertThat(again.owner).isNotSameAs(tickets.get(7).owner);
    }
}
