package dev.bobbin.spring;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.ApplicationListener;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/**
 * Puts Tomcat's main connector on a pool. A customizer of the factory, unlike one of the connector, does not reach a
 * separate management port, which must answer while the main one is saturated.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.apache.catalina.connector.Connector")
@ConditionalOnWebApplication
@ConditionalOnBooleanProperty(TomcatPool.ENABLED)
class TomcatConfiguration {
    /** Keeps the pool from being an {@code Executor} bean, at which Boot's own executor would back off. */
    record Holder(TomcatPool pool) {}

    @Bean
    Holder bobbinTomcatPool(ContextPools pools, Environment environment) {
        boolean virtual = Runtime.version().feature() >= 21
                && environment.getProperty("spring.threads.virtual.enabled", Boolean.class, false);
        return new Holder(new TomcatPool(pools, virtual));
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.web.embedded.tomcat.ConfigurableTomcatWebServerFactory")
    static class Boot3 {
        @Bean
        WebServerFactoryCustomizer<org.springframework.boot.web.embedded.tomcat.ConfigurableTomcatWebServerFactory>
                bobbinTomcatCustomizer(Holder holder) {
            return factory -> factory.addConnectorCustomizers(holder.pool::serve);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory")
    static class Boot4 {
        @Bean
        WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> bobbinTomcatCustomizer(Holder holder) {
            return factory -> factory.addConnectorCustomizers(holder.pool::serve);
        }
    }

    /** Tomcat answers -1 for the most threads of any executor but its own, so that gauge is replaced. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.MeterRegistry")
    static class MaxThreadsGauge {
        private static final String NAME = "tomcat.threads.config.max";

        /** Boot binds Tomcat's meters when the application has started, which comes just before this event. */
        @Bean
        ApplicationListener<ApplicationReadyEvent> bobbinTomcatMeters(
                Holder holder, ObjectProvider<MeterRegistry> registries) {
            return event -> registries.ifUnique(registry -> replace(registry, holder.pool));
        }

        private static void replace(MeterRegistry registry, TomcatPool pool) {
            for (Gauge gauge : registry.find(NAME).gauges()) {
                Meter.Id id = gauge.getId();
                if (pool.servesConnector(String.valueOf(id.getTag("name")))) {
                    registry.remove(gauge);
                    Gauge.builder(NAME, pool, TomcatPool::getMaxThreads)
                            .tags(id.getTags())
                            .baseUnit(id.getBaseUnit())
                            .register(registry);
                }
            }
        }
    }
}
