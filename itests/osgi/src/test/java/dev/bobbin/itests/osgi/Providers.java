package dev.bobbin.itests.osgi;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.concurrent.ThreadFactory;
import java.util.function.Function;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceRegistration;

/** Registers a test's own parts as a bundle's services. */
final class Providers {
    private Providers() {}

    static ServiceRegistration<QueueProvider> queue(
            Bundle owner, String name, Function<PartSettings, TaskQueue> maker) {
        return owner.getBundleContext().registerService(QueueProvider.class, new Queues(name, maker), null);
    }

    static void policy(Bundle owner, String name, RejectionPolicy policy) {
        owner.getBundleContext().registerService(PolicyProvider.class, new Policies(name, policy), null);
    }

    static void factory(Bundle owner, String name, ThreadFactory factory) {
        owner.getBundleContext().registerService(ThreadFactoryProvider.class, new Factories(name, factory), null);
    }

    static ServiceRegistration<ContextProvider> context(Bundle owner, String name, ContextPropagator propagator) {
        return owner.getBundleContext().registerService(ContextProvider.class, new Contexts(name, propagator), null);
    }

    private record Contexts(String name, ContextPropagator propagator) implements ContextProvider {
        @Override
        public ContextPropagator create(PartSettings settings) {
            return propagator;
        }
    }

    private record Queues(String name, Function<PartSettings, TaskQueue> maker) implements QueueProvider {
        @Override
        public TaskQueue create(PartSettings settings) {
            return maker.apply(settings);
        }
    }

    private record Policies(String name, RejectionPolicy policy) implements PolicyProvider {
        @Override
        public RejectionPolicy create(PartSettings settings) {
            return policy;
        }
    }

    private record Factories(String name, ThreadFactory factory) implements ThreadFactoryProvider {
        @Override
        public ThreadFactory create(PartSettings settings) {
            return factory;
        }
    }
}
