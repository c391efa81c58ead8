package dev.bobbin.jmx;

import dev.bobbin.api.PoolAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Registers the {@link PoolMBeans} of the {@link PoolAdmin} service. */
@Component(immediate = true)
public final class JmxComponent {
    private final PoolMBeans beans;

    /** Called by Declarative Services. */
    @Activate
    public JmxComponent(@Reference PoolAdmin admin) {
        beans = PoolMBeans.register(admin);
    }

    @Deactivate
    void deactivate() {
        beans.close();
    }
}
