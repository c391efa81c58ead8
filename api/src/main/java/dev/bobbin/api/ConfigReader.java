package dev.bobbin.api;

import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import dev.bobbin.api.internal.Synonyms;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns settings as people and frameworks deliver them into canonical keys with clean text. */
final class ConfigReader {
    private static final int LONGEST_TEXT = 4096;

    /** A UTF-8 byte-order mark as File Install delivers it under its default encoding, ISO-8859-1. */
    private static final String LATIN_1_MARK = "\u00ef\u00bb\u00bf";

    /** What a decoder puts in the place of bytes that are not UTF-8. */
    private static final char UNDECODED = 0xFFFD;

    /** How the keys start that frameworks, their agents and the products built on them add to a configuration. */
    private static final String[] HOST_PREFIXES = {
        ".", ":", "service.", "component.", "objectclass", "osgi.", "org.osgi.", "felix.", "webconsole.", "karaf.",
        "org.apache.", "org.eclipse.", "org.ops4j.", "fabric.", "jcr:", "sling:", "cq:", "openhab.", "esh.", "kura.",
        "config.", "configuration."
    };

    private final SortedMap<String, String> stated = new TreeMap<>();
    private final Map<String, Setting> asWritten = new HashMap<>();

    private ConfigReader() {}

    static SortedMap<String, String> read(Map<String, ?> settings) {
        for (String key : settings.keySet()) {
            if (key.indexOf(0) >= 0) {
                throw new IllegalArgumentException(
                        "a key holds NUL characters, as in a file saved as UTF-16; save the file as UTF-8");
            }
        }
        ConfigReader reader = new ConfigReader();
        for (Map.Entry<String, ?> setting : settings.entrySet()) {
            reader.add(setting.getKey(), setting.getValue());
        }
        return reader.stated;
    }

    static String canonicalKey(String key) {
        String bare = withoutMark(key);
        ConfigKey known = ConfigKey.find(bare);
        if (known != null) {
            return known.text;
        }
        String ofOneOwner = OwnerLimits.canonicalKey(bare);
        return ofOneOwner != null ? ofOneOwner : Spelling.fold(bare);
    }

    static boolean isHostKey(String key) {
        String folded = Spelling.fold(withoutMark(key));
        for (String prefix : HOST_PREFIXES) {
            if (folded.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** A comment starts at a {@code #} that opens the text or follows a space. */
    static String withoutComment(String text) {
        for (int at = text.indexOf('#'); at >= 0; at = text.indexOf('#', at + 1)) {
            if (at == 0 || Spelling.isSpace(text.charAt(at - 1))) {
                return Spelling.trim(text.substring(0, at));
            }
        }
        return Spelling.trim(text);
    }

    private static String withoutMark(String key) {
        return Spelling.trim(key.startsWith(LATIN_1_MARK) ? key.substring(LATIN_1_MARK.length()) : key);
    }

    private void add(String rawKey, @Nullable Object value) {
        String spelling = withoutMark(rawKey);
        String key = canonicalKey(spelling);
        if (spelling.isEmpty() && !rawKey.isEmpty()) {
            addLineAfterMark(text(value));
        } else if (!isComment(spelling) && !isHostKey(key)) {
            List<String> items = items(value);
            Setting written = new Setting(spelling, String.join(",", items));
            check(key, written, items.size());
            stated.put(key, written.text());
        }
    }

    /** A mark before a blank or indented first line is taken for the key, and the line for its value. */
    private void addLineAfterMark(String line) {
        if (!line.isEmpty()) {
            String[] keyAndValue = line.split("[=:]", 2);
            add(Spelling.trim(keyAndValue[0]), keyAndValue.length == 2 ? keyAndValue[1] : "");
        }
    }

    /** A mark hides the first line's comment sign from the properties parser, so the comment arrives as a key. */
    private static boolean isComment(String key) {
        return key.startsWith("#") || key.startsWith("!");
    }

    private void check(String key, Setting written, int valueCount) {
        if (key.indexOf(UNDECODED) >= 0 || written.text().indexOf(UNDECODED) >= 0) {
            throw written.refused("a character could not be read; save the file as UTF-8");
        }
        boolean known = ConfigKey.find(key) != null || OwnerLimits.canonicalKey(key) != null;
        if (!known && ConfigKey.partOf(key) == null) {
            throw written.refused("unknown key; " + advice(key));
        }
        if (written.text().isEmpty()) {
            throw written.refused("the value is empty; give one, or leave the key out for its default");
        }
        if (key.length() > LONGEST_TEXT || written.text().length() > LONGEST_TEXT) {
            throw written.refused("a key or a value has at most " + LONGEST_TEXT + " characters");
        }
        if (valueCount > 1 && known && !key.equals(ConfigKey.CONTEXT.text)) {
            throw written.refused("expected one value, not " + valueCount);
        }
        Setting earlier = asWritten.put(key, written);
        if (earlier != null && !earlier.text().equals(written.text())) {
            throw written.refused("the same key is also given as " + earlier + "; keep one of the two");
        }
    }

    private static String advice(String key) {
        if (key.startsWith("owner")) {
            return "an owner is limited by owner.maxThreads and owner.maxQueued, or by name, as in"
                    + " owner.NAME.maxThreads and owner.NAME.maxQueued";
        }
        return Spelling.advice(key, Synonyms.key(key), ConfigKey.all());
    }

    private static List<String> items(@Nullable Object value) {
        List<String> items = new ArrayList<>();
        if (value instanceof Collection<?> values) {
            for (Object item : values) {
                items.add(text(item));
            }
        } else if (value != null && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(text(Array.get(value, index)));
            }
        } else {
            items.add(text(value));
        }
        return items;
    }

    private static String text(@Nullable Object value) {
        // JSON has one kind of number, so the Configurator may deliver 4 as 4.0.
        if ((value instanceof Double || value instanceof Float) && Double.isFinite(((Number) value).doubleValue())) {
            return Spelling.number((Number) value);
        }
        return value == null ? "" : withoutComment(value.toString());
    }
}
