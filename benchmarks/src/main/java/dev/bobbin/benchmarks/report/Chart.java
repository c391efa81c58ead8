package dev.bobbin.benchmarks.report;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws a group as SVG: for each row, bars of the time per task, scaled to that row's longest. */
public final class Chart {
    private static final int WIDTH = 880;
    private static final int TOP = 74;
    private static final int ROW_HEIGHT = 58;
    private static final int BAR_HEIGHT = 12;
    private static final int BAR_LEFT = 290;
    private static final int BAR_ROOM = 350;
    private static final int MARGIN = 16;

    private static final String BOBBIN = "#0969da";
    private static final String PEER = "#e08a1e";
    private static final String JDK = "#6e7781";
    private static final String FORK_JOIN = "#c3cad2";

    private final StringBuilder svg = new StringBuilder();

    private Chart() {}

    /** Returns the chart. It has its own background, so that it reads on light and dark pages. */
    public static String of(Group group, Samples samples) {
        List<Comparison> lines = Comparison.of(group, samples);
        int height = TOP + lines.size() * ROW_HEIGHT + MARGIN / 2;
        Chart chart = new Chart();
        chart.add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img'",
                WIDTH, height);
        chart.add("  font-family='Helvetica, Arial, sans-serif' font-size='11' fill='#1f2328'>");
        chart.add("<title>Time per task of Bobbin and other pools</title>");
        chart.add("<rect width='100%%' height='100%%' rx='6' fill='#ffffff'/>");
        chart.heading();
        for (int i = 0; i < lines.size(); i++) {
            chart.row(lines.get(i), TOP + i * ROW_HEIGHT);
        }
        chart.add("</svg>");
        return chart.svg.toString();
    }

    private void heading() {
        text(MARGIN, 28, "font-size='16' font-weight='bold'", "Nanoseconds per task");
        text(MARGIN, 46, "fill='#59636e'", "Shorter is better. Each workload has its own scale.");
        text(WIDTH - MARGIN, 64, "text-anchor='end' fill='#59636e'", "Bobbin vs best peer");
        key(0, BOBBIN, "Bobbin");
        key(75, PEER, "Best peer");
        key(165, JDK, "JDK pool");
        key(250, FORK_JOIN, "ForkJoinPool (no bound, order or policy)");
    }

    private void key(int offset, String colour, String name) {
        add("<rect x='%d' y='18' width='11' height='11' fill='%s'/>", BAR_LEFT + offset, colour);
        text(BAR_LEFT + offset + 16, 28, "", name);
    }

    private void row(Comparison line, int top) {
        record Bar(String colour, double figure, String note) {}
        List<Bar> bars = new ArrayList<>();
        line.figure(Contender.BOBBIN).ifPresent(figure -> bars.add(new Bar(BOBBIN, figure, "")));
        line.bestPeer()
                .ifPresent(peer -> bars.add(new Bar(PEER, line.figure(peer).orElseThrow(), " " + peer)));
        line.figure(Contender.JDK).ifPresent(figure -> bars.add(new Bar(JDK, figure, "")));
        line.figure(Contender.FORK_JOIN).ifPresent(figure -> bars.add(new Bar(FORK_JOIN, figure, "")));
        double longest = bars.stream().mapToDouble(Bar::figure).max().orElse(1);

        int middle = top + ROW_HEIGHT / 2;
        add("<path d='M%d %dH%d' stroke='#e4e8ec'/>", MARGIN, top, WIDTH - MARGIN);
        text(MARGIN, middle + 4, "font-size='13'", line.row().title().replace("`", ""));
        int y = middle - bars.size() * BAR_HEIGHT / 2;
        for (Bar bar : bars) {
            int length = (int) Math.max(1, Math.round(BAR_ROOM * bar.figure() / longest));
            add(
                    "<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>",
                    BAR_LEFT, y, length, BAR_HEIGHT - 2, bar.colour());
            text(BAR_LEFT + length + 5, y + 9, "", Figures.number(bar.figure()) + bar.note());
            y += BAR_HEIGHT;
        }
        String style = "text-anchor='end' font-size='16' font-weight='bold' fill='" + BOBBIN + "'";
        line.ratioToBestPeer().ifPresent(ratio -> text(WIDTH - MARGIN, middle + 5, style, Figures.ratio(ratio)));
    }

    private void text(int x, int y, String style, String content) {
        add(
                "<text x='%d' y='%d' %s>%s</text>",
                x, y, style, content.replace("&", "&amp;").replace("<", "&lt;"));
    }

    @SuppressWarnings("AnnotateFormatMethod") // the annotation is not a dependency of this module
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
