package dev.bobbin.executor.lanes;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.core.Backlog;
import dev.bobbin.executor.core.BlockedSubmitters;
import dev.bobbin.executor.core.Gate;
import dev.bobbin.executor.core.IdleWorkers;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.SubmitterLine;
import dev.bobbin.executor.core.Verdict;
import dev.bobbin.executor.core.Workers;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.spi.ShortLock;
import dev.bobbin.spi.Tasks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The gate for keys and owners. It puts a {@link LaneBook} under a lock, decides about newcomers, and sends the tasks that
 * the book admits into the pool.
 *
 * <p>One short lock guards all lanes. Finer locks would let submitters and workers overlap, but they would then trade
 * several cache lines for each task, which costs more than taking turns.
 */
public final class Lanes implements Gate, LaneTicket.Issuer {
    /** See {@link PoolState#countsOnEntry}. */
    private static final int MANY_OWNERS = 512;

    private final PoolState state;
    private final Backlog backlog;
    private final Workers workers;
    private final IdleWorkers idle;
    private final Roster roster;
    private final BlockedSubmitters blocked;

    final ShortLock lock = new ShortLock();

    @GuardedBy("lock")
    final LaneBook book = new LaneBook();

    static {
        // An accepted task must be able to move on a full heap, which can load no class.
        Objects.requireNonNull(LaneTicket.Stage.OUTSIDE);
    }

    public Lanes(
            PoolState state,
            Backlog backlog,
            Workers workers,
            IdleWorkers idle,
            Roster roster,
            BlockedSubmitters blocked) {
        this.state = state;
        this.backlog = backlog;
        this.workers = workers;
        this.idle = idle;
        this.roster = roster;
        this.blocked = blocked;
        book.byPriority = state.settings().ordersByPriority;
    }

    /** Calls the key's own methods under no lock. */
    @Override
    public void register(Envelope task) {
        Object key = task.terms().key;
        if (key == null || task.ticket != null) {
            return;
        }
        int hash = key.hashCode();
        List<Object> different = new ArrayList<>(0);
        for (Object rival = tryJoin(task, key, hash, different);
                rival != null;
                rival = tryJoin(task, key, hash, different)) {
            if (key.equals(rival)) {
                key = rival;
            } else {
                different.add(rival);
            }
        }
    }

    /** Makes a task a member of its key's lane, or returns another key that it must be compared with first. */
    private @Nullable Object tryJoin(Envelope task, Object key, int hash, List<Object> different) {
        lock.lock();
        try {
            Object rival = book.keys.doubtfulName(key, hash, different);
            if (rival == null) {
                issue(task, key, hash);
            }
            return rival;
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private LaneTicket issue(Envelope task, @Nullable Object key, int hash) {
        LaneTicket ticket = new LaneTicket(task, this);
        if (key != null) {
            book.joinKey(ticket, key, hash);
        }
        task.ticket = ticket;
        return ticket;
    }

    /** Returns a task's ticket, after making it a member of the lanes that it needs. Only a plain key may be unregistered. */
    @GuardedBy("lock")
    private LaneTicket ticketOf(Envelope task) {
        Terms terms = task.terms();
        LaneTicket ticket = (LaneTicket) task.ticket;
        if (ticket == null) {
            ticket = issue(task, terms.key, Objects.hashCode(terms.key));
        }
        Settings settings = state.settings();
        if (ticket.owner == null && state.countsOnEntry(terms.owner)) {
            book.joinOwner(ticket, settings.config);
            if (book.owners.size() > MANY_OWNERS) {
                state.setManyOwners(true);
            }
        }
        return ticket;
    }

    @Override
    public Verdict enter(Envelope task, boolean mayWait, boolean replacing) {
        Object key = task.terms().key;
        if (key != null && !LaneTable.isPlain(key)) {
            register(task);
        }
        lock.lock();
        try {
            LaneTicket ticket = ticketOf(task);
            // Whoever shuts the pool down takes the lock afterwards, and so finds every task that got in.
            Verdict obstacle = !state.isRunning() ? Verdict.POOL_FULL : replacing ? null : obstacleTo(ticket, mayWait);
            if (obstacle == null) {
                return book.enter(ticket) ? Verdict.PASSED_GATE : Verdict.ACCEPTED;
            }
            if (ticket.owner != null) {
                ticket.owner.turnedAway = true;
            }
            return obstacle;
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Verdict obstacleTo(LaneTicket ticket, boolean mayWait) {
        Lane key = ticket.key;
        Lane owner = ticket.owner;
        Lane closed = key != null && !key.isOpen() ? key : owner != null && !owner.isOpen() ? owner : null;
        if (owner != null && isFull(owner, closed == null)) {
            return Verdict.OWNER_FULL;
        }
        if (closed == null) {
            return null;
        }
        return !mayWait ? Verdict.NO_PLACE_TO_WAIT : isOverdue(closed.first()) ? Verdict.BEHIND_OVERDUE : null;
    }

    /** A task that has been let in, and that a spare thread is about to take, does not count as waiting. */
    private boolean isFull(Lane owner, boolean newcomerPasses) {
        if (owner.maxQueued == Integer.MAX_VALUE || owner.accepted - owner.running() < owner.maxQueued) {
            return false;
        }
        // In this order, since a worker counts its task as running before it stops being spare.
        long spare = idle.spareThreads();
        long served = Math.min(owner.admitted + (newcomerPasses ? 1 : 0), spare + owner.running());
        return owner.accepted + 1 - served > owner.maxQueued;
    }

    private boolean isOverdue(@Nullable Envelope oldest) {
        return oldest != null
                && oldest.terms().expires
                && Clock.now() - oldest.terms().submittedAt > state.settings().queueTimeout
                && !Drops.mayExpire(oldest);
    }

    @Override
    public boolean enterAccepted(Envelope task) {
        lock.lock();
        try {
            try {
                ticketOf(task);
            } catch (OutOfMemoryError uncounted) {
                // Its owner's limit is checked again when it starts.
            }
            return !(task.ticket instanceof LaneTicket ticket)
                    || ticket.stage == LaneTicket.Stage.ADMITTED
                    || book.enter(ticket);
        } finally {
            lock.unlock();
            roster.wakeFutureWaiters(1);
        }
    }

    @Override
    public boolean tryStart(Envelope task) {
        LaneTicket ticket = (LaneTicket) task.ticket;
        boolean mayStart =
                (ticket != null && ticket.owner != null) ? startAdmitted(ticket, ticket.owner) : askOwner(task);
        if (!mayStart) {
            // A worker that waits for it may be able to lend it a thread.
            roster.wakeFutureWaiters(1);
        }
        return mayStart;
    }

    private boolean askOwner(Envelope task) {
        Settings settings = state.settings();
        if (!settings.counts(task.terms().owner)) {
            return true;
        }
        lock.lock();
        try {
            return book.startOrHold(inPool(task), settings.config);
        } catch (OutOfMemoryError uncounted) {
            // Only running tasks can free the heap.
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Holds the task again if it was on its way while its owner's limit was lowered. */
    private boolean startAdmitted(LaneTicket ticket, Lane owner) {
        ticket.start();
        if (!ticket.awaitsStart()) {
            return true;
        }
        lock.lock();
        try {
            if (owner.admitted > owner.limit && owner.running() >= owner.limit) {
                book.holdAgain(ticket, owner);
                return false;
            }
            ticket.countAsRunning(owner);
            return true;
        } finally {
            lock.unlock();
        }
    }

    @Override
    @SuppressWarnings("GuardedBy") // The table allows this one read without the lock.
    public int ownerThreads(String owner) {
        Lane lane = book.owners.peek(owner);
        return lane == null ? 0 : lane.running();
    }

    /** Returns the ticket of an accepted task, which may have got in without one. */
    private LaneTicket inPool(Envelope task) {
        if (task.ticket == null) {
            LaneTicket ticket = new LaneTicket(task, this);
            ticket.stage = LaneTicket.Stage.ADMITTED;
            task.ticket = ticket;
        }
        return LaneTicket.of(task);
    }

    /** Counts a task that got into the pool, or behind its key, before its owner was being counted. */
    @GuardedBy("lock")
    void adopt(Envelope task) {
        inPool(task);
        ticketOf(task);
    }

    @Override
    public boolean tryTakeTurn(Envelope task) {
        register(task);
        lock.lock();
        try {
            LaneTicket ticket = ticketOf(task);
            Lane key = Objects.requireNonNull(ticket.key);
            boolean free = key.isOpen();
            if (free) {
                book.takeTurn(key, ticket);
            }
            return free;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void started(Lane owner) {
        blocked.wake(owner.blockedSubmitters);
    }

    @Override
    public @Nullable Envelope finish(LaneTicket ticket, boolean repeats) {
        Envelope admitted = exit(ticket, !repeats);
        wakeSubmitters(ticket, true);
        return admitted;
    }

    @Override
    public boolean renew(LaneTicket ticket) {
        lock.lock();
        try {
            return book.renew(ticket);
        } finally {
            lock.unlock();
        }
    }

    private @Nullable Envelope exit(LaneTicket ticket, boolean release) {
        lock.lock();
        try {
            book.exit(ticket);
            if (release) {
                book.release(ticket);
            }
            return book.takeAdmitted();
        } finally {
            lock.unlock();
        }
    }

    private void wakeSubmitters(LaneTicket ticket, boolean ownersToo) {
        if (ticket.key != null) {
            blocked.wake(ticket.key.blockedSubmitters);
            if (state.settings().countsOwners) {
                // The key's next task may now wait for an owner who could lend it a thread.
                roster.wakeFutureWaiters(1);
            }
        }
        if (ticket.owner != null && ownersToo) {
            blocked.wake(ticket.owner.blockedSubmitters);
        }
    }

    @Override
    public void giveUp(LaneTicket ticket) {
        boolean hadTurn = exitWithoutWorker(ticket, true);
        if (hadTurn || ticket.owner != null) {
            wakeSubmitters(ticket, true);
        }
    }

    @Override
    public void undoEnter(Envelope task) {
        LaneTicket ticket = LaneTicket.of(task);
        exitWithoutWorker(ticket, false);
        // Blocked submitters enter and leave again at every attempt, and must not wake each other for ever with that.
        Lane owner = ticket.owner;
        boolean keptOut = owner != null && owner.turnedAway;
        if (owner != null) {
            owner.turnedAway = false;
        }
        wakeSubmitters(ticket, keptOut);
    }

    /** Returns whether the task had anything to give back. */
    private boolean exitWithoutWorker(LaneTicket ticket, boolean release) {
        if (ticket.stage == LaneTicket.Stage.OUTSIDE) {
            exit(ticket, release);
            return false;
        }
        // Under the pool's lock, so that the pool does not terminate while the next task is in neither place.
        Envelope admitted;
        state.lock.lock();
        try {
            admitted = exit(ticket, release);
            backlog.addAll(admitted);
        } finally {
            state.lock.unlock();
        }
        if (admitted != null) {
            workers.ensureWorkers();
        }
        return true;
    }

    @Override
    public int size() {
        lock.lock();
        try {
            return book.held.size();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void copyTo(List<Runnable> tasks, int limit) {
        lock.lock();
        try {
            book.held.collect(tasks, task -> true, limit, false);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void moveTo(List<Runnable> tasks, Predicate<Runnable> filter, int limit) {
        int before = tasks.size();
        lock.lock();
        try {
            try {
                book.held.collect(tasks, filter, limit, true);
            } finally {
                for (int i = before; i < tasks.size(); i++) {
                    book.withdrawn(LaneTicket.of(tasks.get(i)));
                }
            }
        } finally {
            lock.unlock();
        }
    }

    @Override
    public int excessOfOthers(Runnable newcomer, boolean ofKeysToo) {
        if (newcomer instanceof Envelope task) {
            register(task);
        }
        Lane key = Envelope.ticketOf(newcomer) instanceof LaneTicket ticket ? ticket.key : null;
        int share = state.settings().capacity / 2;
        lock.lock();
        try {
            return Math.max(
                    ofKeysToo ? book.keySurplus(key, share) : 0,
                    book.ownerSurplus(Tasks.owner(newcomer), state.settings().sharesThreads ? 0 : share));
        } finally {
            lock.unlock();
        }
    }

    @Override
    public @Nullable Envelope oldest(Runnable newcomer, Predicate<Runnable> filter) {
        LaneTicket own = (LaneTicket) Envelope.ticketOf(newcomer);
        lock.lock();
        try {
            return book.held.oldest(filter, own == null ? null : own.key, own == null ? null : own.owner);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean shareLane(Runnable one, Runnable other) {
        return Envelope.ticketOf(one) instanceof LaneTicket first
                && Envelope.ticketOf(other) instanceof LaneTicket second
                && ((first.key != null && first.key == second.key)
                        || (first.owner != null && first.owner == second.owner));
    }

    @Override
    public boolean withdraw(Envelope task) {
        lock.lock();
        try {
            return task.ticket instanceof LaneTicket ticket && withdraw(ticket);
        } finally {
            lock.unlock();
        }
    }

    @GuardedBy("lock")
    private boolean withdraw(LaneTicket ticket) {
        Lane lane = ticket.stage == LaneTicket.Stage.HELD_FOR_KEY
                ? ticket.key
                : ticket.stage == LaneTicket.Stage.HELD_FOR_OWNER ? ticket.owner : null;
        boolean found = lane != null && book.held.remove(lane, ticket.task);
        if (found) {
            book.withdrawn(ticket);
        }
        return found;
    }

    @Override
    public @Nullable SubmitterLine lineOf(Envelope task, boolean ofOwner) {
        lock.lock();
        try {
            Lane lane = task.ticket instanceof LaneTicket ticket ? (ofOwner ? ticket.owner : ticket.key) : null;
            if (lane != null && lane.blockedSubmitters == null) {
                lane.blockedSubmitters = new SubmitterLine();
            }
            return lane == null ? null : lane.blockedSubmitters;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Envelope turnHolderFor(Envelope task) {
        lock.lock();
        try {
            return task.ticket instanceof LaneTicket ticket && ticket.stage == LaneTicket.Stage.HELD_FOR_KEY
                    ? Objects.requireNonNull(Objects.requireNonNull(ticket.key).holder)
                    : task;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean waitsForOwner(Envelope task) {
        lock.lock();
        try {
            return task.ticket instanceof LaneTicket ticket && ticket.stage == LaneTicket.Stage.HELD_FOR_OWNER;
        } finally {
            lock.unlock();
        }
    }
}
