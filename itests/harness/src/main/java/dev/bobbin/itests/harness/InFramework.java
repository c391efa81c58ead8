package dev.bobbin.itests.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a fresh framework, as a {@link Container} parameter of its constructor or methods. The framework is
 * the one on the class path. It has Declarative Services, Configuration Admin, Metatype, the Log Service, File Install,
 * the runtime and the stock parts. Bundles are taken from the class path as jars, so such tests run under Failsafe.
 */
@Inherited
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(PaxExam.class)
public @interface InFramework {
    /** The symbolic names of more bundles to start. */
    String[] bundles() default {};

    /** More packages that the test shares with the bundles, such as {@code "a.b;version=1.2"}. */
    String[] packages() default {};

    /** Framework properties, as {@code "key=value"}. */
    String[] properties() default {};

    /**
     * Whether to install the API bundle. The test then cannot use Bobbin's types and works through bundles of its own.
     * Otherwise it shares the API from its class path, as a host application does.
     */
    boolean realApi() default false;
}
