package dev.bobbin.shell;

/** How many cells a terminal gives to text: two for East Asian characters and emoji, none for combining marks. */
final class TerminalWidth {
    /** The first and last code point of each wide range. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F}, // Hangul leading consonants
        {0x2E80, 0x303E}, // CJK radicals and punctuation
        {0x3041, 0xA4CF}, // kana, ideographs, Yi
        {0xAC00, 0xD7A3}, // Hangul syllables
        {0xF900, 0xFAFF}, // compatibility ideographs
        {0xFE30, 0xFE6F}, // compatibility forms
        {0xFF01, 0xFF60}, // full-width forms
        {0xFFE0, 0xFFE6}, // full-width signs
        {0x1F300, 0x1F64F}, // pictographs and faces
        {0x1F680, 0x1F6FF}, // transport
        {0x1F7E0, 0x1F7EB}, // coloured shapes
        {0x1F900, 0x1FAFF}, // more pictographs
        {0x20000, 0x3FFFD} // rare ideographs
    };

    private TerminalWidth() {}

    static int of(String text) {
        return text.codePoints().map(TerminalWidth::ofCodePoint).sum();
    }

    private static int ofCodePoint(int codePoint) {
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int[] range : WIDE) {
            if (codePoint >= range[0] && codePoint <= range[1]) {
                return 2;
            }
        }
        return 1;
    }
}
