package dev.bobbin.admin;

import dev.bobbin.admin.internal.LocalPoolsAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolAdmin;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The {@link PoolAdmin} of pools that were made in code. It holds them weakly, forgets each as it terminates, and needs
 * no closing.
 *
 * <p>A change lasts as long as the pool. Making and closing pools is left to the program, so {@link #create} and
 * {@link #delete} are refused. A change made with {@link ManagedPool#reconfigure} is reported within a second.
 */
@ProviderType
public interface LocalAdmin extends PoolAdmin {
    /**
     * Returns an admin of these pools.
     *
     * @throws IllegalArgumentException if two have the same name
     */
    static LocalAdmin of(ManagedPool... pools) {
        LocalAdmin admin = new LocalPoolsAdmin();
        for (ManagedPool pool : pools) {
            admin.add(pool);
        }
        return admin;
    }

    /**
     * Adds a pool unless it is there already, and tells the listeners.
     *
     * @throws IllegalArgumentException if another of this admin's pools has its name
     */
    void add(ManagedPool pool);

    /**
     * Shows that the settings meant for a pool are not those in force, for a host that reads them from a source of its
     * own. That raises {@link dev.bobbin.api.PoolEvent.Kind#EDIT_REFUSED}, and stays until the pool's settings change.
     *
     * @param cause why they were refused; empty once they no longer are
     */
    void setRefusedEdit(String name, String cause);
}
