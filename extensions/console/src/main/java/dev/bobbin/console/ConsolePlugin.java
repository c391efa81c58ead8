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
import java.security.MessageDigest;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.UUID;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Function;
import org.apache.felix.webconsole.servlet.AbstractServlet;
import org.apache.felix.webconsole.servlet.ServletConstants;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Serves the page, its JSON and its POSTs. The Web Console has checked the password by then. Users' text travels as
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
    private static final String TOKEN_HEADER = "X-CSRF-Token";
    private static final String OLD_TOKEN =
            "The CSRF token is missing, or the console has restarted since this page was loaded. Reload the page.";

    /** Only the page holds it, and another site can make a browser post here but cannot read the page. */
    private final String csrfToken = UUID.randomUUID().toString();

    private final transient Map<String, Function<Parameters, Object>> reads;
    private final transient Map<String, Function<Parameters, Object>> changes;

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
        reads = reads(admin, new Views(admin, trends));
        changes = changes(admin);
        sampler.scheduleWithFixedDelay(() -> trends.sample(admin), 0, Trends.INTERVAL.toMillis(), MILLISECONDS);
    }

    private static Map<String, Function<Parameters, Object>> reads(PoolAdmin admin, Views views) {
        return Map.of(
                "/bobbin/pools.json", given -> views.overview(),
                "/bobbin/pool.json", given -> views.detail(given.text("pool"), given.text("pid")),
                "/bobbin/parts.json", given -> admin.parts(),
                "/bobbin/stack.json", given -> views.stack(given.text("pool"), given.number("task")));
    }

    private static Map<String, Function<Parameters, Object>> changes(PoolAdmin admin) {
        return Map.of(
                "/bobbin/create", given -> admin.create(given.text("pool"), given.under("set.")),
                "/bobbin/update", given -> update(admin, given),
                "/bobbin/delete", given -> admin.deleteStored(given.text("pid"), given.under("basis.")),
                "/bobbin/interrupt-task", given -> admin.interrupt(given.text("pool"), given.number("task")),
                "/bobbin/interrupt-owner", given -> admin.interruptOwner(given.text("pool"), given.text("owner")),
                "/bobbin/cancel-waiting", given -> admin.cancelWaiting(given.text("pool"), given.text("owner")));
    }

    /** The page gives a PID and a basis. A script that has read nothing gives a name, as to {@code pool:set}. */
    private static PoolAdmin.Change update(PoolAdmin admin, Parameters given) {
        return given.text("pid").isEmpty()
                ? admin.update(given.text("pool"), given.under("set."))
                : admin.updateStored(given.text("pid"), given.under("basis."), given.under("set."));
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
        Function<Parameters, Object> read = reads.get(request.getPathInfo());
        if (changes.containsKey(request.getPathInfo())) {
            response.setHeader("Allow", "POST");
            refuse(response, HttpServletResponse.SC_METHOD_NOT_ALLOWED, "A change needs POST.");
        } else if (read == null) {
            super.doGet(request, response);
        } else {
            // A read needs no token, but an old one shows that the page's task ids are from before a restart.
            answer(request, response, requireNonNullElse(request.getHeader(TOKEN_HEADER), csrfToken), read);
        }
    }

    @Override
    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Function<Parameters, Object> change = changes.get(request.getPathInfo());
        if (change == null) {
            refuse(response, HttpServletResponse.SC_NOT_FOUND, "There is no such change.");
        } else {
            answer(request, response, requireNonNullElse(request.getHeader(TOKEN_HEADER), ""), change);
        }
    }

    private void answer(
            HttpServletRequest request,
            HttpServletResponse response,
            String token,
            Function<Parameters, Object> handler)
            throws IOException {
        if (!MessageDigest.isEqual(token.getBytes(UTF_8), csrfToken.getBytes(UTF_8))) {
            refuse(response, HttpServletResponse.SC_FORBIDDEN, OLD_TOKEN);
            return;
        }
        try {
            send(response, HttpServletResponse.SC_OK, handler.apply(new Parameters(request.getParameterMap())));
        } catch (RuntimeException failure) {
            refuse(response, statusOf(failure), requireNonNullElse(failure.getMessage(), failure.toString()));
        }
    }

    private static int statusOf(RuntimeException failure) {
        if (failure instanceof IllegalArgumentException) {
            return HttpServletResponse.SC_BAD_REQUEST;
        } else if (failure instanceof NoSuchElementException) {
            return HttpServletResponse.SC_NOT_FOUND;
        } else if (failure instanceof ConcurrentModificationException) {
            return HttpServletResponse.SC_CONFLICT;
        }
        return HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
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
