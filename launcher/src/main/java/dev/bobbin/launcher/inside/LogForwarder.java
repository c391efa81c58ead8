package dev.bobbin.launcher.inside;

import java.lang.System.Logger.Level;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.osgi.service.log.LogEntry;
import org.osgi.service.log.LogListener;
import org.osgi.service.log.LogReaderService;
import org.osgi.service.log.LoggerFactory;

/** Passes the Log Service's entries to {@link System.Logger}, where the engine's go too. */
final class LogForwarder implements LogListener {
    private static final String FLUSH = LogForwarder.class.getName();

    private final CountDownLatch flushed = new CountDownLatch(1);
    private final LoggerFactory loggers;

    private LogForwarder(LoggerFactory loggers) {
        this.loggers = loggers;
    }

    static LogForwarder attach(BundleContext context) throws InterruptedException {
        Services services = new Services(context);
        LogForwarder forwarder = new LogForwarder(services.await(LoggerFactory.class));
        services.await(LogReaderService.class).addLogListener(forwarder);
        return forwarder;
    }

    /** Waits for the entries made so far. They arrive in order, on a thread that drops the rest when it stops. */
    void flush() throws InterruptedException {
        loggers.getLogger(FLUSH).audit("flush");
        flushed.await(5, TimeUnit.SECONDS);
    }

    @Override
    public void logged(LogEntry entry) {
        String name = entry.getLoggerName();
        if (name.equals(FLUSH)) {
            flushed.countDown();
            return;
        }
        Level level = switch (entry.getLogLevel()) {
            case ERROR -> Level.ERROR;
            case WARN -> Level.WARNING;
            case AUDIT, INFO -> Level.INFO;
            case DEBUG, TRACE -> Level.DEBUG;
        };
        System.getLogger(name).log(level, entry.getMessage(), entry.getException());
    }
}
