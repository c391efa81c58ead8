package dev.bobbin.runtime;

import dev.bobbin.spi.Render;
import java.lang.System.Logger.Level;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.log.Logger;
import org.osgi.service.log.LoggerFactory;

/**
 * Writes to the Log Service, or to {@link System.Logger} while there is none. It takes text only: a log keeps its
 * entries, and an exception among them would keep a departed bundle's class loader.
 */
@Component(service = Log.class, configurationPolicy = ConfigurationPolicy.IGNORE)
public final class Log {
    private static final String NAME = "dev.bobbin";

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable LoggerFactory loggers;

    /** Logs a routine event. */
    public void info(String message) {
        write(Level.INFO, message, (logger, text) -> logger.info("{}", text));
    }

    /** Logs something that may need attention. */
    public void warn(String message) {
        write(Level.WARNING, message, (logger, text) -> logger.warn("{}", text));
    }

    /** Logs a failure. */
    public void error(String message) {
        write(Level.ERROR, message, (logger, text) -> logger.error("{}", text));
    }

    private void write(Level level, String message, BiConsumer<Logger, String> call) {
        String line = Render.plain(message);
        LoggerFactory factory = loggers;
        if (factory == null) {
            System.getLogger(NAME).log(level, line);
        } else {
            call.accept(factory.getLogger(NAME), line);
        }
    }
}
