package dev.bobbin.benchmarks.harness;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.ExternalProfiler;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.Result;

/** Brings a {@link Machine} about. JMH lets only a profiler surround a forked JVM and change its command line. */
public final class Conditions implements ExternalProfiler {
    private static final String ALLOWED_CORES = "Cpus_allowed_list:";

    private final Machine machine;
    private final List<Process> busy = new ArrayList<>();

    /** Called by JMH with the name of a {@link Machine}. */
    public Conditions(String machine) {
        this.machine = Machine.valueOf(machine);
    }

    @Override
    public Collection<String> addJVMInvokeOptions(BenchmarkParams params) {
        return machine == Machine.ONE_CORE ? List.of("taskset", "-c", firstAllowedCore()) : List.of();
    }

    @Override
    public void beforeTrial(BenchmarkParams params) {
        int processes = machine == Machine.BUSY ? Runtime.getRuntime().availableProcessors() : 0;
        try {
            while (busy.size() < processes) {
                // The loop ends with this JVM, even if that is killed.
                busy.add(new ProcessBuilder("sh", "-c", "while kill -0 $PPID; do :; done").start());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Collection<? extends Result<?>> afterTrial(BenchmarkResult result, long pid, File out, File err) {
        return List.of();
    }

    /** Ends the busy processes, and the cell if it still runs. JMH skips {@link #afterTrial} when a cell fails. */
    public static void end() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }

    private static String firstAllowedCore() {
        try (Stream<String> status = Files.lines(Path.of("/proc/self/status"))) {
            return status.filter(line -> line.startsWith(ALLOWED_CORES))
                    .map(line -> line.replaceAll("\\D*(\\d+).*", "$1"))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException e) {
            throw new UncheckedIOException("Confining a cell to one core needs Linux", e);
        }
    }

    @Override
    public Collection<String> addJVMOptions(BenchmarkParams params) {
        return List.of();
    }

    @Override
    public boolean allowPrintOut() {
        return true;
    }

    @Override
    public boolean allowPrintErr() {
        return true;
    }

    @Override
    public String getDescription() {
        return "Loads or confines the machine";
    }
}
