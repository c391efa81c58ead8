package dev.bobbin.prometheus;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.function.Supplier;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * A {@link MeterRegistry} service for the pools and any other bundle. As a {@link Supplier} it gives its meters in
 * Prometheus's text format, so the launcher can serve them with no Micrometer on its class path. It opens no socket.
 */
@Component(
        service = {MeterRegistry.class, Supplier.class},
        property = "bobbin.scrape=prometheus",
        immediate = true)
public final class PrometheusRegistry extends PrometheusMeterRegistry implements Supplier<String> {
    /** Called by Declarative Services. */
    public PrometheusRegistry() {
        super(PrometheusConfig.DEFAULT);
    }

    @Override
    public String get() {
        return scrape();
    }

    @Deactivate
    void deactivate() {
        close();
    }
}
