package dev.bobbin.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.api.PoolConfig;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Undoes what hosts do to settings on their way from a person to Configuration Admin. */
public final class HostQuirks {
    /** Fields of the Metatype form that belong to different presets and parts, so that nobody writes them all. */
    private static final Set<String> ONLY_A_FORM_HAS_ALL =
            Set.of("preset", "waitRatio", "queue.aging", "policy.timeout", "factory.stackSize");

    private HostQuirks() {}

    /** Returns properties as their author meant them: without blank form fields, and in the right encoding. */
    static Map<String, Object> clean(Map<String, ?> properties) {
        Set<String> blank = blankFields(properties);
        boolean fromFile = properties.containsKey(PoolProperties.FILE_KEY);
        Map<String, Object> cleaned = new HashMap<>();
        properties.forEach((key, value) -> {
            if (!blank.contains(key)) {
                cleaned.put(
                        fromFile ? asUtf8(key) : key, fromFile && value instanceof String text ? asUtf8(text) : value);
            }
        });
        return cleaned;
    }

    /**
     * Returns the keys that a form has stored with empty values for the fields left blank. In a file an empty value is a
     * mistake, such as a variable that is not set, unless the host has written a whole form into that file.
     */
    public static Set<String> blankFields(Map<String, ?> properties) {
        Set<String> blank = new HashSet<>();
        if (!properties.containsKey(PoolProperties.FILE_KEY)
                || properties.keySet().containsAll(ONLY_A_FORM_HAS_ALL)) {
            properties.forEach((key, value) -> {
                if (value instanceof String text && text.isBlank() && !PoolConfig.isHostKey(key)) {
                    blank.add(key);
                }
            });
        }
        return blank;
    }

    /** Returns the canonical form of a key that may have come from a file. */
    public static String canonicalKey(String key) {
        return PoolConfig.canonicalKey(asUtf8(key));
    }

    /**
     * Pool files are UTF-8, but File Install reads them as ISO-8859-1 unless the host says otherwise, and Karaf does
     * not. Text that is not UTF-8 read in that way has been decoded already, or was written with escapes.
     */
    private static String asUtf8(String text) {
        try {
            return UTF_8.newDecoder()
                    .decode(ISO_8859_1.newEncoder().encode(CharBuffer.wrap(text)))
                    .toString();
        } catch (CharacterCodingException decodedAlready) {
            return text;
        }
    }
}
