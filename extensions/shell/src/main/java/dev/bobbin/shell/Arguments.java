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
            } else if (OPTIONS.contains(word)) {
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

    /** Takes the pool's name, which more words may follow. */
    String name() {
        if (words.isEmpty()) {
            throw misuse("the pool's name is missing");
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

    void end() {
        if (!words.isEmpty()) {
            throw misuse("unexpected '" + words.get(0) + "'");
        }
    }

    IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(problem + "; usage: " + synopsis);
    }
}
