package dev.bobbin.benchmarks.harness;

import java.util.List;
import java.util.Optional;

/**
 * One load and the pools that it runs on. A cell is a row with one of its contenders.
 *
 * @param id how the command line calls it
 * @param title how the table calls it
 * @param contenders the pools, Bobbin first
 * @param metrics the figures that are compared, each on a line of its own
 * @param machine the conditions that it runs under
 * @param stretch how many times the usual warm-up and measurement it gets
 */
public record Row(
        String id, String title, List<Contender> contenders, List<Metric> metrics, Machine machine, int stretch) {
    /** Returns a row that compares the time per task on an undisturbed machine. */
    public static Row of(String id, String title, List<Contender> contenders) {
        return new Row(id, title, contenders, List.of(Metric.TIME), Machine.FREE, 1);
    }

    /** See {@link #of(String, String, List)}. */
    public static Row of(String id, String title, Contender... contenders) {
        return of(id, title, List.of(contenders));
    }

    /** Returns this row, comparing other figures. */
    public Row comparing(Metric... others) {
        return new Row(id, title, contenders, List.of(others), machine, stretch);
    }

    /** Returns this row under other conditions. */
    public Row on(Machine other) {
        return new Row(id, title, contenders, metrics, other, stretch);
    }

    /** Returns this row, warmed up and measured for several times as long. */
    public Row longer(int times) {
        return new Row(id, title, contenders, metrics, machine, times);
    }

    /** Returns this row with other contenders. */
    public Row with(List<Contender> others) {
        return new Row(id, title, others, metrics, machine, stretch);
    }

    /** Returns the contender of that name, if the row has one. */
    public Optional<Contender> contender(String name) {
        return contenders.stream().filter(each -> each.name().equals(name)).findFirst();
    }
}
