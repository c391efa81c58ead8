package dev.bobbin.jmx;

import dev.bobbin.admin.Assignments;
import dev.bobbin.api.PoolAdmin.Change;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Changes as a JMX client types them and hears of them. */
final class Edits {
    private Edits() {}

    /** Reads {@code core=8; max=16}: JConsole's fields take one line of text. */
    static Map<String, String> parse(String settings) {
        return Assignments.parse(Stream.of(settings.split(";", -1))
                .filter(setting -> !setting.isBlank())
                .toList());
    }

    /** Makes a change. A refusal loses its cause, which may be of a plug-in's class that the client cannot load. */
    @SuppressWarnings("UnusedException")
    static Change attempt(Supplier<Change> change) {
        try {
            return change.get();
        } catch (IllegalArgumentException refused) {
            throw new IllegalArgumentException(refused.getMessage());
        }
    }
}
