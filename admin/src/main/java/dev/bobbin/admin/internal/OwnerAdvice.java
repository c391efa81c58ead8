package dev.bobbin.admin.internal;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import java.util.Optional;

/** Finds an owner that holds most of a pool's threads at the others' cost, and says how to limit it. */
final class OwnerAdvice {
    /** Beyond this many waiting tasks, {@link OwnerLoad} does not say whose they are. */
    private static final int TASKS_COUNTED = 100_000;

    private OwnerAdvice() {}

    /** {@code rejecting} is whether tasks have lately reached the policy. */
    static Optional<String> of(PoolConfig config, PoolStats stats, PoolActivity activity, boolean rejecting) {
        int threads = stats.poolSize();
        // With a thread to spare, whatever waits does so for its key or its own limit. One thread cannot be shared out.
        if (threads < 2 || stats.activeCount() < threads) {
            return Optional.empty();
        }
        return activity.owners().stream()
                .filter(load -> !load.owner().isEmpty() && load.running() > threads / 2)
                .findFirst()
                .flatMap(hog -> cost(hog, stats, activity, rejecting)
                        .map(cost -> hog.owner() + " holds " + hog.running() + " of " + threads + " threads while "
                                + cost + "; " + remedy(config, hog.owner(), threads / 2)));
    }

    private static Optional<String> cost(OwnerLoad hog, PoolStats stats, PoolActivity activity, boolean rejecting) {
        int waiting = Math.min(stats.queueSize(), TASKS_COUNTED) - hog.waiting();
        if (waiting > 0) {
            return Optional.of(Events.tasks(waiting) + " of others " + (waiting == 1 ? "waits" : "wait"));
        }
        boolean turnedAway = rejecting
                && activity.consumers().stream()
                        .anyMatch(
                                other -> other.rejected() > 0 && !other.owner().equals(hog.owner()));
        return turnedAway ? Optional.of("others have found the pool full") : Optional.empty();
    }

    private static String remedy(PoolConfig config, String owner, int share) {
        String target = word(config.name()) + " " + word(owner);
        int limit = config.ownerMaxThreads(owner);
        if (limit <= share) {
            return "its limit of " + limit + " takes hold as its tasks end, or sooner with: pool:interrupt " + target
                    + " --owner";
        }
        // Its tasks wait once its threads are limited, and would fill the queue in their turn.
        boolean canFillQueue = config.queueCapacity() > 1
                && config.queueCapacity() != PoolConfig.UNBOUNDED
                && config.ownerMaxQueued(owner) >= config.queueCapacity();
        return "set owner." + owner + ".maxThreads, as with: pool:limit " + target + " maxThreads=" + share
                + (canFillQueue ? " maxQueued=" + config.queueCapacity() / 2 : "");
    }

    /** Escapes a name for the shell, where it must stay one word and run nothing. */
    private static String word(String name) {
        return name.replaceAll("[\\p{Punct} &&[^._-]]", "\\\\$0");
    }
}
