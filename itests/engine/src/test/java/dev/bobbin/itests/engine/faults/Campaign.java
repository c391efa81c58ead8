package dev.bobbin.itests.engine.faults;

import static dev.bobbin.executor.support.Waits.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.logging.Logger;
import java.util.stream.IntStream;

/** Tells a story once to learn its sites, and then again for each site with that one failing. */
public final class Campaign {
    /** Each site fails at this many of its first hits, and at its last. */
    private static final int DEPTH = Integer.getInteger("test.depth", 1);

    /** A failure may take the whole of the patience, so a campaign stops after this many. */
    private static final int MOST_FAILURES = Integer.getInteger("test.failures", 2);

    private final Logger logger = Logger.getLogger("dev.bobbin");
    private final List<String> failures = new ArrayList<>();
    private final Story story;
    private final boolean withForeignParts;
    private int struck;

    private Campaign(Story story, boolean withForeignParts) {
        this.story = story;
        this.withForeignParts = withForeignParts;
    }

    /** Takes names, because the caller's copies of these classes come from another loader. */
    public static void run(String story, String kind, boolean withForeignParts) {
        new Campaign(Story.valueOf(story), withForeignParts).failEachSite(Faults.Kind.valueOf(kind));
    }

    private void failEachSite(Faults.Kind kind) {
        Faults none = new Faults(kind, "no site", 1);
        runTrial(none);
        assertThat(failures).as("without a fault").isEmpty();
        int depth = kind.isOfMemory() ? DEPTH : 3 * DEPTH;
        none.hits()
                .forEach((site, hits) -> IntStream.rangeClosed(1, hits.get())
                        .filter(hit -> failures.size() < MOST_FAILURES && (hit <= depth || hit == hits.get()))
                        .forEach(hit -> runTrial(new Faults(kind, site, hit))));
        assertThat(String.join("\n", failures)).isEmpty();
        assertThat(struck).as("faults that struck").isGreaterThan(5);
    }

    private void runTrial(Faults faults) {
        Trial trial = new Trial(faults, withForeignParts);
        Thread.UncaughtExceptionHandler usual = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> trial.note(failure));
        logger.setUseParentHandlers(false);
        logger.addHandler(trial);
        FutureTask<Void> whole = new FutureTask<>(() -> {
            story.tell(trial);
            trial.audit();
            return null;
        });
        Thread thread = new Thread(whole, "trial");
        thread.setContextClassLoader(Campaign.class.getClassLoader());
        thread.start();
        try {
            whole.get(2 * PATIENCE.toSeconds(), SECONDS);
        } catch (ExecutionException e) {
            failures.add(faults + ": " + e.getCause().toString().replaceAll("\\s+", " "));
        } catch (TimeoutException | InterruptedException e) {
            failures.add(faults + ": a call hangs at " + Arrays.toString(thread.getStackTrace()));
        } finally {
            trial.close();
            logger.removeHandler(trial);
            logger.setUseParentHandlers(true);
            Thread.setDefaultUncaughtExceptionHandler(usual);
        }
        struck += faults.struck() ? 1 : 0;
    }
}
