package dev.bobbin.admin.osgi;

import static java.util.Comparator.comparing;

import dev.bobbin.api.PoolAdmin.WaitingConsumer;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.runtime.Describe;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.framework.hooks.service.ListenerHook;

/**
 * Knows which bundles look for which pools. Declarative Services, trackers and the like all add a service listener whose
 * filter has the pool's name in it, and the framework tells this hook of each.
 */
final class PoolSeekers implements ListenerHook, SynchronousBundleListener {
    /** A term on the pool's name, unless it is negated. */
    private static final Pattern NAME_TERM = Pattern.compile(
            "(?<!\\(!)\\(\\s*" + Pattern.quote(ThreadPool.NAME_PROPERTY) + "\\s*=((?:[^\\\\()]++|\\\\.)*+)\\)",
            Pattern.CASE_INSENSITIVE);

    private final Map<ListenerInfo, Seeker> seekers = new ConcurrentHashMap<>();

    /** A listener, and the names of which it wants any one, as its filter writes them. */
    private record Seeker(Bundle bundle, List<String> patterns) {}

    @Override
    public void added(Collection<ListenerInfo> listeners) {
        for (ListenerInfo listener : listeners) {
            List<String> patterns = listener.getFilter() == null ? List.of() : patternsIn(listener.getFilter());
            if (!patterns.isEmpty()) {
                try {
                    seekers.put(listener, new Seeker(listener.getBundleContext().getBundle(), patterns));
                } catch (IllegalStateException stopped) {
                    // Its bundle has stopped, and wants nothing.
                }
                // The framework may tell of a removal before the addition.
                if (listener.isRemoved()) {
                    seekers.remove(listener);
                }
            }
        }
    }

    @Override
    public void removed(Collection<ListenerInfo> listeners) {
        listeners.forEach(seekers::remove);
    }

    /** Felix does not tell the hook of the listeners that a stopped bundle left behind, which hold its class loader. */
    @Override
    public void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STOPPED) {
            seekers.values().removeIf(seeker -> seeker.bundle().equals(event.getBundle()));
        }
    }

    /** Returns the bundles that none of these pools would do for. */
    List<WaitingConsumer> unserved(Collection<String> running) {
        Set<String> names = Set.copyOf(running);
        List<WaitingConsumer> waiting = new ArrayList<>();
        for (Seeker seeker : seekers.values()) {
            if (seeker.patterns().stream().noneMatch(pattern -> matchesAny(pattern, names))) {
                seeker.patterns()
                        .forEach(pattern ->
                                waiting.add(new WaitingConsumer(unescape(pattern), Describe.name(seeker.bundle()))));
            }
        }
        return waiting.stream()
                .distinct()
                .sorted(comparing(WaitingConsumer::pool).thenComparing(WaitingConsumer::bundle))
                .toList();
    }

    private static List<String> patternsIn(String filter) {
        return NAME_TERM
                .matcher(filter)
                .results()
                .map(term -> term.group(1))
                .filter(pattern -> !pattern.equals("*"))
                .toList();
    }

    private static boolean matchesAny(String pattern, Set<String> names) {
        if (!pattern.contains("*")) {
            return names.contains(unescape(pattern));
        }
        try {
            Filter filter = FrameworkUtil.createFilter("(name=" + pattern + ")");
            return names.stream().anyMatch(name -> filter.matches(Map.of("name", name)));
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException("the framework accepted a filter with " + pattern + " in it", e);
        }
    }

    private static String unescape(String pattern) {
        return pattern.replaceAll("\\\\(.)", "$1");
    }
}
