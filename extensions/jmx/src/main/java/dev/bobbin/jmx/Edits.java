package dev.bobbin.jmx;

import dev.bobbin.api.PoolAdmin.Change;
import dev.bobbin.api.PoolConfig;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Changes as a JMX client types them and hears of them. */
final class Edits {
    private Edits() {}

    /** Reads {@code core=8; max=16}: JConsole's fields take one line of text. */
    static Map<String, String> parse(String settings) {
        Map<String, String> parsed = new LinkedHashMap<>();
        for (String setting : settings.split(";", -1)) {
            if (setting.isBlank()) {
                continue;
            }
            String[] pair = setting.split("=", 2);
            if (pair.length < 2) {
                throw new IllegalArgumentException(
                        "expected key=value; key=value, but found \"" + setting.strip() + '"');
            }
            if (parsed.put(PoolConfig.canonicalKey(pair[0].strip()), pair[1].strip()) != null) {
                throw new IllegalArgumentException(pair[0].strip() + " is given twice");
            }
        }
        return parsed;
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
