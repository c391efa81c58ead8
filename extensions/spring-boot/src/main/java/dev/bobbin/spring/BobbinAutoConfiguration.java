package dev.bobbin.spring;

import dev.bobbin.api.PoolAdmin;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;

/** Puts the application's executors on Bobbin. Exclude this class to have Boot's own back. */
@AutoConfiguration
@Import({TomcatConfiguration.class, ActuatorConfiguration.class})
public final class BobbinAutoConfiguration {
    @Bean
    static PoolRegistrar bobbinPoolRegistrar() {
        return new PoolRegistrar();
    }

    @Bean
    PoolLifecycle bobbinPoolLifecycle(ConfigurableApplicationContext context) {
        return new PoolLifecycle(context);
    }

    @Bean
    ContextPools bobbinContextPools(ConfigurableApplicationContext context, PoolLifecycle lifecycle) {
        return new ContextPools(context.getEnvironment(), lifecycle);
    }

    @Bean(PoolBeans.NAME)
    PoolBeans bobbinPoolBeans(ContextPools pools) {
        return new PoolBeans(pools);
    }

    @Bean
    PoolRefresher bobbinPoolRefresher(ConfigurableApplicationContext context, ContextPools pools) {
        return new PoolRefresher(context, pools);
    }

    @Bean
    PoolAdmin bobbinPoolAdmin(ContextPools pools) {
        return pools.admin;
    }
}
