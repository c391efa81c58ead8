package dev.bobbin.spring;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolHealth;
import dev.bobbin.micrometer.PoolAdminMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Adds meters, health and the endpoint, each where the application has the library. Boot 4 moved the health types. */
@Configuration(proxyBeanMethods = false)
class ActuatorConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.actuate.autoconfigure.endpoint.EndpointAutoConfiguration")
    static class Endpoints {
        @Bean
        @ConditionalOnAvailableEndpoint
        BobbinEndpoint bobbinEndpoint(ContextPools pools) {
            return new BobbinEndpoint(pools.admin);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class Meters {
        @Bean
        Binder bobbinMeters(ContextPools pools) {
            return new Binder(pools.admin, new PoolAdminMetrics(pools.admin));
        }

        record Binder(PoolAdmin admin, PoolAdminMetrics metrics) implements MeterBinder, AutoCloseable {
            /** Boot has bound some of the same meters for its executor, and a registry keeps the first of a name. */
            @Override
            public void bindTo(MeterRegistry registry) {
                registry.getMeters().stream()
                        .filter(meter -> meter.getId().getName().startsWith("executor.")
                                && BootPool.EXECUTOR.poolName.equals(
                                        meter.getId().getTag("name"))
                                && admin.pool(BootPool.EXECUTOR.poolName).isPresent())
                        .forEach(registry::remove);
                metrics.bindTo(registry);
            }

            @Override
            public void close() {
                metrics.close();
            }
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
    static class Boot3Health {
        @Bean
        @org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator("bobbin")
        @ConditionalOnMissingBean(name = "bobbinHealthIndicator")
        org.springframework.boot.actuate.health.HealthIndicator bobbinHealthIndicator(ContextPools pools) {
            return () -> {
                PoolHealth health = pools.admin.health();
                return org.springframework.boot.actuate.health.Health.status(status(health))
                        .withDetails(details(health))
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    static class Boot4Health {
        @Bean
        @ConditionalOnEnabledHealthIndicator("bobbin")
        @ConditionalOnMissingBean(name = "bobbinHealthIndicator")
        HealthIndicator bobbinHealthIndicator(ContextPools pools) {
            return () -> {
                PoolHealth health = pools.admin.health();
                return Health.status(status(health))
                        .withDetails(details(health))
                        .build();
            };
        }
    }

    /** A warning leaves the application up: its tasks run, and a restart would mend nothing. */
    private static String status(PoolHealth health) {
        return switch (health.status()) {
            case OK, WARN -> "UP";
            case UNAVAILABLE -> "OUT_OF_SERVICE";
            case CRITICAL -> "DOWN";
        };
    }

    private static Map<String, String> details(PoolHealth health) {
        Map<String, String> details = new TreeMap<>();
        for (PoolHealth.Finding finding : health.findings()) {
            details.merge(
                    finding.pool().isEmpty() ? "*" : finding.pool(),
                    finding.status() + ": " + finding.message(),
                    (first, next) -> first + "; " + next);
        }
        return details;
    }
}
