package dev.bobbin.jmx;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolAdmin.WaitingConsumer;
import java.util.List;

/** Answers each call from {@link PoolAdmin}, and keeps nothing. */
final class PoolsBean implements PoolsMXBean {
    private final PoolAdmin admin;

    PoolsBean(PoolAdmin admin) {
        this.admin = admin;
    }

    @Override
    public List<Rows.Pool> getPools() {
        return admin.pools().stream().map(Rows.Pool::of).toList();
    }

    @Override
    public List<PartInfo> getParts() {
        return admin.parts();
    }

    @Override
    public List<WaitingConsumer> getWaitingConsumers() {
        return admin.waitingConsumers();
    }

    @Override
    public String create(String pool, String settings) {
        return Edits.attempt(() -> admin.create(pool, Edits.parse(settings))).message();
    }

    @Override
    public String update(String pool, String settings) {
        return Edits.attempt(() -> admin.update(pool, Edits.parse(settings))).message();
    }

    @Override
    public String delete(String pool) {
        return Edits.attempt(() -> admin.delete(pool)).message();
    }
}
