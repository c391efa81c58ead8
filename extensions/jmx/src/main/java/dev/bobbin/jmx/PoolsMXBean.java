package dev.bobbin.jmx;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolAdmin.WaitingConsumer;
import java.util.List;

/**
 * Every configured pool, those that cannot start included, registered as {@code dev.bobbin:type=Pools}. Settings are
 * written as {@code core=8; max=16}, and each operation says what came of it.
 */
public interface PoolsMXBean {
    List<Rows.Pool> getPools();

    List<PartInfo> getParts();

    List<WaitingConsumer> getWaitingConsumers();

    String create(String pool, String settings);

    String update(String pool, String settings);

    String delete(String pool);
}
