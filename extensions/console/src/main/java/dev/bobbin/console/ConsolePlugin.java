package dev.bobbin.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.spi.Render;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.felix.webconsole.servlet.AbstractServlet;
import org.apache.felix.webconsole.servlet.ServletConstants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Serves the page, its JSON and its one POST. The Web Console has checked the password by then. Users' text travels as
 * JSON only, and the page sets it as text, so nothing here writes it into HTML.
 */
@Component(
        service = Servlet.class,
        immediate = true,
        property = {
            ServletConstants.PLUGIN_LABEL + "=bobbin",
            ServletConstants.PLUGIN_TITLE + "=Thread Pools",
            ServletConstants.PLUGIN_CSS_REFERENCES + "=/bobbin/res/console.css"
        })
public final class ConsolePlugin extends AbstractServlet {
    private static final long serialVersionUID = 1;
    private static final String SETTING_PREFIX = "set.";

    /** Only the page holds it, and another site can make a browser post here but cannot read the page. */
    private final String csrfToken = UUID.randomUUID().toString();

    private final transient PoolAdmin admin;
    private final transient Views views;

    /** Not one of the pools: the plots matter most when those are jammed. */
    private final transient ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "bobbin-console");
        thread.setDaemon(true);
        return thread;
    });

    /** Called by Declarative Services. */
    @Activate
    public ConsolePlugin(@Reference PoolAdmin admin) {
        Trends trends = new Trends();
        this.admin = admin;
        this.views = new Views(admin, trends);
        sampler.scheduleWithFixedDelay(() -> trends.sample(admin), 0, Trends.INTERVAL.toMillis(), MILLISECONDS);
    }

    @Deactivate
    void deactivate() {
        sampler.shutdownNow();
    }

    @Override
    public void renderContent(HttpServletRequest request, HttpServletResponse response) throws IOException {
        getVariableResolver(request).put("csrfToken", csrfToken);
        response.getWriter().print(readTemplateFile("/page.html"));
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        setNoCache(response);
        // A page in another site's frame could be made to press its own buttons.
        response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
        switch (request.getPathInfo()) {
            case "/bobbin/pools.json" -> send(response, HttpServletResponse.SC_OK, views.overview());
            case "/bobbin/pool.json" -> sendDetail(response, poolOf(request));
            case "/bobbin/update" -> {
                response.setHeader("Allow", "POST");
                refuse(response, HttpServletResponse.SC_METHOD_NOT_ALLOWED, "a change needs POST");
            }
            default -> super.doGet(request, response);
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String token = requireNonNullElse(request.getHeader("X-CSRF-Token"), "");
        if (!request.getPathInfo().equals("/bobbin/update")) {
            refuse(response, HttpServletResponse.SC_NOT_FOUND, "changes go to /bobbin/update");
        } else if (!MessageDigest.isEqual(token.getBytes(UTF_8), csrfToken.getBytes(UTF_8))) {
            refuse(response, HttpServletResponse.SC_FORBIDDEN, "the CSRF token is missing or old: reload the page");
        } else {
            update(request, response);
        }
    }

    private void update(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Map<String, String> changes = new HashMap<>();
        request.getParameterMap().forEach((parameter, values) -> {
            if (parameter.startsWith(SETTING_PREFIX)) {
                changes.put(parameter.substring(SETTING_PREFIX.length()), values[values.length - 1]);
            }
        });
        try {
            send(response, HttpServletResponse.SC_OK, admin.update(poolOf(request), changes));
        } catch (IllegalArgumentException refused) {
            refuse(response, HttpServletResponse.SC_BAD_REQUEST, String.valueOf(refused.getMessage()));
        } catch (UncheckedIOException unstored) {
            refuse(response, HttpServletResponse.SC_INTERNAL_SERVER_ERROR, String.valueOf(unstored.getMessage()));
        }
    }

    private void sendDetail(HttpServletResponse response, String pool) throws IOException {
        Optional<Map<String, Object>> detail = views.detail(pool);
        if (detail.isPresent()) {
            send(response, HttpServletResponse.SC_OK, detail.get());
        } else {
            refuse(response, HttpServletResponse.SC_NOT_FOUND, "there is no pool named " + pool);
        }
    }

    private static String poolOf(HttpServletRequest request) {
        return requireNonNullElse(request.getParameter("pool"), "");
    }

    private static void refuse(HttpServletResponse response, int status, String message) throws IOException {
        send(response, status, Map.of("message", message));
    }

    private static void send(HttpServletResponse response, int status, Object body) throws IOException {
        response.setStatus(status);
        response.setContentType("application/json;charset=UTF-8");
        response.setHeader("X-Content-Type-Options", "nosniff");
        response.getWriter().print(Render.json(body));
    }
}
