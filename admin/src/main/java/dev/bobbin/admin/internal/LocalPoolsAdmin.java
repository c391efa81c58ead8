package dev.bobbin.admin.internal;

import static java.util.Comparator.comparing;

import dev.bobbin.admin.Assignments;
import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.StoredPool;
import java.time.Duration;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** A view of some of the {@link LocalPools}. */
public final class LocalPoolsAdmin extends AbstractAdmin implements LocalAdmin {
    private final Set<LocalPool> members = new CopyOnWriteArraySet<>();

    /** Starts with no pool. */
    public LocalPoolsAdmin() {
        super(LocalPools::warn);
    }

    @Override
    public synchronized void add(ManagedPool pool) {
        members.removeIf(member -> member.look().isEmpty());
        refuseIfTaken(pool.name(), pool);
        LocalPool member = LocalPools.add(pool, pool.config());
        if (members.add(member) && !mailboxes.isEmpty()) {
            member.audience.add(mailboxes);
            member.look().ifPresent(now -> Events.between(null, now.info()).forEach(mailboxes::post));
        }
    }

    @Override
    public void setRefusedEdit(String name, String cause) {
        existing(name).setRefusedEdit(cause);
    }

    @Override
    public List<StoredPool> stored() {
        return members.stream()
                .flatMap(member -> member.stored().stream())
                .sorted(comparing(pool -> pool.info().name()))
                .toList();
    }

    @Override
    public Optional<PoolInfo> pool(String name) {
        return running(name).map(Running::info);
    }

    @Override
    public List<PartInfo> parts() {
        return List.of();
    }

    @Override
    public List<WaitingConsumer> waitingConsumers() {
        return List.of();
    }

    @Override
    public Change create(String name, Map<String, String> settings) {
        throw new IllegalArgumentException("cannot create '" + name + "': this program makes its pools itself");
    }

    @Override
    public Change update(String name, Map<String, String> changes) {
        return edit(existing(name), null, changes);
    }

    @Override
    public Change delete(String name) {
        throw new IllegalArgumentException("cannot delete '" + name + "': this program closes its pools itself");
    }

    @Override
    public Change updateStored(String pid, Map<String, String> basis, Map<String, String> changes) {
        LocalPool found = members.stream()
                .filter(member ->
                        member.look().filter(now -> now.id().equals(pid)).isPresent())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("no pool has the id " + pid));
        return edit(found, basis, changes);
    }

    @Override
    public Change deleteStored(String pid, Map<String, String> basis) {
        return delete(pid);
    }

    @Override
    public boolean awaitApplied(Duration timeout) {
        return true;
    }

    /** The pools know of this admin only while it has a listener, so that one without can be collected. */
    @Override
    public synchronized void addListener(PoolEventListener listener) {
        super.addListener(listener);
        members.forEach(member -> member.audience.add(mailboxes));
    }

    @Override
    public synchronized void removeListener(PoolEventListener listener) {
        super.removeListener(listener);
        if (mailboxes.isEmpty()) {
            members.forEach(member -> member.audience.remove(mailboxes));
        }
    }

    @Override
    protected Optional<Running> running(String name) {
        return member(name).flatMap(LocalPool::look);
    }

    @Override
    protected Monitor monitor() {
        return LocalPools.MONITOR;
    }

    @Override
    protected boolean resumeWatching() {
        return LocalPools.resume();
    }

    private Optional<LocalPool> member(String name) {
        return members.stream().filter(member -> member.isNamed(name)).findFirst();
    }

    private LocalPool existing(String name) {
        return member(name).orElseThrow(() -> new IllegalArgumentException("no pool is named '" + name + "'"));
    }

    private void refuseIfTaken(String name, ManagedPool claimant) {
        if (running(name).filter(holder -> !holder.pool().equals(claimant)).isPresent()) {
            throw new IllegalArgumentException("a pool named '" + name + "' exists already");
        }
    }

    private Change edit(LocalPool member, @Nullable Map<String, String> basis, Map<String, String> changes) {
        synchronized (member.editLock) {
            ManagedPool pool = member.look()
                    .orElseThrow(() -> new IllegalArgumentException("the pool has terminated"))
                    .pool();
            PoolConfig before = pool.config();
            if (basis != null && !basis.equals(before.stated())) {
                throw new ConcurrentModificationException("the settings of " + before.name()
                        + " were changed meanwhile: " + Events.differences(basis, before.stated()));
            }
            PoolConfig after = changed(before, Assignments.of(changes));
            if (!after.name().equals(before.name())) {
                refuseIfTaken(after.name(), pool);
            }
            pool.reconfigure(after);
            member.look();
            String differences = Events.differences(before.toMap(), after.toMap());
            StringBuilder message = new StringBuilder("Pool " + after.name())
                    .append(differences.isEmpty() ? " unchanged." : " changed: " + differences + ".")
                    .append(" This will not last beyond a restart: the pool's settings come from the program.");
            after.warnings()
                    .forEach(warning ->
                            message.append(" Warning: ").append(warning).append('.'));
            return new Change(true, false, message.toString());
        }
    }

    private static PoolConfig changed(PoolConfig config, Map<String, String> changes) {
        Map<String, String> kept = new TreeMap<>(config.stated());
        Map<String, String> assigned = new TreeMap<>();
        changes.forEach((key, value) -> {
            if (!value.isEmpty()) {
                assigned.put(key, value);
            } else if (kept.remove(key) == null && !config.toMap().containsKey(key)) {
                throw new IllegalArgumentException(key + " is not among the pool's settings, so it cannot be removed");
            }
        });
        return PoolConfig.parse(kept, config.name()).with(assigned);
    }
}
