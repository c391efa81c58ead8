package dev.bobbin.itests.ledger;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** Four bits for each numbered task. */
final class Book {
    static final int ACCEPTED = 1;
    static final int REFUSED = 2;
    static final int RAN = 4;
    static final int DROPPED = 8;

    private static final int PAGE = 1 << 20;
    private static final int PER_WORD = 8;

    private final AtomicReferenceArray<AtomicIntegerArray> pages = new AtomicReferenceArray<>(1 << 14);
    private final AtomicLong numbers = new AtomicLong();

    long open() {
        long number = numbers.getAndIncrement();
        int page = (int) (number / PAGE);
        if (pages.get(page) == null) {
            pages.compareAndSet(page, null, new AtomicIntegerArray(PAGE / PER_WORD));
        }
        return number;
    }

    long size() {
        return numbers.get();
    }

    /** Sets a mark, and returns false if it was there already. */
    boolean mark(long number, int mark) {
        int bit = mark << shift(number);
        return (page(number).getAndAccumulate(word(number), bit, (a, b) -> a | b) & bit) == 0;
    }

    int marks(long number) {
        return (page(number).get(word(number)) >>> shift(number)) & 0xF;
    }

    private AtomicIntegerArray page(long number) {
        return pages.get((int) (number / PAGE));
    }

    private static int word(long number) {
        return (int) (number % PAGE) / PER_WORD;
    }

    private static int shift(long number) {
        return (int) (number % PER_WORD) * 4;
    }
}
