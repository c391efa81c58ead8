package dev.bobbin.admin.internal;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The listeners of one admin, each behind a {@link Mailbox}. */
public final class Mailboxes {
    private final Map<PoolEventListener, Mailbox> mailboxes = new ConcurrentHashMap<>();
    private final Consumer<String> warnings;

    Mailboxes(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** Adds a listener unless it is there already. Warnings about it begin with {@code title}. */
    public void add(PoolEventListener listener, String title) {
        mailboxes.computeIfAbsent(
                listener,
                added -> new Mailbox(
                        added,
                        body -> Daemons.newThread("bobbin-admin-listener", body),
                        warning -> warnings.accept(title + " " + warning)));
    }

    /** Removes a listener, with its undelivered events. */
    public void remove(PoolEventListener listener) {
        Mailbox mailbox = mailboxes.remove(listener);
        if (mailbox != null) {
            mailbox.close();
        }
    }

    /** Removes every listener. */
    public void clear() {
        mailboxes.keySet().forEach(this::remove);
    }

    /** Returns whether nobody listens. */
    public boolean isEmpty() {
        return mailboxes.isEmpty();
    }

    /** Sends an event to every listener, and waits for none. */
    public void post(PoolEvent event) {
        mailboxes.values().forEach(mailbox -> mailbox.post(event));
    }

    /** Starts the threads that could not be started before, and returns false if one still cannot. */
    public boolean resume() {
        boolean all = true;
        for (Mailbox mailbox : mailboxes.values()) {
            all &= mailbox.resume();
        }
        return all;
    }
}
