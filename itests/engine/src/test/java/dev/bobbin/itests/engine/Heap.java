package dev.bobbin.itests.engine;

/** Fills the heap of a forked JVM to its last byte. */
final class Heap {
    private static volatile Object[] ballast;

    @SuppressWarnings("unused")
    private static volatile byte[] spare;

    private Heap() {}

    static void fill() {
        for (int length = 1 << 16; length > 0; length /= 16) {
            try {
                while (true) {
                    Object[] link = new Object[length];
                    link[0] = ballast;
                    ballast = link;
                }
            } catch (OutOfMemoryError full) {
                // The next round fits into the gaps.
            }
        }
    }

    /** Throws if the heap is full already. */
    static void fillAllBut(int bytes) {
        spare = new byte[bytes];
        fill();
        spare = null;
    }

    static void free() {
        ballast = null;
    }
}
