package dev.bobbin.executor.support;

import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;

/** Collects what the engine logs and what reaches the default uncaught-exception handler, during one test. */
public final class Reports extends Handler {
    private final Logger logger = Logger.getLogger("dev.bobbin");
    private final Thread.UncaughtExceptionHandler previous = Thread.getDefaultUncaughtExceptionHandler();
    private final Queue<LogRecord> records = new ConcurrentLinkedQueue<>();
    private final Queue<Throwable> uncaught = new ConcurrentLinkedQueue<>();

    private final Set<Class<?>> expected = ConcurrentHashMap.newKeySet();

    Reports() {
        logger.setUseParentHandlers(false);
        logger.addHandler(this);
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> uncaught.add(failure));
    }

    /** Lets the test cause reports of a failure that is not {@link Planned}. */
    public void expect(Class<? extends Throwable> type) {
        expected.add(type);
    }

    boolean isExpected(Throwable failure) {
        return Planned.explains(failure) || expected.contains(failure.getClass());
    }

    public List<String> messages() {
        return records.stream().map(new SimpleFormatter()::formatMessage).toList();
    }

    /** Returns every throwable that was logged or left uncaught, once for each time. */
    public List<Throwable> failures() {
        return Stream.concat(records.stream().map(LogRecord::getThrown).filter(Objects::nonNull), uncaught.stream())
                .toList();
    }

    @Override
    public void publish(LogRecord record) {
        records.add(record);
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        Thread.setDefaultUncaughtExceptionHandler(previous);
        logger.removeHandler(this);
        logger.setUseParentHandlers(true);
    }
}
