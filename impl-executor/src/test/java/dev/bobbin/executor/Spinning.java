package dev.bobbin.executor;

/** Reaches the engine's switch for spinning, which only its own package can see. */
public final class Spinning {
    private Spinning() {}

    public static void allow(boolean allowed) {
        SpinBudget.disabled = !allowed;
    }
}
