package dev.bobbin.shell;

import dev.bobbin.admin.Assignments;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The words after a command, taken from the left. Options may stand anywhere before a {@code --}. */
final class Arguments {
    private static final Set<String> OPTIONS = Set.of("--json", "--help");

    private final String synopsis;
    private final List<String> words = new ArrayList<>();
    private final Set<String> options = new HashSet<>();

    Arguments(String usage, String[] given) {
        synopsis = usage.substring(0, usage.indexOf('\n'));
        boolean optionsEnded = false;
        for (String argument : given) {
            // Gogo hands the word null over as a null.
            String word = String.valueOf(argument);
            if (optionsEnded || !word.startsWith("--")) {
                words.add(word);
            } else if (word.equals("--")) {
                optionsEnded = true;
            } else if (OPTIONS.contains(word) || synopsis.contains("[" + word + "]")) {
                options.add(word);
            } else {
                throw misuse("unknown option " + word);
            }
        }
    }

    boolean json() {
        return options.contains("--json");
    }

    boolean help() {
        return options.contains("--help");
    }

    boolean has(String option) {
        return options.contains(option);
    }

    /** Takes the pool's name, which more words may follow. */
    String name() {
        return word("the pool's name");
    }

    /** Takes the next word. */
    String word(String meaning) {
        if (words.isEmpty()) {
            throw misuse(meaning + " is missing");
        }
        return words.remove(0);
    }

    /** Takes the pool's name, which must be the last word. */
    String onlyName() {
        String name = name();
        end();
        return name;
    }

    /** Takes the one word that may be left. */
    Optional<String> optionalWord() {
        return words.isEmpty() ? Optional.empty() : Optional.of(onlyName());
    }

    /** Takes all that is left, as {@code key=value} pairs. */
    Map<String, String> settings() {
        try {
            return Assignments.parse(words);
        } catch (IllegalArgumentException e) {
            throw misuse(String.valueOf(e.getMessage()));
        }
    }

    /** Does as {@link #settings()}, where the first word may be a bare value of this key. */
    Map<String, String> settings(String firstKey) {
        if (!words.isEmpty() && !words.get(0).contains("=")) {
            words.set(0, firstKey + "=" + words.get(0));
        }
        return settings();
    }

    void end() {
        if (!words.isEmpty()) {
            throw misuse("unexpected '" + words.get(0) + "'");
        }
    }

    IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(problem + "; usage: " + synopsis);
    }
}
