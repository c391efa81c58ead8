package dev.bobbin.spring;

import dev.bobbin.admin.Assignments;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.spi.Render;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/** The Actuator endpoint {@code bobbin}. Boot offers its write operation only where access is unrestricted. */
@Endpoint(id = "bobbin", defaultAccess = Access.READ_ONLY)
public final class BobbinEndpoint {
    /** A value may hold spaces and commas itself, so only those before the next {@code key=} part two settings. */
    private static final Pattern BETWEEN_SETTINGS = Pattern.compile("[\\s,;](?=[^\\s,;=]+=)");

    private final PoolAdmin admin;

    BobbinEndpoint(PoolAdmin admin) {
        this.admin = admin;
    }

    /** Returns each pool's settings and counters. */
    @ReadOperation
    public Map<String, Object> pools() {
        Map<String, @Nullable Object> pools = new LinkedHashMap<>();
        for (PoolInfo info : admin.pools()) {
            admin.stats(info.name())
                    .ifPresent(stats -> pools.put(info.name(), Render.tree(Map.of("info", info, "stats", stats))));
        }
        return Map.of("pools", pools);
    }

    /** Returns one pool's whole report, or null if there is no such pool. */
    @ReadOperation
    public @Nullable Map<?, ?> pool(@Selector String name) {
        return (Map<?, ?>) Render.tree(admin.report(name).orElse(null));
    }

    /** Changes a pool, given settings such as {@code core=4 max=16}. */
    @WriteOperation
    public WebEndpointResponse<Map<String, String>> update(@Selector String name, String settings) {
        if (admin.pool(name).isEmpty()) {
            return answer(WebEndpointResponse.STATUS_NOT_FOUND, "no pool is named '" + name + "'");
        }
        try {
            List<String> words = BETWEEN_SETTINGS
                    .splitAsStream(settings.strip())
                    .map(word -> word.replaceFirst("[,;]\\s*$", ""))
                    .toList();
            Map<String, String> changes = new LinkedHashMap<>();
            Assignments.parse(words).forEach((key, value) -> changes.put(PoolProperties.key(key), value));
            if (changes.containsKey("name")) {
                throw new IllegalArgumentException("name=" + changes.get("name") + ": a pool has the name of its bean");
            }
            return answer(
                    WebEndpointResponse.STATUS_OK, admin.update(name, changes).message());
        } catch (IllegalArgumentException refusal) {
            return answer(WebEndpointResponse.STATUS_BAD_REQUEST, String.valueOf(refusal.getMessage()));
        }
    }

    private static WebEndpointResponse<Map<String, String>> answer(int status, String message) {
        return new WebEndpointResponse<>(Map.of("message", message), status);
    }
}
