package dev.bobbin.spi;

import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Makes one part for each pool that names it. A class with a public no-argument constructor serves as both a
 * Declarative Services component and a {@link java.util.ServiceLoader} provider.
 *
 * @param <T> the part
 */
@ConsumerType
public interface Provider<T> {
    /** Returns the word that selects this provider in a pool's settings. Letter case is ignored. */
    String name();

    /** Returns the settings it reads, without their prefix. Any other key under that prefix is refused. */
    default Set<String> keys() {
        return Set.of();
    }

    /**
     * Makes a new part.
     *
     * @throws IllegalArgumentException naming the key, the value and the cause, if the settings cannot be met
     */
    T create(PartSettings settings);
}
