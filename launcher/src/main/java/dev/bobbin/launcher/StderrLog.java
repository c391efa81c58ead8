package dev.bobbin.launcher;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.text.MessageFormat;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/**
 * Prints every {@link System.Logger} to standard error. The JDK's default closes its handlers as soon as the JVM begins
 * to exit, which would lose what the draining pools report.
 */
public final class StderrLog extends System.LoggerFinder {
    // Taken before Gogo redirects the stream, so that a command's pipe never swallows the log.
    private static final PrintStream ERR = System.err;
    private static volatile Level threshold = Level.INFO;

    /** Sets the least level shown. Loggers that are not Bobbin's show nothing below a warning. */
    static void showFrom(Level level) {
        threshold = level;
    }

    @Override
    public System.Logger getLogger(String name, Module module) {
        return new Printer(name);
    }

    private record Printer(String name) implements System.Logger {
        @Override
        public String getName() {
            return name;
        }

        @Override
        public boolean isLoggable(Level level) {
            return level.getSeverity() >= threshold.getSeverity()
                    && (level.getSeverity() >= Level.WARNING.getSeverity() || name.startsWith("dev.bobbin"));
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... arguments) {
            if (isLoggable(level)) {
                boolean isPlain = arguments == null || arguments.length == 0;
                print(level, isPlain ? format : MessageFormat.format(format, arguments), null);
            }
        }

        @Override
        public void log(Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
            if (isLoggable(level)) {
                print(level, message, cause);
            }
        }

        private void print(Level level, String message, @Nullable Throwable cause) {
            String time = LocalDateTime.now(ZoneId.systemDefault())
                    .format(DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss"));
            StringWriter entry = new StringWriter().append(time + " " + level + " [" + name + "] " + message);
            if (cause != null) {
                cause.printStackTrace(new PrintWriter(entry.append('\n')));
            }
            // Further lines are indented, so that text from a task cannot pass for an entry of its own.
            ERR.println(entry.toString().strip().replaceAll("\\R", "\n    "));
        }
    }
}
