package dev.bobbin.admin.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.runtime.HostQuirks;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code .cfg} file, edited value by value. It is held as one character for each byte, so that all else comes out as it
 * went in: comments, spacing, line endings, a byte-order mark, even bytes that are wrong for the encoding.
 */
final class ConfigText {
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern LINE = Pattern.compile("(?!\\z)([^\r\n]*)(\r\n|\r|\n|\\z)");
    private static final Pattern SETTING =
            Pattern.compile("(?s)(\\s*)((?![#!])(?:\\\\.|[^\\s=:])++)(\\s*[=:]?\\s*)(.*)");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(?:u(\\p{XDigit}{4})|(.))");
    private static final Pattern TRAILING_COMMENT = Pattern.compile("(?s)(?:^|(?<![ \t])[ \t]++)#.*");

    /** When every value in a file looks like this, File Install reads them as typed: {@code core=I"4"}. */
    private static final Pattern TYPED_VALUE = Pattern.compile("(?is)[tilfdxscb]?(\".*\"|\\[.*]|\\(.*\\)|\\{.*})\\s*");

    private final Charset charset;
    private final String mark;
    private final List<Line> lines = new ArrayList<>();

    /** A logical line: as it was written, with its continuations joined, and how it ends. */
    private record Line(String written, String joined, String ending) {}

    ConfigText(byte[] content, Charset charset) {
        this.charset = charset;
        String text = new String(content, ISO_8859_1);
        mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        StringBuilder written = new StringBuilder();
        StringBuilder joined = new StringBuilder();
        for (MatchResult line :
                LINE.matcher(text.substring(mark.length())).results().toList()) {
            joined.append(written.isEmpty() ? line.group(1) : line.group(1).stripLeading());
            boolean isSetting =
                    !written.isEmpty() || SETTING.matcher(line.group(1)).matches();
            written.append(line.group());
            if (isSetting && isContinued(line.group(1)) && mark.length() + line.end() < text.length()) {
                joined.setLength(joined.length() - 1);
            } else {
                lines.add(new Line(written.toString(), joined.toString(), line.group(2)));
                written.setLength(0);
                joined.setLength(0);
            }
        }
    }

    boolean isXml() {
        return !lines.isEmpty() && lines.get(0).written().startsWith("<");
    }

    /** Returns the file with the edit made. A new key goes at the end. */
    byte[] edited(Edit edit) {
        boolean typed = isTyped();
        Map<String, String> unplaced = new LinkedHashMap<>(edit.assigned());
        StringBuilder text = new StringBuilder();
        for (Line line : lines) {
            Matcher setting = SETTING.matcher(line.joined());
            String key = setting.matches() ? HostQuirks.canonicalKey(readKey(setting.group(2))) : null;
            if (key == null || !edit.touches(key)) {
                text.append(line.written());
                continue;
            }
            Matcher trailing = TRAILING_COMMENT.matcher(setting.group(4));
            String comment = !typed && trailing.find() ? trailing.group() : "";
            String value = edit.assigned().get(key);
            if (value != null) {
                unplaced.remove(key);
                String separator = setting.group(3).isEmpty() ? "=" : setting.group(3);
                text.append(setting.group(1) + setting.group(2) + separator + write(value, typed))
                        .append(comment.startsWith("#") ? " " : "")
                        .append(comment + line.ending());
            } else if (!comment.isEmpty()) {
                text.append(setting.group(1) + comment.stripLeading() + line.ending());
            }
        }
        String ending = lines.stream()
                .map(Line::ending)
                .filter(end -> !end.isEmpty())
                .findFirst()
                .orElse(System.lineSeparator());
        if (!unplaced.isEmpty() && !text.isEmpty() && "\r\n".indexOf(text.charAt(text.length() - 1)) < 0) {
            text.append(ending);
        }
        unplaced.forEach((key, value) -> text.append(escape(key, " =:") + "=" + write(value, typed) + ending));
        return (mark + text).getBytes(ISO_8859_1);
    }

    private boolean isTyped() {
        List<Matcher> settings = lines.stream()
                .map(line -> SETTING.matcher(line.joined()))
                .filter(Matcher::matches)
                .toList();
        return !settings.isEmpty()
                && settings.stream()
                        .allMatch(
                                setting -> TYPED_VALUE.matcher(setting.group(4)).matches());
    }

    /** File Install undoes two layers of escapes, its variables' and the syntax's, in an order that the syntax decides. */
    private String write(String value, boolean typed) {
        if (typed) {
            return '"' + shieldVariables(escape(value, "\"")) + '"';
        }
        // With these at its end, a value could be taken for a typed one.
        return escape(shieldVariables(value), value.matches("(?s).*[\"\\])}]") ? "\"])}" : "");
    }

    private static String shieldVariables(String text) {
        return text.replace("\\", "\\\\").replace("${", "$\\{");
    }

    /** Only UTF-8 is written as it is: the rest of the file is UTF-8 even where the host reads it as ISO-8859-1. */
    private String escape(String text, String special) {
        boolean fitsCharset = charset.equals(UTF_8) && charset.newEncoder().canEncode(text);
        StringBuilder escaped = new StringBuilder();
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if (letter == '\\') {
                escaped.append("\\\\");
            } else if (letter < ' ' || special.indexOf(letter) >= 0 || (letter > '~' && !fitsCharset)) {
                escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) letter));
            } else {
                escaped.append(letter);
            }
        }
        return new String(escaped.toString().getBytes(charset), ISO_8859_1);
    }

    /** A key that names an owner may have escapes, as in {@code owner.my\\ tenant.maxThreads}. */
    private String readKey(String bytes) {
        return ESCAPE.matcher(new String(bytes.getBytes(ISO_8859_1), charset))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }

    private static boolean isContinued(String line) {
        int backslashes = 0;
        while (backslashes < line.length() && line.charAt(line.length() - 1 - backslashes) == '\\') {
            backslashes++;
        }
        return backslashes % 2 == 1;
    }
}
