package dev.bobbin.spring;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Executor;
import org.springframework.aot.AotDetector;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.EnvironmentAware;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.type.MethodMetadata;

/**
 * Defines the pools' beans once Boot has weighed all its conditions. So a named pool displaces nothing, and Boot alone
 * decides whether it wants an executor and a scheduler: only those that it defined are replaced.
 */
final class PoolRegistrar implements BeanDefinitionRegistryPostProcessor, EnvironmentAware {
    private static final String BOOTS_PACKAGE = "org.springframework.boot.autoconfigure.task.";
    private static final String NO_DEFAULT = "bobbinNoDefaultExecutor";

    private ConfigurableEnvironment environment = new StandardEnvironment();

    @Override
    public void setEnvironment(Environment environment) {
        this.environment = (ConfigurableEnvironment) environment;
    }

    /** Being of this kind puts the next method before the plain post-processors, such as a test's bean overrides. */
    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {}

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        if (AotDetector.useGeneratedArtifacts()) {
            return; // The definitions were made at build time.
        }
        List<String> names = namedPools(new PoolProperties(environment), environment);
        for (BootPool pool : List.of(BootPool.EXECUTOR, BootPool.SCHEDULER)) {
            if (replaceBoots(pool.poolName, beans)) {
                names.removeIf(pool::isNamed);
            }
        }
        addNamedPools(names, beans);
    }

    static List<String> namedPools(PoolProperties properties, Environment environment) {
        List<String> names = new ArrayList<>(properties.names());
        if (environment.getProperty(TomcatPool.ENABLED, Boolean.class, false)) {
            names.removeIf(BootPool.TOMCAT::isNamed);
        }
        return names;
    }

    /** Each of Boot's four factory methods has its namesake in {@link PoolBeans}. */
    private static boolean replaceBoots(String name, ConfigurableListableBeanFactory beans) {
        MethodMetadata method = beans.containsBeanDefinition(name)
                        && beans.getBeanDefinition(name) instanceof AnnotatedBeanDefinition definition
                ? definition.getFactoryMethodMetadata()
                : null;
        if (method == null || !method.getDeclaringClassName().startsWith(BOOTS_PACKAGE)) {
            return false;
        }
        BeanDefinitionRegistry registry = (BeanDefinitionRegistry) beans;
        registry.removeBeanDefinition(name);
        registry.registerBeanDefinition(name, madeBy(method.getMethodName()));
        return true;
    }

    static void addNamedPools(List<String> names, ConfigurableListableBeanFactory beans) {
        // Where Spring looks for an executor by type, it must still find the application's own.
        boolean ownExecutor = Arrays.stream(beans.getBeanNamesForType(Executor.class, true, false))
                .anyMatch(name -> !beans.containsBeanDefinition(name) || !isOurs(beans.getBeanDefinition(name)));
        BeanDefinitionRegistry registry = (BeanDefinitionRegistry) beans;
        for (String name : names) {
            refuseIfTaken(name, beans);
            RootBeanDefinition definition = madeBy("namedPool");
            definition.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
            definition.setDestroyMethodName("");
            definition.setFallback(ownExecutor);
            registry.registerBeanDefinition(name, definition);
        }
        if (ownExecutor && !names.isEmpty() && !beans.containsBean(NO_DEFAULT)) {
            RootBeanDefinition definition = madeBy("noDefaultExecutor");
            definition.setFallback(true);
            registry.registerBeanDefinition(NO_DEFAULT, definition);
        }
    }

    static void refuseIfTaken(String name, ConfigurableListableBeanFactory beans) {
        if (beans.containsLocalBean(name)) {
            throw new PoolSettingsException(PoolProperties.PREFIX + "." + name
                    + ": the application has another bean of this name; rename the pool or that bean");
        }
    }

    private static boolean isOurs(BeanDefinition definition) {
        return PoolBeans.NAME.equals(definition.getFactoryBeanName());
    }

    private static RootBeanDefinition madeBy(String factoryMethod) {
        RootBeanDefinition definition = new RootBeanDefinition();
        definition.setFactoryBeanName(PoolBeans.NAME);
        definition.setUniqueFactoryMethodName(factoryMethod);
        definition.setAutowireMode(AbstractBeanDefinition.AUTOWIRE_CONSTRUCTOR);
        // A wrong setting must fail the start, under spring.main.lazy-initialization too.
        definition.setLazyInit(false);
        return definition;
    }
}
