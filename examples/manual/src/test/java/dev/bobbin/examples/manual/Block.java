package dev.bobbin.examples.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A fenced example in a Markdown page. */
record Block(String page, long line, String language, String text) {
    private static final Pattern FENCED =
            Pattern.compile("^ *```(\\w*) *\\R(.*?)^ *``` *$", Pattern.MULTILINE | Pattern.DOTALL);

    static List<Block> allIn(String page, String markdown) {
        List<Block> blocks = new ArrayList<>();
        for (Matcher fence = FENCED.matcher(markdown); fence.find(); ) {
            long line = markdown.substring(0, fence.start()).lines().count() + 1;
            blocks.add(new Block(page, line, fence.group(1), fence.group(2)));
        }
        return blocks;
    }

    /** Returns whether the lines follow each other in the source. Indentation and blank lines do not count. */
    boolean appearsIn(String source) {
        return unindented(source).contains(unindented(text));
    }

    private static String unindented(String code) {
        return "\n"
                + String.join(
                        "\n",
                        code.lines()
                                .map(String::strip)
                                .filter(line -> !line.isEmpty())
                                .toList()) + "\n";
    }

    @Override
    public String toString() {
        return page + ":" + line;
    }
}
